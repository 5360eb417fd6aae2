import { checkInteger } from '../base/checks.js';
import { scratch } from './kernels/scratch.js';
import { SERIES_KERNELS } from './kernels/series.js';

/**
 * Signals are copied in about this many samples at a time, to stay in the CPU's cache. As many floats
 * before them take the results.
 */
const TILE = 16_384;
const LONGEST = 2 ** 20;

/** The mean, variance, least and greatest value of each window, in that order, four to a window. */
export function slidingMoments(
  samples: Float32Array,
  offsets: Int32Array,
  length: number,
): Float32Array {
  checkInteger("A window's length", length, 1, LONGEST);
  const { floats, doubles, bind } = scratch(2 * TILE + length);
  const { moments } = bind(SERIES_KERNELS);
  const result = new Float32Array(4 * offsets.length);
  const last = offsets[offsets.length - 1];
  for (let w = 0, first = -Infinity; w < offsets.length; w++) {
    if (offsets[w] >= first + TILE) {
      first = offsets[w];
      floats.set(samples.subarray(first, Math.min(first + TILE, last) + length), TILE);
    }
    moments(TILE + offsets[w] - first, length, 0);
    for (let k = 0; k < 4; k++) result[4 * w + k] = doubles[k];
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
  const { floats, bind } = scratch(2 * TILE + 2 * taps.length);
  const { filter } = bind(SERIES_KERNELS);
  const reach = taps.length / 2;
  const copied = TILE + taps.length;
  const perTile = Math.ceil(TILE / stride);
  floats.set(taps, TILE);
  for (let from = 0; from < output.length; from += perTile) {
    const count = Math.min(perTile, output.length - from);
    const first = center + from * stride;
    floats.set(samples.subarray(first - reach, first + (count - 1) * stride + reach + 1), copied);
    filter(copied + reach, stride, count, TILE, reach, 0);
    output.set(floats.subarray(0, count), from);
  }
}
