// Gaussian-process regression from an activity's meaning to its mean features.
// Rasmussen and Williams, Gaussian Processes for Machine Learning: chapters 2 and 5.
import { sum } from 'd3-array';
import { HarError } from '../../base/error.js';
import { once } from '../../base/once.js';
import { cholesky } from '../../numeric/linear/cholesky.js';
import { dotProducts, dotProductsWith, squaredDistancesTo } from '../../numeric/linear/product.js';
import {
  columnMeans,
  createRows,
  rowAt,
  stackRows,
  toRows,
  transpose,
  type Rows,
} from '../../numeric/rows.js';
import { softmax } from '../../numeric/softmax.js';
import { dot, toUnitLength } from '../../numeric/vectors.js';
import { weightedSum } from '../../numeric/linear/weighted-sum.js';
import type { Meaning } from '../../spaces/space.js';
import { CONSTANTS } from './constants.js';
import { project } from './standardization.js';

/** The meanings of the trained activities, and the ways of comparing others with them. */
interface Kernels {
  /** One row per activity: attributes, then a text vector of unit length. */
  meanings: Rows;
  /** One row per kernel, with a weight for each attribute. */
  emphases: Rows;
  /** Where on the body each activity was recorded, numbered from 0. */
  sites: number[];
  /** Whether the RBF kernel gives way to an exponential one, which follows close neighbors better. */
  isDense?: boolean;
}

/** One process for each group of attributes, which every feature averages by its own evidence. */
export interface Regression extends Kernels {
  /** For each kernel in turn, one row per trained activity. */
  coefficients: Rows;
}

/** What a regression learns from: one row per trained activity that has a meaning. */
export interface Targets {
  meanings: readonly Meaning[];
  sites: number[];
  /** The activities' mean standardized features. */
  means: Rows;
  /** The variance of each feature within an activity. */
  variances: Float32Array;
  /** What each feature measures. */
  aspects?: readonly string[];
  basis?: Rows;
  /** A transfer model has hundreds of activities, and one kernel on all attributes serves it best. */
  transfer?: boolean;
}

/** One kernel and noise, fitted to every feature. */
interface Process {
  /** One row per feature: `K⁻¹y`. */
  solved: Rows;
  /** The diagonal of `K⁻¹`. */
  precisions: Float64Array;
  /** The log marginal likelihood of each feature. */
  evidence: Float64Array;
}

/** Keeps nearly equal meanings from making every other one look infinitely far. */
const LEAST_VARIANCE = 0.002;

/** Fits the regression to at least two activities, and gives its error on each when left out. */
export function fitRegression(targets: Targets): { regression: Regression; residuals: Rows } {
  const { meanings, sites, means, basis, transfer } = targets;
  const { noises, offTopic, aspectPrior } = CONSTANTS;
  const { attributeColumns = 0 } = meanings[0];
  const listed = transfer ? undefined : meanings[0].aspects;
  const groups = Object.entries(listed ?? { '': [...Array(attributeColumns).keys()] });
  // An attribute that the general group '' leaves out is off topic twice over.
  const otherwise = Array.from({ length: attributeColumns }, (_, c) =>
    listed?.['']?.includes(c) === false ? offTopic ** 2 : offTopic,
  );
  const emphases = toRows(
    groups.map(([, columns]) => otherwise.map((weight, c) => (columns.includes(c) ? 1 : weight))),
  );
  const kernels = {
    meanings: toRows(meanings.map(meaningRow)),
    emphases,
    sites,
    isDense: transfer,
  };
  const byFeature = transpose(means);
  const processes = covariancesWith(kernels)(kernels.meanings, sites).flatMap((covariance, group) =>
    noises.map((noise) => ({
      group,
      ...fitProcess(covariance, noise, byFeature, targets.variances),
    })),
  );
  const coefficients = groups.map(() => createRows(means.rows, means.columns));
  const residuals = createRows(means.rows, means.columns);
  // Rescaled by their expected size, so that an activity far from all others outweighs none.
  const expected = meanings.map((_, a) => sum(processes.map((it) => 1 / it.precisions[a])));
  const scales = expected.map((variance) => Math.sqrt(sum(expected) / expected.length / variance));
  for (let feature = 0; feature < means.columns; feature++) {
    const odds = processes.map(
      ({ group, evidence }) =>
        evidence[feature] + (groups[group][0] === targets.aspects?.[feature] ? aspectPrior : 0),
    );
    softmax(odds).forEach((weight, p) => {
      const { group, solved, precisions } = processes[p];
      for (let a = 0; a < means.rows; a++) {
        const value = weight * solved.data[feature * means.rows + a];
        coefficients[group].data[a * means.columns + feature] += value;
        residuals.data[a * means.columns + feature] += (scales[a] * value) / precisions[a];
      }
    });
  }
  return {
    regression: { ...kernels, coefficients: project(stackRows(coefficients), basis) },
    residuals: project(residuals, basis),
  };
}

/** Prepares to predict from a meaning the mean of its activity's windows, one for each site. */
export function predictor(regression: Regression): (name: string, meaning: Meaning) => Rows {
  const { meanings, coefficients } = regression;
  const sites = [...new Set(regression.sites)];
  const prepared = once(() => ({
    covariances: covariancesWith(regression),
    weigh: dotProductsWith(transpose(coefficients)),
  }));
  return (name, meaning) => {
    if (meaning.vectors.columns !== meanings.columns) {
      throw new HarError(
        'mismatch',
        `The model was fitted on meanings of ${meanings.columns} values, but that of "${name}" has ${meaning.vectors.columns}. Use the space that it was trained with.`,
      );
    }
    const queries = toRows(sites.map(() => meaningRow(meaning)));
    const { covariances, weigh } = prepared();
    return weigh(transpose(stackRows(covariances(queries, sites).map(transpose))));
  };
}

function fitProcess(
  covariance: Rows,
  noise: number,
  byFeature: Rows,
  variances: Float32Array,
): Process {
  const count = covariance.rows;
  const factor = cholesky(covariance, noise);
  const root = transpose(factor.inverseFactor());
  const inverse = dotProducts(root, root);
  const solved = dotProducts(byFeature, inverse);
  // The overall level and each feature's scale are integrated out, so only the pattern counts.
  const levelPrecision = sum(factor.solve(toRows([new Float32Array(count).fill(1)])).data);
  const complexity = 0.5 * (factor.logDeterminant + Math.log(levelPrecision));
  const evidence = Float64Array.from(variances, (variance, feature) => {
    const row = rowAt(solved, feature);
    const pattern = dot(row, rowAt(byFeature, feature)) - sum(row) ** 2 / levelPrecision;
    return -((count - 1) / 2) * Math.log(Math.max(0, pattern) + variance + 1e-6) - complexity;
  });
  const precisions = Float64Array.from({ length: count }, (_, i) => inverse.data[i * (count + 1)]);
  return { solved, precisions, evidence };
}

/** A meaning as one row: the mean of its vectors, with the text part scaled to unit length. */
function meaningRow({ vectors, attributeColumns = 0 }: Meaning): Float32Array {
  const row = columnMeans(vectors);
  toUnitLength(row.subarray(attributeColumns));
  return row;
}

/** Prepares to give, for each kernel, the covariance of every query with every trained meaning. */
function covariancesWith(kernels: Kernels): (queries: Rows, sites: readonly number[]) => Rows[] {
  const { meanings, emphases, sites, isDense } = kernels;
  const { level, attributeRbf, textRbf, acrossSites } = CONSTANTS;
  const textWeights = new Float32Array(meanings.columns - emphases.columns).fill(1);
  const byText = comparer(meanings, emphases.columns, textWeights, LEAST_VARIANCE);
  const byAttributes = Array.from({ length: emphases.rows }, (_, kernel) => {
    const weights = rowAt(emphases, kernel);
    return comparer(meanings, 0, weights, LEAST_VARIANCE * sum(weights));
  });
  return (queries, querySites) => {
    const text = byText(queries);
    const textLikeness = rbf(text.distances);
    return byAttributes.map((compare) => {
      const { linear, distances } = compare(queries);
      const near = isDense ? falling(distances, Math.sqrt) : rbf(distances);
      const likeness =
        emphases.columns > 0
          ? weightedSum([1, linear], [isDense ? 1 : attributeRbf, near], [textRbf, textLikeness])
          : weightedSum([1, text.linear], [1, textLikeness]);
      likeness.data.forEach((value, i) => {
        const isSameSite = querySites[Math.floor(i / sites.length)] === sites[i % sites.length];
        likeness.data[i] = level + value * (isSameSite ? 1 : acrossSites);
      });
      return likeness;
    });
  };
}

/** Products and squared distances on the columns from `first`, in the trained meanings' own spread. */
function comparer(
  trained: Rows,
  first: number,
  weights: Float32Array,
  leastVariance: number,
): (queries: Rows) => { linear: Rows; distances: Rows } {
  const [center, scales] = [columnMeans(trained), weights.map(Math.sqrt)];
  const place = ({ rows, columns, data }: Rows): Rows => {
    const scaled = createRows(rows, scales.length);
    for (let r = 0, at = 0; r < rows; r++) {
      for (let c = first; c < first + scales.length; c++) {
        scaled.data[at++] = scales[c - first] * (data[r * columns + c] - center[c]);
      }
    }
    return scaled;
  };
  const right = place(trained);
  const variance = Math.max(dot(right.data, right.data) / right.rows, leastVariance) || 1;
  const [products, distances] = [dotProductsWith(right), squaredDistancesTo(right)];
  return (queries) => {
    const left = place(queries);
    return {
      linear: weightedSum([1 / variance, products(left)]),
      distances: weightedSum([1 / variance, distances(left)]),
    };
  };
}

function rbf(squared: Rows): Rows {
  return falling(squared, (distance) => distance / CONSTANTS.rbfWidth);
}

function falling(squared: Rows, by: (distance: number) => number): Rows {
  return { ...squared, data: squared.data.map((it) => Math.exp(-by(Math.max(0, it)))) };
}
