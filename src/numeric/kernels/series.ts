import binary from '../generated/series.js';
import type { Heap, KernelSet } from '../workspace.js';

/**
 * Inner loops along series of floats. Means and lengths are worked out in double precision. Places count
 * in floats. `axes` is three series, x, y and z, each padded with zeros to an even `stride`.
 */
export interface SeriesKernels {
  /** The mean of a series. */
  mean(series: number, length: number): number;
  /** The covariance of two series with the given means, times a scale that keeps it in range. */
  covariance(
    a: number,
    b: number,
    length: number,
    meanA: number,
    meanB: number,
    scale: number,
  ): number;
  /** Writes the length of each vector. */
  norms(axes: number, stride: number, output: number): void;
  /** Writes two series: each vector's part along (u, v, w), and the length of what is left. */
  split(axes: number, stride: number, u: number, v: number, w: number, output: number): void;
  /** Writes two series: the size of each change over `lag` across (u, v, w), and along it. */
  splitSteps(
    axes: number,
    stride: number,
    lag: number,
    u: number,
    v: number,
    w: number,
    output: number,
  ): void;
  /** The length of the sum of the vectors, each divided by its entry of `sizes` plus `slack`. */
  resultant(axes: number, stride: number, sizes: number, slack: number): number;
  /** Adds to each value the log of its factor, a positive normal float. `length` is a multiple of 4. */
  addLogs(values: number, factors: number, length: number): void;
}

type VectorKernels = Pick<SeriesKernels, 'norms' | 'split' | 'splitSteps' | 'resultant'>;

export const SERIES_KERNELS: KernelSet<SeriesKernels> = {
  binary,
  plain: (heap) => ({ ...plainSums(heap), ...plainVectors(heap) }),
};

function plainSums({ floats }: Heap): Omit<SeriesKernels, keyof VectorKernels> {
  return {
    mean(series, length) {
      let sum = 0;
      for (let i = series; i < series + length; i++) sum += floats[i];
      return sum / length;
    },
    addLogs(values, factors, length) {
      for (let i = 0; i < length; i++) floats[values + i] += Math.log(floats[factors + i]);
    },
    covariance(a, b, length, meanA, meanB, scale) {
      let sum = 0;
      for (let i = 0; i < length; i++) sum += (floats[a + i] - meanA) * (floats[b + i] - meanB);
      return (scale * sum) / length;
    },
  };
}

function plainVectors({ floats }: Heap): VectorKernels {
  const norm = (x: number, y: number, z: number): number => Math.sqrt(x * x + y * y + z * z);
  return {
    norms(axes, stride, output) {
      for (let i = 0, at = axes; i < stride; i++, at++) {
        floats[output + i] = norm(floats[at], floats[at + stride], floats[at + 2 * stride]);
      }
    },
    split(axes, stride, u, v, w, output) {
      for (let i = 0, at = axes; i < stride; i++, at++) {
        const x = floats[at];
        const y = floats[at + stride];
        const z = floats[at + 2 * stride];
        const along = x * u + y * v + z * w;
        floats[output + i] = along;
        floats[output + stride + i] = norm(x - along * u, y - along * v, z - along * w);
      }
    },
    splitSteps(axes, stride, lag, u, v, w, output) {
      for (let i = 0, at = axes; i < stride - lag; i++, at++) {
        const x = floats[at + lag] - floats[at];
        const y = floats[at + stride + lag] - floats[at + stride];
        const z = floats[at + 2 * stride + lag] - floats[at + 2 * stride];
        const along = x * u + y * v + z * w;
        floats[output + i] = norm(x - along * u, y - along * v, z - along * w);
        floats[output + stride + i] = Math.abs(along);
      }
    },
    resultant(axes, stride, sizes, slack) {
      let x = 0;
      let y = 0;
      let z = 0;
      for (let i = 0, at = axes; i < stride; i++, at++) {
        const inverse = 1 / (floats[sizes + i] + slack);
        x += floats[at] * inverse;
        y += floats[at + stride] * inverse;
        z += floats[at + 2 * stride] * inverse;
      }
      return norm(x, y, z);
    },
  };
}
