import { HarError } from '../base/error.js';
import { significant } from '../base/rounding.js';
import { quantile } from '../numeric/series/quantile.js';
import type { Channel, Recording } from '../signal/recording.js';
import { axesOf } from '../signal/sensors.js';
import { ACCELERATION, canonicalChannel, GRAVITY } from '../signal/units.js';

/** What an accelerometer read at rest in a model's training data. */
export interface SensorGravity {
  /** The channels' name without `_x`, `_y` or `_z`. */
  sensor: string;
  /** The size of gravity in the channels' unit, or 0 where it was removed. */
  strength: number;
}

/** A few seconds of one accelerometer. */
export interface Block {
  /** The mean vector. */
  mean: number[];
  /** Its size: gravity, unless the sensor turns. */
  steady: number;
  /** The mean size of the vector. Gravity keeps it at 1 g or more, however the sensor moves. */
  size: number;
  /** The standard deviation of the vector's size. */
  spread: number;
}

/** Whether a block fits. A doubtful one is of a sensor that turns, or else it is wrong. */
export type Verdict = 'right' | 'possible' | 'doubtful' | 'wrong';

export const BLOCK_SECONDS = 2;
/** This many doubtful blocks in a row are judged together. */
export const MOST_DOUBTS = 5;
/** A block is judged by about this many of its samples. */
const SAMPLES_PER_BLOCK = 50;
const BLOCKS_PER_RECORDING = 25;

/** What to do about a wrong unit. */
export const UNITS_ADVICE = {
  option: 'units',
  advice: 'Declare the right one with the units option or, if the header states it, correct that.',
};

/**
 * The gravity of each accelerometer among `channels`. Where the unit is known it is 1 g unless it
 * was clearly removed, so training recordings in a wrong unit are refused as any others would be.
 */
export function measureGravity(
  recordings: readonly Recording[],
  rates: readonly number[],
  channels: readonly Channel[],
): SensorGravity[] {
  return channels.flatMap(({ name, unit }) => {
    const sensor = name.slice(0, -'_x'.length);
    if (!/(^|_)acc_x$/.test(name) || axesOf(sensor, channels).includes(-1)) return [];
    const blocks = recordings.flatMap((recording, r) => sampleBlocks(recording, rates[r], sensor));
    if (blocks.length === 0) return [];
    const [steady, size] = (['steady', 'size'] as const).map((key) =>
      quantile(
        blocks.map((block) => block[key]),
        0.5,
      ),
    );
    const isHeld = steady > 0.7 * size;
    if (unit !== ACCELERATION) return isHeld && steady > 0.7 ? [{ sensor, strength: steady }] : [];
    const isLinear = sensor.endsWith('linear_acc');
    if (steady >= 0.3 * GRAVITY) return isLinear ? [] : [{ sensor, strength: GRAVITY }];
    const tumbles =
      blocks.filter((it) => judge(it, GRAVITY) === 'right').length > blocks.length / 2;
    const hasGravity = !isLinear && (tumbles || (isHeld && Math.abs(steady - 1) < 0.25));
    return [{ sensor, strength: hasGravity ? GRAVITY : 0 }];
  });
}

/** Sums up the samples from index `from` up to `to` that are `usable`, if half of them are. */
export function measureBlock(
  values: Float32Array,
  { width, axes, from, to }: { width: number; axes: number[]; from: number; to: number },
  usable: (index: number) => boolean,
): Block | undefined {
  const stride = Math.ceil((to - from) / SAMPLES_PER_BLOCK);
  let count = 0;
  let sumX = 0;
  let sumY = 0;
  let sumZ = 0;
  let sizes = 0;
  let squares = 0;
  for (let i = from; i < to; i += stride) {
    const x = values[i * width + axes[0]];
    const y = values[i * width + axes[1]];
    const z = values[i * width + axes[2]];
    const square = x * x + y * y + z * z;
    if (!(square < Infinity && usable(i))) continue;
    count++;
    sumX += x;
    sumY += y;
    sumZ += z;
    sizes += Math.sqrt(square);
    squares += square;
  }
  if (!(2 * count * stride >= to - from)) return undefined;
  const size = sizes / count;
  return {
    mean: [sumX / count, sumY / count, sumZ / count],
    steady: Math.sqrt(sumX * sumX + sumY * sumY + sumZ * sumZ) / count,
    size,
    spread: Math.sqrt(Math.max(0, squares / count - size * size)),
  };
}

/** Holds a block against the expected gravity. A sensor that is `trusted` may be ill calibrated. */
export function judge({ steady, size, spread }: Block, strength: number, trusted = false): Verdict {
  if (strength === 0) {
    if (steady < 0.3 * GRAVITY) return 'right';
    if (steady < 0.8 * GRAVITY) return 'possible';
    return spread < 0.1 * steady ? 'wrong' : 'doubtful';
  }
  if (size < 0.5 * strength || size > 7.5 * strength) return 'wrong';
  const near = (value: number): boolean => value > 0.75 * strength && value < 1.3 * strength;
  if (near(steady) || (near(size) && (spread < 0.2 * size || steady > 0.55 * strength)))
    return 'right';
  if (!trusted && spread < 0.01 * size && steady > 0.99 * size) return 'wrong';
  return steady < 0.4 * strength ? 'doubtful' : 'possible';
}

/**
 * Whether doubtful blocks are wrong when taken together. Waving a raised arm can cancel most of
 * gravity, but not so nearly for so long.
 */
export function areWrong(blocks: readonly Block[], strength: number): boolean {
  const sums = [0, 1, 2].map((axis) => blocks.reduce((sum, { mean }) => sum + mean[axis], 0));
  const steady = Math.hypot(...sums) / blocks.length;
  return blocks.length >= MOST_DOUBTS && (strength === 0 || steady < 0.06 * strength);
}

/** Whether a wrong block is off as g and m/s² are, which is no passing state of a device. */
export function isOtherUnit({ steady, size }: Block, strength: number): boolean {
  const g = strength / GRAVITY;
  const looksLikeG = steady > 0.75 * g && steady > 0.4 * size && size < 2.3 * g;
  return strength > 0 && (looksLikeG || size > 5 * strength);
}

/** The error for a recording that is wrong as a whole, as this block is. */
export function gravityError(
  block: Block,
  { sensor, strength }: SensorGravity,
  unit: string | null,
  place: string,
): HarError {
  const amount = (value: number): string => `${significant(value)} ${unit ?? ''}`.trim();
  const seen = `${place}: "${sensor}" averages ${amount(block.steady)}`;
  if (strength === 0) {
    const problem = `${seen}, so it includes gravity, but the model was trained with gravity removed.`;
    return new HarError('mismatch', problem);
  }
  const problem = `${seen}, but gravity gives about ${amount(strength)}.`;
  if (isOtherUnit(block, strength) || block.steady > 0.4 * strength) {
    return new HarError('mismatch', `${problem} The unit is probably wrong.`, UNITS_ADVICE);
  }
  return new HarError(
    'mismatch',
    `${problem} Gravity seems to have been removed: record total acceleration, and check the units.`,
  );
}

/** Blocks from all over a recording, in canonical units, without rows of zeros or sentinels. */
function sampleBlocks(
  { channels, times, values }: Recording,
  rateHz: number,
  sensor: string,
): Block[] {
  const [width, axes] = [channels.length, axesOf(sensor, channels)];
  const factor = Math.abs(canonicalChannel(channels[axes[0]]).factor);
  const length = Math.ceil(BLOCK_SECONDS * rateHz);
  const stride = Math.max(length, Math.ceil(times.length / BLOCKS_PER_RECORDING));
  const varies = (i: number): boolean => {
    const [x, y, z] = axes.map((axis) => values[i * width + axis]);
    return x !== y || y !== z;
  };
  const blocks: Block[] = [];
  for (let from = 0; from < times.length; from += stride) {
    const to = Math.min(from + length, times.length);
    const block = measureBlock(values, { width, axes, from, to }, varies);
    if (!block) continue;
    const [steady, size, spread] = [block.steady, block.size, block.spread].map(
      (it) => it * factor,
    );
    blocks.push({ ...block, steady, size, spread });
  }
  return blocks;
}
