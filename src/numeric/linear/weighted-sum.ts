import { COVARIANCE_KERNELS } from '../kernels/covariances.js';
import { scratch } from '../kernels/scratch.js';
import { createRows, type AnyRows, type Rows } from '../rows.js';

/** A weight, and the matrix that it multiplies. */
export type Term = readonly [weight: number, matrix: AnyRows];

/** The values that are summed at once, in the CPU's cache. */
const BLOCK = 16384;

/** The weighted sum of matrices of one shape. */
export function weightedSum(...terms: Term[]): Rows {
  const result = createRows(terms[0][1].rows, terms[0][1].columns);
  const { floats, bind } = scratch();
  const { addScaled } = bind(COVARIANCE_KERNELS);
  for (let first = 0; first < result.data.length; first += BLOCK) {
    const count = Math.min(BLOCK, result.data.length - first);
    floats.fill(0, 0, count);
    for (const [weight, { data }] of terms) {
      if (weight === 0) continue;
      floats.set(data.subarray(first, first + count), BLOCK);
      addScaled(0, BLOCK, count, weight);
    }
    result.data.set(floats.subarray(0, count), first);
  }
  return result;
}

/** A copy of a square matrix with `ridge`, and `share` of the diagonal, added to the diagonal. */
export function withRidge(matrix: AnyRows, ridge: number, share = 0): Rows {
  const result = weightedSum([1, matrix]);
  const { data, columns } = result;
  for (let i = 0; i < data.length; i += columns + 1) data[i] += ridge + share * data[i];
  return result;
}
