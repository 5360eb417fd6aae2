export { foldJob as zeroShotJob } from './folds.js';
