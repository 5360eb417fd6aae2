import { groupIndices, indicesBelow } from '../numeric/indices.js';
import { squaredDistances } from '../numeric/product.js';
import type { Random } from '../numeric/random.js';
import { columnMeans, rowAt, selectRows, type Rows } from '../numeric/rows.js';

const MOST_POINTS = 4000;
const MOST_ROUNDS = 20;
const RESTARTS = 3;

/** The cluster of each point: the best of a few runs of k-means, each from a k-means++ start. */
export function kMeans(points: Rows, count: number, random: Random): Int32Array {
  const draw = (): number[] => indicesBelow(MOST_POINTS).map(() => random.integer(points.rows));
  const some = points.rows > MOST_POINTS ? selectRows(points, draw()) : points;
  const runs = indicesBelow(RESTARTS).map(() => refine(some, spreadCenters(some, count, random)));
  const best = runs.reduce((a, b) => (b.cost < a.cost ? b : a));
  return assign(points, best.centers).clusters;
}

function spreadCenters(points: Rows, count: number, random: Random): Rows {
  const chosen = [random.integer(points.rows)];
  let nearest = new Array<number>(points.rows).fill(Infinity);
  while (chosen.length < count) {
    const { data } = squaredDistances(points, selectRows(points, chosen.slice(-1)));
    nearest = nearest.map((distance, i) => Math.min(distance, data[i]));
    chosen.push(random.weighted(nearest));
  }
  return selectRows(points, chosen);
}

function refine(points: Rows, centers: Rows): { centers: Rows; cost: number } {
  let { clusters, cost } = assign(points, centers);
  for (let round = 0, before = Infinity; round < MOST_ROUNDS && cost < before * 0.999; round++) {
    before = cost;
    for (const members of groupIndices(clusters.keys(), (i) => clusters[i])) {
      rowAt(centers, clusters[members[0]]).set(columnMeans(selectRows(points, members)));
    }
    ({ clusters, cost } = assign(points, centers));
  }
  return { centers, cost };
}

function assign(points: Rows, centers: Rows): { clusters: Int32Array; cost: number } {
  const { data } = squaredDistances(points, centers);
  const clusters = new Int32Array(points.rows);
  let cost = 0;
  for (let i = 0, at = 0; i < points.rows; i++, at += centers.rows) {
    for (let j = 1; j < centers.rows; j++)
      if (data[at + j] < data[at + clusters[i]]) clusters[i] = j;
    cost += data[at + clusters[i]];
  }
  return { clusters, cost };
}
