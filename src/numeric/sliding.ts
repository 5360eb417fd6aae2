import { checkInteger } from '../base/checks.js';
import { scratch } from './kernels/scratch.js';
import { SERIES_KERNELS } from './kernels/series.js';
import { createRows, type Rows } from './rows.js';

/**
 * Signals are copied in about this many samples at a time, to stay in the CPU's cache. As many floats
 * before them take the results.
 */
const TILE = 16_384;
const LONGEST = 2 ** 20;

/** One row per window: the mean, variance, least and greatest value of each channel in turn. */
export function slidingMoments(
  signal: readonly Float32Array[],
  offsets: Int32Array,
  length: number,
): Rows {
  checkInteger("A window's length", length, 1, LONGEST);
  const { floats, doubles, bind } = scratch(2 * TILE + length);
  const { moments } = bind(SERIES_KERNELS);
  const { rows, columns, data } = createRows(offsets.length, 4 * signal.length);
  for (let c = 0; c < signal.length; c++) {
    for (let w = 0, first = 0, end = 0; w < rows; w++) {
      if (offsets[w] >= end) {
        first = offsets[w];
        end = Math.min(first + TILE, offsets[rows - 1] + 1);
        floats.set(signal[c].subarray(first, end - 1 + length), TILE);
      }
      moments(TILE + offsets[w] - first, length, 0);
      for (let k = 0; k < 4; k++) data[w * columns + 4 * c + k] = doubles[k];
    }
  }
  return { rows, columns, data };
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
