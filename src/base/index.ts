export { createContext, type FitContext, type JobOptions, type Progress } from './context.js';
export { HarError, type ErrorCode, type HarErrorOptions } from './error.js';
export type { Loaders, Part } from './part.js';
export type { Batch, Job, ParallelOptions, Workers } from './jobs.js';
