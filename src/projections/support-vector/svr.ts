import {
  checkInteger,
  checkKnownOptions,
  checkPositive,
  checkRange,
  type OptionNames,
} from '../../base/checks.js';
import {
  createContext,
  JOB_OPTIONS,
  type FitContext,
  type JobOptions,
} from '../../base/context.js';
import { HarError } from '../../base/error.js';
import { checkFinite, toRows, type Rows, type RowsLike } from '../../numeric/rows.js';
import { solveSvr, type SolverSettings } from '../../numeric/smo/solver.js';
import { forwardProjection, loadForwardModel, type NearestClassOptions } from '../nearest-class.js';
import type { Projection, Model } from '../projection.js';
import { predictorOf, type Regressor } from '../regressor.js';
import {
  bindKernel,
  checkKernelOptions,
  KERNEL_OPTIONS,
  toRegressor,
  type KernelOptions,
} from './kernel.js';

/** The kind of a model fitted by {@link svr}. */
export const SVR_KIND = 'zeroshot-har/svr@1';

/** The settings of epsilon-support vector regression. Defaults give scikit-learn's results. */
export interface SvrOptions extends KernelOptions {
  /** Errors up to this size cost nothing. Default 0.1. */
  epsilon?: number;
  /** An output is solved when no pair of examples is further than this from optimal. Default 0.001. */
  tolerance?: number;
  /** The most steps for one output, after which the fit warns and stops. Default 10,000,000. */
  maxIterations?: number;
  /** The most memory for kernel rows, which all outputs share. Default 256. */
  cacheMegabytes?: number;
}

/** For `checkKnownOptions`. */
function svrOptionNames(): OptionNames<SvrOptions> {
  const solver = { tolerance: true, maxIterations: true, cacheMegabytes: true } as const;
  return { ...KERNEL_OPTIONS, epsilon: true, ...solver };
}

/** A fitted support vector regression. */
export interface Svr {
  /** False when an output was stopped before it met the tolerance. */
  readonly converged: boolean;
  /** One row of outputs for each row of features. */
  predict(inputs: RowsLike): Rows;
}

/**
 * The projection of Matsuki et al.: support vector regression from features to meanings, then the
 * nearest class. It needs a space, and takes new activities by name.
 *
 * @example
 * const recognizer = await train(recordings, { space, projection: svr({ C: 10 }) });
 */
export function svr(options: SvrOptions & NearestClassOptions = {}): Projection {
  checkKnownOptions('svr', options, { ...svrOptionNames(), metric: true });
  svrSettings(options);
  return forwardProjection(SVR_KIND, options, async (inputs, targets, context) => {
    return (await regressBySvr(inputs, targets, options, context)).regressor;
  });
}

/** Rebuilds a saved model of {@link svr}. */
export function loadSvr(state: unknown): Model {
  return loadForwardModel(SVR_KIND, state);
}

/**
 * Fits an epsilon-SVR from each row of `inputs` to the same row of `targets`, which may have any
 * number of columns.
 *
 * @example
 * const model = await fitSvr([[0], [1], [2]], [[0, 1], [1, 1], [2, 0]], { C: 10 });
 * model.predict([[1.5]]); // one row of two outputs
 */
export async function fitSvr(
  inputs: RowsLike,
  targets: RowsLike,
  options: SvrOptions & JobOptions = {},
): Promise<Svr> {
  checkKnownOptions('fitSvr', options, { ...svrOptionNames(), ...JOB_OPTIONS });
  const [x, y] = [toRows(inputs), toRows(targets)];
  if (x.rows === 0 || x.rows !== y.rows) {
    throw new HarError(
      'input',
      `SVR needs at least one row of inputs and as many of targets, but has ${x.rows} and ${y.rows}.`,
    );
  }
  checkFinite('Inputs', x);
  checkFinite('Targets', y);
  const { regressor, converged } = await regressBySvr(x, y, options, createContext(options));
  const predict = predictorOf(regressor);
  return {
    converged,
    predict(rows) {
      const queries = toRows(rows);
      checkFinite('Inputs', queries);
      return predict(queries.rows === 0 ? { ...queries, columns: x.columns } : queries);
    },
  };
}

/** Checks the options and fills in their defaults. */
export function svrSettings(options: SvrOptions): SolverSettings {
  const { C = 1, epsilon = 0.1, tolerance = 1e-3 } = options;
  const { maxIterations = 10_000_000, cacheMegabytes = 256 } = options;
  checkKernelOptions(options);
  checkRange('epsilon', epsilon, 0);
  checkPositive('tolerance', tolerance);
  checkInteger('maxIterations', maxIterations, 1);
  checkPositive('cacheMegabytes', cacheMegabytes);
  return { cost: C, epsilon, tolerance, maxIterations, cacheMegabytes };
}

/** {@link fitSvr} on rows that are known to be sound. */
export async function regressBySvr(
  inputs: Rows,
  outputs: Rows,
  options: SvrOptions,
  context: FitContext,
): Promise<{ regressor: Regressor; converged: boolean }> {
  const settings = svrSettings(options);
  if (inputs.columns === 0) throw new HarError('input', 'SVR needs a feature, but rows have none.');
  const kernel = bindKernel(inputs, options);
  const { targets, sources } = distinctOutputs(outputs);
  const solutions = await solveSvr(kernel, targets, settings, context);
  const gaps = sources.map(({ index }) => solutions[index].gap);
  const open = gaps.filter((gap) => !(gap <= settings.tolerance));
  if (open.length > 0) {
    context.warn(
      `SVR stopped before it converged on ${open.length} of ${gaps.length} outputs, up to ` +
        `${Math.max(...open).toPrecision(2)} from optimal against a tolerance of ` +
        `${settings.tolerance}. Scale the features, lower C, or raise tolerance or maxIterations.`,
    );
  }
  const sums = sources.map(({ index, sign, offset }) => ({
    coefficients: solutions[index].coefficients,
    sign,
    intercept: offset + sign * solutions[index].intercept,
  }));
  return { regressor: toRegressor(kernel, sums), converged: open.length === 0 };
}

/**
 * Finds the columns that repeat another, also shifted or mirrored: an SVR's solution shifts and
 * mirrors with them. Over a few seen classes, an attribute table is mostly such columns. Column
 * `c` is `offset + sign * targets[index]` of `sources[c]`.
 */
export function distinctOutputs({ rows, columns, data }: Rows): {
  targets: Float64Array[];
  sources: { index: number; sign: number; offset: number }[];
} {
  const targets: Float64Array[] = [];
  const sources = Array.from({ length: columns }, (_, column) => {
    const target = new Float64Array(rows);
    const sign = fillOriented(target, data.subarray(column), columns);
    const index = targets.findIndex((other) => isSame(other, target));
    return { index: index >= 0 ? index : targets.push(target) - 1, sign, offset: data[column] };
  });
  return { targets, sources };
}

/** Takes values `stride` apart, shifted to start at 0 and mirrored to first rise. Gives the sign. */
function fillOriented(target: Float64Array, values: Float32Array, stride: number): number {
  let sign = 0;
  for (let r = 0; r < target.length; r++) {
    const value = values[r * stride] - values[0];
    if (sign === 0 && value !== 0) sign = value > 0 ? 1 : -1;
    target[r] = sign * value;
  }
  return sign;
}

function isSame(a: Float64Array, b: Float64Array): boolean {
  for (let i = 0; i < a.length; i++) if (a[i] !== b[i]) return false;
  return true;
}
