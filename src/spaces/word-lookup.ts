export { findWords, meanVector } from './word-vectors.js';
