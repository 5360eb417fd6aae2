export {
  parseProtocol,
  type EventsProtocol,
  type FewShotProtocol,
  type OpenWorldProtocol,
  type PersonSplit,
  type PretrainedProtocol,
  type Protocol,
  type SplitProtocol,
  type SupervisedProtocol,
  type WindowProtocol,
  type ZeroShotProtocol,
} from './protocol.js';
export {
  evaluateFewShot,
  type FewShotActivity,
  type FewShotFigures,
  type FewShotOptions,
  type FewShotResult,
  type ShotScores,
} from './few-shot.js';
export { compareModels, type Compared, type Contender } from './compare.js';
export { evaluate, type EvaluateOptions, type Evaluation } from './evaluate.js';
export { exportFolds, scorePredictions, type ExportedFold } from './exchange.js';
export type { ModelOptions } from './study.js';
export { evaluatePretrained, type PretrainedOptions, type PretrainedResult } from './pretrained.js';
export type { AcrossPeople, Reliability } from './judging.js';
export { evaluateOpenWorld, type OpenWorldActivity, type OpenWorldResult } from './open-world.js';
export { evaluateSupervised, type SupervisedResult } from './supervised.js';
export {
  evaluateZeroShot,
  type OpenSetFigures,
  type ZeroShotFold,
  type ZeroShotResult,
} from './zero-shot.js';
export {
  evaluateEvents,
  type EventFigures,
  type EventKindResult,
  type EventsResult,
  type TraceExcerpt,
} from './events.js';
