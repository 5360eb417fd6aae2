import { checkKnownOptions } from '../../base/checks.js';
import { HarError } from '../../base/error.js';
import { statisticalFeatures } from '../../features/statistical.js';
import type { TrainOptions } from '../../recognizer/train.js';
import { svr } from '../../projections/support-vector/svr.js';
import { buildExpandedSpace, buildWordSpace } from '../../spaces/word-space.js';
import type { SemanticSpace } from '../../spaces/space.js';
import type { WordVectors } from '../../spaces/word-vectors.js';
import type { PaperDataset } from './tables.js';

/** What the `matsuki` presets build their word space from. Without it, give a `space` yourself. */
export interface PresetWords {
  /** The word vectors. */
  vectors: WordVectors;
  /** Every class, seen or not. PCA reduces the vectors to as many dimensions as there are classes. */
  activities: readonly string[];
  /** Expands each name by this many neighbors. Default 0. */
  k?: number;
}

const SETTINGS = {
  hasc: {
    rateHz: 100,
    seconds: 2,
    stepSeconds: 0.5,
    statistics: ['mean', 'variance', 'min', 'max'],
  },
  pamap2: { rateHz: 100, seconds: 5.12, stepSeconds: 1, statistics: ['mean', 'variance'] },
  opportunity: { rateHz: 30, seconds: 1, stepSeconds: 0.5, statistics: ['mean', 'variance'] },
} as const;

/** The method of Matsuki et al., with their settings for one dataset. */
export function matsukiOptions(dataset: PaperDataset, words?: PresetWords): TrainOptions {
  const { rateHz, statistics, ...window } = SETTINGS[dataset];
  return {
    rateHz,
    window,
    missing: 'zero',
    scaleChannels: 'min-max',
    features: { ...statisticalFeatures(statistics), wants: { channels: (all) => all } },
    projection: svr(),
    ...(words && { space: wordSpace(words) }),
  };
}

/** The paper's space: word vectors reduced by PCA, each expanded by `k` neighbors. */
export function wordSpace(words: PresetWords): SemanticSpace {
  checkKnownOptions('preset', words, { vectors: true, activities: true, k: true });
  const { vectors, activities, k = 0 } = words;
  if (!vectors || !activities) {
    throw new HarError('input', "A preset's word space needs both vectors and activities.");
  }
  const dimensions = Math.min(activities.length, vectors.vectors.columns);
  return k === 0
    ? buildWordSpace(activities, vectors, { dimensions })
    : buildExpandedSpace(activities, vectors, { dimensions, k });
}
