import * as v from 'valibot';
import { HarError } from '../base/error.js';
import { parseState, type Loaders, type Part } from '../base/part.js';
import { DCT_KIND, loadDct } from '../features/dct.js';
import { ENCODER_KIND, loadEncoderState } from '../features/encoder/encoder.js';
import type { FeatureExtractor } from '../features/extractor.js';
import { FRAME_FEATURES_KIND, loadFrameFeatures } from '../features/frames.js';
import { JOINED_KIND, loadJoined } from '../features/join.js';
import { loadMotionFeatures, MOTION_KIND } from '../features/motion/motion.js';
import { POSE_KIND, poseFeatures } from '../features/pose.js';
import { loadStatistical, STATISTICAL_KIND } from '../features/statistical.js';
import { HMM_CLASSIFIER_KIND, loadHmmClassifier } from '../projections/hmm-classifier.js';
import {
  loadMatchingNetwork,
  MATCHING_NETWORK_KIND,
} from '../projections/matching-network/model.js';
import { loadNearestNeighbor, NEAREST_NEIGHBOR_KIND } from '../projections/nearest-neighbor.js';
import type { Model } from '../projections/projection.js';
import { PROTOTYPES_KIND } from '../projections/prototypes/model.js';
import {
  FIRST_PROTOTYPES_KIND,
  loadFirstPrototypes,
  loadPrototypes,
} from '../projections/prototypes/saving.js';
import { loadRidge, RIDGE_KIND } from '../projections/ridge.js';
import { loadSvm, SVM_KIND } from '../projections/support-vector/svm.js';
import { loadSvr, SVR_KIND } from '../projections/support-vector/svr.js';

/** A part as a model file holds it. */
export interface SavedPart {
  kind: string;
  state: unknown;
}

/** A part, ready for a model file. */
export function savePart(part: Part): SavedPart {
  if (typeof part.kind !== 'string' || typeof part.save !== 'function') {
    throw new HarError(
      'unsupported',
      `A part can be saved only if it has a kind, like 'acme/knn@1', and a save method.`,
    );
  }
  return { kind: part.kind, state: part.save() ?? null };
}

/** Rebuilds a feature extractor: a built-in one, or one that `loaders` knows. */
export function loadFeatures(saved: unknown, loaders: Loaders = {}): FeatureExtractor {
  return loadPart<FeatureExtractor>(saved, 'extract', {
    [DCT_KIND]: loadDct,
    [ENCODER_KIND]: loadEncoderState,
    [FRAME_FEATURES_KIND]: loadFrameFeatures,
    [JOINED_KIND]: (state) => loadJoined(state, (part) => loadFeatures(part, loaders)),
    [MOTION_KIND]: loadMotionFeatures,
    [POSE_KIND]: poseFeatures,
    [STATISTICAL_KIND]: loadStatistical,
    ...loaders,
  });
}

/** Rebuilds a fitted model: a built-in one, or one that `loaders` knows. */
export function loadModel(saved: unknown, loaders: Loaders = {}): Model {
  return loadPart<Model>(saved, 'scorer', {
    [HMM_CLASSIFIER_KIND]: loadHmmClassifier,
    [MATCHING_NETWORK_KIND]: loadMatchingNetwork,
    [NEAREST_NEIGHBOR_KIND]: loadNearestNeighbor,
    [FIRST_PROTOTYPES_KIND]: loadFirstPrototypes,
    [PROTOTYPES_KIND]: loadPrototypes,
    [RIDGE_KIND]: loadRidge,
    [SVM_KIND]: loadSvm,
    [SVR_KIND]: loadSvr,
    ...loaders,
  });
}

/** Rebuilds a part with the loader for its kind, and checks that it has the method needed. */
export function loadPart<Loaded extends Part>(
  saved: unknown,
  method: keyof Loaded & string,
  loaders: Loaders,
): Loaded {
  const schema = v.object({ kind: v.string(), state: v.unknown() });
  const { kind, state } = parseState('a part', schema, saved);
  const name = JSON.stringify(kind);
  if (!Object.hasOwn(loaders, kind)) {
    const fix = kind.startsWith('zeroshot-har/')
      ? 'It may be from a newer release: update zeroshot-har.'
      : `Load it with the option { loaders: { ${name}: (state) => ... } }.`;
    throw new HarError('model-file', `The saved model has a part of unknown kind ${name}. ${fix}`);
  }
  const part = loaders[kind](state) as Loaded | undefined;
  if (typeof part?.[method] === 'function') return part;
  throw new HarError('model-file', `The loader for ${name} gave a part with no ${method} method.`);
}
