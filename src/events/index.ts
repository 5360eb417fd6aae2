export type {
  Detection,
  DetectOptions,
  Detector,
  EventKind,
  LiveDetector,
  Trace,
} from './detector.js';
export { loadDetector, type LoadDetectorOptions } from './load-detector.js';
export type { DetectorOptions, EventHmmOptions } from './options.js';
export { trainDetector, type SearchSurface, type TrainedDetector } from './train-detector.js';
