import { evenWidth } from '../numeric/kernels/gaussian.js';
import { argMax } from '../numeric/softmax.js';
import { layOut, type Chain } from './chain.js';
import { FRAMES_PER_BLOCK, reserve } from './room.js';
import { createViterbi } from './viterbi.js';

interface Window {
  length: number;
  endsInLastState: boolean;
}

/** The best path's log-probability in windows, by rising first frame, that share their emissions. */
export function slidingViterbi(
  chain: Chain,
  emissions: Float64Array,
  starts: Int32Array,
  window: Window,
): Float64Array {
  const result = new Float64Array(starts.length);
  if (starts.length === 0) return result;
  const { states } = chain;
  const { length, endsInLastState } = window;
  const width = evenWidth(states);
  const [{ doubles, markov }, at] = reserve({
    start: width,
    transitions: states * width,
    spare: 2 * width,
    emissions: (FRAMES_PER_BLOCK + length) * states,
  });
  if (!markov) return plainSlidingViterbi(chain, emissions, starts, window);
  doubles.set(chain.start.map(Math.log), at.start);
  layOut(chain.logArrivals, states, doubles.subarray(at.transitions));
  for (let w = 0, first = -Infinity; w < starts.length; w++) {
    if (starts[w] > first + FRAMES_PER_BLOCK) {
      first = starts[w];
      doubles.set(
        emissions.subarray(first * states, (first + FRAMES_PER_BLOCK + length) * states),
        at.emissions,
      );
    }
    const place = at.emissions + (starts[w] - first) * states;
    result[w] = markov.viterbi(
      place,
      length,
      states,
      at.start,
      at.transitions,
      at.spare,
      endsInLastState,
    );
  }
  return result;
}

function plainSlidingViterbi(
  chain: Chain,
  emissions: Float64Array,
  starts: Int32Array,
  { length, endsInLastState }: Window,
): Float64Array {
  const { states } = chain;
  const viterbi = createViterbi(chain);
  const unread = new Int32Array(states);
  return Float64Array.from(starts, (first) => {
    viterbi.begin(emissions, first * states);
    for (let t = first + 1; t < first + length; t++) viterbi.step(emissions, t * states, unread, 0);
    return viterbi.scores[endsInLastState ? states - 1 : argMax(viterbi.scores)];
  });
}
