export type {
  Channel,
  LabelledEvent,
  Recording,
  Samples,
  SampleStream,
  Stretch,
} from './recording.js';
export type { Windows } from './windows.js';
export { selectChannels } from './channels.js';
export { createRecording, type RecordingOptions } from './create-recording.js';
export { cropRecording } from './crop.js';
export type { MissingValues } from './resampling/missing-values.js';
export { resample, type ResampleOptions } from './resampling/resampler.js';
export type { Unclassified, UnclassifiedCause } from './unclassified.js';
export {
  slidingWindows,
  type RecordingWindows,
  type SlidingWindowOptions,
} from './sliding-windows.js';
export type { WindowSize } from './window-size.js';
export type { TimedWindows } from './windower.js';
