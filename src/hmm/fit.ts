import {
  checkChoice,
  checkInteger,
  checkKnownOptions,
  checkPositive,
  checkRange,
  type OptionNames,
} from '../base/checks.js';
import { createContext, JOB_OPTIONS, type FitContext, type JobOptions } from '../base/context.js';
import { HarError } from '../base/error.js';
import { stackRows, type Rows, type RowsLike } from '../numeric/rows.js';
import { baumWelch, type HmmTraining, type Learned } from './baum-welch.js';
import {
  COVARIANCES,
  firstGuess,
  overallSpread,
  TOPOLOGIES,
  type Corpus,
  type HmmShape,
} from './first-guess.js';
import { checkSequence, createHmm, type Hmm } from './hmm.js';
import { checkParameters, MAX_STATES, type HmmParameters } from './parameters.js';

const RELATIVE_FLOOR = 1e-6;

/** How an HMM is learned. The shape defaults to 3 ergodic states with diagonal covariance. */
export interface HmmOptions extends Partial<HmmShape> {
  /** The parameters to start from, in place of a shape and a seeded start. */
  initial?: HmmParameters;
  /** Default 100. */
  maxIterations?: number;
  /** Training has converged when the log-likelihood per frame changes by less. Default 1e-4. */
  tolerance?: number;
  /**
   * The least variance of any state, for all columns or for each. The default is a millionth of
   * the column's variance, or 1e-6 if it is constant.
   */
  varianceFloor?: number | readonly number[];
}

export const SHAPE_OPTIONS: OptionNames<HmmShape> = {
  states: true,
  covariance: true,
  topology: true,
};
const FIT_OPTIONS: OptionNames<Omit<HmmOptions, keyof HmmShape>> = {
  initial: true,
  maxIterations: true,
  tolerance: true,
  varianceFloor: true,
};

/** An HMM with the record of its training. */
export interface FittedHmm extends Hmm {
  /** Why training stopped, and the likelihood along the way. */
  readonly training: HmmTraining;
}

/**
 * Learns a Gaussian HMM from sequences of frames, by Baum-Welch.
 *
 * @example
 * const hmm = await fitHmm([[[0.1], [0.2], [5.1], [4.9]], [[0], [5]]], { states: 2 });
 * hmm.training.stopReason; // 'converged'
 */
export async function fitHmm(
  sequences: readonly RowsLike[],
  options: HmmOptions & JobOptions = {},
): Promise<FittedHmm> {
  checkKnownOptions('fitHmm', options, { ...SHAPE_OPTIONS, ...FIT_OPTIONS, ...JOB_OPTIONS });
  const { initial } = options;
  if (!Array.isArray(sequences) || sequences.length === 0) {
    throw new HarError('input', 'An HMM needs a list of at least one sequence to learn from.');
  }
  if (initial) checkParameters(initial);
  if (initial && (options.states ?? options.covariance ?? options.topology) !== undefined) {
    throw new HarError('input', 'initial settles states, covariance and topology: leave them out.');
  }
  const columns = initial?.means[0].length ?? checkSequence(sequences[0], 'Sequence 0').columns;
  const checked = sequences.map((each, i) => checkSequence(each, `Sequence ${i}`, columns));
  const { parameters, training } = await learnHmm(checked, options, createContext(options));
  return { ...createHmm(parameters), training };
}

/** Checks the shape's options and fills in the defaults. */
export function resolveShape(options: Partial<HmmShape>): HmmShape {
  const { states = 3, covariance = 'diagonal', topology = 'ergodic' } = options;
  checkInteger('states', states, 1, MAX_STATES);
  checkChoice('covariance', covariance, COVARIANCES);
  checkChoice('topology', topology, TOPOLOGIES);
  return { states, covariance, topology };
}

/** {@link fitHmm} for sequences that are known to be sound. */
export async function learnHmm(
  sequences: readonly Rows[],
  options: HmmOptions,
  context: FitContext,
): Promise<Learned> {
  for (const steps = beginLearning(sequences, options, context.seed); ;) {
    const step = steps.next();
    await context.checkpoint('hmm', step.done ? 1 : step.value);
    if (step.done) return step.value;
  }
}

/** {@link learnHmm} without pauses, for a few short sequences. */
export function learnHmmNow(sequences: readonly Rows[], options: HmmOptions): Learned {
  for (const steps = beginLearning(sequences, options, 0); ;) {
    const step = steps.next();
    if (step.done) return step.value;
  }
}

function beginLearning(
  sequences: readonly Rows[],
  options: HmmOptions,
  seed: number,
): Generator<number, Learned> {
  const { initial, maxIterations = 100, tolerance = 1e-4 } = options;
  checkInteger('maxIterations', maxIterations, 1);
  checkRange('tolerance', tolerance, 0);
  let end = 0;
  const corpus: Corpus = {
    frames: sequences.length === 1 ? sequences[0] : stackRows(sequences),
    ends: sequences.map(({ rows }) => (end += rows)),
  };
  const floors = resolveFloors(corpus.frames, options.varianceFloor);
  const start = initial ?? firstGuess(corpus, resolveShape(options), floors, seed);
  return baumWelch(corpus, start, floors, { maxIterations, tolerance });
}

/** A variance floor that is `share` of each column's variance, whatever the column's unit. */
export function relativeFloors(frames: Rows, share: number): number[] {
  return overallSpread(frames).variances.map((variance) => share * (variance || 1));
}

function resolveFloors(frames: Rows, floor: HmmOptions['varianceFloor']): readonly number[] {
  if (floor === undefined) return relativeFloors(frames, RELATIVE_FLOOR);
  const floors = typeof floor === 'number' ? new Array<number>(frames.columns).fill(floor) : floor;
  if (floors.length !== frames.columns) {
    throw new HarError(
      'input',
      `varianceFloor has ${floors.length} values, but a frame has ${frames.columns}.`,
    );
  }
  for (const value of floors) checkPositive('varianceFloor', value);
  return floors;
}
