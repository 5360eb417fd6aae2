// Adapts to a wearer by k-means from the prototypes, each of which stays tied to where it began.
import { centerRows } from '../../numeric/covariance.js';
import { groupIndices } from '../../numeric/indices.js';
import { squaredDistances } from '../../numeric/product.js';
import {
  columnMeans,
  rowAt,
  selectRows,
  toRows,
  transpose,
  type Rows,
} from '../../numeric/rows.js';
import { argMax } from '../../numeric/softmax.js';
import { weightedSum } from '../../numeric/weighted-sum.js';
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
  const { centering, anchor, leastSeparation } = CONSTANTS;
  const { whiten } = predictive.wide();
  const whitened = whiten(windows);
  const first = squaredDistances(whitened, whiten(means));
  /** Each window's nearest mean, by where that is now and by where it began. */
  const assign = (moved: Rows): number[] => {
    const now = squaredDistances(whitened, whiten(moved));
    now.data.forEach((distance, i) => (now.data[i] = -distance * first.data[i]));
    return Array.from({ length: windows.rows }, (_, w) => argMax(rowAt(now, w)));
  };
  let nearest = assign(means);
  const center = toRows([columnMeans(windows)]);
  const expectedCenter = toRows([columnMeans(selectRows(means, nearest))]);
  const anchors = centerRows(
    means,
    weightedSum([centering, expectedCenter], [-centering, center]).data,
  );
  const anchorWeight = 1 + (anchor * windows.rows) / means.rows;
  let moved = anchors;
  let separation = 0;
  for (let round = 0; round < ROUNDS; round++) {
    nearest = assign(moved);
    moved = weightedSum([1, anchors]);
    separation = 0;
    for (const cluster of groupIndices(nearest.keys(), (w) => nearest[w])) {
      const centroid = toRows([columnMeans(selectRows(windows, cluster))]);
      const pull = cluster.length / (cluster.length + anchorWeight);
      rowAt(moved, nearest[cluster[0]]).forEach((value, i, mean) => {
        mean[i] = value + pull * (centroid.data[i] - value);
      });
      separation +=
        (cluster.length / windows.rows) *
        squaredDistances(whiten(centroid), whiten(center)).data[0];
    }
  }
  const { data, columns } = whiten(transpose(whiten(predictive.pooled)));
  const oneActivity = data.reduce((trace, value, i) => trace + (i % (columns + 1) ? 0 : value), 0);
  return separation < leastSeparation * oneActivity
    ? undefined
    : weightedSum([1, moved], [-1, means]);
}
