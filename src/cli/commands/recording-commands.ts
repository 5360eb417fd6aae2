// The commands that apply a model to recordings. They are built and loaded as one.
export * as classify from './classify.js';
export * as count from './count.js';
export * as detect from './detect.js';
export * as inspect from './inspect.js';
export * as summarize from './summarize.js';
