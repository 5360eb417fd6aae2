import { argMax } from '../numeric/softmax.js';
import type { Chain } from './chain.js';

/** The most probable sequence of states. */
export interface Decoding {
  /** The state of each frame. */
  path: Int32Array;
  /** The log-probability of the frames together with that path. */
  logProbability: number;
}

/** The best path through a table of log-densities with one row per frame, by Viterbi's recursion. */
export function decode(chain: Chain, emissions: Float64Array): Decoding {
  const { states, logStart, logArrivals, firstSource, lastSource } = chain;
  const frames = emissions.length / states;
  const scores = logStart.map((logProbability, j) => logProbability + emissions[j]);
  const next = new Float64Array(states);
  const sources = new Int32Array(emissions.length);
  for (let at = states; at < emissions.length; at += states) {
    for (let j = 0; j < states; j++) {
      let best = -Infinity;
      let source = j;
      for (let i = firstSource[j], last = lastSource[j], row = j * states; i <= last; i++) {
        const score = scores[i] + logArrivals[row + i];
        if (score > best) {
          best = score;
          source = i;
        }
      }
      next[j] = best;
      sources[at + j] = source;
    }
    for (let j = 0; j < states; j++) scores[j] = next[j] + emissions[at + j];
  }
  const path = new Int32Array(frames);
  path[frames - 1] = argMax(scores);
  for (let t = frames - 1; t > 0; t--) path[t - 1] = sources[t * states + path[t]];
  return { path, logProbability: scores[path[frames - 1]] };
}
