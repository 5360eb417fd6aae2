import binary, { type Kernels } from '../generated/covariances.js';
import type { Heap } from '../workspace.js';

/**
 * Inner loops on covariances and their lower-triangular factors, which lie row after row as squares.
 * A `panel` is room for `8 * size` values.
 */
export const COVARIANCE_KERNELS = {
  binary,
  plain: ({ floats, doubles }: Heap): Kernels => ({
    /**
     * Replaces a matrix plus `ridge` times the identity by its Cholesky factor, or returns 0 if it
     * has none. Places count in doubles.
     */
    factor(matrix, size, ridge) {
      const lower = doubles.subarray(matrix);
      for (let i = 0; i < size; i++) {
        const row = lower.subarray(i * size);
        substituteForward(lower, size, row, 0, i);
        let pivot = row[i] + ridge;
        for (let k = 0; k < i; k++) pivot -= row[k] * row[k];
        if (!(pivot > 0)) return 0;
        row[i] = Math.sqrt(pivot);
      }
      return 1;
    },
    /** Writes the inverse of a triangle of doubles, as floats. Only `output` counts in floats. */
    invert(lower, size, panel, output) {
      const x = doubles.subarray(panel, panel + size);
      for (let column = 0; column < size; column++) {
        x.fill(0)[column] = 1;
        substituteForward(doubles.subarray(lower), size, x, column, size);
        for (let row = 0; row < size; row++) floats[output + row * size + column] = x[row];
      }
    },
    /**
     * Writes `|L (x - center)|²` for each of `count` points that the matrix kernels have packed.
     * Three rows of zeros must follow `L`. It may spill.
     */
    whitenedLengths(points, count, size, center, lower, panel, output) {
      for (let p = 0; p < count; p++) {
        let squares = 0;
        for (let i = 0, row = lower; i < size; i++, row += size) {
          floats[panel + i] = floats[points + p * size + i] - floats[center + i];
          let sum = 0;
          for (let k = 0; k <= i; k++) sum += floats[row + k] * floats[panel + k];
          squares += sum * sum;
        }
        floats[output + p] = squares;
      }
    },
    /** Adds `count` values, each times `weight`, to as many sums. It may spill. */
    addScaled(sums, values, count, weight) {
      for (let i = 0; i < count; i++) floats[sums + i] += weight * floats[values + i];
    },
  }),
};

/** Solves `L y = x` in place for the entries before `end`, where `x` is zero before `first`. */
export function substituteForward(
  lower: Float64Array,
  size: number,
  x: Float64Array,
  first: number,
  end: number,
): void {
  for (let i = first; i < end; i++) {
    let rest = x[i];
    for (let k = first; k < i; k++) rest -= lower[i * size + k] * x[k];
    x[i] = rest / lower[i * size + i];
  }
}
