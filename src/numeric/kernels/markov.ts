import binary, { type Kernels } from '../generated/markov.js';
import { placeAreas, type Heap } from '../workspace.js';
import { evenWidth, FRAMES_PER_BLOCK } from './gaussian.js';
import { scratch } from './scratch.js';

/** A Markov chain's probabilities, and their logarithms. */
export interface ChainTables {
  states: number;
  start: Float64Array;
  /** The move from state `i` to state `j` is at `j * states + i`. */
  arrivals: Float64Array;
  logStart: Float64Array;
  logArrivals: Float64Array;
}

/** What forward-backward gives besides posteriors. */
export interface Expectation {
  /** The log-likelihood of each sequence. */
  logLikelihoods: number[];
  /** The expected number of each move, laid out as the arrivals are. */
  moves: Float64Array;
}

/**
 * The scaled forward-backward recursions, for a chain in which every move is likely enough that no
 * state can fall far behind. It fills `beliefs` with the posteriors, for sequences that end before
 * the given rows, and works in `priors`. Without WebAssembly it gives nothing.
 */
export function denseForwardBackward(
  { states, start, arrivals }: ChainTables,
  { emissions, priors, beliefs }: Record<'emissions' | 'priors' | 'beliefs', Float64Array>,
  ends: readonly number[],
): Expectation | undefined {
  const width = evenWidth(states);
  const table = 2 * (FRAMES_PER_BLOCK + 1) * states;
  const square = 2 * states * width;
  const { at, length } = placeAreas({
    moves: square,
    pairs: square,
    densities: table,
    priors: table,
    beliefs: table,
    spare: 2 * Math.max(FRAMES_PER_BLOCK, width),
  });
  const { floats, doubles, matrix, bind } = scratch(length);
  const { forward, backward } = bind(MARKOV_KERNELS);
  if (!forward || !backward) return undefined;
  const [pairs, ownPriors, ownBeliefs, totals] = [at.pairs, at.priors, at.beliefs, at.spare].map(
    (place) => doubles.subarray(place / 2),
  );
  writeMoves(arrivals, states, doubles.subarray(at.moves / 2));
  pairs.fill(0, 0, states * width);

  const logLikelihoods = ends.map((end, index) => {
    const first = ends[index - 1] ?? 0;
    // Its tables then stay in the scratch between the two passes.
    const isOneBlock = end - first > 1 && end - first <= FRAMES_PER_BLOCK;
    let logLikelihood = 0;
    ownPriors.set(start);
    for (let t = first; t < end; t += FRAMES_PER_BLOCK) {
      const rows = Math.min(FRAMES_PER_BLOCK, end - t);
      const [from, size] = [t * states, rows * states];
      const block = emissions.subarray(from, from + size);
      logLikelihood += shiftRows(block, states, floats, at.densities);
      matrix.exp(at.densities, size, 1, at.densities);
      forward(at.densities, rows, states, at.moves, at.priors, at.beliefs, at.spare);
      logLikelihood += logProduct(totals, rows);
      if (isOneBlock) break;
      priors.set(ownPriors.subarray(0, size), from);
      beliefs.set(ownBeliefs.subarray(0, size), from);
      ownPriors.copyWithin(0, size, size + states);
    }
    for (let last = end - 1; last > first; last -= FRAMES_PER_BLOCK) {
      const rows = Math.min(FRAMES_PER_BLOCK, last - first) + 1;
      const [from, to] = [(last + 1 - rows) * states, (last + 1) * states];
      if (!isOneBlock) {
        ownPriors.set(priors.subarray(from, to));
        ownBeliefs.set(beliefs.subarray(from, to));
      }
      backward(rows, states, at.moves, at.priors, at.beliefs, at.pairs, at.spare);
      beliefs.set(ownBeliefs.subarray(0, to - from), from);
    }
    return logLikelihood;
  });
  const moves = arrivals.map((p, move) => p * pairs[cellOf(move, states)]);
  return { logLikelihoods, moves };
}

/** The best path's log-probability in windows, by rising first frame, that share their emissions. */
export function slidingViterbi(
  { states, logStart, logArrivals }: ChainTables,
  emissions: Float64Array,
  starts: Int32Array,
  length: number,
  endsInLast: boolean,
): Float64Array {
  if (starts.length === 0) return new Float64Array();
  const span = (FRAMES_PER_BLOCK + length) * states;
  const width = 2 * evenWidth(states);
  const sizes = { start: width, moves: states * width, spare: 2 * width, emissions: 2 * span };
  const { at, length: floats } = placeAreas(sizes);
  const { doubles, bind } = scratch(floats);
  const { viterbi } = bind(MARKOV_KERNELS);
  doubles.set(logStart, at.start / 2);
  writeMoves(logArrivals, states, doubles.subarray(at.moves / 2));
  const result = new Float64Array(starts.length);
  for (let w = 0, first = -Infinity; w < starts.length; w++) {
    if (starts[w] > first + FRAMES_PER_BLOCK) {
      first = starts[w];
      doubles.set(emissions.subarray(first * states, first * states + span), at.emissions / 2);
    }
    const place = at.emissions + 2 * (starts[w] - first) * states;
    result[w] = viterbi(place, length, states, at.start, at.moves, at.spare, +endsInLast);
  }
  return result;
}

/** The kernels read a row per source, padded to an even width. */
function cellOf(move: number, states: number): number {
  return (move % states) * evenWidth(states) + Math.floor(move / states);
}

function writeMoves(arrivals: Float64Array, states: number, into: Float64Array): void {
  into.fill(0, 0, states * evenWidth(states));
  arrivals.forEach((value, move) => (into[cellOf(move, states)] = value));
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

function logProduct(values: Float64Array, count: number): number {
  let [sum, product] = [0, 1];
  for (let i = 0; i < count; i++) {
    product *= values[i];
    if (product > 1e-250) continue;
    sum += Math.log(product);
    product = 1;
  }
  return sum + Math.log(product);
}

/** assembly/markov.ts describes these. The general recursions stand in for the first two's twins. */
const MARKOV_KERNELS = {
  binary,
  plain: ({ doubles }: Heap): Partial<Kernels> & Pick<Kernels, 'viterbi'> => ({
    viterbi(emissions, rows, states, logStart, logMoves, _spare, endsInLast) {
      let at = emissions / 2;
      let scores = doubles.slice(logStart / 2, logStart / 2 + states).map((p) => p + doubles[at++]);
      let next = new Float64Array(states);
      for (let t = 1; t < rows; t++, [scores, next] = [next, scores]) {
        for (let j = 0; j < states; j++) {
          let best = -Infinity;
          for (let i = 0, cell = logMoves / 2 + j; i < states; i++, cell += evenWidth(states)) {
            best = Math.max(best, scores[i] + doubles[cell]);
          }
          next[j] = best + doubles[at++];
        }
      }
      return endsInLast ? scores[states - 1] : Math.max(...scores);
    },
  }),
};
