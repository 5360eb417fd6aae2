export { loadEnglishVectors } from './vectors.js';
export { loadActivitySpace, type ActivitySpaceOptions } from './activity-space.js';
export { ACTIVITY_ATTRIBUTES, type AttributeName, type Attributes } from './lexicon/attributes.js';
export type { Description } from './lexicon/description.js';
export type { NameEncoder } from './lexicon/encoder.js';
export type { Explanation } from './lexicon/interpret.js';
export type { ActivitySpace } from './lexicon/space.js';
