import { createChain, type Chain } from '../hmm/chain.js';
import { createTrellis, forwardStep } from '../hmm/forward.js';
import { createViterbi } from '../hmm/viterbi.js';
import { argMax } from '../numeric/softmax.js';
import type { ScoredWindow, Verdict } from './segments.js';

/** The share of windows taken to be wrong however sure they are, so that none decides alone. */
const OUTLIER_SHARE = 0.01;
/** What a refusal counts as when the model gives no evidence: odds of 4 to 1. */
const REFUSAL_EVIDENCE = -Math.log(4);
/**
 * A window of a declared activity may fall far below the limit, but never stands far above it. So
 * evidence for a label counts this many times, from this much under the limit.
 */
const LABEL_EVIDENCE = { factor: 4, offset: 0.1 };

/** The Viterbi path over unbroken windows with the same candidates, and one state for none. */
export interface LabelPath {
  /** Whether a window has this path's candidates. */
  accepts(window: ScoredWindow): boolean;
  /** Takes a window whose evidence counts `weight` times, and returns those now decided. */
  push(window: ScoredWindow, weight: number): Verdict[];
  /** The undecided windows, on the best path to the state that is now most probable. */
  guess(): Verdict[];
  /** The undecided windows, on the best path. */
  rest(): Verdict[];
}

interface Undecided {
  window: ScoredWindow;
  /** Each state's best predecessor. */
  sources: Int32Array;
}

/** Starts a path for windows like `first`, which is still to be pushed. */
export function createLabelPath(
  first: ScoredWindow,
  typicalSeconds: number,
  maxDelaySeconds: number,
): LabelPath {
  const names = Object.keys(first.scores);
  const states = names.length + 1;
  const chain = stickyChain(states, typicalSeconds / (first.end - first.start));
  const viterbi = createViterbi(chain);
  const emissions = new Float64Array(states);
  // The forward recursion alternates between two rows.
  const trellis = createTrellis(new Float64Array(2 * states), states);
  let row = -1;
  const undecided: Undecided[] = [];

  /** The states of the undecided windows, on the best path that ends in `state`. */
  function traceBack(state: number): number[] {
    const path = new Array<number>(undecided.length);
    for (let t = undecided.length - 1; t >= 0; t--) {
      path[t] = state;
      state = undecided[t].sources[state];
    }
    return path;
  }

  function verdicts(state: number, count: number): Verdict[] {
    const path = traceBack(state);
    return undecided.slice(0, count).map(({ window }, t) => {
      const label = names[path[t]] ?? null;
      if (label === null) return { window, label, support: window.label === null ? 1 : 0 };
      const best = Math.max(...names.map((name) => window.scores[name]));
      const declared = (window.confidence ?? best) / best || 0;
      return { window, label, support: declared * window.scores[label] };
    });
  }

  function push(window: ScoredWindow, weight: number): Verdict[] {
    const previous = row;
    row = (row + 1) % 2;
    const sources = new Int32Array(states);
    writeEmissions(window, names, weight, emissions, 0);
    if (previous < 0) viterbi.begin(emissions, 0);
    else viterbi.step(emissions, 0, sources, 0);
    // A live guess that lags is worse than one that is revised, so it trusts overlaps more.
    writeEmissions(window, names, Math.sqrt(weight), trellis.emissions, row * states);
    forwardStep(chain, trellis, row, previous);
    undecided.push({ window, sources });

    let count = countAgreed(undecided);
    while (window.start - undecided[count]?.window.start >= maxDelaySeconds) count++;
    const decided = count > 0 ? verdicts(argMax(viterbi.scores), count) : [];
    undecided.splice(0, count);
    return decided;
  }

  return {
    accepts: ({ scores }) =>
      Object.keys(scores).length === names.length &&
      names.every((name) => Object.hasOwn(scores, name)),
    push,
    guess: () =>
      verdicts(argMax(trellis.beliefs.subarray(row * states, (row + 1) * states)), Infinity),
    rest: () => verdicts(argMax(viterbi.scores), Infinity),
  };
}

/** A chain that stays in a state `odds` times as readily as it leaves. */
function stickyChain(states: number, odds: number): Chain {
  const stay = states === 1 ? 1 : Math.max(odds / (odds + 1), 1 / states);
  const uniform = new Array<number>(states).fill(1 / states);
  return createChain(
    uniform,
    uniform.map((_, i) => uniform.map((_, j) => (i === j ? stay : (1 - stay) / (states - 1)))),
  );
}

function writeEmissions(
  { label, scores, evidence }: ScoredWindow,
  names: readonly string[],
  weight: number,
  emissions: Float64Array,
  at: number,
): void {
  let logOdds = label === null ? REFUSAL_EVIDENCE : Infinity;
  if (evidence !== undefined) {
    logOdds = evidence + LABEL_EVIDENCE.offset;
    if (logOdds > 0) logOdds *= LABEL_EVIDENCE.factor;
  }
  const best = Math.max(0, ...names.map((name) => scores[name]));
  const declared = 1 / (1 + best * Math.exp(-Math.max(logOdds, -50)));
  const floor = OUTLIER_SHARE / (names.length + 1);
  for (let j = 0; j < names.length; j++) {
    emissions[at + j] = weight * Math.log(declared * scores[names[j]] + floor);
  }
  emissions[at + names.length] = weight * Math.log(1 - declared + floor);
}

/** How many of the oldest windows lie on the best path to every state, and so cannot change. */
function countAgreed(undecided: readonly Undecided[]): number {
  const ancestors = undecided[0].sources.map((_, state) => state);
  for (let t = undecided.length - 1; t > 0; t--) {
    const { sources } = undecided[t];
    let agreed = true;
    for (let j = 0; j < ancestors.length; j++) {
      ancestors[j] = sources[ancestors[j]];
      agreed &&= ancestors[j] === ancestors[0];
    }
    if (agreed) return t;
  }
  return 0;
}
