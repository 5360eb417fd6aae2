import { temporary } from '../../numeric/temporary.js';
import type { Input } from '../../pipeline/input.js';
import type { Channel } from '../../signal/recording.js';
import { axesOf } from '../../signal/sensors.js';
import { GRAVITY } from '../../signal/units.js';
import type { TimedWindows } from '../../signal/windower.js';
import type { Span } from '../segments.js';

/** The rate that everything is counted at. */
export const RATE_HZ = 20;

/** Acceleration in m/s² at {@link RATE_HZ}: x, y, z and the size of each sample in turn. */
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
  private values = new Float32Array(0);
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
    return this.timeAt(this.length);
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
    const { axes, scale, values } = this;
    const first = 4 * (this.length - this.first);
    const end = first + 4 * count;
    if (step === 1 && count <= length && axes.length === 3) {
      const [xs, ys, zs] = [signal[axes[0]], signal[axes[1]], signal[axes[2]]];
      for (let to = first, at = offsets[w] + length - count; to < end; to += 4, at++) {
        write(values, to, scale * xs[at], scale * ys[at], scale * zs[at]);
      }
    } else {
      const [xs, ys, zs] = axes.map((column) => signal[column]);
      // A faster signal is averaged over the time of a sample, and a slower one is interpolated.
      const taps = Math.min(Math.max(1, Math.round(step)), length);
      const mean = (channel: Float32Array | undefined, at: number, share: number): number => {
        if (!channel) return 0;
        let sum = share > 0 ? share * (channel[at + taps] - channel[at]) : 0;
        for (let i = at; i < at + taps; i++) sum += channel[i];
        return (scale * sum) / taps;
      };
      for (let i = 0; i < count; i++) {
        const position = Math.min(Math.max(from + i * step, 0), length - taps);
        const at = offsets[w] + (position | 0);
        const share = position - (position | 0);
        write(values, first + 4 * i, mean(xs, at, share), mean(ys, at, share), mean(zs, at, share));
      }
    }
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
    return this.values.subarray(4 * (from - this.first), 4 * (to - this.first));
  }

  /** Copies the sizes of some samples. Before and after the run, they are those of its nearest one. */
  copySizes(from: number, count: number, sizes: Float32Array): void {
    const { values, first, length } = this;
    for (let i = 0; i < count; i++) {
      sizes[i] = values[4 * (Math.min(Math.max(from + i, 0), length - 1) - first) + 3];
    }
  }

  /** The motion between two times. */
  during({ start, end }: Span): Motion {
    return this.view(this.indexAt(start), this.indexAt(end));
  }

  /** Lets go of the samples before a time. */
  forget(time: number): void {
    this.needed = this.indexAt(time);
  }

  private reserve(count: number): void {
    if (4 * (this.length - this.first + count) <= this.values.length) return;
    const kept = this.view(this.needed, this.length);
    const room = 2 * (kept.length + 4 * count);
    if (room > this.values.length) this.values = new Float32Array(2 * room);
    this.values.set(kept);
    this.first = this.needed;
  }
}

function write(motion: Motion, at: number, x: number, y: number, z: number): void {
  motion[at] = x;
  motion[at + 1] = y;
  motion[at + 2] = z;
  motion[at + 3] = Math.sqrt(x * x + y * y + z * z);
}

/** Running sums of x, y, z and the squared length, from which any span's mean and variance follow. */
export function runningSums(motion: Motion): Float64Array {
  const sums = temporary(Float64Array, motion.length + 4);
  for (let at = 0, x = 0, y = 0, z = 0, squares = 0; at < motion.length; at += 4) {
    sums[at + 4] = x += motion[at];
    sums[at + 5] = y += motion[at + 1];
    sums[at + 6] = z += motion[at + 2];
    sums[at + 7] = squares += motion[at] ** 2 + motion[at + 1] ** 2 + motion[at + 2] ** 2;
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

/** Frames `step` samples apart, each the mean x, y and z of `width` samples. Both may be fractions. */
export function movingAverage(sums: Float64Array, step: number, width: number): Motion {
  const length = sums.length / 4 - 1;
  const frames = temporary(Float32Array, 4 * Math.floor(length / step));
  for (let at = 0, middle = step / 2; at < frames.length; at += 4, middle += step) {
    const from = middle > width / 2 ? middle - width / 2 : 0;
    const to = middle + width / 2 < length ? middle + width / 2 : length - 1e-6;
    const share = 1 / (to - from);
    for (let axis = 0, a = 4 * (from | 0), b = 4 * (to | 0); axis < 3; axis++, a++, b++) {
      const before = sums[a] + (from - (from | 0)) * (sums[a + 4] - sums[a]);
      frames[at + axis] = share * (sums[b] + (to - (to | 0)) * (sums[b + 4] - sums[b]) - before);
    }
  }
  return frames;
}
