// Adapts to a wearer by k-means from the prototypes, each of which stays tied to where it began.
import { squaredDistances } from '../../numeric/linear/product.js';
import {
  columnMeans,
  rowAt,
  selectRows,
  stackRows,
  toRows,
  transpose,
  type Rows,
} from '../../numeric/rows.js';
import { argMax } from '../../numeric/softmax.js';
import { weightedSum } from '../../numeric/linear/weighted-sum.js';
import { CONSTANTS } from './constants.js';
import type { Predictive } from './predictive.js';

const ROUNDS = 6;

/**
 * How far each of the `means` should move toward a wearer's unlabelled windows. Windows that do not
 * fall into distinct clusters move none, because k-means would split one activity among several.
 */
export function adaptationShifts(
  windows: Rows,
  means: Rows,
  predictive: Predictive,
): Rows | undefined {
  const { whiten } = predictive.wide();
  const whitened = whiten(windows);
  const first = squaredDistances(whitened, whiten(means));
  // A mean's old place counts as one more window of its cluster.
  const points = stackRows([windows, means]);
  let [moved, clusters]: [Rows, number[][]] = [means, []];
  for (let round = 0; round < ROUNDS; round++) {
    const now = squaredDistances(whitened, whiten(moved));
    now.data.forEach((distance, i) => (now.data[i] = -distance * first.data[i]));
    const nearest = Array.from({ length: windows.rows }, (_, w) => argMax(rowAt(now, w)));
    clusters = Array.from({ length: means.rows }, (_, m) =>
      [...nearest.keys()].filter((w) => nearest[w] === m),
    );
    moved = toRows(
      clusters.map((rows, m) => columnMeans(selectRows(points, [...rows, windows.rows + m]))),
    );
  }
  const apart = squaredDistances(whiten(moved), toRows([columnMeans(whitened)])).data;
  const between = clusters.reduce(
    (sum, { length }, m) => sum + (length * apart[m]) / windows.rows,
    0,
  );
  const { data, columns } = whiten(transpose(whiten(predictive.pooled())));
  const oneActivity = data.reduce((trace, value, i) => trace + (i % (columns + 1) ? 0 : value), 0);
  return between < CONSTANTS.leastSeparation * oneActivity
    ? undefined
    : weightedSum([1, moved], [-1, means]);
}
