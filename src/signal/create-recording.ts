import { checkKnownOptions, checkPositive, type OptionNames } from '../base/checks.js';
import { HarError } from '../base/error.js';
import { type RowsLike, toRows } from '../numeric/rows.js';
import { extentOf } from '../numeric/vectors.js';
import { checkChannels } from './channels.js';
import { measureRate } from './rate.js';
import type { Channel, LabelledEvent, Recording, Stretch } from './recording.js';
import { canonicalChannel } from './units.js';

/** What a recording is made from. Give either `rateHz` or `times`. */
export interface RecordingOptions {
  /** What each value of a sample measures, in any known unit. */
  channels: readonly Channel[];
  /**
   * A row of values per sample, as nested arrays or ml-matrix's `Matrix`, or all the values in one
   * flat array. `null` or `NaN` is missing.
   */
  samples: RowsLike | readonly ArrayLike<number | null>[] | ArrayLike<number | null>;
  /** Samples per second, when they are evenly spaced from time 0. */
  rateHz?: number;
  /** The time of each sample, in seconds. */
  times?: ArrayLike<number>;
  /** The activity, when the whole recording is of one. */
  label?: string;
  /** What was being done when. */
  stretches?: readonly Stretch[];
  /** What happened when. */
  events?: readonly LabelledEvent[];
  /** Who wore the sensor. */
  subject?: string;
  /** Where on the body it was worn, when one model learns from several places. */
  site?: string;
  /** Where it came from, for error messages. */
  source?: string;
}

const RECORDING_OPTIONS: OptionNames<RecordingOptions> = {
  channels: true,
  samples: true,
  rateHz: true,
  times: true,
  label: true,
  stretches: true,
  events: true,
  subject: true,
  site: true,
  source: true,
};

/**
 * Checks samples and converts them to canonical units: m/s², rad/s and µT.
 * Typed arrays that need no conversion are kept, not copied.
 *
 * @example
 * const recording = createRecording({
 *   channels: ['acc_x', 'acc_y', 'acc_z'].map((name) => ({ name, unit: 'g' })),
 *   rateHz: 50,
 *   samples: [[0, 0, 1], [0.02, 0, 0.98]],
 * });
 */
export function createRecording(options: RecordingOptions): Recording {
  // Another recording may be spread into the options, where `samples` replaces its `values`.
  const given = options?.samples ? { ...options, values: undefined } : options;
  checkKnownOptions('createRecording', given, RECORDING_OPTIONS);
  const { subject, site, source, label, stretches = [], events = [] } = options;
  const place = source ?? 'The recording';
  checkChannels(options.channels, place);
  const canonical = options.channels.map(canonicalChannel);
  const channels = canonical.map(({ channel }) => channel);
  const factors = canonical.map(({ factor }) => factor);
  const values = convert(flatten(options.samples, channels.length, place), factors, place);
  const times = timesOf(options, values.length / channels.length, place);
  if (label !== undefined && stretches.length > 0) {
    throw new HarError('input', `${place}: give either label or stretches, not both.`);
  }
  const recording: Recording = {
    channels,
    times,
    values,
    stretches: label === undefined ? stretches : wholeStretch(times, label),
    events,
    ...(subject === undefined ? {} : { subject: String(subject) }),
    ...(site === undefined ? {} : { site: String(site) }),
    ...(source === undefined ? {} : { source }),
  };
  checkLabels(recording, place);
  return recording;
}

/** Refuses an argument that is not shaped like a recording. */
export function checkRecording(recording: Recording): void {
  const { times, values, channels, source } = (recording ?? {}) as Partial<Recording>;
  if (!ArrayBuffer.isView(times) || !ArrayBuffer.isView(values) || !Array.isArray(channels)) {
    throw new HarError(
      'input',
      'Expected a recording, with channels, times and values. Make one with createRecording.',
    );
  }
  checkSampleCount(times.length, values.length, channels.length, source);
}

/** Refuses times that are no finite numbers. */
export function checkTimes(times: ArrayLike<number>, place = 'The recording'): void {
  for (let i = 0; i < times.length; i++) {
    if (Number.isFinite(times[i])) continue;
    throw new HarError(
      'input',
      `${place}, sample ${i}: the time must be a number of seconds, but is ${String(times[i])}.`,
    );
  }
}

/** Refuses samples whose values do not number one per time and channel. */
export function checkSampleCount(
  times: number,
  values: number,
  channels: number,
  place = 'The recording',
): void {
  if (values === times * channels) return;
  throw new HarError(
    'input',
    `${place}: ${times} times of ${channels} channels need ${times * channels} values, but there are ${values}.`,
  );
}

function flatten(
  given: RecordingOptions['samples'],
  width: number,
  place: string,
): ArrayLike<unknown> {
  const isMatrix = 'columns' in Object(given) || 'to2DArray' in Object(given);
  if (isMatrix) {
    const { rows, columns, data } = toRows(given as RowsLike);
    if (columns === width || rows === 0) return data;
    throw new HarError(
      'input',
      `${place}: expected ${width} columns, one per channel, but the matrix has ${columns}.`,
    );
  }
  const samples = given as ArrayLike<unknown>;
  if (typeof samples?.length !== 'number') {
    throw new HarError('input', `${place}: samples must be an array, but is ${String(samples)}.`);
  }
  if (typeof samples[0] !== 'object' || samples[0] === null) {
    if (samples.length % width === 0) return samples;
    throw new HarError(
      'input',
      `${place}: ${samples.length} values do not divide into samples of ${width} channels.`,
    );
  }
  const flat = new Array<unknown>(samples.length * width);
  (samples as readonly ArrayLike<unknown>[]).forEach((row, index) => {
    if (row?.length !== width) {
      throw new HarError(
        'input',
        `${place}, sample ${index}: expected ${width} values, one per channel, but found ${row?.length ?? 'no array'}.`,
      );
    }
    for (let c = 0; c < width; c++) flat[index * width + c] = row[c];
  });
  return flat;
}

function convert(flat: ArrayLike<unknown>, factors: number[], place: string): Float32Array {
  if (flat instanceof Float32Array && factors.every((factor) => factor === 1)) return flat;
  const values = new Float32Array(flat.length);
  for (let i = 0; i < flat.length; i++) {
    const value = flat[i] ?? NaN;
    if (typeof value !== 'number') {
      throw new HarError(
        'input',
        `${place}, sample ${Math.floor(i / factors.length)}: expected a number or null, but found the ${typeof value} ${String(value)}.`,
      );
    }
    values[i] = value * factors[i % factors.length];
  }
  return values;
}

function timesOf(options: RecordingOptions, count: number, place: string): Float64Array {
  const { rateHz, times, channels } = options;
  if (rateHz !== undefined && times === undefined) {
    checkPositive('rateHz', rateHz);
    const even = new Float64Array(count);
    for (let i = 0; i < count; i++) even[i] = i / rateHz;
    return even;
  }
  if (times === undefined || rateHz !== undefined) {
    throw new HarError('input', `${place}: give either rateHz or times, and not both.`);
  }
  checkSampleCount(times.length, count * channels.length, channels.length, place);
  checkTimes(times, place);
  return times instanceof Float64Array ? times : Float64Array.from(times);
}

function wholeStretch(times: Float64Array, label: string): Stretch[] {
  if (times.length === 0) return [];
  const [start, last] = extentOf(times);
  return [{ start, end: last + 1 / (measureRate(times) ?? 1), label }];
}

function checkLabels({ stretches, events }: Recording, place: string): void {
  const refuse = (item: object, expected: string): never => {
    throw new HarError('input', `${place}: ${JSON.stringify(item)} needs ${expected}.`);
  };
  for (const item of [...stretches, ...events]) {
    if (typeof item.label !== 'string') refuse(item, 'a label that is a string');
  }
  for (const stretch of stretches) {
    if (!(stretch.end >= stretch.start)) refuse(stretch, 'a start and a later end, in seconds');
  }
  for (const event of events) {
    if (!Number.isFinite(event.time)) refuse(event, 'a time in seconds');
  }
}
