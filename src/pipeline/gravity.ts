import { HarError } from '../base/error.js';
import { significant } from '../base/rounding.js';
import { quantile } from '../numeric/quantile.js';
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

/** Watches even samples, and throws once they contradict the gravity that a model expects. */
export interface GravityGuard {
  inspect(signal: readonly Float32Array[], from: number, to: number): void;
  end(): void;
}

/** A few seconds of one sensor. */
interface Block {
  /** The size of the mean vector: gravity, unless the sensor tumbles. */
  steady: number;
  /** The mean size of the vector. Gravity keeps it at 1 g or more, however the sensor moves. */
  size: number;
  /** The standard deviation of the vector's size. */
  spread: number;
}

type Verdict = 'right' | 'possible' | 'doubtful' | 'wrong';

const BLOCK_SECONDS = 2;
const SAMPLED_BLOCKS = 25;
/** Each right block excuses a few wrong ones, so a glitch does not end a day's recording. */
const CREDIT = { perBlock: 3, most: 15 };
const MOST_DOUBTS = 5;

/** The gravity of each accelerometer among `channels`, where the recordings show it clearly. */
export function measureGravity(
  recordings: readonly Recording[],
  rates: readonly number[],
  channels: readonly Channel[],
): SensorGravity[] {
  return channels.flatMap(({ name, unit }) => {
    const sensor = name.slice(0, -'_x'.length);
    if (!/(^|_)acc_x$/.test(name) || axesOf(sensor, channels).includes(-1)) return [];
    const blocks = recordings.flatMap((recording, r) => sampleBlocks(recording, rates[r], sensor));
    const steady = quantile(
      blocks.map((block) => block.steady),
      0.5,
    );
    if (unit === ACCELERATION) {
      if (Math.abs(steady / GRAVITY - 1) < 0.3) return [{ sensor, strength: GRAVITY }];
      return steady < 0.3 * GRAVITY ? [{ sensor, strength: 0 }] : [];
    }
    const held =
      steady > 0.7 &&
      steady >
        0.7 *
          quantile(
            blocks.map((block) => block.size),
            0.5,
          );
    return held ? [{ sensor, strength: steady }] : [];
  });
}

/** Guards one accelerometer. With `zeroIsMissing`, all-zero samples are passed over. */
export function guardGravity(
  expected: SensorGravity,
  input: { channels: readonly Channel[]; rateHz: number; zeroIsMissing: boolean; place: string },
): GravityGuard {
  const axes = axesOf(expected.sensor, input.channels);
  const blockSamples = Math.ceil(BLOCK_SECONDS * input.rateHz);
  const sums = new BlockSums();
  let [credit, doubts, blocks, trusted] = [0, 0, 0, false];
  let last: Block | undefined;
  const refuse = (block: Block): never => {
    const { unit } = input.channels[axes[0]];
    throw new HarError('mismatch', `${input.place}: ${explain(block, expected, unit)}`);
  };

  function judgeBlock(): void {
    last = sums.take();
    blocks++;
    const verdict = expected.strength > 0 ? withGravity(last, expected.strength) : without(last);
    if (verdict === 'right') credit = Math.min(CREDIT.most, credit + CREDIT.perBlock);
    if (verdict === 'wrong') credit--;
    trusted ||= verdict === 'right';
    doubts = verdict === 'doubtful' && !trusted ? doubts + 1 : 0;
    if (credit < 0 || doubts >= MOST_DOUBTS) refuse(last);
  }

  return {
    inspect(signal, from, to) {
      const [xs, ys, zs] = axes.map((axis) => signal[axis]);
      for (let i = from; i < to; i++) {
        sums.add(xs[i], ys[i], zs[i], input.zeroIsMissing);
        if (sums.count === blockSamples) judgeBlock();
      }
    },
    end() {
      if (blocks === 0 && sums.count >= blockSamples / 4) judgeBlock();
      if (last && doubts === blocks && last.steady < 0.3 * expected.strength) refuse(last);
    },
  };
}

function withGravity({ steady, size, spread }: Block, strength: number): Verdict {
  // Some devices write zeros until they wake.
  if (size === 0) return 'doubtful';
  if (size < 0.5 * strength || size > 7.5 * strength) return 'wrong';
  const near = (value: number): boolean => value > 0.75 * strength && value < 1.3 * strength;
  if (near(steady) || (near(size) && spread < 0.2 * size)) return 'right';
  if (spread < 0.01 * size && steady > 0.99 * size) return 'wrong';
  return steady < 0.4 * strength ? 'doubtful' : 'possible';
}

function without({ steady, spread }: Block): Verdict {
  if (steady < 0.3 * GRAVITY) return 'right';
  if (steady < 0.8 * GRAVITY) return 'possible';
  return spread < 0.1 * steady ? 'wrong' : 'doubtful';
}

function explain({ steady, size }: Block, expected: SensorGravity, unit: string | null): string {
  const { sensor, strength } = expected;
  const amount = (value: number): string => `${significant(value)} ${unit ?? ''}`.trim();
  const seen = `"${sensor}" averages ${amount(steady)}`;
  if (strength === 0) {
    return `${seen}, so it includes gravity, but the model was trained with gravity removed.`;
  }
  const needed = `${seen}, but the model needs gravity, which gives about ${amount(strength)}.`;
  const scale = steady / strength;
  const fix =
    'Declare the right one with the units option (--units) or, if the header states it, correct the header.';
  if (Math.abs(scale * GRAVITY - 1) < 0.25 && steady > 0.4 * size) {
    return `${needed} The values look like g, so their unit is probably wrong. ${fix}`;
  }
  if (scale > 1 || size > 5 * strength) return `${needed} The unit is probably wrong. ${fix}`;
  return `${needed} Gravity seems to have been removed: record total acceleration, and check the units.`;
}

function sampleBlocks(recording: Recording, rateHz: number, sensor: string): Block[] {
  const { channels, times, values } = recording;
  const [x, y, z] = axesOf(sensor, channels);
  const { factor } = canonicalChannel(channels[x]);
  const length = Math.ceil(BLOCK_SECONDS * rateHz);
  const stride = Math.max(length, Math.ceil(times.length / SAMPLED_BLOCKS));
  const sums = new BlockSums();
  const blocks: Block[] = [];
  for (let start = 0; start < times.length; start += stride) {
    for (let i = start; i < Math.min(start + length, times.length); i++) {
      const at = i * channels.length;
      sums.add(factor * values[at + x], factor * values[at + y], factor * values[at + z], true);
    }
    if (sums.count > 0) blocks.push(sums.take());
  }
  return blocks;
}

class BlockSums {
  count = 0;
  private readonly sums = new Float64Array(5);

  add(x: number, y: number, z: number, zeroIsMissing: boolean): void {
    const square = x * x + y * y + z * z;
    if (!(square < Infinity) || (zeroIsMissing && square === 0)) return;
    const { sums } = this;
    this.count++;
    sums[0] += x;
    sums[1] += y;
    sums[2] += z;
    sums[3] += Math.sqrt(square);
    sums[4] += square;
  }

  take(): Block {
    const [x, y, z, size, square] = this.sums.map((sum) => sum / this.count);
    this.sums.fill(0);
    this.count = 0;
    const spread = Math.sqrt(Math.max(0, square - size * size));
    return { steady: Math.hypot(x, y, z), size, spread };
  }
}
