import type { ChainTables } from '../numeric/kernels/markov.js';

/** The hidden part of an HMM, in the forms that the recursions read. */
export interface Chain extends ChainTables {
  /** The logarithms of `arrivals`. */
  logArrivals: Float64Array;
  /** Per state, the first state that can lead to it, so that banded chains cost less. */
  firstSource: Int32Array;
  /** Per state, the last state that can lead to it. */
  lastSource: Int32Array;
}

/** `transitions[i][j]` is the probability of going from state `i` to state `j`. */
export function createChain(
  start: readonly number[],
  transitions: readonly (readonly number[])[],
): Chain {
  const states = start.length;
  const arrivals = new Float64Array(states * states);
  const firstSource = new Int32Array(states).fill(states);
  const lastSource = new Int32Array(states).fill(-1);
  for (let j = 0; j < states; j++) {
    for (let i = 0; i < states; i++) {
      arrivals[j * states + i] = transitions[i][j];
      if (transitions[i][j] === 0) continue;
      firstSource[j] = Math.min(firstSource[j], i);
      lastSource[j] = i;
    }
  }
  return {
    states,
    start: Float64Array.from(start),
    arrivals,
    logArrivals: arrivals.map(Math.log),
    firstSource,
    lastSource,
  };
}
