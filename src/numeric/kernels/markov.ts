import binary from '../generated/markov.js';
import type { KernelSet } from '../workspace.js';

/**
 * The scaled forward-backward recursions for a chain in which every move is possible. `densities`
 * is an index into a workspace's `floats`, and other places are into its `doubles`. `transitions`
 * and `pairs` have rows of even width; the other tables have `states` values per frame.
 */
export interface MarkovKernels {
  /**
   * From the first row of `priors`, fills `rows` rows of `beliefs` and `totals` (each frame's
   * density given the earlier ones) and `rows` further priors. It may overwrite one more value.
   */
  forward(
    densities: number,
    rows: number,
    states: number,
    transitions: number,
    priors: number,
    beliefs: number,
    totals: number,
  ): void;
  /**
   * Given posteriors in the last row of `beliefs`, turns the earlier rows into posteriors. Adds to
   * `pairs` the expected number of each move, divided by its probability.
   */
  backward(
    rows: number,
    states: number,
    transitions: number,
    priors: number,
    beliefs: number,
    pairs: number,
    spare: number,
  ): void;
  /** The best path's log-probability over `rows` rows of log-densities, in any chain. */
  viterbi(
    emissions: number,
    rows: number,
    states: number,
    logStart: number,
    logTransitions: number,
    spare: number,
    endsInLast: boolean,
  ): number;
}

/** The kernels of assembly/markov.ts. Their twins are the general recursions in hmm/. */
export const MARKOV_KERNELS: KernelSet<MarkovKernels | undefined> = {
  binary,
  plain: () => undefined,
};
