export {
  countRepetitions,
  countSteps,
  createRepetitionCounter,
  createStepCounter,
  type Count,
  type Counter,
  type RepetitionOptions,
} from './counting/counters.js';
export type { DaySummary, SummaryOptions } from './days.js';
export {
  type CountedTimeline,
  createSmoother,
  smoothWindows,
  type ScoredWindow,
  type Segment,
  type Smoother,
  type SmoothingOptions,
  type Timeline,
  type Total,
} from './smoothing.js';
