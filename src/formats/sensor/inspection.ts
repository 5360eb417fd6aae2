import { significant } from '../../base/rounding.js';
import type { RowBlock } from '../table/row-layout.js';
import type { FileColumn, PlannedChannel } from './channel-plan.js';
import { type OpenRecording, paceOf } from './open-recording.js';
import { convertUnit } from './units.js';

/** One sensor channel, as the file has it. */
export interface InspectedChannel {
  /** Such as `'acc_x'`. */
  name: string;
  /** The file's own unit; `null` where it does not tell. */
  unit: string | null;
  /** In that unit; `null` when every value is missing. */
  mean: number | null;
  /** How many rows have no value. */
  missing: number;
}

/** What a file holds, and how it was understood. */
export interface Inspection {
  /** Rows of samples; of several files, those of the one that sets the clock. */
  rows: number;
  /** The mean rate, gaps aside; `null` when the time never advances. */
  rateHz: number | null;
  /** From the first sample to the last, gaps included. */
  durationSeconds: number;
  /** Sensor channels only, motion first, x before y before z. */
  channels: InspectedChannel[];
  /** The time of the first sample in seconds, on the file's clock. */
  startSeconds: number;
  /** The zone that the file or the options state, such as `'-04:00'` or `'Europe/Berlin'`. */
  timeZone?: string;
  /** How often the samples pause or the clock jumps, either way. */
  gaps: number;
  /** The values of the label column, in order of appearance. */
  labels: string[];
  /** What was understood and what was left out, one sentence each. */
  notes: string[];
}

type Tally = Record<'sum' | 'missing' | 'rows', number>;
type Timing = Record<
  'rows' | 'gaps' | 'start' | 'latest' | 'latestRow' | 'seconds' | 'steady',
  number
>;

const MOST_LABELS = 1000;
const SPELLINGS = ['m/s²', 'g', 'mg', 'rad/s', 'deg/s', 'µT'];

/** Reads a recording in constant memory, pausing after each block so that a caller can yield. */
export function* inspectSteps(opened: OpenRecording): Generator<void, Inspection> {
  const notes = [...opened.notes];
  const report = (message: string): void => {
    notes.push(message);
    opened.options.onWarning?.(message);
  };
  const tallies = new Map<FileColumn, Tally>();
  const labels = new Set<string>();
  const lead = opened.tracks[0].file;
  const gapSeconds = paceOf(lead)?.gapSeconds ?? 1;
  const timing = { rows: 0, gaps: 0, start: 0, latest: 0, latestRow: 0, seconds: 0, steady: 0 };
  for (const { file, parts } of opened.tracks) {
    const own = parts.map(() => ({ sum: 0, missing: 0, rows: 0 }));
    parts.forEach((part, slot) => tallies.set(part, own[slot]));
    const unscaled = parts.map((part) => ({ ...part, factor: 1, offset: 0 }));
    for (const block of file.read(unscaled, report)) {
      tally(block, own);
      if (file === lead) addTimes(block.times, gapSeconds, timing);
      for (const { role, text } of block.changes) {
        if (role === 'label' && text !== '' && labels.size < MOST_LABELS) labels.add(text);
      }
      yield;
    }
  }
  const { rows, gaps, latestRow, steady } = timing;
  return {
    rows,
    rateHz: lead.rateHz ?? (steady > 0 ? significant((latestRow - gaps) / steady, 7) : null),
    durationSeconds: Number(timing.seconds.toFixed(6)),
    channels: opened.plan.map((channel) => summarize(channel, tallies)),
    startSeconds: timing.start,
    timeZone: lead.clock.timeZone,
    gaps,
    labels: [...labels],
    notes: [...notes, ...notesOn(opened, gaps, gapSeconds)],
  };
}

function tally({ times, values }: RowBlock, tallies: readonly Tally[]): void {
  tallies.forEach((own, slot) => {
    let { sum, missing } = own;
    for (let at = slot; at < values.length; at += tallies.length) {
      if (Number.isNaN(values[at])) missing++;
      else sum += values[at];
    }
    Object.assign(own, { sum, missing, rows: own.rows + times.length });
  });
}

/** Rows that repeat the latest time span no known time, so the rate counts up to `latestRow`. */
function addTimes(times: Float64Array, gapSeconds: number, seen: Timing): void {
  if (seen.rows === 0) seen.start = seen.latest = times[0];
  for (let i = 0; i < times.length; i++, seen.rows++) {
    const step = times[i] - seen.latest;
    if (step > 0) seen.seconds += step;
    if (Math.abs(step) > gapSeconds) seen.gaps++;
    else if (step > 0) seen.steady += step;
    else continue;
    seen.latest = times[i];
    seen.latestRow = seen.rows;
  }
}

function summarize(
  { name, unit, parts }: PlannedChannel,
  tallies: Map<FileColumn, Tally>,
): InspectedChannel {
  let mean = 0;
  let missing = 0;
  for (const part of parts) {
    const own = tallies.get(part) as Tally;
    mean += (own.sum / (own.rows - own.missing)) * (part.factor / parts[0].factor);
    missing = Math.max(missing, own.missing);
  }
  // Values are kept in single precision, so later digits would be noise.
  const rounded = Number.isNaN(mean) ? null : significant(mean, 7);
  return { name, unit: unit === null ? null : spelled(parts[0]), mean: rounded, missing };
}

/** One spelling for each common unit, however the file writes it. */
function spelled({ unit, fileUnit, factor, offset }: FileColumn): string | null {
  const same = SPELLINGS.find((spelling) => {
    const known = convertUnit(spelling);
    return known.unit === unit && known.factor === Math.abs(factor) && offset === 0;
  });
  return same ?? fileUnit;
}

function notesOn({ plan, labelFiles }: OpenRecording, gaps: number, gapSeconds: number): string[] {
  const has = (sensor: RegExp): boolean => plan.some(({ name }) => sensor.test(name));
  const lacksUnit = plan.some(({ unit, parts }) => unit === null && parts[0].sensor);
  return [
    gaps > 0 &&
      `The time jumps by more than ${significant(gapSeconds, 2)} s ${gaps === 1 ? 'once' : `${gaps} times`}; no window spans a jump.`,
    lacksUnit &&
      'The file does not tell every unit. A model needs them from the units option, such as "g" or "acc=g,gyro=deg/s".',
    has(/linear_acc_x$/) &&
      !has(/(?<!linear_)acc_x$/) &&
      'The acceleration has no gravity, which most models need. Give the whole export, or the gravity file with it.',
    ...labelFiles.map(({ name }) => `Labels are in ${name}.`),
  ].filter((note) => typeof note === 'string');
}
