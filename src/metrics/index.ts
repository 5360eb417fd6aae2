export { calibration, type Calibration, type CalibrationBin } from './calibration.js';
export { allPairs, randomFolds, type RandomFoldOptions } from './class-folds.js';
export {
  scoreLabels,
  type ClassScore,
  type Confusion,
  type FoldScores,
  type FoldsSummary,
  type PrecisionRecall,
  type LabelScores,
} from './classification.js';
export { rocCurve, type RocCurve } from './roc.js';
export { splitByPerson, type PersonSplitOptions, type Split } from './splits.js';
