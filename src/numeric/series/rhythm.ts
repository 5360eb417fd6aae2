import { COST_ROW, PHASES, RHYTHM_KERNELS } from '../kernels/rhythm.js';
import { scratch } from '../kernels/scratch.js';
import { SERIES_KERNELS } from '../kernels/series.js';
import { createWorkspace, numericBackend, placeAreas, type Backend } from '../workspace.js';

export { PHASES };
/** The state that is off the ring. */
export const OTHER = PHASES;

/** Correlates a short window of x, y, z and size with itself. Each call overwrites its results. */
export interface Autocorrelator {
  /** Takes a window, lightly smoothed. Returns the four means, then the four variances. */
  load(window: Float32Array): Float32Array;
  /**
   * For each lag, the correlation of the vector and then of the size. Products are divided by the
   * energy of the samples in them, so that no lag is favored.
   */
  correlate(): Float32Array;
  /** Where the caller writes up to two windows of sizes to be filtered. */
  sizes: Float32Array;
  /** As `filterAt`, from the first size that has all its taps. */
  filter(taps: Float32Array, count: number): Float32Array;
}

/** Gives the shared autocorrelator for windows of `length` samples, at the lags below `lags`. */
export function autocorrelators(length: number, lags: number): () => Autocorrelator {
  const { at, length: floatCount } = placeAreas({
    window: 4 * length,
    moments: 8,
    output: 4 * lags,
    sizes: 2 * length,
    taps: 2 * length,
  });
  let shared: (Autocorrelator & { backend: Backend }) | undefined;
  return () => {
    if (shared?.backend === numericBackend()) return shared;
    const { floats, bind, backend } = createWorkspace(floatCount);
    const { smoothAndCenter, autocorrelate } = bind(RHYTHM_KERNELS);
    const { filter } = bind(SERIES_KERNELS);
    const [moments, output] = [floats.subarray(at.moments), floats.subarray(at.output)];
    return (shared = {
      backend,
      load: (window) => (floats.set(window), smoothAndCenter(0, length, at.moments), moments),
      correlate: () => (autocorrelate(0, length, lags, at.output), output),
      sizes: floats.subarray(at.sizes),
      filter(taps, count) {
        floats.set(taps, at.taps);
        filter(at.sizes + taps.length / 2, 1, count, at.taps, taps.length / 2, at.output);
        return output;
      },
    });
  };
}

/** A hidden Markov model whose states are the phases of a cycle. Frames are x, y, z and one spare. */
export interface Ring {
  /** The mean frame at each phase. */
  means: Float32Array;
  /** What each axis is multiplied by before a frame's squared distance from a mean is taken. */
  scales: number[];
}

/** What a path pays for a frame off the ring, at most for one on it, to stay or skip, and to enter. */
export type RingCosts = Record<'other' | 'most' | 'detour' | 'enter', number>;

/** Overwrites `path` with the cheapest one through the frames, by Viterbi's algorithm. */
export function alignRing(
  frames: Float32Array,
  { means, scales }: Ring,
  { other, most, detour, enter }: RingCosts,
  path: Uint8Array,
): void {
  const first = 3 * PHASES;
  const costs = first + frames.length;
  const { floats, bind } = scratch(costs + COST_ROW * (path.length + 1));
  for (let axis = 0; axis < 3; axis++) {
    const scale = scales[axis];
    for (let i = 0; i < PHASES; i++) floats[PHASES * axis + i] = scale * means[4 * i + axis];
    for (let at = axis; at < frames.length; at += 4) floats[first + at] = scale * frames[at];
  }
  floats.fill(0, costs, costs + COST_ROW);
  bind(RHYTHM_KERNELS).ringCosts(first, path.length, 0, costs, other, most, detour, enter);
  // Each state has so few sources that the best is found again, rather than stored.
  const otherCost = Math.fround(other);
  for (let i = path.length - 1, state = OTHER; i >= 0; i--) {
    const row = costs + COST_ROW * (i + 1);
    if (state !== OTHER) {
      const [previous, skipped] = [(state - 1) & 15, (state - 2) & 15];
      if (floats[row + skipped] < floats[row + state]) state = skipped;
      if (floats[row + previous] <= floats[row + state] + detour) state = previous;
      if (other + enter < floats[row + state] + (state === previous ? 0 : detour)) state = OTHER;
    } else if (floats[row + PHASES] < otherCost) {
      state = floats.indexOf(floats[row + PHASES], row) - row;
    }
    path[i] = state;
  }
}
