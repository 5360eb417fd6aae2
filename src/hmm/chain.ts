import type { ChainTables } from '../numeric/kernels/markov.js';

/** The hidden part of an HMM, in the forms that the recursions read. */
export interface Chain extends ChainTables {
  /** Per state, the first state that can lead to it, so that banded chains cost less. */
  firstSource: Int32Array;
  /** Per state, the last state that can lead to it. */
  lastSource: Int32Array;
}

/** `transitions[i][j]` is the probability of going from state `i` to state `j`. */
export function createChain(first: number[], transitions: number[][]): Chain {
  const sources = first.map((_, j) => transitions.map((row) => row[j]));
  const [start, arrivals] = [Float64Array.from(first), Float64Array.from(sources.flat())];
  return {
    states: start.length,
    start,
    arrivals,
    logStart: start.map(Math.log),
    logArrivals: arrivals.map(Math.log),
    firstSource: Int32Array.from(sources, (row) => Math.max(0, row.findIndex(Boolean))),
    lastSource: Int32Array.from(sources, (row) => row.map(Math.sign).lastIndexOf(1)),
  };
}
