import type { Features } from '../features/extractor.js';
import type { AddsBy, Candidate, Model } from '../projections/projection.js';
import type { SemanticSpace } from '../spaces/space.js';
import type { Pipeline } from '../pipeline/pipeline.js';

/**
 * When a window gets `label: null`: `true` for the model's own limit, where it has one, `false`
 * for never, or a number for whenever its `novelty` is above that.
 */
export type Refusal = boolean | number;

/** All that a recognizer is. */
export interface RecognizerState {
  pipeline: Pipeline;
  model: Model;
  addsBy: readonly AddsBy[];
  shownOverlap: number;
  /** The activities that the model was fitted on. */
  trained: readonly Candidate[];
  /** The activities that windows are scored against. */
  candidates: readonly Candidate[];
  /** What was shown as "not this", in clusters of like windows. */
  ignored: readonly Features[];
  refusal: Refusal;
  /** The space that the meanings are from. */
  spaceId?: string;
  /** That space, if it is at hand. It alone is not saved. */
  space?: SemanticSpace;
}
