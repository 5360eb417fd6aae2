import * as v from 'valibot';
import { checkChoice } from '../base/checks.js';
import { HarError } from '../base/error.js';
import { floatsSchema } from '../base/part.js';
import { columnMoments } from '../numeric/linear/covariance.js';
import { createRows, toRows, type Rows, type RowsLike } from '../numeric/rows.js';

/** Scaling to mean 0 and standard deviation 1, or to the range from 0 to 1. */
export type ScalingMethod = 'standard' | 'min-max';

/** The choices of {@link ScalingMethod}. */
const SCALING_METHODS = ['standard', 'min-max'] as const;

/** A fitted scaling: column `c` becomes `(value - offsets[c]) * factors[c]`. */
export interface Scaler {
  /** What is taken from each column. */
  offsets: Float32Array;
  /** What each column is then multiplied by. */
  factors: Float32Array;
}

/** A spread this small beside the values themselves is rounding, and the column is constant. */
const ROUNDING = 2 ** -23;
const LEAST_SPREAD = 1e-30;

/**
 * Fits a scaling to each column. Give it training rows only. A constant column becomes 0.
 *
 * @example
 * const scaler = fitScaler(trainingRows, 'standard');
 */
export function fitScaler(input: RowsLike, method: ScalingMethod): Scaler {
  const rows = toRows(input);
  checkChoice('The scaling', method, SCALING_METHODS);
  if (rows.data.length === 0)
    throw new HarError('input', 'A scaling needs at least one row to fit.');
  const [offsets, spreads] = method === 'standard' ? meansAndDeviations(rows) : ranges(rows);
  const bad = offsets.findIndex((offset, c) => !Number.isFinite(offset + spreads[c]));
  if (bad >= 0) {
    throw new HarError('input', `Column ${bad} cannot be scaled: a value in it is not finite.`);
  }
  const factors = offsets.map((offset, c) =>
    spreads[c] > Math.max(LEAST_SPREAD, ROUNDING * Math.abs(offset)) ? 1 / spreads[c] : 1,
  );
  return { offsets, factors };
}

/**
 * A scaled copy of some rows.
 *
 * @example
 * const scaled = scaleRows(testRows, fitScaler(trainingRows, 'min-max'));
 */
export function scaleRows(input: RowsLike, { offsets, factors }: Scaler): Rows {
  const { rows, columns, data } = toRows(input);
  if (columns !== offsets.length) {
    throw new HarError(
      'mismatch',
      `The scaling was fitted on ${offsets.length} columns, but these rows have ${columns}.`,
    );
  }
  const result = createRows(rows, columns);
  const scaled = result.data;
  for (let r = 0, i = 0; r < rows; r++) {
    for (let c = 0; c < columns; c++, i++) scaled[i] = (data[i] - offsets[c]) * factors[c];
  }
  return result;
}

/** The schema of a saved {@link Scaler}. */
export function scalerSchema(): v.GenericSchema<Scaler> {
  return v.pipe(
    v.object({ offsets: floatsSchema(), factors: floatsSchema() }),
    v.check(({ offsets, factors }) => offsets.length === factors.length, 'a scaling is misshapen'),
  );
}

function meansAndDeviations(matrix: Rows): [Float32Array, Float64Array] {
  const { means, variances } = columnMoments(matrix);
  return [means, variances.map(Math.sqrt)];
}

function ranges({ rows, columns, data }: Rows): [Float32Array, Float64Array] {
  const least = data.slice(0, columns);
  const most = new Float64Array(least);
  for (let r = 0, i = 0; r < rows; r++) {
    for (let c = 0; c < columns; c++, i++) {
      if (!(data[i] >= least[c])) least[c] = Math.min(least[c], data[i]);
      if (!(data[i] <= most[c])) most[c] = Math.max(most[c], data[i]);
    }
  }
  return [least, most.map((value, c) => value - least[c])];
}
