import { createRows, type AnyRows, type Rows } from './rows.js';

/** A weight, and the matrix that it multiplies. */
export type Term = readonly [weight: number, matrix: AnyRows];

/** The weighted sum of matrices of one shape. */
export function weightedSum(...terms: Term[]): Rows {
  const result = createRows(terms[0][1].rows, terms[0][1].columns);
  const sum = result.data;
  for (const [weight, { data }] of terms) {
    if (weight === 0) continue;
    for (let i = 0; i < sum.length; i++) sum[i] += weight * data[i];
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
