export { rowAt, toMatrix, toRows, type Rows, type RowsLike } from './rows.js';
export type { Metric } from './metrics.js';
export { numericBackend, type Backend } from './workspace.js';
