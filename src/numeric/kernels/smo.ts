import binary, { type Kernels } from '../generated/smo.js';
import type { Heap } from '../workspace.js';

/** Stands in for the curvature between equal rows, which is zero. */
export const LEAST_CURVATURE = 1e-12;

/**
 * The loops of sequential minimal optimization. Places index a workspace's `floats` or `integers`
 * unless said otherwise. Counts are multiples of 4, and all values are finite. `step` and `partner`
 * search at most 2,048 values, and may take any that is within 0.03% of the best.
 */
export const SMO_KERNELS = {
  binary,
  plain: ({ floats, doubles, integers }: Heap): Kernels => ({
    /**
     * Takes `amount * (first - second)` from both `rises` and `falls`. In the same pass it finds the
     * highest rise, whose index it returns, and the lowest fall, which it writes after the falls.
     */
    step(rises, falls, count, first, second, amount) {
      let highest = 0;
      let lowest = Infinity;
      for (let k = 0; k < count; k++) {
        const change = amount * (floats[first + k] - floats[second + k]);
        floats[rises + k] -= change;
        floats[falls + k] -= change;
        if (floats[rises + k] > floats[rises + highest]) highest = k;
        if (floats[falls + k] < lowest) lowest = floats[falls + k];
      }
      floats[falls + count] = lowest;
      return highest;
    },
    /**
     * The index whose fall gains most when paired with `rise`, to second order. `row` is the riser's
     * row of the kernel, and `own` its entry of the `diagonal`.
     */
    partner(falls, diagonal, count, row, rise, own) {
      let best = 0;
      let bestGain = 0;
      for (let k = 0; k < count; k++) {
        const slope = Math.max(rise - floats[falls + k], 0);
        const curvature = own + floats[diagonal + k] - 2 * floats[row + k];
        const gain = (slope * slope) / Math.max(curvature, LEAST_CURVATURE);
        if (gain <= bestGain) continue;
        best = k;
        bestGain = gain;
      }
      return best;
    },
    /**
     * Looks over all examples. `slopes` and `charges` index `doubles`: the first holds `count`
     * residuals, then what to add for each one's rise, then for its fall. Writes pairs of indices to
     * `out`, of the highest rise and the lowest fall: first of all, then of each group, in which
     * `handicap * charge` counts against an example. Example `i` is in group `i % groups`, an even
     * number up to `count`. Slopes are told apart to 8 digits of their distance from `level`.
     */
    survey(slopes, count, charges, groups, _level, handicap, out) {
      const best = new Float64Array(2 * groups + 2).fill(-Infinity);
      const offer = (at: number, score: number, i: number): void => {
        if (score <= best[at]) return;
        best[at] = score;
        integers[out + at] = i;
      };
      for (let i = 0; i < count; i++) {
        const rise = doubles[slopes + i] + doubles[slopes + count + i];
        const fall = doubles[slopes + i] + doubles[slopes + 2 * count + i];
        const charge = handicap * doubles[charges + i];
        offer(0, rise, i);
        offer(1, -fall, i);
        offer(2 * (i % groups) + 2, rise - charge, i);
        offer(2 * (i % groups) + 3, -fall - charge, i);
      }
    },
    /** Copies the values of `row` that `indices` lists to `target`. */
    gather(row, indices, count, target) {
      for (let k = 0; k < count; k++) floats[target + k] = floats[row + integers[indices + k]];
    },
    /** Takes four weighted rows, whose places `rows` lists, from `totals`. The other two index `doubles`. */
    subtractRows: plainSubtraction({ floats, doubles, integers }),
    /** Quicker, with the four rows summed in single precision. It overwrites the weights. */
    subtractRowsCoarsely: plainSubtraction({ floats, doubles, integers }),
  }),
};

function plainSubtraction({ floats, doubles, integers }: Heap): Kernels['subtractRows'] {
  return (totals, count, rows, weights) => {
    for (let r = 0; r < 4; r++) {
      const row = integers[rows + r];
      const weight = doubles[weights + r];
      for (let k = 0; k < count; k++) doubles[totals + k] -= weight * floats[row + k];
    }
  };
}
