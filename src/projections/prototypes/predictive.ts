// The predictive distribution of a candidate's windows: a mean, and a Mahalanobis distance from it.
import { HarError } from '../../base/error.js';
import { once } from '../../base/once.js';
import { cholesky, whitening, type Cholesky } from '../../numeric/linear/cholesky.js';
import { centerRows, covariance, scatterMatrix } from '../../numeric/linear/covariance.js';
import { dotProducts, dotProductsWith, squaredDistances } from '../../numeric/linear/product.js';
import type { Pairing } from '../../numeric/linear/product.js';
import { columnMeans, rowAt, sliceRows, toRows, transpose, type Rows } from '../../numeric/rows.js';
import { softmax } from '../../numeric/softmax.js';
import { weightedSum, withRidge, type Term } from '../../numeric/linear/weighted-sum.js';
import type { Candidate } from '../projection.js';
import { CONSTANTS } from './constants.js';
import { predictor } from './gaussian-process.js';
import type { Population } from './population.js';
import type { Points } from './standardization.js';

/** How a candidate is known. */
export type Kind = 'trained' | 'named' | 'shown';

/** A Mahalanobis distance: the Euclidean distance between whitened rows. */
export interface Metric {
  /** The triangle that whitens them. */
  inverseFactor: Rows;
  /** The mean logarithm of its covariance's eigenvalues. */
  volume: number;
}

/** Where a candidate's windows are expected, at one sensor site. */
export interface Prototype {
  kind: Kind;
  mean: Float32Array;
  metric: Metric;
  /** What was shown, and how many independent windows that is worth. */
  examples?: { pose: Rows; count: number };
}

/** The distributions that a population gives rise to. Each is worked out on first use. */
export interface Predictive {
  /** The means of all the activities that the model knows. */
  means: Rows;
  /** The covariance of a new person's windows about their activity's mean. */
  pooled(): Rows;
  /** The metric of windows about a mean that was predicted from a name, in `size` dimensions. */
  wide(): Metric & { whiten: Pairing; size: number };
  /** Whitens by `pooled` and scales each direction by how much activities differ along it. */
  discriminant(): { whiten: Pairing; freedom: number };
  /** The prototypes of one trained activity, or of them all. */
  trained(name?: string): Prototype[];
  /** A candidate's prototypes, from its training or else its name. */
  expected(candidate: Candidate): Prototype[];
  /** The prototype of a candidate of which windows were shown, cut `overlap` times as densely. */
  shown(candidate: Candidate, windows: Points, overlap: number): Prototype;
}

/** Prepares a population's predictive distributions. */
export function createPredictive(population: Population): Predictive {
  const { activities, residuals, regression } = population;
  const { ridge, ownScatter, priorWindows, sharpness } = CONSTANTS;
  const [within, between] = [population.within, population.between].map((covariance) =>
    once(() => withRidge(covariance, ridge)),
  );
  const pooled = once(() => weightedSum([1, within()], [1, between()]));
  const means = toRows(activities.map(({ mean }) => mean));
  const predict = regression && predictor(regression);
  const pooledFactor = once(() => cholesky(pooled()));
  /** Turns the pooled scatter into that of a blend of trained activities. */
  const toward = (shares: ArrayLike<number>, weight: number): Term[] => [
    [-weight * ownScatter, population.within],
    ...activities.map(({ scatter = population.within }, a): Term => [
      shares[a] > 1e-4 ? weight * ownScatter * shares[a] : 0,
      scatter,
    ]),
  ];

  const unmet = once(() => withRidge(population.between, 0, CONSTANTS.otherPeople));
  /** Turns how people differ in any activity toward how they differ in one. */
  const ownPeople = (offsets?: Rows): Term[] => {
    if (!offsets) return [];
    const freedom = offsets.rows - 1;
    const share = ownScatter / (freedom + CONSTANTS.priorPeople);
    return [
      [share, scatterMatrix(offsets)],
      [-share * freedom - 1, population.between],
      [1, unmet()],
    ];
  };

  const wide = once(() => {
    const { nameError, fewActivities } = CONSTANTS;
    const errors: Term = [nameError / residuals.rows, scatterMatrix(residuals)];
    // A few errors span a few directions, but a new activity's may lie in any.
    const shrinkage = Math.min(1, (fewActivities / residuals.rows) ** 2);
    const all = weightedSum([1, population.within], [1, population.between], errors);
    const metric = metricOf(withRidge(all, shrinkage, shrinkage), population.transfer?.ridge);
    // The first rows of a triangular factor whiten the first coordinates by themselves.
    const size = all.rows - (population.details ?? 0);
    return { ...metric, size, whiten: dotProductsWith(sliceRows(metric.inverseFactor, 0, size)) };
  });

  const byActivity = activities.map(({ mean, offsets }, own) =>
    once((): Prototype => {
      const shares = activities.map((_, a) => Number(a === own));
      return {
        kind: 'trained',
        mean,
        metric: metricOf(weightedSum([1, pooled()], ...toward(shares, 1), ...ownPeople(offsets))),
      };
    }),
  );
  const isTrained = (a: number, name = activities[a].name): boolean =>
    activities[a].name === name && activities[a].scatter !== undefined;
  const trained = (name?: string): Prototype[] =>
    byActivity.flatMap((prototype, a) => (isTrained(a, name) ? prototype() : []));

  function expected({ name, meaning }: Candidate): Prototype[] {
    const own = trained(name);
    if (own.length > 0) return own;
    if (predict && meaning) {
      const bySite = predict(name, meaning);
      const atSite = (site: number): Prototype => ({
        kind: 'named',
        mean: rowAt(bySite, site),
        metric: wide(),
      });
      return Array.from({ length: bySite.rows }, (_, site) => atSite(site));
    }
    const cause = meaning
      ? 'fewer than two of its trained activities have a meaning'
      : 'has no meaning for it';
    throw new HarError(
      'unsupported',
      `The model was not trained on ${JSON.stringify(name)}, and ${cause}. Show it a recording with withExamples.`,
    );
  }

  const resemblance = once(() => {
    const whiten = dotProductsWith(pooledFactor().inverseFactor());
    const known = whiten(means);
    return (mean: Rows): Float32Array => squaredDistances(whiten(mean), known).data;
  });
  const newActivity = once(() => weightedSum([1, between()], [1, covariance(means)]));
  // People show the same amount of each activity, so the last posterior of each sort is kept.
  const posteriors = new Map<boolean, { count: number; update: Posterior }>();

  function shown({ name, meaning }: Candidate, windows: Points, overlap: number): Prototype {
    const { coordinates, pose } = windows;
    const observed = toRows([columnMeans(coordinates)]);
    const count = Math.min(CONSTANTS.mostExamples, 1 + (coordinates.rows - 1) / overlap);
    const isKnown = activities.some((_, a) => isTrained(a, name));
    const shares = softmax(
      resemblance()(observed).map((distance, a) =>
        isKnown && !isTrained(a, name) ? -Infinity : -sharpness * Math.log(distance + 1e-6),
      ),
    );
    const prior =
      !isKnown && predict && meaning
        ? columnMeans(predict(name, meaning))
        : dotProducts(toRows([shares]), transpose(means)).data;
    let posterior = posteriors.get(isKnown);
    if (posterior?.count !== count) {
      const update = posteriorMean(isKnown ? between() : newActivity(), within(), count);
      posteriors.set(isKnown, (posterior = { count, update }));
    }
    const own = (count - 1) / (count - 1 + priorWindows);
    const scatter = weightedSum(
      [own / coordinates.rows, scatterMatrix(centerRows(coordinates, observed.data))],
      [1 - own, population.within],
      ...toward(shares, 1 - own),
    );
    return {
      kind: 'shown',
      mean: posterior.update(prior, observed),
      metric: metricOf(scatter, ridge),
      examples: { pose, count },
    };
  }

  const discriminant = once(() => discriminantOf(means, pooledFactor()));
  return { means, pooled, wide, discriminant, trained, expected, shown };
}

type Posterior = (prior: Float32Array, observed: Rows) => Float32Array;

/**
 * The posterior mean of a Gaussian's mean, after `count` windows whose mean is `observed`:
 * `observed - N (N + P)⁻¹ (observed - prior)`, where `N` is `noise / count` and `P` is `uncertainty`.
 */
export function posteriorMean(uncertainty: Rows, noise: Rows, count: number): Posterior {
  const error = weightedSum([1 / count, noise]);
  const factor = cholesky(weightedSum([1, error], [1, uncertainty]));
  return (prior, observed) => {
    const correction = dotProducts(factor.solve(centerRows(observed, prior)), error);
    return centerRows(observed, correction.data).data;
  };
}

function metricOf(covariance: Rows, ridge = 0): Metric {
  const { inverseFactor, logDeterminant } = whitening(covariance, ridge);
  return { inverseFactor, volume: logDeterminant / covariance.rows };
}

/** The metric `S⁻¹ - (S + A)⁻¹`, where `A` is the covariance of the means, by Woodbury's identity. */
function discriminantOf(means: Rows, pooled: Cholesky): { whiten: Pairing; freedom: number } {
  const offsets = centerRows(means, columnMeans(means));
  const solved = pooled.solve(offsets);
  const inner = cholesky(dotProducts(offsets, solved), means.rows).inverseFactor();
  const traceOfInverse = inner.data.reduce((sum, value) => sum + value * value, 0);
  return {
    whiten: dotProductsWith(dotProducts(inner, transpose(solved))),
    // The expected squared distance of an activity's window from its mean.
    freedom: Math.max(1, means.rows * (1 - traceOfInverse)),
  };
}
