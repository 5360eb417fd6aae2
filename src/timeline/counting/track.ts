import type { Input } from '../../pipeline/input.js';
import type { Channel } from '../../signal/recording.js';
import { axesOf } from '../../signal/sensors.js';
import { GRAVITY } from '../../signal/units.js';
import type { TimedWindows } from '../../signal/windower.js';

/** The rate that everything is counted at. */
export const RATE_HZ = 20;

/** Acceleration in m/s² at {@link RATE_HZ}: x, y and z of each sample in turn. */
export type Motion = Float32Array;

/** The columns of the first accelerometer; by preference, of one that includes gravity. */
export function findAccelerometer(channels: readonly Channel[]): number[] {
  const axes = channels.filter(({ name }) => /(^|_)acc_[xyz]$/.test(name));
  const first = axes.find(({ name }) => !name.includes('linear_acc')) ?? axes[0];
  return first ? axesOf(first.name.slice(0, -'_x'.length), channels).filter((at) => at >= 0) : [];
}

/** Where a model's windows hold acceleration, and what brings it to m/s². */
export function accelerometerOf({ channels, gravity }: Input): {
  axes: number[];
  scale: number;
  hasGravity: boolean;
} {
  const axes = findAccelerometer(channels);
  const { strength = 0 } =
    gravity.find(({ sensor }) => `${sensor}_x` === channels[axes[0]]?.name) ?? {};
  return { axes, scale: strength > 0 ? GRAVITY / strength : 1, hasGravity: strength > 0 };
}

/** The recent motion of an unbroken run of windows. Samples are numbered from the run's start. */
export class Track {
  /** How many samples there have been. */
  length = 0;
  private values = new Float32Array(3 * 1024);
  private run = NaN;
  private first = 0;
  private needed = 0;

  /** `scale` brings the values of the columns `axes` to m/s². */
  constructor(
    readonly origin: number,
    private readonly axes: readonly number[],
    private readonly scale = 1,
  ) {}

  get end(): number {
    return this.origin + this.length / RATE_HZ;
  }

  /** Whether window `w` carries on from the last one with no sample left out. */
  continuesIn({ runs, starts }: TimedWindows, w: number): boolean {
    return runs[w] === this.run && starts[w] < this.end + 2 / RATE_HZ;
  }

  /** Takes the part of window `w` that is new. */
  extend({ signal, offsets, starts, runs, length, rateHz }: TimedWindows, w: number): void {
    this.run = runs[w];
    const step = rateHz / RATE_HZ;
    const from = (this.end - starts[w]) * rateHz;
    const count = Math.max(0, Math.floor((length - from) / step + 1e-3));
    this.reserve(count);
    // A faster signal is averaged over the time of a sample, and a slower one is interpolated.
    const taps = Math.max(1, Math.round(step));
    this.axes.forEach((column, axis) => {
      const channel = signal[column];
      const offset = offsets[w];
      for (let i = 0, to = 3 * (this.length - this.first) + axis; i < count; i++, to += 3) {
        let sum = 0;
        for (let tap = 0; tap < taps; tap++) {
          const position = Math.min(Math.max(from + i * step + tap, 0), length - 1);
          const share = position - (position | 0);
          const at = offset + (position | 0);
          sum += share > 0 ? channel[at] + share * (channel[at + 1] - channel[at]) : channel[at];
        }
        this.values[to] = (this.scale * sum) / taps;
      }
    });
    this.length += count;
  }

  /** The sample nearest a time, of those that are kept or come next. */
  indexAt(time: number): number {
    return Math.min(Math.max(Math.round((time - this.origin) * RATE_HZ), this.needed), this.length);
  }

  timeAt(index: number): number {
    return this.origin + index / RATE_HZ;
  }

  /** A view of some samples, valid until the next window is taken. */
  view(from: number, to: number): Motion {
    return this.values.subarray(3 * (from - this.first), 3 * (to - this.first));
  }

  /** Lets go of the samples before a time. */
  forget(time: number): void {
    this.needed = this.indexAt(time);
  }

  private reserve(count: number): void {
    if (3 * (this.length - this.first + count) <= this.values.length) return;
    const kept = this.view(this.needed, this.length);
    this.values = new Float32Array(4 * (kept.length + 3 * count));
    this.values.set(kept);
    this.first = this.needed;
  }
}

/** Running sums of x, y, z and the squared length, from which any span's mean and variance follow. */
export function runningSums(motion: Motion): Float64Array {
  const sums = new Float64Array((4 * motion.length) / 3 + 4);
  for (let i = 0, at = 0; i < motion.length; i += 3, at += 4) {
    const x = motion[i];
    const y = motion[i + 1];
    const z = motion[i + 2];
    sums[at + 4] = sums[at] + x;
    sums[at + 5] = sums[at + 1] + y;
    sums[at + 6] = sums[at + 2] + z;
    sums[at + 7] = sums[at + 3] + x * x + y * y + z * z;
  }
  return sums;
}

/** The variance of the samples from `from` up to `to`, summed over the axes. */
export function varianceOf(sums: Float64Array, from: number, to: number): number {
  const x = sums[4 * to] - sums[4 * from];
  const y = sums[4 * to + 1] - sums[4 * from + 1];
  const z = sums[4 * to + 2] - sums[4 * from + 2];
  const count = to - from;
  return (sums[4 * to + 3] - sums[4 * from + 3] - (x * x + y * y + z * z) / count) / count;
}

/** Frames that are `step` samples apart, each the mean of `width` samples. Both may be fractions. */
export function movingAverage(sums: Float64Array, step: number, width: number): Float32Array {
  const length = sums.length / 4 - 1;
  const frames = new Float32Array(3 * Math.floor(length / step));
  for (let at = 0, middle = step / 2; at < frames.length; middle += step) {
    const from = Math.max(0, middle - width / 2);
    const to = Math.min(length - 1e-6, middle + width / 2);
    for (let axis = 0, a = 4 * (from | 0), b = 4 * (to | 0); axis < 3; axis++, a++, b++) {
      const before = sums[a] + (from - (from | 0)) * (sums[a + 4] - sums[a]);
      frames[at++] = (sums[b] + (to - (to | 0)) * (sums[b + 4] - sums[b]) - before) / (to - from);
    }
  }
  return frames;
}
