import { checkInteger } from '../base/checks.js';
import { firstAtLeast } from './indices.js';
import { scratch } from './kernels/scratch.js';
import { SERIES_KERNELS } from './kernels/series.js';
import { createRows, type Rows } from './rows.js';
import { placeAreas } from './workspace.js';

/** Signals are copied in about this many samples at a time, to stay in the CPU's cache. */
const TILE = 16_384;
const LONGEST = 2 ** 20;
const MOST_SLOTS = 16_384;

/**
 * One row per window: the mean, variance, least and greatest value of each channel in turn.
 *
 * Running sums would make a row depend on the windows before it, and so on how a stream was chunked.
 * Instead a window is cut into blocks, counted from its own start. Close windows have most of them in
 * common, so one costs about the square root of its length.
 */
export function slidingMoments(
  signal: readonly Float32Array[],
  offsets: Int32Array,
  length: number,
): Rows {
  checkInteger("A window's length", length, 1, LONGEST);
  const block = 4 * Math.ceil(0.7 * Math.sqrt(length) + 2);
  const ringSlots = Math.min(MOST_SLOTS, 2 ** Math.ceil(Math.log2(length)));
  const { rows, columns, data } = createRows(offsets.length, 4 * signal.length);
  const perTile = Math.ceil((4 * TILE) / (columns + 1));
  const areas = placeAreas({
    results: perTile * columns,
    starts: perTile,
    ring: 17 * ringSlots,
    samples: TILE + length,
  });
  const { results, starts, ring, samples } = areas.at;
  const { floats, integers, bind } = scratch(areas.length);
  const { windowMoments } = bind(SERIES_KERNELS);
  for (let from = 0, count; from < rows; from += count) {
    const first = offsets[from];
    count = firstAtLeast(offsets, first + TILE, from, Math.min(rows, from + perTile)) - from;
    const reach = offsets[from + count - 1] - first;
    const slots = reach < (count - 1) * Math.min(block, length - block) ? ringSlots : 0;
    integers.set(offsets.subarray(from, from + count), starts);
    for (let c = 0, to = results; c < signal.length; c++, to += 4) {
      floats.set(signal[c].subarray(first, first + reach + length), samples);
      windowMoments(samples - first, starts, count, length, block, ring, slots, to, columns);
    }
    data.set(floats.subarray(results, results + count * columns), from * columns);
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
