export type { Advice } from './advice.js';
export type { ActivityDescription } from './candidates.js';
export type { LiveOptions, LiveSession, LiveUpdate, Prediction } from './live.js';
export type { ExampleOptions } from './enroll.js';
export { loadRecognizer, type LoadRecognizerOptions } from './load.js';
export type { Recognizer } from './recognizer.js';
export type { Refusal } from './state.js';
export { train, type TrainOptions } from './train.js';
