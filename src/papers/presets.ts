import { checkChoice, FROM_PRESET } from '../base/checks.js';
import type { DetectorOptions } from '../events/options.js';
import { hmmClassifier } from '../projections/hmm-classifier.js';
import type { TrainOptions } from '../recognizer/train.js';
import { clarksonOptions } from './clarkson/preset.js';
import { matsukiOptions, type PresetWords } from './matsuki/preset.js';
import { wijekoonOptions } from './wijekoon/preset.js';

/** The names that {@link preset} takes. */
export const PRESET_NAMES = [
  'matsuki',
  'matsuki-pamap2',
  'matsuki-opportunity',
  'wijekoon',
  'clarkson',
] as const;

/** The name of a paper's method. */
export type PresetName = (typeof PRESET_NAMES)[number];

const PRESETS: Record<PresetName, (words?: PresetWords) => TrainOptions & DetectorOptions> = {
  matsuki: (words) => matsukiOptions('hasc', words),
  'matsuki-pamap2': (words) => matsukiOptions('pamap2', words),
  'matsuki-opportunity': (words) => matsukiOptions('opportunity', words),
  wijekoon: wijekoonOptions,
  clarkson: () => ({ ...clarksonOptions(), projection: hmmClassifier() }),
};

/**
 * A paper's method as plain options for `train` or an evaluator; `clarkson` is also for
 * `trainDetector`. Spread them to change any.
 *
 * @example
 * const paper = await train(recordings, preset('matsuki', { vectors, activities }));
 * const longer = await train(recordings, { ...preset('wijekoon'), window: { seconds: 8 } });
 */
export function preset(name: PresetName, words?: PresetWords): TrainOptions & DetectorOptions {
  checkChoice('The preset', name, PRESET_NAMES);
  const options = PRESETS[name](words);
  return Object.assign({ [FROM_PRESET]: options }, options);
}
