import { indicesBelow } from '../numeric/indices.js';
import { squaredDistances, squaredDistancesTo, type Pairing } from '../numeric/linear/product.js';
import type { Random } from '../numeric/random.js';
import { selectRows, type Rows } from '../numeric/rows.js';

const MOST_POINTS = 4000;
const MOST_ROUNDS = 20;
const RESTARTS = 3;

/** The cluster of each point: the best of a few runs of k-means, each from a k-means++ start. */
export function kMeans(points: Rows, count: number, random: Random): Int32Array {
  const draw = (): number[] => indicesBelow(MOST_POINTS).map(() => random.integer(points.rows));
  const some = points.rows > MOST_POINTS ? selectRows(points, draw()) : points;
  const toSome = squaredDistancesTo(some);
  const room = new Float32Array(count * some.rows);
  const measure: Pairing = (centers) => toSome(centers, room);
  const runs = indicesBelow(RESTARTS).map(() =>
    refine(some, spreadCenters(some, count, measure, random), measure),
  );
  const best = runs.reduce((a, b) => (b.cost < a.cost ? b : a));
  if (some === points) return best.clusters;
  const clusters = new Int32Array(points.rows);
  assign(squaredDistances(best.centers, points), clusters);
  return clusters;
}

function spreadCenters(points: Rows, count: number, measure: Pairing, random: Random): Rows {
  const chosen = [random.integer(points.rows)];
  const nearest = new Array<number>(points.rows).fill(Infinity);
  while (chosen.length < count) {
    const { data } = measure(selectRows(points, chosen.slice(-1)));
    for (let i = 0; i < data.length; i++) nearest[i] = Math.min(nearest[i], data[i]);
    chosen.push(random.weighted(nearest));
  }
  return selectRows(points, chosen);
}

/** Lloyd's algorithm. Few points change cluster in a round, so only those are summed again. */
function refine(
  { rows, columns, data }: Rows,
  centers: Rows,
  measure: Pairing,
): { centers: Rows; clusters: Int32Array; cost: number } {
  const [clusters, summedIn] = [new Int32Array(rows), new Int32Array(rows).fill(-1)];
  const [sums, sizes] = [new Float64Array(centers.data.length), new Int32Array(centers.rows)];
  function add(point: number, cluster: number, sign: number): void {
    sizes[cluster] += sign;
    for (let c = 0; c < columns; c++)
      sums[cluster * columns + c] += sign * data[point * columns + c];
  }

  let cost = assign(measure(centers), clusters);
  for (let round = 0, before = Infinity; round < MOST_ROUNDS && cost < before * 0.999; round++) {
    for (let i = 0; i < rows; i++) {
      if (summedIn[i] === clusters[i]) continue;
      if (round > 0) add(i, summedIn[i], -1);
      add(i, (summedIn[i] = clusters[i]), 1);
    }
    for (let j = 0, at = 0; j < centers.rows; j++, at += columns) {
      for (let c = at; c < at + columns && sizes[j] > 0; c++) centers.data[c] = sums[c] / sizes[j];
    }
    before = cost;
    cost = assign(measure(centers), clusters);
  }
  return { centers, clusters, cost };
}

/** Moves each point (a column) to any center (a row) nearer than its own, and sums the distances. */
function assign({ rows, columns, data }: Rows, clusters: Int32Array): number {
  let cost = 0;
  for (let i = 0; i < columns; i++) {
    let least = data[clusters[i] * columns + i];
    for (let j = 0, at = i; j < rows; j++, at += columns) {
      if (data[at] >= least) continue;
      least = data[at];
      clusters[i] = j;
    }
    cost += least;
  }
  return cost;
}
