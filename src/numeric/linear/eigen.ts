import { EigenvalueDecomposition } from 'ml-matrix';
import { indicesBelow } from '../indices.js';
import { toRows, type AnyRows, type Rows } from '../rows.js';

/** The eigenvalues and eigenvectors of a symmetric matrix. */
interface Eigen {
  /** From the largest to the smallest. */
  values: Float64Array;
  /** Row `i` is the unit eigenvector of `values[i]`, with its largest entry positive. */
  vectors: Rows;
}

/** Decomposes a symmetric matrix, of which only the lower triangle is read. */
export function symmetricEigen({ rows: size, data }: AnyRows): Eigen {
  // ml-matrix wants exact symmetry, which sums taken in a different order do not give.
  const indices = indicesBelow(size);
  const full = indices.map((i) => indices.map((j) => data[Math.max(i, j) * size + Math.min(i, j)]));
  const found = new EigenvalueDecomposition(full, { assumeSymmetric: true });
  const vectors = indices.map((i) => withLargestPositive(found.eigenvectorMatrix.getColumn(i)));
  const values = Float64Array.from(found.realEigenvalues).reverse();
  return { values, vectors: toRows(vectors.reverse()) };
}

/** Settles the sign of a direction. */
export function withLargestPositive(vector: number[]): number[] {
  const largest = vector.reduce((a, b) => (Math.abs(b) > Math.abs(a) ? b : a));
  return largest < 0 ? vector.map((value) => -value) : vector;
}
