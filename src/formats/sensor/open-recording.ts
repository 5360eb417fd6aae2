import { HarError } from '../../base/error.js';
import { measurePace, type Pace } from '../../signal/rate.js';
import type { Channel, Samples } from '../../signal/recording.js';
import { type InputFile, peek, type PeekedFile, peekOne, stemOf } from '../bytes/input-file.js';
import { decodeText } from '../bytes/text.js';
import { openActigraph } from '../devices/actigraph.js';
import { openAxivity } from '../devices/axivity.js';
import { openGeneactiv } from '../devices/geneactiv.js';
import { isJson, jsonAsTables } from '../devices/json-recording.js';
import { describeNative } from '../devices/native-file.js';
import { asPlainTables } from '../devices/serial-log.js';
import { takesIn } from '../devices/teaching-tools.js';
import { isLabelFile } from '../labels/label-file.js';
import { readHead } from '../table/head.js';
import type { RowBlock } from '../table/row-layout.js';
import { type FileColumn, planChannels, type PlannedChannel } from './channel-plan.js';
import { sensorInName } from './column-names.js';
import { checkReadOptions, type ReadOptions } from './read-options.js';
import { describeFile, type SensorFile } from './sensor-file.js';

/** A recording whose files have been understood but not yet read. */
export interface OpenRecording {
  source: string;
  plan: PlannedChannel[];
  channels: Channel[];
  /** The files that are read, each with its columns; the first sets the clock. */
  tracks: { file: SensorFile; parts: FileColumn[] }[];
  labelFiles: PeekedFile[];
  /** Checked. */
  options: ReadOptions;
  /** What was understood, one sentence each. */
  notes: string[];
}

/** Another sensor sets the clock only when it is this much faster than the first channel's. */
const CLEARLY_FASTER = 1.5;
const ROWS_FOR_PACE = 500;
/** Fewer rows of a wide file, so that a pipe can still be read again from its start. */
const VALUES_FOR_PACE = 50_000;

/** Works out what the files of one recording hold. */
export function openRecording(
  inputs: readonly InputFile[],
  source: string,
  given: ReadOptions,
): OpenRecording {
  const options = checkReadOptions(given);
  const { sensorFiles, labelFiles, notes: aside } = sortExport(inputs, source, options);
  const planned: string[] = [];
  const plan = planChannels(sensorFiles, source, options, planned);
  const parts = plan.flatMap((channel) => channel.parts);
  const files = leadFirst([...new Set(parts.map(({ file }) => file))]);
  const notes = files.flatMap(({ name, notes: own }) =>
    files.length > 1 ? own.map((note) => `${name}: ${note}`) : own,
  );
  if (files.length > 1)
    notes.push(`The other files are interpolated to the times of ${files[0].name}.`);
  if (parts.some(({ factor }) => factor < 0)) {
    notes.push(
      'The sign of the acceleration is turned on reading, so that a device at rest measures +1 g upward.',
    );
  }
  notes.push(...planned, ...aside);
  const channels = plan.map(({ name, unit }) => ({ name, unit }));
  const tracks = files.map((file) => ({ file, parts: parts.filter((part) => part.file === file) }));
  return { source, plan, channels, tracks, labelFiles, options, notes };
}

/** The recording's rows in canonical units. A block's arrays are reused for the next. */
export function recordingBlocks({ plan, tracks, options }: OpenRecording): Generator<RowBlock> {
  const warn = options.onWarning;
  const [{ file, parts }] = tracks;
  if (tracks.length === 1 && parts.length === plan.length) return file.read(parts, warn);
  const merged = tracks.map((track) => ({
    name: track.file.name,
    blocks: track.file.read(track.parts, warn),
    channels: track.parts.map((part) => plan.findIndex((channel) => channel.parts.includes(part))),
    gapSeconds: paceOf(track.file)?.gapSeconds ?? 0,
    start: Infinity,
    end: -Infinity,
  }));
  return mergeTracks(merged, plan.length, warn);
}

/** How fast a file's first samples come. */
export function paceOf(file: SensorFile): Pace | undefined {
  const rows = Math.min(ROWS_FOR_PACE, Math.ceil(VALUES_FOR_PACE / file.measures.length));
  const times: number[] = [];
  for (const block of file.read(file.measures)) {
    if (times.push(...block.times.subarray(0, rows - times.length)) === rows) break;
  }
  return measurePace(Float64Array.from(times));
}

function leadFirst(files: SensorFile[]): SensorFile[] {
  if (files.length === 1) return files;
  const rates = files.map((file) => 1 / (paceOf(file)?.period ?? Infinity));
  const fastest = Math.max(...rates);
  const lead = files[rates[0] * CLEARLY_FASTER >= fastest ? 0 : rates.indexOf(fastest)];
  return [lead, ...files.filter((file) => file !== lead)];
}

const METADATA_FILE = /(?:^|[/\\_-])(?:metadata\.csv|meta[/\\][^/\\]+)$/i;

/** An app's own marks and guesses, such as `Annotation.csv` and `Activity.csv`, are no labels. */
const OWN_LABELS = /labels?|events?|stretches/i;

/**
 * Unpacks and sorts the files of one recording. Of those that only came along in a zip or a folder,
 * the ones with a motion sensor are kept.
 */
function sortExport(
  inputs: readonly InputFile[],
  source: string,
  options: ReadOptions,
): { sensorFiles: SensorFile[]; labelFiles: PeekedFile[]; notes: string[] } {
  const failures: HarError[] = [];
  const leftOut: string[] = [];
  const orLeftOut = <T>(file: PeekedFile, read: () => T[]): T[] => {
    try {
      return read();
    } catch (error) {
      if (!(error instanceof HarError) || isNeeded(file)) throw error;
      failures.push(error);
      leftOut.push(file.name);
      return [];
    }
  };
  const peeked = inputs.flatMap((each) => peek(each));
  const files = onlyTake(peeked, source).flatMap((file) =>
    isJson(file) ? orLeftOut(file, () => jsonAsTables(file).map(peekOne)) : file,
  );
  const isMetadata = ({ name }: InputFile): boolean => files.length > 1 && METADATA_FILE.test(name);
  const metadata = files
    .filter(isMetadata)
    .flatMap((file) => orLeftOut(file, () => keysAndValues(file)))
    .join('\n');
  const labelFiles: PeekedFile[] = [];
  const describe = (file: PeekedFile): SensorFile[] => {
    const native = openActigraph(file) ?? openAxivity(file) ?? openGeneactiv(file);
    if (native) return [describeNative(file, native, options)];
    const head = readHead(file);
    if (files.length > 1 && isLabelFile(head)) {
      if (!file.isIncidental || OWN_LABELS.test(file.name.replace(/.*[/\\]/, '')))
        labelFiles.push(file);
      else leftOut.push(file.name);
      return [];
    }
    return asPlainTables(file, head, options.device).map((table) =>
      describeFile(table, table === file ? head : readHead(table), metadata, options),
    );
  };
  const described = files.flatMap((file) =>
    isMetadata(file) ? [] : orLeftOut(file, () => describe(file)),
  );
  const isWanted = (file: SensorFile): boolean =>
    !file.isIncidental || hasMotion(file) || !described.some(hasMotion);
  const sensorFiles = described.filter(isWanted);
  if (sensorFiles.length === 0)
    throw failures[0] ?? new HarError('input', `${source}: found no file of samples.`);
  leftOut.push(...described.filter((file) => !isWanted(file)).map(({ name }) => name));
  const notes =
    leftOut.length > 0 ? [`No motion sensor in, and left out: ${leftOut.join(', ')}.`] : [];
  return { sensorFiles, labelFiles, notes };
}

/** The export of a teaching tool is one recording only if it has one take. */
function onlyTake(files: PeekedFile[], source: string): PeekedFile[] {
  const takes = takesIn(files);
  if (!takes) return files;
  if (takes.length === 1) return peek(takes[0].file);
  throw new HarError(
    'input',
    `${source} holds ${takes.length} labelled takes, not one recording. Train or evaluate on it, or read it with readLabelledData or parseRecordings.`,
  );
}

function hasMotion({ measures }: SensorFile): boolean {
  return measures.some(({ sensor }) => sensor);
}

/** A fault in a file that was asked for, or that is named after a sensor and has rows, counts. */
function isNeeded({ name, head, isIncidental }: PeekedFile): boolean {
  if (!isIncidental) return true;
  if (/\.(?:cwa|gt3x)$/i.test(name)) return true;
  return sensorInName(stemOf(name)) !== undefined && /\n\s*\S/.test(decodeText(head));
}

/** A header with rows under it, as `key=value` lines. */
function keysAndValues(file: PeekedFile): string[] {
  const [keys, ...rows] = readHead(file).lines;
  return rows.flatMap(({ cells }) => keys.cells.map((key, i) => `${key}=${cells[i]}`));
}

/** The rows of one file, and the channel to which each of their values is added. */
interface Track {
  name: string;
  blocks: Iterator<RowBlock>;
  channels: readonly number[];
  /** The longest step across which values are interpolated. */
  gapSeconds: number;
  /** The times that have been read so far. */
  start: number;
  end: number;
}

/**
 * Joins files on the clock of the first. The others are interpolated linearly, and are missing
 * where they have a gap, have not begun or have ended.
 */
function* mergeTracks(
  [lead, ...others]: readonly Track[],
  width: number,
  warn?: (message: string) => void,
): Generator<RowBlock> {
  const followers = others.map(follow);
  let buffer = new Float32Array(0);
  try {
    for (let block; (block = nextBlock(lead));) {
      const size = block.times.length * width;
      if (buffer.length < size) buffer = new Float32Array(2 * size);
      const merged = { ...block, values: buffer.subarray(0, size).fill(0) };
      const own = lead.channels.length;
      for (const [slot, channel] of lead.channels.entries()) {
        for (let row = 0; row < block.times.length; row++) {
          merged.values[row * width + channel] += block.values[row * own + slot];
        }
      }
      for (const add of followers) add(merged, width);
      yield merged;
    }
    // Read to their ends, so that a fault or a cut there is still reported.
    for (const track of others) while (nextBlock(track));
    for (const track of others) checkOverlap(lead, track, warn);
  } finally {
    for (const { blocks } of [lead, ...others]) blocks.return?.();
  }
}

function nextBlock(track: Track): RowBlock | undefined {
  const block: RowBlock | undefined = track.blocks.next().value;
  track.start = Math.min(track.start, block?.times[0] ?? Infinity);
  track.end = Math.max(track.end, block?.times.at(-1) ?? -Infinity);
  return block;
}

function checkOverlap(lead: Track, other: Track, warn?: (message: string) => void): void {
  const shared = Math.min(other.end, lead.end) - Math.max(other.start, lead.start);
  if (shared < 0) {
    const both = [lead, other].map(({ name, start, end }) => `${name} (${start} to ${end} s)`);
    throw new HarError(
      'input',
      `${both.join(' and ')} share no time, so they are not the sensors of one recording.`,
    );
  }
  const lost = other.end - other.start - shared;
  if (lost > 1)
    warn?.(
      `${other.name}: left out ${lost.toFixed(1)} s during which ${lead.name} has no samples.`,
    );
}

/** Makes a function that adds a track's values at the given times, into rows of `width`. */
function follow(track: Track): (target: Samples, width: number) => void {
  const { channels, gapSeconds } = track;
  const own = channels.length;
  const before = { time: -Infinity, values: new Float32Array(own) };
  let block: Samples | undefined = { times: new Float64Array(0), values: new Float32Array(0) };
  let row = 0;

  /** Moves on to the first sample at or after `time`, and gives its time. */
  function advance(time: number): number {
    while (block) {
      if (row === block.times.length) {
        block = nextBlock(track);
        row = 0;
      } else if (block.times[row] >= time) return block.times[row];
      else {
        before.time = block.times[row];
        for (let slot = 0; slot < own; slot++) before.values[slot] = block.values[row * own + slot];
        row++;
      }
    }
    return Infinity;
  }

  return ({ times, values }, width) => {
    for (let i = 0; i < times.length; i++) {
      const time = times[i];
      const after = advance(time);
      const isBridged = after - before.time <= gapSeconds && before.time - time <= gapSeconds;
      const share = Math.max(0, (time - before.time) / (after - before.time));
      for (let slot = 0; slot < own; slot++) {
        const next = block ? block.values[row * own + slot] : NaN;
        const between = before.values[slot] + share * (next - before.values[slot]);
        values[i * width + channels[slot]] += after === time ? next : isBridged ? between : NaN;
      }
    }
  };
}
