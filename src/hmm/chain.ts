import { evenWidth } from '../numeric/kernels/gaussian.js';

/** The hidden part of an HMM, in the forms that the recursions read. */
export interface Chain {
  /** The number of states. */
  states: number;
  /** The probability of starting in each state. */
  start: Float64Array;
  /** The probability of going from state `i` to state `j` is at `j * states + i`. */
  arrivals: Float64Array;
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

/** Writes a table of arrivals as the kernels read it: a row per source, padded to an even width. */
export function layOut(arrivals: Float64Array, states: number, into: Float64Array): void {
  const width = evenWidth(states);
  into.fill(0, 0, states * width);
  for (let j = 0; j < states; j++) {
    for (let i = 0; i < states; i++) into[i * width + j] = arrivals[j * states + i];
  }
}
