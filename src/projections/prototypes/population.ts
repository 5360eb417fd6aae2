// The three levels of probabilistic linear discriminant analysis: a window is its activity's mean,
// plus the person's offset, plus noise.
import { sum } from 'd3-array';
import { centerRows, columnMoments, scatterMatrix } from '../../numeric/linear/covariance.js';
import { symmetricEigen } from '../../numeric/linear/eigen.js';
import { groupIndices, spreadOver } from '../../numeric/indices.js';
import {
  columnMeans,
  selectRows,
  sliceRows,
  stackRows,
  toRows,
  type Rows,
} from '../../numeric/rows.js';
import { weightedSum, withRidge, type Term } from '../../numeric/linear/weighted-sum.js';
import type { Candidate } from '../projection.js';
import { CONSTANTS } from './constants.js';
import { fitRegression, type Regression } from './gaussian-process.js';
import { project, type Points } from './standardization.js';

/** What the training people showed about how windows are spread. */
export interface Population {
  /**
   * Each activity at each site. One with no scatter is only background, and never a candidate.
   * In transfer those with a meaning come first, in the order of the regression's.
   */
  activities: { name: string; mean: Float32Array; scatter?: Rows; offsets?: Rows }[];
  /** The covariance of windows within one person's one activity. */
  within: Rows;
  /** The covariance of people's means about their activity's mean. */
  between: Rows;
  /** How far the means of activities lie from where their names put them: one row for each. */
  residuals: Rows;
  /** Absent when fewer than two activities have a meaning. */
  regression?: Regression;
  /** How many of the last coordinates are of details, by which no name is judged. */
  details?: number;
  /** In transfer, the constants of these names that the calibration was fitted with. */
  transfer?: { ridge: number; sameMeaning: number };
}

/** The examples, ready for fitting. */
export interface Sample {
  standardized: Rows;
  points: Points;
  basis?: Rows;
  details?: number;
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
  /** The people who are held out together: each one's rows, and the summaries of them all. */
  groups: { people: number[][]; summaries: Summary[] }[];
}

/** The sufficient statistics of some people's windows of one activity at one site. */
export interface Summary {
  /** The index in `seen`. */
  activity: number;
  site: number;
  count: number;
  /** Of the standardized features, as one row, and so is `variances`. */
  mean: Rows;
  variances: Rows;
  /** Each person's mean. */
  people: Rows;
  /** The summed products of the windows' deviations from those. */
  products: Rows;
}

const PEOPLE_GROUPS = 3;
/** The people whose offsets an activity keeps, which bounds the size of a model. */
const MOST_OFFSETS = 64;

/** Deals the people into groups, and summarizes each. */
export function groupPeople(sample: Omit<Sample, 'groups'>): Sample['groups'] {
  const all = groupIndices(sample.activities.keys(), (row) => sample.subjects[row]);
  return groupIndices(all.keys(), (person) => person % PEOPLE_GROUPS).map((group) => {
    const people = group.map((person) => all[person]);
    return { people, summaries: summarize(sample, people.flat()) };
  });
}

function summarize(sample: Omit<Sample, 'groups'>, rows: readonly number[]): Summary[] {
  const { activities, sites, subjects } = sample;
  return groupIndices(rows, (row) => `${activities[row]} ${sites[row]}`).map((group) => {
    const takes = groupIndices(group, (row) => subjects[row]);
    const deviations = selectRows(sample.points.coordinates, takes.flat());
    let end = 0;
    const people = takes.map(({ length }) => {
      const windows = sliceRows(deviations, end, (end += length));
      const mean = columnMeans(windows);
      centerRows(windows, mean, windows);
      return mean;
    });
    const { means, variances } = columnMoments(selectRows(sample.standardized, group));
    return {
      activity: activities[group[0]],
      site: sites[group[0]],
      count: group.length,
      mean: toRows([means]),
      variances: toRows([variances]),
      people: toRows(people),
      products: scatterMatrix(deviations),
    };
  });
}

/** Joins the summaries that different people have of one activity at one site. */
function joined(parts: readonly Summary[]): Summary {
  const count = sum(parts, (part) => part.count);
  const average = (of: (part: Summary) => Rows): Rows =>
    weightedSum(...parts.map((part): Term => [part.count / count, of(part)]));
  const mean = average((part) => part.mean);
  const spreadAboutMean = ({ variances, mean: own }: Summary): Rows => ({
    ...variances,
    data: variances.data.map((variance, c) => variance + (own.data[c] - mean.data[c]) ** 2),
  });
  return {
    ...parts[0],
    count,
    mean,
    variances: average(spreadAboutMean),
    people: stackRows(parts.map(({ people }) => people)),
    products: weightedSum(...parts.map(({ products }): Term => [1, products])),
  };
}

/** Pools the summaries of some activities and people. */
export function fitPopulation(sample: Sample, parts: readonly Summary[]): Population {
  const { priorWindows, priorPeople } = CONSTANTS;
  const rank = ({ activity }: Summary): number =>
    activity + (sample.transfer && !sample.seen[activity].meaning ? sample.seen.length : 0);
  const summaries = groupIndices(parts.keys(), (i) => `${parts[i].activity} ${parts[i].site}`)
    .map((group) => joined(group.map((i) => parts[i])))
    .sort((a, b) => rank(a) - rank(b) || a.site - b.site);
  const freedoms = summaries.map(({ count, people }) => count - people.rows);
  const freedom = sum(freedoms);
  const trust = freedoms.map((own) => own / (own + priorWindows));
  const totalTrust = sum(trust) || 1;
  const scatterOf = (i: number, share: number): Term => [
    share / Math.max(1, freedoms[i]),
    summaries[i].products,
  ];
  const pooled = weightedSum(...trust.map((own, i) => scatterOf(i, own / totalTrust)));
  // With few windows every direction is uncertain: the prior is the features' own variance of 1.
  const within = withRidge(pooled, priorPeople / (freedom + priorPeople));
  const byActivity = summaries.map(({ people }) => centerRows(people, columnMeans(people)));
  const offsets = stackRows(byActivity);
  const people = offsets.rows - summaries.length + priorPeople;
  const between = weightedSum([1 / people, scatterMatrix(offsets)], [priorPeople / people, within]);
  const activities = summaries.map(({ activity, mean }, i) => ({
    name: sample.seen[activity].name,
    mean: project(mean, sample.basis).data,
    ...(!sample.transfer && {
      scatter: weightedSum(scatterOf(i, trust[i]), [1 - trust[i], within]),
      offsets: selectRows(byActivity[i], spreadOver(byActivity[i].rows, MOST_OFFSETS)),
    }),
  }));
  const { details } = sample;
  const named = summaries.filter(({ activity }) => sample.seen[activity].meaning);
  if (named.length < 2) {
    const means = toRows(activities.map(({ mean }) => mean));
    const residuals = centerRows(means, columnMeans(means));
    return { activities, within, between, residuals, details };
  }
  const { regression, residuals } = fitRegression({
    ...sample,
    meanings: named.flatMap(({ activity }) => sample.seen[activity].meaning ?? []),
    sites: named.map(({ site }) => site),
    means: stackRows(named.map(({ mean }) => mean)),
    variances: columnMeans(stackRows(named.map(({ variances }) => variances))),
  });
  const { ridge, sameMeaning } = CONSTANTS.transfer;
  return {
    activities,
    within,
    between,
    residuals: condensed(residuals, sample),
    details,
    transfer: sample.transfer ? { ridge, sameMeaning } : undefined,
    regression,
  };
}

/** As many rows as columns with the same mean products, which keeps a transfer model's file small. */
function condensed(residuals: Rows, { transfer }: Sample): Rows {
  const { rows, columns } = residuals;
  if (!transfer || rows <= columns) return residuals;
  const { values, vectors } = symmetricEigen(scatterMatrix(residuals));
  const scales = values.map((value) => Math.sqrt((Math.max(0, value) * columns) / rows));
  return { ...vectors, data: vectors.data.map((it, i) => it * scales[Math.floor(i / columns)]) };
}
