import { HarError } from '../base/error.js';
import { checkNames } from '../spaces/names.js';
import { asTrained, namedCandidate, withCandidate } from './candidates.js';
import type { RecognizerState } from './state.js';

/** What to expect of some activities, before any data of them is collected. */
export interface Advice {
  /** Pairs that will probably be confused, the worst first. */
  confusions: {
    /** The two activities. */
    activities: [string, string];
    /** The expected share of either one's windows that is taken for the other. */
    share: number;
  }[];
}

const LEAST_SHARE = 0.01;

/** Predicts how `names` would fare beside a recognizer's candidates. */
export function advise(state: RecognizerState, names: readonly string[]): Advice {
  checkNames(names);
  const { model } = state;
  if (!model.outlook) {
    throw new HarError(
      'unsupported',
      `The model ${model.kind} gives no advice. The default projection does.`,
    );
  }
  const candidates = names
    .map((name) => namedCandidate(state, name))
    .reduce(withCandidate, state.candidates);
  const outlook = model.outlook(asTrained({ ...state, candidates }));
  const all = candidates.map(({ name }) => name);
  const given = (i: number, j: number): number => outlook.confusion.data[i * all.length + j];
  const confusions = all.flatMap((second, j) =>
    all.slice(0, j).map((first, i) => ({
      activities: [first, second] as [string, string],
      share: (given(i, j) + given(j, i)) / 2,
    })),
  );
  return {
    confusions: confusions
      .filter((it) => it.share >= LEAST_SHARE && it.activities.some((name) => names.includes(name)))
      .sort((a, b) => b.share - a.share),
  };
}
