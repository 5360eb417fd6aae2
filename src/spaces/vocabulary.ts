export { indexWordVectors, type WordVectorsOptions } from './word-vectors.js';
