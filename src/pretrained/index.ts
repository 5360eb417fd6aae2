export { loadPretrained, type Placement, type LoadPretrainedOptions } from './load-pretrained.js';
export { suggestNames, type Suggestion, type SuggestOptions } from './suggest-names.js';
