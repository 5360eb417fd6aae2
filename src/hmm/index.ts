export { fitHmm, type FittedHmm, type HmmOptions, type HmmTraining } from './fit.js';
export type { HmmShape, HmmParameters } from './parameters.js';
export { createHmm, type Hmm, type HmmSample } from './hmm.js';
export type { Decoding } from './viterbi.js';
