import * as v from 'valibot';
import { checkChoice, checkPositive, type OptionNames, quoteAll } from '../base/checks.js';
import { HarError } from '../base/error.js';
import { finiteSchema, positiveSchema } from '../base/part.js';
import { significant } from '../base/rounding.js';
import { type AnyExtractor, restates, wantedChannels } from '../features/extractor.js';
import { selectRank } from '../numeric/series/quantile.js';
import { checkChannels, findColumns, MAX_CHANNELS } from '../signal/channels.js';
import { checkRecording } from '../signal/create-recording.js';
import { MISSING_VALUES, type MissingValues } from '../signal/resampling/missing-values.js';
import { measureRate } from '../signal/rate.js';
import type { Channel, Recording } from '../signal/recording.js';
import { axesOf, isMagnetometer } from '../signal/sensors.js';
import { ACCELERATION, canonicalChannel } from '../signal/units.js';
import type { WindowSize } from '../signal/window-size.js';
import { measureGravity, type SensorGravity } from './gravity.js';

/** What a model reads of its recordings. */
export interface InputOptions {
  /** The channels to use, by name. Default: the motion sensors that every recording has. */
  channels?: readonly string[];
  /** The rate that recordings are resampled to. Default: their own, or about 25 Hz if that is enough. */
  rateHz?: number;
  /** How missing values are filled. Default `'interpolate'`. */
  missing?: MissingValues;
  /** A longer step between samples is a gap. Default 0.35 s, and up to 1 s now and then. */
  maxGapSeconds?: number;
}

/** For `checkKnownOptions`. */
export const INPUT_OPTIONS: OptionNames<InputOptions> = {
  channels: true,
  rateHz: true,
  missing: true,
  maxGapSeconds: true,
};

/** What a model expects of a recording, and how it evens one out. */
export interface Input {
  channels: readonly Channel[];
  rateHz: number;
  /** A slower source is refused. */
  leastRateHz: number;
  missing: MissingValues;
  maxGapSeconds?: number;
  gravity: readonly SensorGravity[];
}

/** Most of human motion lies under half of this. */
const ALWAYS_ENOUGH_HZ = 12.5;
/** The rates near a wanted one, as multiples of it, from the best: 25 gives 25, 30, 24 and 40. */
const NEARBY_RATES = [1, 6 / 5, 24 / 25, 8 / 5];

type Warn = (message: string) => void;

/** Settles a model's input from its training recordings, and from what its features want. */
export function planInput(
  recordings: readonly Recording[],
  options: InputOptions & {
    features?: AnyExtractor;
    window?: WindowSize;
    onWarning?: Warn;
  } = {},
): Input {
  const { missing = 'interpolate', maxGapSeconds, features } = options;
  checkRecordings(recordings);
  checkChoice('missing', missing, MISSING_VALUES);
  const names = options.channels ?? defaultChannels(recordings, options.onWarning, features);
  const channels = recordings.map((recording) => namedChannels(recording, names))[0];
  checkChannels(channels, 'The channels option');
  const rates = recordings.map(({ times }) => measureRate(times) ?? 0);
  const known = Float64Array.from(rates).filter((rate) => rate > 0);
  // Of two equally common rates, the slower is the one that all recordings can serve.
  const sourceHz = selectRank(known, (known.length - 1) >> 1);
  if (!(sourceHz > 0)) {
    throw new HarError('input', 'No recording has two samples at different times to learn from.');
  }
  if (
    sourceHz < 1 &&
    options.rateHz === undefined &&
    channels.some(({ unit }) => unit === ACCELERATION)
  ) {
    throw new HarError(
      'input',
      `The recordings have one sample in ${significant(1 / sourceHz)} s, too few to show motion. Are their times in seconds?`,
      {
        option: 'timeUnit',
        advice: 'If so, set the rateHz option; if not, read them with the timeUnit option.',
      },
    );
  }
  const enoughHz = evenRate(features?.wants?.rateHz ?? Infinity, options.window ?? {});
  const rateHz = options.rateHz ?? Math.min(enoughHz, nominalRate(sourceHz));
  checkPositive('rateHz', rateHz);
  return {
    channels,
    rateHz,
    leastRateHz: Math.min(rateHz / 2, sourceHz / 2, ALWAYS_ENOUGH_HZ),
    missing,
    ...(maxGapSeconds === undefined ? {} : { maxGapSeconds }),
    gravity: measureGravity(recordings, rates, channels),
  };
}

/** The names of the channels that every recording has and the features want. */
export function defaultChannels(
  recordings: readonly Recording[],
  warn?: Warn,
  features?: AnyExtractor,
): string[] {
  const all = [
    ...new Map(recordings.flatMap((it) => it.channels).map((it) => [it.name, it])).values(),
  ].map((it) => canonicalChannel(it).channel);
  const shared = all.filter(({ name }) =>
    recordings.every(({ channels }) => channels.some((channel) => channel.name === name)),
  );
  const namesOf = (channels: readonly Channel[]): string[] => channels.map(({ name }) => name);
  const unshared = quoteAll(namesOf(all.filter((channel) => !shared.includes(channel))));
  if (shared.length === 0) {
    throw new HarError('mismatch', `No channel is in every recording. They have ${unshared}.`);
  }
  if (unshared) warn?.(`Not every recording has ${unshared}, so the model does without.`);
  const wanted = namesOf(wantedChannels(features, shared));
  const unused = namesOf(shared).filter(
    (name) => !wanted.includes(name) && !isMagnetometer(name) && !restates(name, shared),
  );
  if (unused.length > 0) {
    warn?.(
      `The model reads motion sensors, and does without ${quoteAll(unused)}. To use any of these, list every channel in the channels option.`,
    );
  }
  return wanted;
}

/** Refuses anything but a list of one or more recordings. */
export function checkRecordings(recordings: readonly Recording[]): void {
  if (!Array.isArray(recordings) || recordings.length === 0) {
    throw new HarError('input', 'Expected a list of at least one recording.');
  }
  recordings.forEach(checkRecording);
  if (recordings.some(({ stretches }) => !Array.isArray(stretches))) {
    throw new HarError(
      'input',
      'A recording has no list of stretches. Make it with createRecording.',
    );
  }
}

/** The schema of a saved {@link Input}. */
export function inputSchema(): v.GenericSchema<Input> {
  const channel = v.object({ name: v.string(), unit: v.nullable(v.string()) });
  const atLeastZero = v.pipe(finiteSchema(), v.minValue(0));
  return v.pipe(
    v.object({
      channels: v.pipe(v.array(channel), v.nonEmpty(), v.maxLength(MAX_CHANNELS)),
      rateHz: positiveSchema(),
      leastRateHz: atLeastZero,
      missing: v.picklist(MISSING_VALUES),
      maxGapSeconds: v.optional(positiveSchema()),
      gravity: v.array(v.object({ sensor: v.string(), strength: atLeastZero })),
    }),
    v.check(
      ({ channels, gravity }) => gravity.every((it) => !axesOf(it.sensor, channels).includes(-1)),
      'gravity is stated for a sensor that is absent',
    ),
  );
}

function namedChannels(recording: Recording, names: readonly string[]): Channel[] {
  return findColumns(recording, names).map((c) => canonicalChannel(recording.channels[c]).channel);
}

/** The rate that a device was set to, as far as its measured one tells: 99.7 is 100, 12.5 stays. */
function nominalRate(measuredHz: number): number {
  const [rough, fine] = [2, 3].map((digits) => significant(measuredHz, digits));
  const exact = Math.abs(fine - measuredHz) < 1e-4 * fine;
  return exact || Math.abs(rough - measuredHz) > 0.02 * rough ? fine : rough;
}

/** A rate near `wantedHz` at which a window and its step are whole samples, so that 0.5 s stays that. */
function evenRate(wantedHz: number, { seconds = 1, stepSeconds = 1 }: WindowSize): number {
  const isWhole = (samples: number): boolean => Math.abs(samples - Math.round(samples)) < 1e-6;
  const suits = (rateHz: number): boolean =>
    isWhole(seconds * rateHz) && isWhole(stepSeconds * rateHz);
  return NEARBY_RATES.map((multiple) => multiple * wantedHz).find(suits) ?? wantedHz;
}
