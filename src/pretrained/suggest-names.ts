import { checkInteger, checkKnownOptions } from '../base/checks.js';
import { HarError } from '../base/error.js';
import { loadActivitySpace } from '../english/activity-space.js';
import type { Recognizer } from '../recognizer/recognizer.js';
import type { Recording } from '../signal/recording.js';
import { loadPretrained, type Placement, type LoadPretrainedOptions } from './load-pretrained.js';

/** A name from the lexicon, and how well a recording fits it. */
export interface Suggestion {
  /** The entry's main name. */
  name: string;
  /** Its mean score over the recording's windows. Those of all the lexicon's names sum to 1. */
  score: number;
}

/** Settings of {@link suggestNames}. */
export interface SuggestOptions extends LoadPretrainedOptions {
  /** How many names to give. Default 5. */
  count?: number;
}

const withWholeLexicon = new Map<Placement, Recognizer>();

/**
 * Ranks the lexicon's names for a recording of one activity, from the best.
 *
 * @example
 * const [{ name }] = await suggestNames('wrist', recording);
 */
export async function suggestNames(
  placement: Placement,
  recording: Recording,
  options: SuggestOptions = {},
): Promise<Suggestion[]> {
  checkKnownOptions('suggestNames', options, { count: true, upright: true });
  const { count = 5, upright = 'walking' } = options;
  checkInteger('count', count, 1);
  const { activities } = await loadActivitySpace({ text: false });
  const recognizer =
    withWholeLexicon.get(placement) ?? (await loadPretrained(placement, activities));
  withWholeLexicon.set(placement, recognizer);

  const oriented = upright === 'walking' ? recognizer : recognizer.withUpright(upright);
  const windows = oriented.classify(recording);
  if (windows.length === 0) {
    const place = recording.source ?? 'The recording';
    throw new HarError('input', `${place} has no sound samples for long enough to suggest a name.`);
  }
  const meanScore = (name: string): number =>
    windows.reduce((sum, { scores }) => sum + scores[name], 0) / windows.length;
  return activities
    .map((name) => ({ name, score: meanScore(name) }))
    .sort((a, b) => b.score - a.score)
    .slice(0, count);
}
