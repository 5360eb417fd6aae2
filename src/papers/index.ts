export { preset, type PresetName } from './presets.js';
export { chooseK, type ChooseKOptions, type ChosenK } from './matsuki/experiments.js';
export { compareSpaces, type SpaceComparisonOptions } from './matsuki/experiments.js';
export type { ExpansionSearchOptions } from './matsuki/experiments.js';
export type { PresetWords } from './matsuki/preset.js';
export { paperAttributes, paperFolds, type PaperDataset } from './matsuki/tables.js';
export { evaluateSupportSets } from './wijekoon/experiments.js';
export type { FixedLengthAccuracy, SupportSetScores } from './wijekoon/experiments.js';
