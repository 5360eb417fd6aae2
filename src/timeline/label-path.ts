import { argMax } from '../numeric/softmax.js';
import { Slice, type ScoredWindow } from './segments.js';

/** The share of windows taken to be wrong however sure they are, so that none decides alone. */
const OUTLIER_SHARE = 0.01;
/** What a refusal counts as when the model gives no evidence: odds of 4 to 1. */
const REFUSAL_EVIDENCE = -Math.log(4);
/**
 * A window of a declared activity may fall far below the limit, but never stands far above it. So
 * evidence for a label counts this many times, from this much under the limit.
 */
const LABEL_EVIDENCE = { factor: 4, offset: 0.1 };

interface Undecided {
  window: ScoredWindow;
  /** Its best score. */
  best: number;
  /** The state with the best path up to it, and the window at which that path entered the state. */
  leader: number;
  entered: number;
}

/**
 * The Viterbi path over unbroken windows with the same candidates, and one state for none. Every
 * change of state is equally likely, so a path either stays or comes from the leading state, and a
 * window costs one step for each state.
 */
export class LabelPath {
  private readonly names: string[];
  /** The probability of staying in a state, and of going to any one other. */
  private readonly stay: number;
  private readonly change: number;
  /** For each state: its best path's log-probability, and the window at which it entered the state. */
  private readonly scores: Float64Array;
  private readonly entered: Int32Array;
  /** Proportional to each state's probability now. */
  private readonly beliefs: Float64Array;
  private readonly undecided: Undecided[] = [];
  private decided = 0;

  /** Starts a path for windows like `first`, which is still to be pushed. */
  constructor(first: ScoredWindow, typicalSeconds: number) {
    this.names = Object.keys(first.scores);
    const states = this.names.length + 1;
    const odds = typicalSeconds / (first.end - first.start);
    this.stay = Math.max(odds / (odds + 1), 1 / states);
    this.change = (1 - this.stay) / (states - 1) || 0;
    this.scores = new Float64Array(states);
    this.entered = new Int32Array(states);
    this.beliefs = new Float64Array(states).fill(1);
  }

  /** Whether a window has this path's candidates. */
  accepts({ scores }: ScoredWindow): boolean {
    const { names } = this;
    return (
      Object.keys(scores).length === names.length &&
      names.every((name) => Object.hasOwn(scores, name))
    );
  }

  /** Takes a window whose evidence counts `weight` times. */
  push(window: ScoredWindow, weight: number): void {
    const { names, stay, change, scores, entered, beliefs, undecided } = this;
    let best = 0;
    for (const name of names) best = Math.max(best, window.scores[name]);
    const declared = 1 / (1 + best * Math.exp(-Math.max(logOddsOf(window), -50)));
    const changing = scores[argMax(scores)] + Math.log(change / stay);
    let total = 0;
    for (let state = 0; state < beliefs.length; state++) total += beliefs[state];
    for (let state = 0; state < scores.length; state++) {
      if (changing > scores[state]) {
        scores[state] = changing;
        entered[state] = this.decided + undecided.length;
      }
      const probability =
        state < names.length ? declared * window.scores[names[state]] : 1 - declared;
      const emission = Math.log(probability + OUTLIER_SHARE / scores.length);
      scores[state] += weight * emission;
      const prior = change + ((stay - change) * beliefs[state]) / total;
      // A live guess that lags is worse than one that is revised, so it trusts overlaps more.
      beliefs[state] = prior * Math.exp(Math.sqrt(weight) * emission);
    }
    const leader = argMax(scores);
    undecided.push({ window, best, leader, entered: entered[leader] });
  }

  /** Gives up the oldest windows: those on the best path to every state, and any that start by `time`. */
  decide(time: number): Slice[] {
    const { undecided, entered, decided } = this;
    const path = this.traceBack(argMax(this.scores));
    let count = Math.max(0, path.length - 1);
    for (let end = 0; end < entered.length; end++) {
      // Two paths that meet have all their past in common.
      let t = path.length - 1;
      for (let state = end, from = entered[end]; t >= 0 && state !== path[t]; t--) {
        if (t > 0 && decided + t === from) ({ leader: state, entered: from } = undecided[t - 1]);
      }
      count = Math.min(count, t + 1);
    }
    while (count < path.length && undecided[count].window.start <= time) count++;
    this.decided += count;
    return undecided.splice(0, count).map((it, t) => this.toSlice(it, path[t]));
  }

  /** The undecided windows, on the best path to the state that is now most probable. */
  guess(): Slice[] {
    return this.traceBack(argMax(this.beliefs)).map((state, t) =>
      this.toSlice(this.undecided[t], state),
    );
  }

  /** The states of the undecided windows, on the best path that ends in `state`. */
  private traceBack(state: number): number[] {
    const { undecided, decided } = this;
    const path = new Array<number>(undecided.length);
    for (let t = path.length - 1, from = this.entered[state]; t >= 0; t--) {
      path[t] = state;
      if (t > 0 && decided + t === from) ({ leader: state, entered: from } = undecided[t - 1]);
    }
    return path;
  }

  private toSlice({ window, best }: Undecided, state: number): Slice {
    if (state === this.names.length) return new Slice(window, null, window.label === null ? 1 : 0);
    const declared = (window.confidence ?? best) / best || 0;
    return new Slice(window, this.names[state], declared * window.scores[this.names[state]]);
  }
}

/** That the window is of some candidate. */
function logOddsOf({ label, evidence }: ScoredWindow): number {
  if (evidence === undefined) return label === null ? REFUSAL_EVIDENCE : Infinity;
  const logOdds = evidence + LABEL_EVIDENCE.offset;
  return logOdds > 0 ? logOdds * LABEL_EVIDENCE.factor : logOdds;
}
