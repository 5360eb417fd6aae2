export type {
  AddsBy,
  Candidate,
  Examples,
  Model,
  Outlook,
  Projection,
  Scorer,
  Scores,
} from './projection.js';
export { hmmClassifier } from './hmm-classifier.js';
export { matchingNetwork, type MatchingNetworkOptions } from './matching-network/train.js';
export { nearestNeighbor } from './nearest-neighbor.js';
export type { KernelOptions } from './support-vector/kernel.js';
export type { NearestClassOptions } from './nearest-class.js';
export { ridge, type RidgeOptions } from './ridge.js';
export { svm } from './support-vector/svm.js';
export { fitSvr, svr, type Svr, type SvrOptions } from './support-vector/svr.js';
export { prototypes, type PrototypeOptions } from './prototypes/prototypes.js';
