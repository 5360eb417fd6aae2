export { extractExamples, type LocatedExamples } from './examples.js';
export type { InputOptions } from './input.js';
export type { SampleSource } from './intake.js';
export type { Upright } from './upright.js';
export type { PipelineOptions } from './pipeline.js';
