import { checkKnownOptions, checkPositive } from '../base/checks.js';
import type { FitContext } from '../base/context.js';
import { detailColumns } from '../features/extractor.js';
import { fitScaler, scaleRows } from '../features/scaling.js';
import { cholesky } from '../numeric/linear/cholesky.js';
import { centerRows, columnProducts } from '../numeric/linear/covariance.js';
import { columnMeans, sliceRows, type AnyRows, type Rows } from '../numeric/rows.js';
import { forwardProjection, loadForwardModel, type NearestClassOptions } from './nearest-class.js';
import type { Projection, Model } from './projection.js';
import type { Regressor } from './regressor.js';

/** The kind of a model fitted by {@link ridge}. */
export const RIDGE_KIND = 'zeroshot-har/ridge@1';

/** The settings of {@link ridge}. */
export interface RidgeOptions extends NearestClassOptions {
  /** The penalty on the squared weights of the standardized features. Default 1. */
  alpha?: number;
}

const ROWS_PER_CHECKPOINT = 2048;

/**
 * A fast stand-in for `svr`: linear least squares from standardized features to meanings, then the
 * nearest class. It needs a space, and takes new activities by name.
 *
 * @example
 * const recognizer = await train(recordings, { space, projection: ridge({ alpha: 100 }) });
 */
export function ridge(options: RidgeOptions = {}): Projection {
  checkKnownOptions('ridge', options, { alpha: true, metric: true });
  const { alpha = 1 } = options;
  checkPositive('alpha', alpha);
  return forwardProjection(RIDGE_KIND, options, (inputs, targets, context) =>
    regressByRidge(inputs, targets, alpha, context),
  );
}

/** Rebuilds a saved model of {@link ridge}. */
export function loadRidge(state: unknown): Model {
  return loadForwardModel(RIDGE_KIND, state);
}

/** Solves the normal equations, which are gathered a few rows at a time. */
export async function regressByRidge(
  inputs: Rows & { aspects?: readonly string[] },
  targets: Rows,
  alpha: number,
  context: FitContext,
): Promise<Regressor> {
  const { rows, columns } = inputs;
  const scaler = fitScaler(inputs, 'standard');
  // What details say of the trained activities does not carry over to a new name.
  for (const c of detailColumns(inputs.aspects)) scaler.factors[c] = 0;
  const intercepts = columnMeans(targets);
  let gram!: AnyRows;
  let cross!: AnyRows;
  for (let start = 0; start < rows; start += ROWS_PER_CHECKPOINT) {
    const end = Math.min(rows, start + ROWS_PER_CHECKPOINT);
    const x = scaleRows(sliceRows(inputs, start, end), scaler);
    const y = centerRows(sliceRows(targets, start, end), intercepts);
    gram = columnProducts(x, x, gram);
    cross = columnProducts(y, x, cross);
    await context.checkpoint('ridge', end / rows);
  }
  const weights = cholesky(gram, alpha).solve(cross);
  weights.data.forEach((value, i) => (weights.data[i] = value * scaler.factors[i % columns]));
  return { basis: { center: scaler.offsets }, weights, intercepts };
}
