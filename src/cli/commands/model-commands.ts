// The commands that make or study models. They are built and loaded as one.
export * as enroll from './enroll.js';
export * as evaluate from './evaluate.js';
export * as neighbors from './neighbors.js';
export * as suggest from './suggest.js';
export * as train from './train.js';
