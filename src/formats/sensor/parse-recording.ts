import { rollups, sort } from 'd3-array';
import { checkKnownOptions } from '../../base/checks.js';
import { createContext } from '../../base/context.js';
import { HarError } from '../../base/error.js';
import { joinSamples, sliceSamples } from '../../signal/crop.js';
import type { Recording, SampleStream } from '../../signal/recording.js';
import { fileOfBytes, type InputFile, peek, wholeBytes } from '../bytes/input-file.js';
import { MAX_HELD_BYTES, MAX_TABLE_BYTES } from '../bytes/limits.js';
import { takesIn } from '../devices/teaching-tools.js';
import { parseLabelFile } from '../labels/label-file.js';
import {
  commonSpelling,
  stretchesOfRuns,
  stretchOver,
  withCommonSpellings,
} from '../labels/stretches.js';
import type { RowBlock, TextChange } from '../table/row-layout.js';
import { tooLargeToHold } from '../table/row-scanner.js';
import { type Inspection, inspectSteps } from './inspection.js';
import { type OpenRecording, openRecording, recordingBlocks } from './open-recording.js';
import { READ_OPTIONS, type ReadOptions } from './read-options.js';

/** A file's bytes with its name, which may be all that tells the sensor. */
export interface NamedBytes {
  /** Such as `'Gyroscope.csv'`. */
  name: string;
  /** The content. */
  bytes: Uint8Array | ArrayBuffer;
}

/** One file, or the sensor files and label files of one recording. A string is the text itself. */
export type RecordingInput = Uint8Array | ArrayBuffer | string | NamedBytes | readonly NamedBytes[];

/** How to parse a recording. */
export interface ParseOptions extends ReadOptions {
  /** The file's name, for messages and for what it tells of the sensor. */
  name?: string;
}

/**
 * Reads what an app or a device saved: CSV in any dialect, JSON, `.cwa`, `.gt3x` or GENEActiv's
 * `.bin`, also in gzip or zip. Several files are
 * merged by time, and known units become canonical.
 *
 * @example
 * const recording = parseRecording(await file.arrayBuffer(), { name: file.name });
 */
export function parseRecording(input: RecordingInput, options: ParseOptions = {}): Recording {
  return onlyRecording(finish(collectSteps(...filesOf('parseRecording', input, options), options)));
}

/**
 * Like {@link parseRecording}, for a file with a `subject` column or a clock that starts again
 * between labels, or an export of Edge Impulse or micro:bit CreateAI: gives each recording in it.
 *
 * @example
 * const recognizer = await train(parseRecordings(bytes, { name: 'study.csv' }));
 */
export function parseRecordings(input: RecordingInput, options: ParseOptions = {}): Recording[] {
  return finish(collectSteps(...filesOf('parseRecordings', input, options), options));
}

/**
 * Tells what a file holds and how it is understood, with means and units as the file has them.
 *
 * @example
 * const { rateHz, channels, notes } = inspectRecording(bytes, { name: 'wrist.csv' });
 */
export function inspectRecording(input: RecordingInput, options: ParseOptions = {}): Inspection {
  const opened = openRecording(...filesOf('inspectRecording', input, options), options);
  return finish(inspectSteps(opened));
}

/**
 * Like {@link parseRecording}, but piece by piece, so that the samples are never held whole. A week
 * of `.cwa` then takes the 250 MB of its bytes, not a further 1.2 GB.
 *
 * @example
 * const { channels, chunks } = parseRecordingStream(await file.arrayBuffer(), { name: file.name });
 * for await (const { times, values } of chunks) console.log(times.length);
 */
export function parseRecordingStream(
  input: RecordingInput,
  options: ParseOptions = {},
): SampleStream {
  const { checkpoint } = createContext();
  const opened = openRecording(...filesOf('parseRecordingStream', input, options), options);
  return streamOf(opened, () => checkpoint('reading', 0));
}

/** A recording as a stream that awaits `pause` between its blocks. */
export function streamOf(opened: OpenRecording, pause: () => Promise<void>): SampleStream {
  const chunks: SampleStream['chunks'] = {
    async *[Symbol.asyncIterator]() {
      for (const { times, values } of recordingBlocks(opened)) {
        yield { times, values };
        await pause();
      }
    },
  };
  const { timeZone } = opened.tracks[0].file.clock;
  return { channels: opened.channels, source: opened.source, recorded: true, timeZone, chunks };
}

function finish<Result>(steps: Generator<void, Result>): Result {
  for (let step = steps.next(); ; step = steps.next()) if (step.done) return step.value;
}

/** The files, and a name for them all. */
function filesOf(
  taker: string,
  input: RecordingInput,
  options: ParseOptions,
): [InputFile[], string] {
  checkKnownOptions(taker, options, { ...READ_OPTIONS, name: true });
  const list: readonly unknown[] = Array.isArray(input) ? input : [input];
  const named = list.map((item) => {
    const isNamed = typeof item === 'object' && item !== null && 'bytes' in item && 'name' in item;
    const { name = 'recording', bytes } = isNamed ? item : { name: options.name, bytes: item };
    return fileOfBytes(String(name), toBytes(bytes));
  });
  return [named, options.name ?? named[0]?.name ?? 'recording'];
}

function toBytes(content: unknown): Uint8Array {
  if (typeof content === 'string') return new TextEncoder().encode(content);
  if (ArrayBuffer.isView(content))
    return new Uint8Array(content.buffer, content.byteOffset, content.byteLength);
  if (Object.prototype.toString.call(content) === '[object ArrayBuffer]')
    return new Uint8Array(content as ArrayBuffer);
  throw new HarError(
    'input',
    'Expected the bytes or the text of a file, or a list of { name, bytes }. For a File, pass await file.arrayBuffer().',
  );
}

const NO_LABEL = /^(?:nan|n\/?a|null|<na>|#n\/a|-)$/i;
/** A step back that is longer than this is a new start, not jitter. */
const RESTART_SECONDS = 0.5;

/**
 * Reads files whole, pausing after each block. Gives a recording for each person in them, each start
 * of the clock and each take of a teaching tool. `subject` stands in where they name none.
 */
export function* collectSteps(
  inputs: readonly InputFile[],
  source: string,
  options: ReadOptions,
  subject?: string,
): Generator<void, Recording[]> {
  const files = inputs.flatMap((file) => peek(file));
  const takes = takesIn(files);
  const recordings = takes ? [] : yield* collect(openRecording(files, source, options), subject);
  for (const { file, labels } of takes ?? []) {
    const changes = labels.map((label): TextChange => ({ ...label, role: 'label' }));
    for (const take of yield* collect(openRecording([file], file.name, options))) {
      const inside = changes.filter(({ row }) => row < take.times.length);
      recordings.push({ ...take, stretches: stretchesOfRuns(take.times, inside) });
    }
  }
  if (recordings.length === 0) throw new HarError('input', `${source} holds no recordings.`);
  return withCommonSpellings(recordings, options.onWarning);
}

function* collect(opened: OpenRecording, subject?: string): Generator<void, Recording[]> {
  const { source, channels, options } = opened;
  const blocks: RowBlock[] = [];
  let bytes = 0;
  for (const { times, values, changes } of recordingBlocks(opened)) {
    bytes += times.byteLength + values.byteLength;
    if (bytes > MAX_HELD_BYTES) throw tooLargeToHold(source);
    blocks.push({ times: times.slice(), values: values.slice(), changes });
    yield;
  }
  if (blocks.length === 0)
    throw new HarError('input', `${source}: the file holds no complete sample.`);
  const all = respelled(joinBlocks(blocks.splice(0)), options.onWarning);
  return bySubject(all).flatMap(([own, rows]) =>
    byClockStart(rows).map(({ times, values, changes }) => {
      const stretches = stretchesOfRuns(times, changes).filter(
        ({ label }) => !NO_LABEL.test(label),
      );
      const recording = { channels, times, values, source, stretches, events: [] };
      const name = own || subject;
      return withLabelFiles(name ? { ...recording, subject: name } : recording, opened);
    }),
  );
}

/** The one recording in a file. */
export function onlyRecording(recordings: readonly Recording[]): Recording {
  if (recordings.length === 1) return recordings[0];
  throw new HarError(
    'input',
    `${recordings[0].source} holds ${recordings.length} recordings, of several people or takes. ` +
      'Read it with readLabelledData or parseRecordings.',
  );
}

function respelled(block: RowBlock, warn?: (message: string) => void): RowBlock {
  const changes = (['subject', 'label'] as const).flatMap((role) => {
    const own = block.changes.filter((change) => change.role === role);
    const rowsOf = (i: number): number => (own[i + 1]?.row ?? block.times.length) - own[i].row;
    const spell = commonSpelling(
      own.map(({ text }) => text),
      warn,
      rowsOf,
    );
    return own
      .map((change) => ({ ...change, text: spell(change.text) }))
      .filter(({ text }, i, all) => text !== all[i - 1]?.text);
  });
  return { ...block, changes };
}

function joinBlocks(blocks: readonly RowBlock[]): RowBlock {
  const changes: TextChange[] = [];
  let rows = 0;
  for (const block of blocks) {
    for (const change of block.changes) {
      const last = changes.at(-1);
      const isRepeat = last?.role === change.role && last.text === change.text;
      if (!isRepeat) changes.push({ ...change, row: rows + change.row });
    }
    rows += block.times.length;
  }
  return { ...joinSamples(blocks), changes };
}

/** Views of the rows between cuts, each starting with the label that holds there. */
function cutAt(block: RowBlock, cuts: readonly number[]): RowBlock[] {
  const { times, changes } = block;
  const labels = changes.filter(({ role }) => role === 'label');
  let next = 0;
  return cuts.map((start, i) => {
    const end = cuts[i + 1] ?? times.length;
    while (labels[next]?.row <= start) next++;
    const first = Math.max(0, next - 1);
    while (labels[next]?.row < end) next++;
    const own = labels
      .slice(first, next)
      .map((it) => ({ ...it, row: Math.max(0, it.row - start) }));
    return { ...sliceSamples(block, start, end), changes: own };
  });
}

function bySubject(all: RowBlock): [string, RowBlock][] {
  // A name that is written only on a person's first row holds until the next.
  const subjects = all.changes.filter(
    ({ role, text, row }) => role === 'subject' && (text !== '' || row === 0),
  );
  if (subjects.length < 2) return [[subjects[0]?.text ?? '', all]];
  const starts = subjects.map(({ row }) => row);
  return rollups(cutAt(all, starts), joinBlocks, (_, i) => subjects[i].text);
}

/** Stretches are spans of time, so labelled rows on a clock that starts again must be kept apart. */
function byClockStart(block: RowBlock): RowBlock[] {
  const { times, changes } = block;
  const labelStarts = new Set(changes.filter(({ role }) => role === 'label').map(({ row }) => row));
  if (labelStarts.size < 2) return [block];
  const cuts = [0];
  for (let row = 1; row < times.length; row++) {
    if (times[row - 1] - times[row] > RESTART_SECONDS) cuts.push(row);
  }
  return cutAt(block, cuts);
}

function withLabelFiles(
  recording: Recording,
  { labelFiles, tracks, source, options }: OpenRecording,
): Recording {
  if (labelFiles.length === 0) return recording;
  const own = tracks[0].file.clock;
  const clock = {
    ...stretchOver(recording.times, ''),
    source,
    subject: recording.subject,
    rows: recording.times.length,
    ...own,
    timeZone: options.timeZone ?? own.timeZone,
    labelClock: options.labelClock,
  };
  const labels = labelFiles.map((file) =>
    parseLabelFile(wholeBytes(file, MAX_TABLE_BYTES, 'a label file'), file.name, clock),
  );
  const stretches = [recording, ...labels].flatMap((each) => each.stretches);
  const events = labels.flatMap((each) => each.events);
  return {
    ...recording,
    stretches: sort(stretches, ({ start }) => start),
    events: sort(events, ({ time }) => time),
  };
}
