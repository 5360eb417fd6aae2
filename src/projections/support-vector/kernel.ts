import { checkChoice, checkPositive, type OptionNames } from '../../base/checks.js';
import { HarError } from '../../base/error.js';
import { centerRows } from '../../numeric/linear/covariance.js';
import { indicesBelow } from '../../numeric/indices.js';
import { createRandom } from '../../numeric/random.js';
import {
  columnMeans,
  createRows,
  rowAt,
  selectRows,
  sliceRows,
  type Rows,
} from '../../numeric/rows.js';
import type { Regressor } from '../regressor.js';

/** The settings that support vector models share. Names and defaults are scikit-learn's. */
export interface KernelOptions {
  /** Default `'rbf'`. */
  kernel?: 'rbf' | 'linear';
  /** The cost of an error: higher follows the examples more closely, and takes longer. Default 1. */
  C?: number;
  /**
   * The RBF kernel is `exp(-gamma * distance²)`. The default, `'scale'`, is 1 over the number of
   * features times the variance of all their values.
   */
  gamma?: number | 'scale';
}

export const KERNEL_OPTIONS: OptionNames<KernelOptions> = { kernel: true, C: true, gamma: true };

/** A kernel bound to its examples. */
export type Kernel =
  | { inputs: Rows; gamma: number; center?: undefined }
  | { inputs: Rows; gamma?: undefined; center: Float32Array };

/** One output of a support vector model. */
export interface KernelSum {
  /** The weight of each example's kernel. */
  coefficients: Float64Array;
  /** What those are multiplied by, so that outputs can share them. Default 1. */
  sign?: number;
  /** The constant term. */
  intercept: number;
}

/** Sums of squares of larger features, or such a gamma, would overflow single precision. */
const LARGEST = 1e15;

/** Refuses settings that make no sense. */
export function checkKernelOptions(options: KernelOptions): void {
  const { kernel = 'rbf', C = 1, gamma = 'scale' } = options;
  checkChoice('kernel', kernel, ['rbf', 'linear']);
  checkPositive('C', C);
  if (gamma !== 'scale') checkPositive('gamma, unless "scale",', gamma);
}

/** Settles gamma or, for the linear kernel, centers the examples, which only improves rounding. */
export function bindKernel(examples: Rows, { kernel, gamma = 'scale' }: KernelOptions): Kernel {
  // Objects of one shape spare V8 compiling every loop over them again.
  const inputs = sliceRows(examples, 0, examples.rows);
  const { variance, largest } = spreadOf(inputs.data);
  const settled = gamma !== 'scale' ? gamma : variance > 0 ? 1 / (inputs.columns * variance) : 1;
  if (largest > LARGEST || (kernel !== 'linear' && settled > LARGEST ** 2)) {
    throw new HarError(
      'limit',
      `Features as large as ${largest.toPrecision(3)}, with gamma ${settled.toPrecision(3)}, are ` +
        'beyond single precision. Scale the features to about 1.',
    );
  }
  if (kernel !== 'linear') return { inputs, gamma: settled };
  const center = columnMeans(inputs);
  return { inputs: centerRows(inputs, center), center };
}

/** Keeps only the examples that some output uses or, for the linear kernel, only their sums. */
export function toRegressor(kernel: Kernel, sums: readonly KernelSum[]): Regressor {
  const intercepts = Float32Array.from(sums, ({ intercept }) => intercept);
  if (kernel.center) {
    const weights = createRows(sums.length, kernel.inputs.columns);
    sums.forEach((sum, output) => rowAt(weights, output).set(weightedSum(kernel.inputs, sum)));
    return { basis: { center: kernel.center }, weights, intercepts };
  }
  const isUsed = new Uint8Array(kernel.inputs.rows);
  for (const { coefficients } of sums) markUsed(coefficients, isUsed);
  // Mixed, the signs cancel as a sum goes along, so that its parts stay small enough to round.
  const support = createRandom(0).shuffled(indicesBelow(isUsed.length).filter((i) => isUsed[i]));
  const weights = createRows(sums.length, support.length);
  sums.forEach(({ coefficients, sign = 1 }, output) => {
    const row = rowAt(weights, output);
    for (let k = 0; k < row.length; k++) row[k] = sign * coefficients[support[k]];
  });
  const basis = { gamma: kernel.gamma, vectors: selectRows(kernel.inputs, support) };
  return { basis, weights, intercepts };
}

function markUsed(coefficients: Float64Array, isUsed: Uint8Array): void {
  for (let i = 0; i < isUsed.length; i++) if (coefficients[i] !== 0) isUsed[i] = 1;
}

function weightedSum(
  { rows, columns, data }: Rows,
  { coefficients, sign = 1 }: KernelSum,
): Float64Array {
  const total = new Float64Array(columns);
  for (let r = 0; r < rows; r++) {
    if (coefficients[r] === 0) continue;
    for (let c = 0; c < columns; c++) total[c] += sign * coefficients[r] * data[r * columns + c];
  }
  return total;
}

function spreadOf(values: Float32Array): { variance: number; largest: number } {
  let sum = 0;
  let squares = 0;
  let largest = 0;
  for (let i = 0; i < values.length; i++) {
    const shifted = values[i] - values[0];
    sum += shifted;
    squares += shifted * shifted;
    largest = Math.max(largest, Math.abs(values[i]));
  }
  return { variance: squares / values.length - (sum / values.length) ** 2, largest };
}
