import { denseForwardBackward, type Expectation } from '../numeric/kernels/markov.js';
import type { Chain } from './chain.js';

// Probabilities are rescaled at every frame, which costs one `exp` per state. That alone loses any
// state that falls e^745 behind, and in a left-to-right chain such a state can still win later. So
// a prior under SMALLEST_PRIOR is worked out and kept as its logarithm, which its sign gives away.
// A frame's total is then at least SMALLEST_PRIOR too, so what underflows is too small to count.
const SMALLEST_PRIOR = 1e-100;
/** With no probability under this, no state can fall far behind and plain scaling is exact. */
const DENSE_PROBABILITY = 1e-15;

/** The forward recursion's tables, with one row of `states` values per frame. */
interface Trellis {
  /** Each state's log-density of the frame. */
  emissions: Float64Array;
  /** Each state's probability given the earlier frames or, if negative, the logarithm of it. */
  priors: Float64Array;
  /** Each state's probability given the frames up to this one. */
  beliefs: Float64Array;
  /** One value per frame: its log-density given the earlier frames. */
  evidence: Float64Array;
}

/** Empty tables for these emissions. */
export function createTrellis(emissions: Float64Array, states: number): Trellis {
  return {
    emissions,
    priors: new Float64Array(emissions.length),
    beliefs: new Float64Array(emissions.length),
    evidence: new Float64Array(emissions.length / states),
  };
}

/** Fills the rows from `first` up to `end` as one sequence, and returns its log-likelihood. */
export function forward(chain: Chain, trellis: Trellis, first: number, end: number): number {
  let logLikelihood = 0;
  for (let t = first; t < end; t++) {
    forwardStep(chain, trellis, t, t === first ? -1 : t - 1);
    logLikelihood += trellis.evidence[t];
  }
  return logLikelihood;
}

/** Fills one row from the row of the frame before it; `previous` is -1 for a first frame. */
function forwardStep(chain: Chain, trellis: Trellis, row: number, previous: number): void {
  const { states, start, arrivals, firstSource, lastSource } = chain;
  const { emissions, priors, beliefs } = trellis;
  const at = row * states;
  for (let j = 0; j < states; j++) {
    let sum = previous < 0 ? start[j] : 0;
    for (let i = firstSource[j]; previous >= 0 && i <= lastSource[j]; i++) {
      sum += beliefs[previous * states + i] * arrivals[j * states + i];
    }
    priors[at + j] = sum >= SMALLEST_PRIOR ? sum : logPrior(chain, trellis, previous, j);
  }
  let shift = -Infinity;
  for (let j = at; j < at + states; j++) {
    const bound = priors[j] > 0 ? emissions[j] : emissions[j] + priors[j];
    if (bound > shift) shift = bound;
  }
  let total = 0;
  for (let j = at; j < at + states; j++) {
    const prior = priors[j];
    const exponent = emissions[j] - shift;
    total += beliefs[j] = prior > 0 ? prior * Math.exp(exponent) : Math.exp(prior + exponent);
  }
  const isPossible = total > 0;
  for (let j = at; j < at + states; j++) beliefs[j] = isPossible ? beliefs[j] / total : 0;
  trellis.evidence[row] = isPossible ? shift + Math.log(total) : -Infinity;
}

function logPrior(chain: Chain, trellis: Trellis, previous: number, state: number): number {
  if (previous < 0) return chain.logStart[state];
  let total = -Infinity;
  for (let i = chain.firstSource[state]; i <= chain.lastSource[state]; i++) {
    total = addLogs(total, logMove(chain, trellis, previous, i, state));
  }
  return total;
}

/** The log-probability of being in state `from` at `row` and going on to state `to`. */
function logMove(chain: Chain, trellis: Trellis, row: number, from: number, to: number): number {
  const prior = trellis.priors[row * chain.states + from];
  const joint =
    (prior > 0 ? Math.log(prior) : prior) + trellis.emissions[row * chain.states + from];
  if (joint === -Infinity) return joint;
  return joint - trellis.evidence[row] + chain.logArrivals[to * chain.states + from];
}

function addLogs(a: number, b: number): number {
  const larger = Math.max(a, b);
  const difference = Math.min(a, b) - larger;
  return difference > -40 ? larger + Math.log1p(Math.exp(difference)) : larger;
}

/**
 * After {@link forward}, turns the beliefs of those rows into posteriors given the whole sequence.
 * The expected number of moves from state `i` to state `j` is added to `moves[j * states + i]`.
 */
export function backward(
  chain: Chain,
  trellis: Trellis,
  first: number,
  end: number,
  moves: Float64Array,
): void {
  const { states, arrivals, firstSource, lastSource } = chain;
  const { priors, beliefs } = trellis;
  const posteriors = new Float64Array(states);
  for (let t = end - 2; t >= first; t--) {
    const at = t * states;
    for (let j = 0; j < states; j++) {
      const later = beliefs[at + states + j];
      if (later === 0) continue;
      const prior = priors[at + states + j];
      const ratio = later / prior;
      for (let i = firstSource[j], last = lastSource[j], row = j * states; i <= last; i++) {
        const move =
          prior > 0
            ? beliefs[at + i] * arrivals[row + i] * ratio
            : later * Math.exp(logMove(chain, trellis, t, i, j) - prior);
        posteriors[i] += move;
        moves[row + i] += move;
      }
    }
    for (let i = 0; i < states; i++) {
      beliefs[at + i] = posteriors[i];
      posteriors[i] = 0;
    }
  }
}

/** Leaves the posteriors in `trellis.beliefs`, for sequences that end before the given rows. */
export function forwardBackward(
  chain: Chain,
  trellis: Trellis,
  ends: readonly number[],
): Expectation {
  const isDense = [...chain.start, ...chain.arrivals].every((p) => p >= DENSE_PROBABILITY);
  const dense = isDense ? denseForwardBackward(chain, trellis, ends) : undefined;
  if (dense?.logLikelihoods.every(Number.isFinite)) return dense;
  const moves = new Float64Array(chain.states ** 2);
  const logLikelihoods = ends.map((end, index) => {
    const first = ends[index - 1] ?? 0;
    const logLikelihood = forward(chain, trellis, first, end);
    backward(chain, trellis, first, end, moves);
    return logLikelihood;
  });
  return { logLikelihoods, moves };
}
