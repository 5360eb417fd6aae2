import binary from '../generated/sliding.js';
import type { KernelSet } from '../workspace.js';

/** Inner loops over stretches of one signal. Places count in floats. */
export interface SlidingKernels {
  /**
   * Writes `count` weighted means, around samples `stride` apart from `center` on. `taps` holds the
   * symmetric weights of the `reach` samples before and after, a multiple of 4; the middle sample
   * has the weight that is left.
   */
  filter(
    center: number,
    stride: number,
    count: number,
    taps: number,
    reach: number,
    output: number,
  ): void;
  /** Writes the mean, variance, least and greatest value of the window at `base` plus each offset. */
  moments(base: number, offsets: number, count: number, length: number, output: number): void;
}

export const SLIDING_KERNELS: KernelSet<SlidingKernels> = {
  binary,
  plain: ({ floats, integers }) => ({
    filter(center, stride, count, taps, reach, output) {
      for (let k = 0, at = center; k < count; k++, at += stride) {
        const twice = 2 * floats[at];
        let sum = 0;
        for (let j = 1; j <= reach; j++) {
          sum += floats[taps + reach - j] * (floats[at - j] + floats[at + j] - twice);
        }
        floats[output + k] = floats[at] + sum;
      }
    },
    moments(base, offsets, count, length, output) {
      for (let w = 0, to = output; w < count; w++, to += 4) {
        const start = base + integers[offsets + w];
        // Measuring from a sample of the window keeps a small variance beside a large mean.
        const pivot = floats[start];
        let [sum, squares, least, most] = [0, 0, pivot, pivot];
        for (let i = start; i < start + length; i++) {
          sum += floats[i] - pivot;
          squares += (floats[i] - pivot) * (floats[i] - pivot);
          if (floats[i] < least) least = floats[i];
          if (floats[i] > most) most = floats[i];
        }
        floats[to] = pivot + sum / length;
        floats[to + 1] = Math.max(0, squares - (sum * sum) / length) / length;
        floats[to + 2] = least;
        floats[to + 3] = most;
      }
    },
  }),
};
