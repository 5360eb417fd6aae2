import type { Channel } from './recording.js';

/** Equally long views into evenly sampled channels. No window spans a gap or holds a `NaN`. */
export interface Windows {
  /** What each array of `signal` measures. */
  channels: readonly Channel[];
  /** Samples per second. */
  rateHz: number;
  /** Samples in each window. */
  length: number;
  /** One array per channel. Window `w` of channel `c` starts at `signal[c][offsets[w]]`. */
  signal: readonly Float32Array[];
  /** Where each window starts, in rising order. */
  offsets: Int32Array;
  /** Three values per window: the unit vector that reads +1 g on an upright wearer, or zeros while that is not known. */
  upright?: Float32Array;
}
