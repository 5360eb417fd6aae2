import { HarError } from '../../base/error.js';
import { joinSamples } from '../../signal/crop.js';
import type { Recording } from '../../signal/recording.js';
import { wholeBytes } from '../bytes/input-file.js';
import { parseLabelFile } from '../labels/label-file.js';
import { MAX_HELD_BYTES, MAX_TABLE_BYTES } from '../bytes/limits.js';
import type { OpenRecording } from './open-recording.js';
import type { ReadOptions } from './read-options.js';
import type { RowBlock, TextChange } from '../table/row-layout.js';
import { tooLargeToHold } from '../table/row-scanner.js';
import { commonSpelling, withCommonSpellings } from '../labels/spellings.js';
import { stretchesOfRuns, stretchOver } from '../labels/stretches.js';

/** Gathers a recording's blocks, and labels the result. */
export interface Collector {
  /** Copies a block. */
  add(block: RowBlock): void;
  /** One recording for each person in the file, and for each start of the clock. */
  finish(): Recording[];
}

const NO_LABEL = /^(?:nan|n\/?a|null|<na>|#n\/a|-)$/i;
/** A step back that is longer than this is a new start, not jitter. */
const RESTART_SECONDS = 0.5;

/** Makes a collector. `subject` stands in where the file names none. */
export function createCollector(
  opened: OpenRecording,
  options: ReadOptions,
  subject?: string,
): Collector {
  const { source, channels } = opened;
  const blocks: RowBlock[] = [];
  let bytes = 0;
  return {
    add({ times, values, changes }) {
      bytes += times.byteLength + values.byteLength;
      if (bytes > MAX_HELD_BYTES) throw tooLargeToHold(source);
      blocks.push({ times: times.slice(), values: values.slice(), changes });
    },
    finish() {
      if (blocks.length === 0)
        throw new HarError('input', `${source}: the file holds no complete sample.`);
      const all = respelled(joinBlocks(blocks.splice(0)), options.onWarning);
      const pieces = bySubject(all, channels.length).flatMap(([name, own]) =>
        byClockStart(own, channels.length).map((piece) => ({ ...piece, name: name || subject })),
      );
      const recordings = pieces.map(({ times, values, changes, name }) => {
        const stretches = stretchesOfRuns(times, changes).filter(
          ({ label }) => !NO_LABEL.test(label),
        );
        const recording = { channels, times, values, source, stretches, events: [] };
        return withLabelFiles(name ? { ...recording, subject: name } : recording, opened, options);
      });
      return withCommonSpellings(recordings, options.onWarning);
    },
  };
}

/** The one recording in a file. */
export function onlyRecording(recordings: readonly Recording[]): Recording {
  if (recordings.length === 1) return recordings[0];
  throw new HarError(
    'input',
    `${recordings[0].source} holds ${recordings.length} recordings, since its subject changes or its clock starts again between labels. ` +
      'Read it with readLabelledData or parseRecordings.',
  );
}

function respelled(block: RowBlock, warn?: (message: string) => void): RowBlock {
  const changes = (['subject', 'label'] as const).flatMap((role) => {
    const own = block.changes.filter((change) => change.role === role);
    const rowsOf = (i: number): number => (own[i + 1]?.row ?? block.times.length) - own[i].row;
    const spell = commonSpelling(
      own.map(({ text }, i) => [text, rowsOf(i)]),
      warn,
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
function cutAt(
  { times, values, changes }: RowBlock,
  cuts: readonly number[],
  width: number,
): RowBlock[] {
  const labels = changes.filter(({ role }) => role === 'label');
  let next = 0;
  return cuts.map((start, i) => {
    const end = cuts[i + 1] ?? times.length;
    while (labels[next]?.row <= start) next++;
    const first = Math.max(0, next - 1);
    while (labels[next]?.row < end) next++;
    return {
      times: times.subarray(start, end),
      values: values.subarray(start * width, end * width),
      changes: labels
        .slice(first, next)
        .map((change) => ({ ...change, row: Math.max(0, change.row - start) })),
    };
  });
}

function bySubject(all: RowBlock, width: number): [string, RowBlock][] {
  // A name that is written only on a person's first row holds until the next.
  const subjects = all.changes.filter(
    ({ role, text, row }) => role === 'subject' && (text !== '' || row === 0),
  );
  if (subjects.length < 2) return [[subjects[0]?.text ?? '', all]];
  const runs = new Map<string, RowBlock[]>(subjects.map(({ text }) => [text, []]));
  cutAt(
    all,
    subjects.map(({ row }) => row),
    width,
  ).forEach((run, i) => runs.get(subjects[i].text)?.push(run));
  return [...runs].map(([name, own]) => [name, joinBlocks(own)]);
}

/** Stretches are spans of time, so labelled rows on a clock that starts again must be kept apart. */
function byClockStart(block: RowBlock, width: number): RowBlock[] {
  const { times, changes } = block;
  const labelStarts = new Set(changes.filter(({ role }) => role === 'label').map(({ row }) => row));
  if (labelStarts.size < 2) return [block];
  const cuts = [0];
  for (let row = 1; row < times.length; row++) {
    if (times[row - 1] - times[row] > RESTART_SECONDS) cuts.push(row);
  }
  return cutAt(block, cuts, width);
}

function withLabelFiles(
  recording: Recording,
  { labelFiles, tracks, source }: OpenRecording,
  options: ReadOptions,
): Recording {
  if (labelFiles.length === 0) return recording;
  const { layout } = tracks[0].file;
  const clock = {
    ...stretchOver(recording.times, ''),
    source,
    subject: recording.subject,
    rows: recording.times.length,
    perSecond: layout.columns.find((column) => column.role === 'ticks')?.perSecond ?? 1,
    dateOrder: options.dateOrder ?? layout.dateOrder,
  };
  const labels = labelFiles.map((file) =>
    parseLabelFile(wholeBytes(file, MAX_TABLE_BYTES, 'a label file'), file.name, clock),
  );
  return {
    ...recording,
    stretches: [...recording.stretches, ...labels.flatMap(({ stretches }) => stretches)].sort(
      (a, b) => a.start - b.start,
    ),
    events: labels.flatMap(({ events }) => events).sort((a, b) => a.time - b.time),
  };
}
