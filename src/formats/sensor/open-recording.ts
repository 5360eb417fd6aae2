import { HarError } from '../../base/error.js';
import { measurePace, type Pace } from '../../signal/rate.js';
import type { Channel } from '../../signal/recording.js';
import { type FileColumn, planChannels, type PlannedChannel } from './channel-plan.js';
import { type ExportFiles, sortExport } from '../devices/export-files.js';
import { fileOfBytes, type InputFile } from '../bytes/input-file.js';
import { mergeTracks } from './merge.js';
import { checkReadOptions, type ReadOptions } from './read-options.js';
import type { RowBlock } from '../table/row-layout.js';
import { readBlocks, type SensorFile } from './sensor-file.js';

/** A recording whose files have been understood but not yet read. */
export interface OpenRecording extends Pick<ExportFiles, 'labelFiles'> {
  source: string;
  plan: PlannedChannel[];
  channels: Channel[];
  /** The files that are read, each with its columns; the first sets the clock. */
  tracks: { file: SensorFile; parts: FileColumn[] }[];
  /** What was understood, one sentence each. */
  notes: string[];
}

/** Another sensor sets the clock only when it is this much faster than the first channel's. */
const CLEARLY_FASTER = 1.5;
const ROWS_FOR_PACE = 500;

/** Works out what the files of one recording hold. */
export function openRecording(
  inputs: readonly InputFile[],
  source: string,
  options: ReadOptions,
): OpenRecording {
  checkReadOptions(options);
  const { sensorFiles, labelFiles, notes: aside } = sortExport(inputs, source, options);
  const planned: string[] = [];
  const plan = planChannels(sensorFiles, source, (note) => planned.push(note));
  const parts = plan.flatMap((channel) => channel.parts);
  const files = leadFirst([...new Set(parts.map(({ file }) => file))]);
  const notes = files.flatMap(({ file, notes: own }) =>
    files.length > 1 ? own.map((note) => `${file.name}: ${note}`) : own,
  );
  if (files.length > 1)
    notes.push(`The other files are interpolated to the times of ${files[0].file.name}.`);
  if (parts.some(({ factor }) => factor < 0)) {
    notes.push(
      'The sign of the acceleration is turned on reading, so that a device at rest measures +1 g upward.',
    );
  }
  return {
    source,
    plan,
    channels: plan.map(({ name, unit }) => ({ name, unit })),
    tracks: files.map((file) => ({ file, parts: parts.filter((part) => part.file === file) })),
    labelFiles,
    notes: [...notes, ...planned, ...aside],
  };
}

/** The recording's rows in canonical units. A block's arrays are reused for the next. */
export function* recordingBlocks(
  { plan, tracks }: OpenRecording,
  warn?: (message: string) => void,
): Generator<RowBlock> {
  const [{ file, parts }] = tracks;
  if (tracks.length === 1 && parts.length === plan.length)
    return yield* readBlocks(file, parts, warn);
  const spans = tracks.map(() => ({ start: Infinity, end: -Infinity }));
  yield* mergeTracks(
    tracks.map((track, i) => ({
      blocks: spanned(readBlocks(track.file, track.parts, warn), spans[i]),
      channels: track.parts.map((part) =>
        plan.findIndex((channel) => channel.parts.includes(part)),
      ),
      gapSeconds: paceOf(track.file)?.gapSeconds ?? 0,
    })),
    plan.length,
  );
  tracks.forEach((track, i) => checkOverlap(file, spans[0], track.file, spans[i], warn));
}

/** How fast a file's first samples come. */
export function paceOf(file: SensorFile): Pace | undefined {
  const { name, head, isWhole } = file.file;
  const whole = isWhole
    ? head
    : head.subarray(0, head.lastIndexOf(file.layout.endsInReturn ? 13 : 10) + 1);
  const start = { ...file, file: { ...file.file, ...fileOfBytes(name, whole) } };
  const times: number[] = [];
  for (const block of readBlocks(start, file.measures))
    times.push(...block.times.subarray(0, ROWS_FOR_PACE));
  return measurePace(Float64Array.from(times.slice(0, ROWS_FOR_PACE)));
}

function leadFirst(files: SensorFile[]): SensorFile[] {
  if (files.length === 1) return files;
  const rates = files.map((file) => 1 / (paceOf(file)?.period ?? Infinity));
  const fastest = Math.max(...rates);
  const lead = files[rates[0] * CLEARLY_FASTER >= fastest ? 0 : rates.indexOf(fastest)];
  return [lead, ...files.filter((file) => file !== lead)];
}

interface Span {
  start: number;
  end: number;
}

function* spanned(blocks: Iterable<RowBlock>, span: Span): Generator<RowBlock> {
  for (const block of blocks) {
    span.start = Math.min(span.start, block.times[0]);
    span.end = Math.max(span.end, block.times[block.times.length - 1]);
    yield block;
  }
}

function checkOverlap(
  lead: SensorFile,
  leadSpan: Span,
  other: SensorFile,
  span: Span,
  warn?: (message: string) => void,
): void {
  const shared = Math.min(span.end, leadSpan.end) - Math.max(span.start, leadSpan.start);
  const describe = ({ file }: SensorFile, { start, end }: Span): string =>
    `${file.name} (${start} to ${end} s)`;
  if (shared < 0) {
    throw new HarError(
      'input',
      `${describe(lead, leadSpan)} and ${describe(other, span)} share no time, so they are not the sensors of one recording.`,
    );
  }
  const lost = span.end - span.start - shared;
  if (lost > 1)
    warn?.(
      `${other.file.name}: left out ${lost.toFixed(1)} s during which ${lead.file.name} has no samples.`,
    );
}
