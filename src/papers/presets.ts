import { checkChoice } from '../base/checks.js';
import { HarError } from '../base/error.js';
import { dctFeatures } from '../features/dct.js';
import { statisticalFeatures, type Statistic } from '../features/statistical.js';
import { hmmClassifier } from '../projections/hmm-classifier.js';
import { matchingNetwork } from '../projections/matching-network/train.js';
import { svr } from '../projections/support-vector/svr.js';
import { buildExpandedSpace } from '../spaces/expanded-space.js';
import type { SemanticSpace } from '../spaces/space.js';
import { buildWordSpace } from '../spaces/word-space.js';
import type { WordVectors } from '../spaces/word-vectors.js';
import { clarksonOptions } from './clarkson/preset.js';
import type { DetectorOptions } from '../events/options.js';
import type { TrainOptions } from '../recognizer/train.js';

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

/** What the `matsuki` presets build their word space from. Without it, give a `space` yourself. */
export interface PresetWords {
  /** The word vectors. */
  vectors: WordVectors;
  /** Every class, seen or not. PCA reduces the vectors to as many dimensions as there are classes. */
  activities: readonly string[];
  /** Expands each name by this many neighbors. Default 0. */
  k?: number;
}

const PRESETS: Record<PresetName, () => TrainOptions & DetectorOptions> = {
  matsuki: () => matsuki(100, 2, 0.5, ['mean', 'variance', 'min', 'max']),
  'matsuki-pamap2': () => matsuki(100, 5.12, 1, ['mean', 'variance']),
  'matsuki-opportunity': () => matsuki(30, 1, 0.5, ['mean', 'variance']),
  wijekoon: () => ({
    rateHz: 100,
    window: { seconds: 5 },
    features: dctFeatures(),
    projection: matchingNetwork(),
  }),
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
  const options = PRESETS[name]();
  return words && name.startsWith('matsuki') ? { ...options, space: wordSpace(words) } : options;
}

function matsuki(
  rateHz: number,
  seconds: number,
  stepSeconds: number,
  statistics: Statistic[],
): TrainOptions {
  return {
    rateHz,
    window: { seconds, stepSeconds },
    missing: 'zero',
    scaleChannels: 'min-max',
    features: statisticalFeatures(statistics),
    projection: svr(),
  };
}

function wordSpace({ vectors, activities, k = 0 }: PresetWords): SemanticSpace {
  if (!vectors || !activities) {
    throw new HarError('input', "A preset's word space needs both vectors and activities.");
  }
  const dimensions = Math.min(activities.length, vectors.vectors.columns);
  return k === 0
    ? buildWordSpace(activities, vectors, { dimensions })
    : buildExpandedSpace(activities, vectors, { dimensions, k });
}
