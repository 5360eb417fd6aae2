import type { FeatureExtractor } from '../features/extractor.js';
import { checkFinite, sliceRows, type Rows } from '../numeric/rows.js';
import type { TimedWindows } from '../signal/windower.js';

/** Feature frames that know when they were. */
export interface TimedFrames {
  frames: Rows;
  /** The middle of each frame, in seconds on the recording's clock. */
  times: Float64Array;
  /** A number for each frame that changes at every gap or clock jump. */
  runs: Int32Array;
}

/** Describes each of some short windows as one frame. */
export function describeFrames(features: FeatureExtractor, windows: TimedWindows): TimedFrames {
  const frames = features.extract(windows);
  checkFinite(`The features of ${features.kind}`, frames);
  const half = (windows.length - 1) / windows.rateHz / 2;
  return { frames, times: windows.starts.map((start) => start + half), runs: windows.runs };
}

/** Views of the frames between gaps. */
export function splitRuns({ frames, times, runs }: TimedFrames): TimedFrames[] {
  const pieces: TimedFrames[] = [];
  for (let first = 0, end = 1; first < runs.length; first = end++) {
    while (runs[end] === runs[first]) end++;
    pieces.push({
      frames: sliceRows(frames, first, end),
      times: times.subarray(first, end),
      runs: runs.subarray(first, end),
    });
  }
  return pieces;
}
