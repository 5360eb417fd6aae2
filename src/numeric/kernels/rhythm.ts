import binary, { type Kernels } from '../generated/rhythm.js';
import type { Heap } from '../workspace.js';

/** The states of a ring. */
export const PHASES = 16;
/** A row of `ringCosts` holds the cost of each phase, then the least cost of any state. */
export const COST_ROW = 20;

/** Inner loops over repeated motion, in four series laid out as for `LANE_KERNELS`. */
export const RHYTHM_KERNELS = {
  binary,
  plain: ({ floats }: Heap): Kernels => ({
    /** Smooths by 1, 2, 1 and subtracts the mean. Writes the four means, then the four variances. */
    smoothAndCenter(lanes, length, moments) {
      for (let lane = 0; lane < 4; lane++) {
        const [first, last] = [lanes + lane, lanes + lane + 4 * length - 4];
        let [before, mean, variance] = [floats[first], 0, 0];
        for (let at = first; at <= last; at += 4) {
          const here = floats[at];
          mean += (floats[at] = (before + 2 * here + floats[Math.min(at + 4, last)]) / 4) / length;
          before = here;
        }
        for (let at = first; at <= last; at += 4) variance += (floats[at] -= mean) ** 2 / length;
        floats[moments + lane] = mean;
        floats[moments + 4 + lane] = variance;
      }
    },
    /**
     * Writes two correlations for each lag: of the first three series as one vector, and of the
     * fourth. Three entries of zeros must follow the series. Spoils `lags + 3` entries of `output`.
     */
    autocorrelate(lanes, length, lags, output) {
      for (let to = 0; to < 2 * lags; to++) {
        let products = 0;
        let energy = 0;
        for (let lane = to & 1 ? 3 : 0; lane < 3 + (to & 1); lane++) {
          const end = lanes + 4 * length;
          for (let a = lanes + lane, b = a + 4 * (to >> 1); b < end; a += 4, b += 4) {
            products += floats[a] * floats[b];
            energy += (floats[a] * floats[a] + floats[b] * floats[b]) / 2;
          }
        }
        floats[output + to] = products / energy;
      }
    },
    /**
     * Viterbi's recursion on a ring: each frame makes a row of costs from the row before, less that
     * row's least, so that the state off the ring always costs `other`. The first row is given.
     * `means` holds the x of each phase, then each y and each z.
     */
    ringCosts(frames, count, means, costs, other, most, detour, enter) {
      for (let at = frames, row = costs; at < frames + 4 * count; at += 4, row += COST_ROW) {
        let least = other;
        for (let phase = 0; phase < PHASES; phase++) {
          const astray = Math.min(floats[row + phase], floats[row + ((phase - 2) & 15)]) + detour;
          const best = Math.min(floats[row + ((phase - 1) & 15)], astray, other + enter);
          let distance = 0;
          for (let axis = 0; axis < 3; axis++) {
            distance += (floats[at + axis] - floats[means + PHASES * axis + phase]) ** 2;
          }
          const cost = best - floats[row + PHASES] + Math.min(distance, most);
          floats[row + COST_ROW + phase] = cost;
          if (cost < least) least = cost;
        }
        floats[row + COST_ROW + PHASES] = least;
      }
    },
  }),
};
