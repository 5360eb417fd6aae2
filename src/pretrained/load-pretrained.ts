import { decodeBase64 } from '../base/base64.js';
import { checkChoice, checkKnownOptions } from '../base/checks.js';
import { loadActivitySpace } from '../english/activity-space.js';
import { ENCODER_KIND, loadEncoder } from '../features/encoder/encoder.js';
import type { Upright } from '../pipeline/upright.js';
import { loadRecognizer } from '../recognizer/load.js';
import type { Recognizer } from '../recognizer/recognizer.js';

/** Where the accelerometer is worn: on a wrist, or on the body (pocket, waist or chest). */
export type Placement = 'wrist' | 'body';

/** Settings of {@link loadPretrained}. */
export interface LoadPretrainedOptions {
  /** Which way is up on the device. Default `'walking'`: it is learned as the wearer walks. */
  upright?: Upright;
}

const ASSETS = {
  wrist: () => import('../../assets/pretrained-wrist.js'),
  body: () => import('../../assets/pretrained-body.js'),
};

const EVERYDAY_ACTIVITIES = ['resting', 'walking', 'jogging'];

/**
 * A recognizer that needs no training data. It takes any accelerometer with gravity, at 12.5 Hz or
 * more, however the device is turned, in windows of 5 s. Any English name works; the word vectors
 * are loaded only when one is outside the lexicon. The default names are resting, walking and jogging.
 *
 * @example
 * const recognizer = await loadPretrained('wrist', ['walking', 'typing', 'brushing teeth']);
 * const predictions = recognizer.classify(recording);
 */
export async function loadPretrained(
  placement: Placement,
  activities: readonly string[] = EVERYDAY_ACTIVITIES,
  options: LoadPretrainedOptions = {},
): Promise<Recognizer> {
  checkKnownOptions('loadPretrained', options, { upright: true });
  checkChoice('The placement', placement, Object.keys(ASSETS));
  const [asset, encoder, space] = await Promise.all([
    ASSETS[placement](),
    loadEncoder(),
    loadActivitySpace({ text: false }),
  ]);
  // The two assets leave out the encoder's weights, which they share.
  const loaders = { [ENCODER_KIND]: () => encoder };
  const recognizer = loadRecognizer(decodeBase64(asset.default), { space, loaders });
  await recognizer.prepare(activities);
  const named = recognizer.withActivities(activities);
  return options.upright === undefined ? named : named.withUpright(options.upright);
}
