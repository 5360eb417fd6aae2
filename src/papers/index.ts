export { preset, type PresetName, type PresetWords } from './presets.js';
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
