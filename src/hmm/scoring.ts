import { HarError } from '../base/error.js';
import { slidingViterbi } from '../numeric/kernels/markov.js';
import type { Rows } from '../numeric/rows.js';
import { createChain, type Chain } from './chain.js';
import { createEmitter } from './gaussians.js';
import type { HmmParameters } from './parameters.js';

/** An HMM made ready for frames that are known to be sound. */
export interface HmmScorer {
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
  const logs = { states, start: chain.start.map(Math.log), arrivals: chain.logArrivals };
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
      slidingViterbi(logs, emit(frames), starts, length, endsInLastState),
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
