import { checkInteger } from '../base/checks.js';
import { SLIDING_KERNELS, type SlidingKernels } from './kernels/sliding.js';
import { createWorkspace, numericBackend, type Workspace } from './workspace.js';

/** Signals are copied in about this many samples at a time, to stay in the CPU's cache. */
const TILE = 16_384;
const MOST_OUTPUTS = 4096;
const LONGEST = 2 ** 20;
const OFFSETS = 16_384;
const SAMPLES = 20_480;

let current: (Workspace & SlidingKernels) | undefined;

/** The mean, variance, least and greatest value of each window, in that order, four to a window. */
export function slidingMoments(
  samples: Float32Array,
  offsets: Int32Array,
  length: number,
): Float32Array {
  checkInteger("A window's length", length, 1, LONGEST);
  const { floats, integers, moments } = workspace();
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
  const { floats, filter } = workspace();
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

function workspace(): Workspace & SlidingKernels {
  if (current?.backend !== numericBackend()) {
    const space = createWorkspace(SAMPLES + TILE + LONGEST);
    current = { ...space, ...space.bind(SLIDING_KERNELS) };
  }
  return current;
}
