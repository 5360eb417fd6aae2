import { checkPaired } from '../../src/base/checks.js';
import { dot } from '../../src/numeric/vectors.js';

/** Spearman's rank correlation, with ties sharing their mean rank; NaN if a list is constant. */
export function rankCorrelation(a: readonly number[], b: readonly number[]): number {
  checkPaired('The first list', a, 'the second', b);
  const [x, y] = [centeredRanks(a), centeredRanks(b)];
  return dot(x, y) / Math.sqrt(dot(x, x) * dot(y, y));
}

function centeredRanks(values: readonly number[]): Float64Array {
  const sorted = [...values].sort((p, q) => p - q);
  const middle = (values.length - 1) / 2;
  return Float64Array.from(
    values,
    (value) => (sorted.indexOf(value) + sorted.lastIndexOf(value)) / 2 - middle,
  );
}
