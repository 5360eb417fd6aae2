import { dctFeatures } from '../../features/dct.js';
import { matchingNetwork } from '../../projections/matching-network/train.js';
import type { TrainOptions } from '../../recognizer/train.js';

/** The method of Wijekoon et al.: a matching network over the DCT of 5 s windows. */
export function wijekoonOptions(): TrainOptions {
  return {
    rateHz: 100,
    window: { seconds: 5 },
    features: { ...dctFeatures(), wants: { channels: (all) => all } },
    projection: matchingNetwork(),
  };
}
