import { argMax } from '../numeric/softmax.js';
import type { Chain } from './chain.js';

/** The most probable sequence of states. */
export interface Decoding {
  /** The state of each frame. */
  path: Int32Array;
  /** The log-probability of the frames together with that path. */
  logProbability: number;
}

/** The Viterbi recursion, fed one frame at a time. `emissions[at + j]` is state `j`'s log-density. */
export interface Viterbi {
  /** Per state, the log-probability of the best path that ends in it. */
  readonly scores: Float64Array;
  /** Starts afresh with a first frame. */
  begin(emissions: Float64Array, at: number): void;
  /** Takes a further frame, and writes each state's best predecessor from `sources[sourcesAt]` on. */
  step(emissions: Float64Array, at: number, sources: Int32Array, sourcesAt: number): void;
}

/** Makes the recursion for one chain. Its steps allocate nothing. */
export function createViterbi(chain: Chain): Viterbi {
  const { states, logStart, logArrivals, firstSource, lastSource } = chain;
  const scores = new Float64Array(states);
  const next = new Float64Array(states);
  return {
    scores,
    begin(emissions, at) {
      for (let j = 0; j < states; j++) scores[j] = logStart[j] + emissions[at + j];
    },
    step(emissions, at, sources, sourcesAt) {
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
        sources[sourcesAt + j] = source;
      }
      for (let j = 0; j < states; j++) scores[j] = next[j] + emissions[at + j];
    },
  };
}

/** The best path through a table of log-densities with one row per frame. */
export function decode(chain: Chain, emissions: Float64Array): Decoding {
  const { states } = chain;
  const frames = emissions.length / states;
  const viterbi = createViterbi(chain);
  const sources = new Int32Array(emissions.length);
  viterbi.begin(emissions, 0);
  for (let at = states; at < emissions.length; at += states) {
    viterbi.step(emissions, at, sources, at);
  }
  const path = new Int32Array(frames);
  path[frames - 1] = argMax(viterbi.scores);
  for (let t = frames - 1; t > 0; t--) path[t - 1] = sources[t * states + path[t]];
  return { path, logProbability: viterbi.scores[path[frames - 1]] };
}
