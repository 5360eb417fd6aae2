import { evenWidth } from '../numeric/kernels/gaussian.js';
import { layOut, type Chain } from './chain.js';
import { backward, forward, type Trellis } from './forward.js';
import { FRAMES_PER_BLOCK, reserve } from './room.js';

/** With no probability under this, no state can fall far behind and plain scaling is exact. */
const DENSE_PROBABILITY = 1e-15;

/** What forward-backward gives besides posteriors. */
export interface Expectation {
  /** The log-likelihood of each sequence. */
  logLikelihoods: number[];
  /** The expected number of moves from state `i` to state `j` is at `j * states + i`. */
  moves: Float64Array;
}

/** Leaves the posteriors in `trellis.beliefs`, for sequences that end before the given rows. */
export function forwardBackward(
  chain: Chain,
  trellis: Trellis,
  ends: readonly number[],
): Expectation {
  const isDense = [chain.start, chain.arrivals].every((table) =>
    table.every((p) => p >= DENSE_PROBABILITY),
  );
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

function denseForwardBackward(
  { states, start, arrivals }: Chain,
  { emissions, priors, beliefs }: Trellis,
  ends: readonly number[],
): Expectation | undefined {
  const width = evenWidth(states);
  const table = (FRAMES_PER_BLOCK + 1) * states;
  const square = states * width;
  const [{ floats, doubles, matrix, markov }, at] = reserve({
    transitions: square,
    pairs: square,
    densities: table,
    priors: table,
    beliefs: table,
    totals: FRAMES_PER_BLOCK,
    spare: width,
  });
  if (!markov) return undefined;
  const cellOf = (move: number): number => (move % states) * width + Math.floor(move / states);
  layOut(arrivals, states, doubles.subarray(at.transitions));
  doubles.fill(0, at.pairs, at.pairs + square);

  const logLikelihoods = ends.map((end, index) => {
    const first = ends[index - 1] ?? 0;
    let logLikelihood = 0;
    doubles.set(start, at.priors);
    for (let t = first; t < end; t += FRAMES_PER_BLOCK) {
      const rows = Math.min(FRAMES_PER_BLOCK, end - t);
      const [from, size] = [t * states, rows * states];
      logLikelihood += shiftRows(
        emissions.subarray(from, from + size),
        states,
        floats,
        2 * at.densities,
      );
      matrix.exp(2 * at.densities, size, 1, 2 * at.densities);
      markov.forward(
        2 * at.densities,
        rows,
        states,
        at.transitions,
        at.priors,
        at.beliefs,
        at.totals,
      );
      logLikelihood += logProduct(doubles.subarray(at.totals, at.totals + rows));
      priors.set(doubles.subarray(at.priors, at.priors + size), from);
      beliefs.set(doubles.subarray(at.beliefs, at.beliefs + size), from);
      doubles.copyWithin(at.priors, at.priors + size, at.priors + size + states);
    }
    for (let last = end - 1; last > first; last -= FRAMES_PER_BLOCK) {
      const rows = Math.min(FRAMES_PER_BLOCK, last - first) + 1;
      const [from, to] = [(last + 1 - rows) * states, (last + 1) * states];
      doubles.set(priors.subarray(from, to), at.priors);
      doubles.set(beliefs.subarray(from, to), at.beliefs);
      markov.backward(rows, states, at.transitions, at.priors, at.beliefs, at.pairs, at.spare);
      beliefs.set(doubles.subarray(at.beliefs, at.beliefs + to - from), from);
    }
    return logLikelihood;
  });
  const moves = arrivals.map((probability, move) => probability * doubles[at.pairs + cellOf(move)]);
  return { logLikelihoods, moves };
}

/** Writes each row less its largest value from `into[at]` on, and returns the sum of those. */
function shiftRows(rows: Float64Array, width: number, into: Float32Array, at: number): number {
  let sum = 0;
  for (let first = 0; first < rows.length; first += width) {
    let largest = rows[first];
    for (let j = first + 1; j < first + width; j++) largest = Math.max(largest, rows[j]);
    // Stopping short of subnormal floats keeps `exp` fast.
    for (let j = first; j < first + width; j++) into[at + j] = Math.max(-80, rows[j] - largest);
    sum += largest;
  }
  return sum;
}

function logProduct(values: Float64Array): number {
  let [sum, product] = [0, 1];
  for (let i = 0; i < values.length; i++) {
    product *= values[i];
    if (product > 1e-250) continue;
    sum += Math.log(product);
    product = 1;
  }
  return sum + Math.log(product);
}
