import type { Matrix } from 'ml-matrix';
import * as v from 'valibot';
import { checkChoice, checkInteger } from '../base/checks.js';
import { HarError } from '../base/error.js';
import { cholesky } from '../numeric/linear/cholesky.js';
import type { AnyRows } from '../numeric/rows.js';

/** The most states that an HMM may have. */
export const MAX_STATES = 256;

export const COVARIANCES = ['diagonal', 'full'] as const;
export const TOPOLOGIES = ['ergodic', 'left-to-right'] as const;

/** The form of an HMM that is to be learned. */
export interface HmmShape {
  /** The number of hidden states. */
  states: number;
  /** Whether a state has a variance per column or a whole covariance matrix. */
  covariance: 'diagonal' | 'full';
  /**
   * In an ergodic HMM any state may follow any other. A left-to-right one starts in its first state,
   * passes through each in turn, and must end in its last.
   */
  topology: 'ergodic' | 'left-to-right';
}

export const SHAPE_OPTIONS = { states: true, covariance: true, topology: true };

/** Everything that defines an HMM with one Gaussian per state, as plain JSON values. */
export interface HmmParameters {
  /** The probability of starting in each state. */
  start: number[];
  /** `transitions[i][j]` is the probability of going from state `i` to state `j`. */
  transitions: number[][];
  /** Each state's mean frame. */
  means: number[][];
  /** Per state, a variance for each column (diagonal) or a symmetric matrix (full). */
  covariances: number[][] | number[][][];
  /** Counts only the paths that end in the last state. Default `false`. */
  endsInLastState?: boolean;
}

/** Checks the shape's options and fills in the defaults. */
export function resolveShape(options: Partial<HmmShape>): HmmShape {
  const { states = 3, covariance = 'diagonal', topology = 'ergodic' } = options;
  checkInteger('states', states, 1, MAX_STATES);
  checkChoice('covariance', covariance, COVARIANCES);
  checkChoice('topology', topology, TOPOLOGIES);
  return { states, covariance, topology };
}

/** Whether the states have covariance matrices rather than variances. */
export function isFull(covariances: HmmParameters['covariances']): covariances is number[][][] {
  return Array.isArray(covariances[0]?.[0]);
}

/** A square matrix in the form that the decompositions take. */
export function flatten(matrix: number[][]): AnyRows {
  return { rows: matrix.length, columns: matrix.length, data: Float64Array.from(matrix.flat()) };
}

/** A copy in plain arrays, unless the parameters are misshapen or are no probabilities. */
export function checkParameters(given: object): HmmParameters {
  const nested = (value: unknown): unknown =>
    Array.isArray(value) ? value.map(nested) : ((value as Matrix)?.to2DArray?.() ?? value);
  const entries = Object.entries(given ?? {}).map(([name, value]) => [name, nested(value)]);
  const parameters = Object.fromEntries(entries) as HmmParameters;
  const fault = findFault(parameters);
  if (fault) throw new HarError('input', `The HMM's parameters are not valid: ${fault}.`);
  return parameters;
}

/** What is wrong with some parameters, if anything. */
function findFault(parameters: HmmParameters): string | undefined {
  const { start, transitions, means, covariances } = parameters;
  const states = start?.length ?? 0;
  const columns = means?.[0]?.length ?? 0;
  if (states < 1 || states > MAX_STATES) return `expected 1 to ${MAX_STATES} states, not ${states}`;
  if (columns < 1) return 'means must hold one frame per state';
  const spread = covariances && isFull(covariances) ? [columns, columns] : [columns];
  return (
    shapeFault('start', start, [states]) ??
    shapeFault('transitions', transitions, [states, states]) ??
    shapeFault('means', means, [states, columns]) ??
    shapeFault('covariances', covariances, [states, ...spread]) ??
    distributionFault('start', start) ??
    transitions.map((row, i) => distributionFault(`transitions[${i}]`, row)).find(Boolean) ??
    covariances.map((each, i) => covarianceFault(`covariances[${i}]`, each)).find(Boolean)
  );
}

function shapeFault(name: string, value: unknown, shape: number[]): string | undefined {
  if (shape.length === 0) {
    return Number.isFinite(value) ? undefined : `${name} is ${String(value)}, not a finite number`;
  }
  if (!Array.isArray(value) || value.length !== shape[0]) {
    return `${name} must be an array of length ${shape[0]}`;
  }
  const faults = Array.from(value, (item, i) => shapeFault(`${name}[${i}]`, item, shape.slice(1)));
  return faults.find(Boolean);
}

function distributionFault(name: string, values: number[]): string | undefined {
  const sum = values.reduce((a, b) => a + b);
  if (values.some((value) => value < 0)) return `${name} holds a negative probability`;
  return Math.abs(sum - 1) > 1e-6 ? `${name} sums to ${sum}, not 1` : undefined;
}

function covarianceFault(name: string, covariance: number[] | number[][]): string | undefined {
  const variances = covariance.map((row, i) => (Array.isArray(row) ? row[i] : row));
  if (variances.some((value) => value <= 0)) return `${name} holds a variance that is not above 0`;
  const matrix = covariance.filter((row) => Array.isArray(row));
  const lopsided = matrix.some((row, i) =>
    row.some(
      (value, j) => Math.abs(value - matrix[j][i]) > 1e-6 * Math.sqrt(variances[i] * variances[j]),
    ),
  );
  if (lopsided) return `${name} is not symmetric`;
  try {
    if (matrix.length > 0) cholesky(flatten(matrix));
    return undefined;
  } catch (error) {
    if (!(error instanceof HarError)) throw error;
    return `${name} is not positive definite`;
  }
}

/** An HMM as a model file holds it, with each table in one flat array. */
export function saveHmm(parameters: HmmParameters): object {
  const { start, transitions, means, covariances, endsInLastState = false } = parameters;
  return {
    start: Float64Array.from(start),
    transitions: Float64Array.from(transitions.flat()),
    means: Float64Array.from(means.flat()),
    covariances: Float64Array.from(covariances.flat(2)),
    full: isFull(covariances),
    endsInLastState,
  };
}

/** Checks a saved HMM and gives its parameters. */
export function savedHmmSchema(): v.GenericSchema<unknown, HmmParameters> {
  const numbers = v.instance(Float64Array as new () => Float64Array);
  return v.pipe(
    v.object({
      start: v.pipe(numbers, v.minLength(1), v.maxLength(MAX_STATES)),
      transitions: numbers,
      means: v.pipe(numbers, v.minLength(1)),
      covariances: numbers,
      full: v.boolean(),
      endsInLastState: v.boolean(),
    }),
    v.transform((saved): HmmParameters => {
      const { start, transitions, means, covariances, full, endsInLastState } = saved;
      const columns = Math.ceil(means.length / start.length);
      const rows = cut([...covariances], columns);
      return {
        start: [...start],
        transitions: cut([...transitions], start.length),
        means: cut([...means], columns),
        covariances: full ? cut(rows, columns) : rows,
        endsInLastState,
      };
    }),
    v.check(
      (parameters) => !findFault(parameters),
      ({ input }) => findFault(input) ?? '',
    ),
  );
}

function cut<T>(items: T[], size: number): T[][] {
  const length = Math.ceil(items.length / size);
  return Array.from({ length }, (_, i) => items.slice(i * size, (i + 1) * size));
}
