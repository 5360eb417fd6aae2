import { checkInteger } from '../../base/checks.js';
import { scratch } from '../kernels/scratch.js';
import { SERIES_KERNELS } from '../kernels/series.js';
import { createRows, type Rows } from '../rows.js';

/**
 * Signals are copied in about this many samples at a time, to stay in the CPU's cache. As many floats
 * before them take the results.
 */
const TILE = 16_384;
const LONGEST = 2 ** 20;
/** Sharing sums pays once a sample lies in this many windows. */
const DENSE_OVERLAP = 16;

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
  const isDense = rows * length > DENSE_OVERLAP * (offsets[rows - 1] - offsets[0] + length);
  for (let c = 0; c < signal.length; c++) {
    const output = data.subarray(4 * c);
    const left = isDense ? shareSums(signal[c], offsets, length, output, columns) : undefined;
    for (let i = 0, first = 0, end = 0; i < (left?.length ?? rows); i++) {
      const w = left ? left[i] : i;
      if (offsets[w] >= end) {
        first = offsets[w];
        end = Math.min(first + TILE, offsets[rows - 1] + 1);
        floats.set(signal[c].subarray(first, end - 1 + length), TILE);
      }
      moments(TILE + offsets[w] - first, length, 0);
      // Adding 0 turns -0 into 0, since either may be found first.
      for (let k = 0; k < 4; k++) output[w * columns + k] = doubles[k] + 0;
    }
  }
  return { rows, columns, data };
}

/**
 * The moments of close windows in constant time each, by the method of van Herk, Gil and Werman:
 * windows that hold the same pivot are a run back from it and a run on from it.
 *
 * A row must not depend on the windows beside it, or live results would differ from a batch's. These
 * sums round differently from a window's own, but within a known bound. So the few windows in which
 * that could change a bit of the single-precision result are returned, to be summed by themselves.
 */
function shareSums(
  samples: Float32Array,
  offsets: Int32Array,
  length: number,
  output: Float32Array,
  stride: number,
): number[] {
  // For both ways of summing together, as a share of the window's range or of its square.
  const rounding = (length + 4) * 2 ** -50;
  const [back, on] = [new Float64Array(4 * length), new Float64Array(4 * length)];
  const doubtful: number[] = [];
  for (let w = 0, pivot = -1; w < offsets.length; w++) {
    if (offsets[w] > pivot) {
      pivot = offsets[w] + length - 1;
      accumulate(samples, pivot, -1, length, back);
      accumulate(samples, pivot, 1, Math.min(length, samples.length - pivot), on);
    }
    const a = 4 * (pivot - offsets[w]);
    const b = 4 * (length - 1) - a;
    const shift = (back[a] + on[b]) / length;
    const mean = samples[pivot] + shift;
    const variance = (back[a + 1] + on[b + 1]) / length - shift * shift;
    const least = back[a + 2] < on[b + 2] ? back[a + 2] : on[b + 2];
    const most = back[a + 3] > on[b + 3] ? back[a + 3] : on[b + 3];
    const error = rounding * (most - least);
    const isSure =
      roundsAlike(mean, error + 2 ** -50 * Math.abs(mean)) &&
      roundsAlike(variance, error * (most - least));
    if (!isSure) doubtful.push(w);
    output[w * stride] = mean;
    output[w * stride + 1] = variance;
    output[w * stride + 2] = least + 0;
    output[w * stride + 3] = most + 0;
  }
  return doubtful;
}

/** After each sample from the pivot's on: the sums of deviations and their squares, and the extremes. */
function accumulate(
  samples: Float32Array,
  pivot: number,
  step: number,
  count: number,
  totals: Float64Array,
): void {
  const origin = samples[pivot];
  let sum = 0;
  let squares = 0;
  let least = origin;
  let most = origin;
  for (let i = pivot, at = 0; at < 4 * count; i += step, at += 4) {
    const value = samples[i];
    totals[at] = sum += value - origin;
    totals[at + 1] = squares += (value - origin) * (value - origin);
    totals[at + 2] = value < least ? (least = value) : least;
    totals[at + 3] = value > most ? (most = value) : most;
  }
}

function roundsAlike(value: number, error: number): boolean {
  return Math.fround(value - error) === Math.fround(value + error);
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
