import { checkInteger } from '../base/checks.js';
import binary from './generated/sliding.js';
import { scratch } from './kernels/scratch.js';
import type { Heap } from './workspace.js';

/** Signals are copied in about this many samples at a time, to stay in the CPU's cache. */
const TILE = 16_384;
const MOST_OUTPUTS = 4096;
const LONGEST = 2 ** 20;
const OFFSETS = 16_384;
const SAMPLES = 20_480;

/** The mean, variance, least and greatest value of each window, in that order, four to a window. */
export function slidingMoments(
  samples: Float32Array,
  offsets: Int32Array,
  length: number,
): Float32Array {
  checkInteger("A window's length", length, 1, LONGEST);
  const { floats, integers, bind } = scratch(SAMPLES + TILE + length);
  const { moments } = bind(SLIDING_KERNELS);
  const result = new Float32Array(4 * offsets.length);
  for (let from = 0, to = 0; from < offsets.length; from = to) {
    const first = offsets[from];
    const most = Math.min(offsets.length, from + MOST_OUTPUTS);
    while (to < most && offsets[to] - first < TILE) to++;
    floats.set(samples.subarray(first, offsets[to - 1] + length), SAMPLES);
    integers.set(offsets.subarray(from, to), OFFSETS);
    moments(SAMPLES - first, OFFSETS, to - from, length, 0);
    result.set(floats.subarray(0, 4 * (to - from)), 4 * from);
  }
  return result;
}

/**
 * Fills `output` with weighted means around samples `stride` apart, the first of them at `center`.
 * `taps` are the symmetric weights of the samples before and after, a multiple of 4 on each side,
 * and the middle sample has the weight that is left. A constant comes out exactly.
 */
export function filterAt(
  samples: Float32Array,
  { center, stride, taps }: { center: number; stride: number; taps: Float32Array },
  output: Float32Array,
): void {
  const { floats, bind } = scratch(SAMPLES + TILE + 2 * taps.length);
  const { filter } = bind(SLIDING_KERNELS);
  const reach = taps.length / 2;
  const copied = SAMPLES + taps.length;
  const perTile = Math.ceil(TILE / stride);
  floats.set(taps, SAMPLES);
  for (let from = 0; from < output.length; from += perTile) {
    const count = Math.min(perTile, output.length - from);
    const first = center + from * stride;
    floats.set(samples.subarray(first - reach, first + (count - 1) * stride + reach + 1), copied);
    filter(copied + reach, stride, count, SAMPLES, reach, 0);
    output.set(floats.subarray(0, count), from);
  }
}

/** Inner loops over stretches of one signal. Places count in floats. */
const SLIDING_KERNELS = {
  binary,
  plain: ({ floats, integers }: Heap) => ({
    /** Writes `count` results of {@link filterAt}, with `reach` taps on each side. */
    filter(
      center: number,
      stride: number,
      count: number,
      taps: number,
      reach: number,
      output: number,
    ): void {
      for (let k = 0, at = center; k < count; k++, at += stride) {
        const twice = 2 * floats[at];
        let sum = 0;
        for (let j = 1; j <= reach; j++) {
          sum += floats[taps + reach - j] * (floats[at - j] + floats[at + j] - twice);
        }
        floats[output + k] = floats[at] + sum;
      }
    },
    /** Writes {@link slidingMoments} of the window at `base` plus each offset. */
    moments(base: number, offsets: number, count: number, length: number, output: number): void {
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
