export { preset, type PresetName } from './presets.js';
export type { PresetWords } from './matsuki/preset.js';
export {
  evaluateSupportSets,
  type FixedLengthAccuracy,
  type SupportSetScores,
} from './wijekoon/experiments.js';
export {
  chooseK,
  compareSpaces,
  type ChooseKOptions,
  type ChosenK,
  type ExpansionSearchOptions,
  type SpaceComparisonOptions,
} from './matsuki/experiments.js';
export { paperAttributes, type PaperDataset } from './matsuki/attributes.js';
export { paperFolds } from './matsuki/folds.js';
