export {
  createSmoother,
  smoothWindows,
  type ScoredWindow,
  type Segment,
  type Smoother,
  type SmoothingOptions,
  type Timeline,
  type Total,
} from './smoothing.js';
