import * as v from 'valibot';
import { floatsSchema, positiveSchema } from '../base/part.js';
import { centerRows } from '../numeric/linear/covariance.js';
import {
  dotProductsWith,
  preciseDotProductsWith,
  rbfWith,
  type Pairing,
} from '../numeric/linear/product.js';
import { rowsSchema } from '../numeric/rows-schema.js';
import { createRows, sliceRows, type Rows } from '../numeric/rows.js';
import { checkWidth } from './checks.js';

/** A fitted map from features to outputs: `weights · basis(x) + intercepts`. Plain data. */
export interface Regressor {
  /** The features less a center, or their RBF kernel with each of some vectors. */
  basis: { center: Float32Array } | { gamma: number; vectors: Rows };
  /** One row per output. */
  weights: Rows;
  /** One per output. */
  intercepts: Float32Array;
}

/** The basis values worked out at a time: few enough to stay in the processor's cache. */
const BASIS_VALUES = 131072;

/** The schema of a saved {@link Regressor}. */
export function regressorSchema(): v.GenericSchema<Regressor> {
  return v.pipe(
    v.object({
      basis: v.union([
        v.object({ center: floatsSchema() }),
        v.object({ gamma: positiveSchema(), vectors: rowsSchema() }),
      ]),
      weights: rowsSchema(),
      intercepts: floatsSchema(),
    }),
    v.check(
      ({ basis, weights, intercepts }) =>
        weights.rows === intercepts.length &&
        weights.columns === ('center' in basis ? basis.center.length : basis.vectors.rows),
      'its weights do not fit its other arrays',
    ),
  );
}

/** The function that a regressor stands for. A row's outputs depend on that row alone. */
export function predictorOf(regressor: Regressor): (input: Rows) => Rows {
  const { basis, weights, intercepts } = regressor;
  const linear = 'center' in basis;
  const expand: Pairing = linear
    ? (input: Rows) => centerRows(input, basis.center)
    : rbfWith(basis.vectors, basis.gamma);
  // Kernel weights are as large as C and nearly cancel, which single precision cannot follow.
  const weigh = (linear ? dotProductsWith : preciseDotProductsWith)(weights);
  const step = 16 * Math.ceil(BASIS_VALUES / 16 / (weights.columns + 1));
  // A new array for each step would keep the garbage collector busier than the arithmetic.
  const room = new Float32Array(linear ? 0 : step * weights.columns);
  const negated = intercepts.map((intercept) => -intercept);
  return (given) => {
    const input = checkWidth(given, widthOf(regressor));
    const result = createRows(input.rows, weights.rows);
    for (let start = 0; start < input.rows; start += step) {
      const block = sliceRows(input, start, Math.min(input.rows, start + step));
      result.data.set(weigh(expand(block, room)).data, start * result.columns);
    }
    return centerRows(result, negated, result);
  };
}

/** The number of features that a regressor takes. */
export function widthOf({ basis }: Regressor): number {
  return 'center' in basis ? basis.center.length : basis.vectors.columns;
}
