import type { Matrix } from 'ml-matrix';
import { checkInteger } from '../base/checks.js';
import { HarError } from '../base/error.js';
import { slidingViterbi } from '../numeric/kernels/markov.js';
import { createRandom } from '../numeric/random.js';
import { createRows, rowAt, toRows, type Rows, type RowsLike } from '../numeric/rows.js';
import { firstNotFinite } from '../numeric/vectors.js';
import { createChain, type Chain } from './chain.js';
import { createTrellis, forward, forwardBackward } from './forward.js';
import { createEmitter, createSampler } from './gaussians.js';
import { checkParameters, type HmmParameters } from './parameters.js';
import { decode, type Decoding } from './viterbi.js';

/** A hidden Markov model with one Gaussian per state. A sequence has one row per frame. */
export interface Hmm {
  /** Its numbers. They survive `JSON.stringify`, and {@link createHmm} takes them back. */
  readonly parameters: HmmParameters;
  /** The log-density of a sequence, over all paths (the forward algorithm). */
  logLikelihood(sequence: RowsLike): number;
  /** The most probable path of states. */
  viterbi(sequence: RowsLike): Decoding;
  /** One row per frame: the probability of each state, given the whole sequence. */
  posteriors(sequence: RowsLike): Rows;
  /** The Viterbi log-probability of every run of `length` frames, by its first frame. */
  windowScores(sequence: RowsLike, length: number): Float64Array;
  /** Draws a sequence of `length` frames, wherever it may end. The seed defaults to 0. */
  sample(length: number, seed?: number): HmmSample;
}

/** A sequence drawn from an HMM. */
export interface HmmSample {
  /** One row per frame. */
  frames: Rows;
  /** The state that gave each frame. */
  path: Int32Array;
}

/**
 * Makes an HMM from known parameters; {@link fitHmm} learns them. A table may be a `Matrix`.
 *
 * @example
 * const hmm = createHmm({
 *   start: [1, 0],
 *   transitions: [[0.9, 0.1], [0.1, 0.9]],
 *   means: [[0], [5]],
 *   covariances: [[1], [1]],
 * });
 * hmm.viterbi([[0.2], [4.6], [5.1]]).path; // Int32Array [0, 1, 1]
 */
export function createHmm(parameters: {
  [Name in keyof HmmParameters]: HmmParameters[Name] | Matrix | Matrix[];
}): Hmm {
  const own = checkParameters(parameters);
  const { chain, emissions, windowScores } = createHmmScorer(own);
  const name = 'The sequence';
  const check = (sequence: RowsLike): Rows => checkSequence(sequence, name, own.means[0].length);
  const emit = (frames: Rows): Float64Array => emissions(frames, [frames.rows]);
  return {
    parameters: own,
    logLikelihood(sequence) {
      const frames = check(sequence);
      return forward(chain, createTrellis(emit(frames), chain.states), 0, frames.rows);
    },
    viterbi(sequence) {
      const decoding = decode(chain, emit(check(sequence)));
      checkPossible(decoding.logProbability, name, decoding.path.length);
      return decoding;
    },
    posteriors(sequence) {
      const trellis = createTrellis(emit(check(sequence)), chain.states);
      const rows = trellis.evidence.length;
      checkPossible(forwardBackward(chain, trellis, [rows]).logLikelihoods[0], name, rows);
      return { rows, columns: chain.states, data: new Float32Array(trellis.beliefs) };
    },
    windowScores(sequence, length) {
      checkInteger('length', length, 1);
      const frames = check(sequence);
      const starts = new Int32Array(Math.max(0, frames.rows - length + 1)).map((_, t) => t);
      return windowScores(frames, starts, length);
    },
    sample(length, seed = 0) {
      checkInteger('length', length, 1);
      const random = createRandom(seed);
      const draw = createSampler(own, random);
      const frames = createRows(length, own.means[0].length);
      const path = new Int32Array(length);
      for (let t = 0; t < length; t++) {
        path[t] = random.weighted(t === 0 ? own.start : own.transitions[path[t - 1]]);
        draw(path[t], rowAt(frames, t));
      }
      return { frames, path };
    },
  };
}

/** Checks a sequence of frames that comes from a caller, and converts it. */
export function checkSequence(sequence: RowsLike, name: string, columns?: number): Rows {
  const isFlat = (value: unknown): boolean => typeof (value as unknown[])?.[0] === 'number';
  if (typeof sequence !== 'object' || sequence === null || isFlat(sequence)) {
    throw new HarError(
      'input',
      `${name} must be a list of frames, each a list of numbers, like [[0.1], [0.4]].`,
    );
  }
  const frames = toRows(sequence);
  if (frames.data.length === 0) throw new HarError('input', `${name} is empty.`);
  if (columns !== undefined && frames.columns !== columns) {
    throw new HarError(
      'mismatch',
      `${name} has ${frames.columns} values in each frame, but the HMM takes ${columns}.`,
    );
  }
  const at = firstNotFinite(frames.data);
  if (at < 0) return frames;
  throw new HarError(
    'input',
    `${name}, frame ${Math.floor(at / frames.columns)}, column ${at % frames.columns}: ` +
      `expected a finite number, but found ${frames.data[at]}. Fill it in or split the sequence there.`,
  );
}

/** An HMM made ready for frames that are known to be sound. */
interface HmmScorer {
  chain: Chain;
  /** Each state's log-density of each frame, in sequences that end before the given rows. */
  emissions(frames: Rows, ends: readonly number[], into?: Float64Array): Float64Array;
  /** The Viterbi log-probability of windows of `length` frames, from each of some rising starts. */
  windowScores(frames: Rows, starts: Int32Array, length: number): Float64Array;
}

/** Prepares an HMM's chain and Gaussians. */
export function createHmmScorer(parameters: HmmParameters): HmmScorer {
  const { endsInLastState = false } = parameters;
  const chain = createChain(parameters.start, parameters.transitions);
  const { states } = chain;
  const emit = createEmitter(parameters);
  return {
    chain,
    emissions(frames, ends, into) {
      const emissions = emit(frames, into);
      if (!endsInLastState) return emissions;
      for (const end of ends) emissions.fill(-Infinity, (end - 1) * states, end * states - 1);
      return emissions;
    },
    windowScores: (frames, starts, length) =>
      slidingViterbi(chain, emit(frames), starts, length, endsInLastState),
  };
}

/** Refuses a sequence that no path can give. */
export function checkPossible(logProbability: number, name: string, frames: number): void {
  if (logProbability > -Infinity) return;
  throw new HarError(
    'input',
    `${name} has no possible path through the HMM in its ${frames} frames. A model that must ` +
      'end in its last state needs enough frames to get there: use fewer states or longer sequences.',
  );
}
