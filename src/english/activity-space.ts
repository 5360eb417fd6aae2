import { checkKnownOptions } from '../base/checks.js';
import { HarError } from '../base/error.js';
import type { WordVectors } from '../spaces/word-vectors.js';
import type { NameEncoder } from './lexicon/encoder.js';
import type { ActivitySpace } from './lexicon/space.js';
import { loadEnglishVectors } from './vectors.js';

/** Options of {@link loadActivitySpace}. */
export interface ActivitySpaceOptions {
  /**
   * What gives the text vector that follows the attributes, and predicts the attributes of names
   * outside the lexicon. With `false` a meaning is the attributes alone, and the English vectors
   * load only when `prepare` meets such a name. Default: the English word vectors.
   */
  text?: WordVectors | NameEncoder | false;
}

/**
 * The default semantic space. A name's meaning is 25 attributes that a sensor can feel, scaled to
 * 0..1, and then its text vector at unit length. The attributes come from a model-labelled lexicon
 * of over 550 activities, or are predicted from the text vector.
 *
 * @example
 * const space = await loadActivitySpace();
 * space.explain('Walking_Uphill').attributes.verticalTravel; // 7.5
 * const corrected = space.withMeaning('skip', { like: 'rope jumping' });
 */
export async function loadActivitySpace(
  options: ActivitySpaceOptions = {},
): Promise<ActivitySpace> {
  checkKnownOptions('loadActivitySpace', options, { text: true });
  const { text } = options;
  if (text !== undefined && text !== false) checkText(text);
  const [{ openActivitySpace }, source] = await Promise.all([
    import('./lexicon/space.js'),
    text ?? loadEnglishVectors(),
  ]);
  return openActivitySpace(source || undefined);
}

function checkText(text: Partial<WordVectors & NameEncoder> | null): void {
  if (typeof (text?.encode ?? text?.nearest) !== 'function' || typeof text?.id !== 'string') {
    throw new HarError(
      'input',
      `text must be word vectors, an encoder { id, encode(text) } or false, but is ${String(text)}.`,
    );
  }
}
