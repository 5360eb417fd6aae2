import * as v from 'valibot';
import { checkChoice, checkPositive } from '../base/checks.js';
import { HarError } from '../base/error.js';
import { finiteSchema, positiveSchema } from '../base/part.js';
import { significant } from '../base/rounding.js';
import { selectRank } from '../numeric/quantile.js';
import { checkChannels, findColumns, MAX_CHANNELS } from '../signal/channels.js';
import { checkRecording } from '../signal/create-recording.js';
import { MISSING_VALUES, type MissingValues } from '../signal/missing-values.js';
import { measureRate } from '../signal/rate.js';
import type { Channel, Recording } from '../signal/recording.js';
import { axesOf } from '../signal/sensors.js';
import { ACCELERATION, canonicalChannel } from '../signal/units.js';
import { sharedChannels } from './default-channels.js';
import { measureGravity, type SensorGravity } from './gravity.js';

/** What a model reads of its recordings. */
export interface InputOptions {
  /**
   * The channels to use, by name. Default: those that every recording has. The default features
   * leave out magnetometers, and what loggers note beside the motion, such as light or temperature.
   */
  channels?: readonly string[];
  /** The rate that recordings are resampled to. Default: their own, or about 25 Hz if that is enough. */
  rateHz?: number;
  /** How missing values are filled. Default `'interpolate'`. */
  missing?: MissingValues;
  /** A longer step between samples is a gap. Default 0.35 s, or four of the source's periods. */
  maxGapSeconds?: number;
}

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

/** Settles a model's input from its training recordings. A rate from the data stops at `maxRateHz`. */
export function planInput(
  recordings: readonly Recording[],
  options: InputOptions & { maxRateHz?: number; onWarning?: (message: string) => void } = {},
): Input {
  const { missing = 'interpolate', maxGapSeconds, maxRateHz = Infinity } = options;
  checkRecordings(recordings);
  checkChoice('missing', missing, MISSING_VALUES);
  const names = options.channels ?? sharedChannels(recordings, options.onWarning);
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
      `The recordings have one sample in ${significant(1 / sourceHz)} s, too few to show motion. Are their times in seconds? If so, set rateHz; if not, read them with the timeUnit option (--time-unit).`,
    );
  }
  const rateHz = options.rateHz ?? Math.min(maxRateHz, nominalRate(sourceHz));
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
