import binary, { type Kernels } from '../generated/trajectory.js';
import type { Heap, Workspace } from '../workspace.js';
import { SERIES_KERNELS } from './series.js';

/**
 * Inner loops on series of vectors, whose three parts lie `stride` apart. Four zeros follow each
 * part that they write, and must follow the shorter of any two that they multiply.
 */
const TRAJECTORY_KERNELS = {
  binary,
  plain({ floats }: Heap): Kernels {
    function meanProduct(a: number, b: number, count: number): number {
      let sum = 0;
      for (let i = 0; i < count; i++) sum += floats[a + i] * floats[b + i];
      return sum / Math.max(1, count);
    }
    return {
      /** Writes one series less a center, times a scale. */
      standardize(series, count, center, scale, output) {
        for (let i = 0; i < count; i++) floats[output + i] = (floats[series + i] - center) * scale;
      },
      /**
       * Takes each vector's change over `lag` samples, times `scale`. Writes its length plus `floor`
       * to `sizes`, and the change divided by that to `output`.
       */
      directions(vectors, stride, count, lag, scale, floor, output, sizes) {
        const part = (at: number): number => scale * (floats[at + lag] - floats[at]);
        for (let i = 0, at = vectors; i < count; i++, at++) {
          const [x, y, z] = [part(at), part(at + stride), part(at + 2 * stride)];
          const size = (floats[sizes + i] = Math.sqrt(x * x + y * y + z * z) + floor);
          floats[output + i] = x / size;
          floats[output + i + stride] = y / size;
          floats[output + i + 2 * stride] = z / size;
        }
      },
      /** Writes the mean product of each part of `a` with each part of `b`: three rows of three. */
      products(a, b, stride, count, output) {
        for (let i = 0; i < 9; i++) {
          const [row, column] = [Math.floor(i / 3), i % 3];
          floats[output + i] = meanProduct(a + row * stride, b + column * stride, count);
        }
      },
      /** Writes the mean product of each part with itself `shift` samples later. */
      autocovariances(vectors, stride, count, shift, output) {
        for (let i = 0, at = vectors; i < 3; i++, at += stride) {
          floats[output + i] = meanProduct(at, at + shift, count);
        }
      },
    };
  },
};

/** One series in the workspace, with its mean and how far it strays from that. */
type Series = { at: number; mean: number; spread: number };
type Axis = { at: number; mean: number; deviation: number };

/** A series of vectors of three parts. It lasts until the next one is made in its slot. */
export interface Vectors {
  at: number;
  count: number;
}

/** Makes series of vectors from one window of three axes, and multiplies them. */
export interface Trajectories {
  /** Three series of `count` values, each less its mean and over its spread. */
  standardized(slot: number, parts: readonly Series[], count: number): Vectors;
  /**
   * The directions of the axes' changes over `lag` samples, in slot 0.
   * Those no longer than `noise` count for little.
   */
  directions(axes: readonly Axis[], lag: number, noise: number): Vectors;
  /** The logs of the lengths, plus the noise, of the latest `directions`; `spread` is their deviation. */
  logLengths(): Series & { level: number };
  /** The number of each sample. */
  time: Series;
  /** The mean of `a[i] b[i + shift]ᵀ`, row after row. It lasts until the next product. */
  products(a: Vectors, b: Vectors, shift: number): Float32Array;
  /** The diagonal of `products(a, a, shift)`, in the first three places. */
  autocovariances(a: Vectors, shift: number): Float32Array;
}

const SLOTS = 2;

/** The floats that {@link createTrajectories} needs. */
export function trajectoryRoom(stride: number): number {
  return 16 + (3 + 3 * SLOTS) * stride;
}

/** Works from `first` on, with series that lie `stride` apart: at least four more than `length`. */
export function createTrajectories(
  { floats, doubles, bind }: Workspace,
  first: number,
  length: number,
  stride: number,
): Trajectories {
  const kernels = bind(TRAJECTORY_KERNELS);
  const series = bind(SERIES_KERNELS);
  const results = floats.subarray(first, first + 9);
  const [time, sizes, logs, slots] = [0, 1, 2, 3].map((area) => first + 16 + area * stride);
  for (let i = 0; i < length; i++) floats[time + i] = i;
  const latest = { count: 0, unit: 1 };
  return {
    standardized(slot, parts, count) {
      const at = slots + 3 * slot * stride;
      for (let i = 0; i < 3; i++) {
        kernels.standardize(
          parts[i].at,
          count,
          parts[i].mean,
          1 / parts[i].spread,
          at + i * stride,
        );
      }
      return { at, count };
    },
    directions(axes, lag, noise) {
      const [at, count] = [slots, Math.max(0, length - lag)];
      // In this unit, single precision holds the squares of a signal of any size.
      let unit = noise;
      for (const { mean, deviation } of axes) unit += Math.abs(mean) + deviation;
      kernels.directions(axes[0].at, stride, count, lag, 1 / unit, noise / unit, at, sizes);
      latest.count = count;
      latest.unit = unit;
      return { at, count };
    },
    logLengths() {
      const { count, unit } = latest;
      if (count === 0) return { at: logs, mean: 0, spread: 0, level: 0 };
      floats.fill(0, logs, logs + count);
      series.addLogs(logs, sizes, (count + 3) & ~3);
      series.moments(logs, count, first / 2);
      const [mean, variance] = [doubles[first / 2], doubles[first / 2 + 1]];
      return { at: logs, mean, spread: Math.sqrt(variance), level: mean + Math.log(unit) };
    },
    time: { at: time, mean: (length - 1) / 2, spread: length / 2 },
    products(a, b, shift) {
      const count = Math.max(0, Math.min(a.count, b.count - shift));
      kernels.products(a.at, b.at + shift, stride, count, first);
      return results;
    },
    autocovariances({ at, count }, shift) {
      kernels.autocovariances(at, stride, Math.max(0, count - shift), shift, first);
      return results;
    },
  };
}
