import type { Corpus } from './first-guess.js';
import { createTrellis, forwardBackward } from './forward.js';
import { estimateGaussians } from './gaussians.js';
import type { HmmParameters } from './parameters.js';
import { checkPossible, createHmmScorer } from './scoring.js';

/** What is allowed but never seen keeps this probability, so that new data stays possible. */
const SMALLEST_PROBABILITY = 1e-12;

/** How the training of an HMM went. */
export interface HmmTraining {
  /** `'converged'` only if the last iteration changed the likelihood by less than the tolerance. */
  stopReason: 'converged' | 'iteration-limit';
  /** The log-likelihood of all the sequences at the start of each iteration. */
  logLikelihoods: number[];
}

/** What Baum-Welch arrives at. */
export interface Learned {
  parameters: HmmParameters;
  training: HmmTraining;
}

/**
 * Improves the parameters by expectation-maximization. Probabilities of zero stay zero. It pauses
 * before each iteration with the share done, so that it serves both async and sync callers.
 */
export function* baumWelch(
  { frames, ends }: Corpus,
  parameters: HmmParameters,
  floors: readonly number[],
  { maxIterations, tolerance }: { maxIterations: number; tolerance: number },
): Generator<number, Learned> {
  const states = parameters.start.length;
  const firsts = [0, ...ends.slice(0, -1)];
  const trellis = createTrellis(new Float64Array(frames.rows * states), states);
  const logLikelihoods: number[] = [];
  let converged = false;
  while (!converged && logLikelihoods.length < maxIterations) {
    yield logLikelihoods.length / maxIterations;
    const { chain, emissions } = createHmmScorer(parameters);
    emissions(frames, ends, trellis.emissions);
    const { logLikelihoods: each, moves } = forwardBackward(chain, trellis, ends);
    each.forEach((value, i) => checkPossible(value, `Sequence ${i}`, ends[i] - firsts[i]));
    const startsIn = (state: number): number =>
      firsts.reduce((sum, first) => sum + trellis.beliefs[first * states + state], 0);
    parameters = {
      ...parameters,
      start: toProbabilities(parameters.start, startsIn),
      transitions: parameters.transitions.map((row, i) =>
        toProbabilities(row, (j) => moves[j * states + i]),
      ),
      ...estimateGaussians(frames, trellis.beliefs, parameters, floors),
    };
    const logLikelihood = each.reduce((a, b) => a + b);
    const change = logLikelihood - (logLikelihoods.at(-1) ?? -Infinity);
    converged = Math.abs(change) < tolerance * frames.rows;
    logLikelihoods.push(logLikelihood);
  }
  const stopReason = converged ? 'converged' : 'iteration-limit';
  return { parameters, training: { stopReason, logLikelihoods } };
}

/** Counts as probabilities. A state that was never left keeps those that it had. */
function toProbabilities(previous: number[], countOf: (state: number) => number): number[] {
  const total = previous.reduce((sum, _, j) => sum + countOf(j), 0);
  if (!(total > SMALLEST_PROBABILITY)) return previous;
  return previous.map((old, j) =>
    old > 0 ? Math.max(SMALLEST_PROBABILITY, countOf(j) / total) : 0,
  );
}
