import { distance, similarity } from 'ml-distance';
import { checkChoice } from '../base/checks.js';
import { HarError } from '../base/error.js';
import { squaredDistancesTo, type Pairing } from './linear/product.js';
import { createRows, rowAt, type Rows } from './rows.js';

/**
 * How far apart two vectors are: any distance or similarity of ml-distance, by name or as the
 * function itself, or a distance of your own, which cannot be saved. A similarity `s` counts as the
 * distance `1 - s`. `'cosine'` is 1 when either vector is all zeros.
 *
 * @example
 * svr({ metric: 'lorentzian' });
 * svr({ metric: similarity.pearson }); // from ml-distance; its name is 'similarity.pearson'
 */
export type Metric =
  | 'euclidean'
  | 'cosine'
  | 'manhattan'
  | 'chebyshev'
  | (string & {})
  | ((a: number[], b: number[]) => number);

/** A user's function gets copies, which are quicker to make of a list. */
type Vector = Float32Array | number[];
type Measure = (a: ArrayLike<number>, b: ArrayLike<number>, order?: number) => number;

/** ml-distance lists these among its distances, though they grow as two vectors come together. */
const MISFILED = ['fidelity', 'harmonicMean', 'innerProduct'];
/** Stands in for a zero that a formula would divide by or take the logarithm of. */
const TINY = 1e-9;

let named: Map<string, Measure> | undefined;

/** Made on first use, so that a bundler can drop ml-distance from an app that measures nothing. */
function namedDistances(): Map<string, Measure> {
  if (named) return named;
  const distances = distance as unknown as Record<string, Measure>;
  named = new Map(Object.entries(distances));
  // Where a similarity shares its name with a distance, the two rank alike, except for `pearson`.
  for (const [name, measure] of functionsOf(similarity)) {
    if (!named.has(name)) named.set(name, (a, b) => 1 - measure(a, b));
  }
  for (const name of MISFILED) named.set(name, (a, b) => 1 - distances[name](a, b));
  const [cosine, pearson] = [similarity.cosine, similarity.pearson] as Measure[];
  // A vector with no direction gives NaN.
  named.set('cosine', (a, b) => Math.max(0, 1 - (cosine(a, b) || 0)));
  named.set('similarity.pearson', (a, b) => Math.max(0, 1 - (pearson(a, b) || 0)));
  named.set('minkowski', (a, b) => distances.minkowski(a, b, 2));
  named.set('kulczynski', (a, b) => {
    // Negative values can turn its sign, which would make the farthest vector the nearest.
    const value = distances.kulczynski(a, b);
    return value < 0 ? NaN : value;
  });
  return named;
}

function functionsOf(group: object): [string, Measure][] {
  return Object.entries(group).filter(([, value]) => typeof value === 'function');
}

/** The names that a {@link Metric} may have. */
export function metricNames(): string[] {
  return [...namedDistances().keys()].sort();
}

/** Checks a metric, and gives its name. Only a user's own function has none, and comes back as it is. */
export function settleMetric(metric: Metric): Metric {
  if (typeof metric !== 'function') {
    checkChoice('metric', metric, metricNames());
    return metric;
  }
  // An app may hold another copy of ml-distance, whose functions are known by name and by result.
  const [a, b] = [
    [0.1, 0.2, 0.7],
    [0.55, 0.3, 0.15],
  ];
  const isMetric = ([name, measure]: [string, Measure]): boolean =>
    measure === metric || (name === metric.name && Object.is(measure(a, b), metric(a, b)));
  const [name] = functionsOf(similarity).find(isMetric) ?? [];
  if (name === 'pearson') return 'similarity.pearson';
  return name ?? functionsOf(distance).find(isMetric)?.[0] ?? metric;
}

/** The distance between two vectors by a settled metric, in double precision. */
export function measureDistance(metric: Metric, a: Vector, b: Vector): number {
  const own = typeof metric === 'function';
  const value = own ? metric(Array.from(a), Array.from(b)) : measureByName(metric, a, b);
  if (Number.isFinite(value)) return value;
  throw new HarError(
    'input',
    own
      ? `The metric function must return a finite number, but returned ${String(value)}.`
      : `The metric "${metric}" gives ${value} for these vectors. It is meant for values that are ` +
          'not negative, or for shares that sum to 1.',
    { option: 'metric', advice: 'Choose another with the metric option.' },
  );
}

/**
 * Many of the formulas are for positive values, but attributes are often 0, and `a` may be a
 * prediction of them that falls a little under.
 */
function measureByName(name: string, a: Vector, b: Vector): number {
  const measure = namedDistances().get(name) as Measure;
  let value = measure(a, b);
  if (Number.isFinite(value) || b.some((x) => x < 0)) return value;
  [a, b] = [a, b].map((vector) => vector.map((x) => x || TINY));
  value = measure(a, b);
  if (Number.isFinite(value)) return value;
  a = a.map((x) => Math.max(x, TINY));
  return measure(a, b);
}

/** Measures from every row of a matrix to every row of `b`, which must not change. */
export function distancesTo(b: Rows, metric: Metric): Pairing {
  if (metric === 'euclidean') {
    const squared = squaredDistancesTo(b);
    return (a) => {
      const result = squared(a);
      for (let i = 0; i < result.data.length; i++) result.data[i] = Math.sqrt(result.data[i]);
      return result;
    };
  }
  const listOf = (row: Float32Array): Vector => (typeof metric === 'function' ? [...row] : row);
  const targets = Array.from({ length: b.rows }, (_, j) => listOf(rowAt(b, j)));
  return (a) => {
    const result = createRows(a.rows, b.rows);
    for (let i = 0; i < a.rows; i++) {
      const row = listOf(rowAt(a, i));
      for (let j = 0; j < b.rows; j++) {
        result.data[i * b.rows + j] = measureDistance(metric, row, targets[j]);
      }
    }
    return result;
  };
}
