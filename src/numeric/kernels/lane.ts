import binary, { type Kernels } from '../generated/lanes.js';
import { selectRank } from '../series/quantile.js';
import type { Heap } from '../workspace.js';

/** How many series lie side by side. */
export const LANES = 4;

/**
 * Inner loops over four series side by side: entry `i` of lane `l` lies at `lanes + 4 * i + l`, and
 * results are laid out alike. No lane affects another. Places count in floats.
 */
export const LANE_KERNELS = {
  binary,
  plain: ({ floats, integers }: Heap): Kernels => ({
    /**
     * Writes each value less a center, times a scale; `scaling` holds these two entries. Of the
     * results, `sums` gets the summed 3rd and 4th powers, then the summed 2nd and 3rd powers of their
     * changes over `lag`.
     */
    standardize(lanes, length, lag, scaling, output, sums) {
      for (let lane = 0; lane < LANES; lane++) {
        const center = floats[scaling + lane];
        const scale = floats[scaling + 4 + lane];
        let third = 0;
        let fourth = 0;
        let stepSecond = 0;
        let stepThird = 0;
        for (let i = lane; i < 4 * length; i += 4) {
          const value = (floats[output + i] = (floats[lanes + i] - center) * scale);
          third += value * value * value;
          fourth += value * value * value * value;
          if (i < 4 * lag) continue;
          const step = (floats[lanes + i] - floats[lanes + i - 4 * lag]) * scale;
          stepSecond += step * step;
          stepThird += step * step * step;
        }
        floats[sums + lane] = third;
        floats[sums + 4 + lane] = fourth;
        floats[sums + 8 + lane] = stepSecond;
        floats[sums + 12 + lane] = stepThird;
      }
    },
    /**
     * Writes the values that stand `rank` from the lowest and from the highest. Spoils `lanes`, up to
     * a multiple of 4 entries.
     */
    tails(lanes, length, rank, output) {
      const values = new Float32Array(length);
      for (let lane = 0; lane < LANES; lane++) {
        for (let i = 0; i < length; i++) values[i] = floats[lanes + 4 * i + lane];
        floats[output + lane] = selectRank(values, rank);
        floats[output + 4 + lane] = selectRank(values, length - 1 - rank, rank);
      }
    },
    /** Writes the sum of each band. `edges` holds `bands + 1` rising whole numbers. */
    bandSums(lanes, edges, bands, output) {
      for (let to = 0; to < 4 * bands; to++) {
        const edge = edges + (to >> 2);
        const first = lanes + (to & 3);
        let sum = 0;
        for (let i = integers[edge]; i < integers[edge + 1]; i++) sum += floats[first + 4 * i];
        floats[output + to] = sum;
      }
    },
    /** Writes the sums of x, x², wx and wx². The lanes share one series of `weights`. */
    weightedSums(lanes, length, weights, output) {
      for (let lane = 0; lane < LANES; lane++) {
        let sum = 0;
        let squares = 0;
        let weighted = 0;
        let weightedSquares = 0;
        for (let i = 0; i < length; i++) {
          const value = floats[lanes + 4 * i + lane];
          sum += value;
          squares += value * value;
          weighted += value * floats[weights + i];
          weightedSquares += value * value * floats[weights + i];
        }
        floats[output + lane] = sum;
        floats[output + 4 + lane] = squares;
        floats[output + 8 + lane] = weighted;
        floats[output + 12 + lane] = weightedSquares;
      }
    },
    /**
     * Among the weighted values from entry `from` on, finds the one that lies furthest above an
     * earlier one. Writes that value and its rise, or zeros if nothing rises.
     */
    greatestRise(lanes, length, weights, from, output) {
      for (let lane = 0; lane < LANES; lane++) {
        let trough = Infinity;
        let peak = 0;
        let greatest = 0;
        for (let i = 0; i < length; i++) {
          const value = floats[lanes + 4 * i + lane] * floats[weights + i];
          if (value < trough) trough = value;
          if (i < from || value - trough <= greatest) continue;
          greatest = value - trough;
          peak = value;
        }
        floats[output + lane] = peak;
        floats[output + 4 + lane] = greatest;
      }
    },
  }),
};
