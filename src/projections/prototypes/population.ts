// The three levels of probabilistic linear discriminant analysis: a window is its activity's mean,
// plus the person's offset, plus noise.
import { centerRows, columnProducts } from '../../numeric/covariance.js';
import { symmetricEigen } from '../../numeric/eigen.js';
import { groupIndices } from '../../numeric/indices.js';
import {
  columnMeans,
  selectRows,
  sliceRows,
  stackRows,
  toRows,
  type Rows,
} from '../../numeric/rows.js';
import { weightedSum, withRidge, type Term } from '../../numeric/weighted-sum.js';
import type { Candidate } from '../projection.js';
import { CONSTANTS } from './constants.js';
import { fitRegression, type Regression } from './gaussian-process.js';
import { project, type Points } from './standardization.js';

/** What the training people showed about how windows are spread. */
export interface Population {
  /** Each activity at each site. One with no scatter is only background, and never a candidate. */
  activities: { name: string; mean: Float32Array; scatter?: Rows }[];
  /** The covariance of windows within one person's one activity. */
  within: Rows;
  /** The covariance of people's means about their activity's mean. */
  between: Rows;
  /** How far the means of activities lie from where their names put them: one row for each. */
  residuals: Rows;
  /** Absent when fewer than two activities have a meaning. */
  regression?: Regression;
}

/** The examples, ready for fitting. */
export interface Sample {
  standardized: Rows;
  points: Points;
  basis?: Rows;
  /** What each standardized feature measures. */
  aspects?: readonly string[];
  seen: readonly Candidate[];
  /** Each row's index in `seen`. */
  activities: Int32Array;
  subjects: readonly string[];
  /** Each row's sensor site, numbered from 0. */
  sites: Int32Array;
  /** Whether the trained activities are only background. */
  transfer: boolean;
}

/** The sufficient statistics of one activity at one site. */
export interface Summary {
  candidate: Candidate;
  site: number;
  /** Of the standardized features, and so is `variances`. */
  mean: Float32Array;
  variances: Float32Array;
  /** Each person's mean less the activity's. */
  offsets: Rows;
  scatter: Rows;
  /** The degrees of freedom of `scatter`. */
  freedom: number;
}

/** Summarizes some rows of the sample. */
export function summarize(sample: Sample, rows: readonly number[]): Summary[] {
  const { activities, sites, subjects } = sample;
  return groupIndices(rows, (row) => `${activities[row]} ${sites[row]}`).map((group) => {
    const people = groupIndices(group, (row) => subjects[row]);
    const deviations = selectRows(sample.points.coordinates, people.flat());
    let end = 0;
    const means = toRows(
      people.map(({ length }) => {
        const windows = sliceRows(deviations, end, (end += length));
        const mean = columnMeans(windows);
        centerRows(windows, mean, windows);
        return mean;
      }),
    );
    const freedom = group.length - people.length;
    const standardized = selectRows(sample.standardized, group);
    const mean = columnMeans(standardized);
    const squares = centerRows(standardized, mean, standardized);
    for (let i = 0; i < squares.data.length; i++) squares.data[i] *= squares.data[i];
    return {
      candidate: sample.seen[activities[group[0]]],
      site: sites[group[0]],
      mean,
      variances: columnMeans(squares),
      offsets: centerRows(means, columnMeans(means)),
      scatter: weightedSum([1 / Math.max(1, freedom), columnProducts(deviations)]),
      freedom,
    };
  });
}

/** Pools the summaries of some activities. */
export function fitPopulation(sample: Sample, summaries: readonly Summary[]): Population {
  const { priorWindows, priorPeople } = CONSTANTS;
  const trust = summaries.map(({ freedom }) => freedom / (freedom + priorWindows));
  const totalTrust = trust.reduce((sum, share) => sum + share) || 1;
  const freedom = summaries.reduce((sum, summary) => sum + summary.freedom, 0);
  const pooled = weightedSum(
    ...summaries.map((it, i): Term => [trust[i] / totalTrust, it.scatter]),
  );
  // With few windows every direction is uncertain: the prior is the features' own variance of 1.
  const within = withRidge(pooled, priorPeople / (freedom + priorPeople));
  const offsets = stackRows(summaries.map((summary) => summary.offsets));
  const people = offsets.rows - summaries.length + priorPeople;
  const between = weightedSum(
    [1 / people, columnProducts(offsets)],
    [priorPeople / people, within],
  );
  const activities = summaries.map(({ candidate, mean, scatter }, i) => ({
    name: candidate.name,
    mean: project(toRows([mean]), sample.basis).data,
    scatter: sample.transfer ? undefined : weightedSum([trust[i], scatter], [1 - trust[i], within]),
  }));
  const named = summaries.filter(({ candidate }) => candidate.meaning);
  if (named.length < 2) {
    const means = toRows(activities.map(({ mean }) => mean));
    return { activities, within, between, residuals: centerRows(means, columnMeans(means)) };
  }
  const { regression, residuals } = fitRegression({
    ...sample,
    meanings: named.flatMap(({ candidate }) => candidate.meaning ?? []),
    sites: named.map(({ site }) => site),
    means: toRows(named.map(({ mean }) => mean)),
    variances: columnMeans(toRows(named.map(({ variances }) => variances))),
  });
  return { activities, within, between, regression, residuals: condensed(residuals, sample) };
}

/** As many rows as columns with the same mean products, which keeps a transfer model's file small. */
function condensed(residuals: Rows, { transfer }: Sample): Rows {
  const { rows, columns } = residuals;
  if (!transfer || rows <= columns) return residuals;
  const { values, vectors } = symmetricEigen(columnProducts(residuals));
  const scales = values.map((value) => Math.sqrt((Math.max(0, value) * columns) / rows));
  return { ...vectors, data: vectors.data.map((it, i) => it * scales[Math.floor(i / columns)]) };
}
