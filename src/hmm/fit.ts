import { checkInteger, checkKnownOptions, checkPositive, checkRange } from '../base/checks.js';
import { createContext, JOB_OPTIONS, type FitContext, type JobOptions } from '../base/context.js';
import { HarError } from '../base/error.js';
import { columnMoments } from '../numeric/linear/covariance.js';
import { stackRows, type Rows, type RowsLike } from '../numeric/rows.js';
import { sumOf } from '../numeric/vectors.js';
import { firstGuess } from './first-guess.js';
import { createTrellis, forwardBackward } from './forward.js';
import { estimateGaussians } from './gaussians.js';
import { checkPossible, checkSequence, createHmm, createHmmScorer, type Hmm } from './hmm.js';
import {
  checkParameters,
  resolveShape,
  SHAPE_OPTIONS,
  type HmmParameters,
  type HmmShape,
} from './parameters.js';

const RELATIVE_FLOOR = 1e-6;
/** What is allowed but never seen keeps this probability, so that new data stays possible. */
const SMALLEST_PROBABILITY = 1e-12;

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

/** How the training of an HMM went. */
export interface HmmTraining {
  /** `'converged'` only if the last iteration changed the likelihood by less than the tolerance. */
  stopReason: 'converged' | 'iteration-limit';
  /** The log-likelihood of all the sequences at the start of each iteration. */
  logLikelihoods: number[];
}

type Learned = Pick<FittedHmm, 'parameters' | 'training'>;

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
  const own = { initial: true, maxIterations: true, tolerance: true, varianceFloor: true };
  checkKnownOptions('fitHmm', options, { ...SHAPE_OPTIONS, ...own, ...JOB_OPTIONS });
  const initial = options.initial && checkParameters(options.initial);
  if (!Array.isArray(sequences) || sequences.length === 0) {
    throw new HarError('input', 'An HMM needs a list of at least one sequence to learn from.');
  }
  if (initial && (options.states ?? options.covariance ?? options.topology) !== undefined) {
    throw new HarError('input', 'initial settles states, covariance and topology: leave them out.');
  }
  const columns = initial?.means[0].length ?? checkSequence(sequences[0], 'Sequence 0').columns;
  const checked = sequences.map((each, i) => checkSequence(each, `Sequence ${i}`, columns));
  const { parameters, training } = await learnHmm(
    checked,
    { ...options, initial },
    createContext(options),
  );
  return { ...createHmm(parameters), training };
}

/** {@link fitHmm} for sequences that are known to be sound. */
export async function learnHmm(
  sequences: readonly Rows[],
  options: HmmOptions,
  context: FitContext,
): Promise<Learned> {
  for (const steps = baumWelch(sequences, options, context.seed); ;) {
    const step = steps.next();
    await context.checkpoint('hmm', step.done ? 1 : step.value);
    if (step.done) return step.value;
  }
}

/** {@link learnHmm} without pauses, for a few short sequences. */
export function learnHmmNow(sequences: readonly Rows[], options: HmmOptions): Learned {
  for (const steps = baumWelch(sequences, options, 0); ;) {
    const step = steps.next();
    if (step.done) return step.value;
  }
}

/**
 * Expectation-maximization, in which probabilities of zero stay zero. It pauses before each
 * iteration with the share done, so that it serves both async and sync callers.
 */
function* baumWelch(
  sequences: readonly Rows[],
  options: HmmOptions,
  seed: number,
): Generator<number, Learned> {
  const { initial, maxIterations = 100, tolerance = 1e-4 } = options;
  checkInteger('maxIterations', maxIterations, 1);
  checkRange('tolerance', tolerance, 0);
  const frames = sequences.length === 1 ? sequences[0] : stackRows(sequences);
  const lengths = sequences.map(({ rows }) => rows);
  let end = 0;
  const ends = lengths.map((length) => (end += length));
  const floors = resolveFloors(frames, options.varianceFloor);
  let parameters = initial ?? firstGuess(frames, lengths, resolveShape(options), floors, seed);
  const states = parameters.start.length;
  const trellis = createTrellis(new Float64Array(frames.rows * states), states);
  const startsIn = (state: number): number =>
    sumOf(ends, (end, i) => trellis.beliefs[(end - lengths[i]) * states + state]);
  const logLikelihoods: number[] = [];
  while (logLikelihoods.length < maxIterations) {
    yield logLikelihoods.length / maxIterations;
    const { chain, emissions } = createHmmScorer(parameters);
    emissions(frames, ends, trellis.emissions);
    const { logLikelihoods: each, moves } = forwardBackward(chain, trellis, ends);
    each.forEach((value, i) => checkPossible(value, `Sequence ${i}`, lengths[i]));
    parameters = {
      ...parameters,
      start: toProbabilities(parameters.start, startsIn),
      transitions: parameters.transitions.map((row, i) =>
        toProbabilities(row, (j) => moves[j * states + i]),
      ),
      ...estimateGaussians(frames, trellis.beliefs, parameters, floors),
    };
    const change = sumOf(each) - (logLikelihoods.at(-1) ?? -Infinity);
    logLikelihoods.push(sumOf(each));
    if (Math.abs(change) < tolerance * frames.rows) {
      return { parameters, training: { stopReason: 'converged', logLikelihoods } };
    }
  }
  return { parameters, training: { stopReason: 'iteration-limit', logLikelihoods } };
}

/** Counts as probabilities. A state that was never left keeps those that it had. */
function toProbabilities(previous: number[], countOf: (state: number) => number): number[] {
  const total = previous.reduce((sum, _, j) => sum + countOf(j), 0);
  if (!(total > SMALLEST_PROBABILITY)) return previous;
  return previous.map((old, j) =>
    old > 0 ? Math.max(SMALLEST_PROBABILITY, countOf(j) / total) : 0,
  );
}

/** A variance floor that is `share` of each column's variance, whatever the column's unit. */
export function relativeFloors(frames: Rows, share: number): number[] {
  return Array.from(columnMoments(frames).variances, (variance) => share * (variance || 1));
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
