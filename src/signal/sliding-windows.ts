import { checkKnownOptions } from '../base/checks.js';
import { checkRecording, checkTimes } from './create-recording.js';
import { indexByTime } from './crop.js';
import type { Recording } from './recording.js';
import { RESAMPLE_OPTIONS, type ResampleOptions } from './resampling/resampler.js';
import { WINDOW_OPTIONS, type WindowSize } from './window-size.js';
import { createWindower, type TimedWindows, type Windower } from './windower.js';

/** How a recording is cut into windows. */
export interface SlidingWindowOptions extends ResampleOptions, WindowSize {
  /** Cuts each labelled stretch by itself, from its start, and leaves out the rest. */
  labelled?: boolean;
}

/** The windows of a recording. */
export interface RecordingWindows extends TimedWindows {
  /** The activity of each window, when they were cut from the labelled stretches. */
  labels?: string[];
}

/**
 * Resamples a recording and cuts it into windows, none of which spans a gap.
 *
 * @example
 * const windows = slidingWindows(recording, { rateHz: 50, seconds: 2, stepSeconds: 0.5 });
 */
export function slidingWindows(
  recording: Recording,
  options: SlidingWindowOptions,
): RecordingWindows {
  checkRecording(recording);
  const known = { ...RESAMPLE_OPTIONS, ...WINDOW_OPTIONS, labelled: true };
  checkKnownOptions('slidingWindows', options, known);
  const windower = createWindower(recording.channels, { ...options, source: recording.source });
  return cutWhole(windower, recording, options.labelled);
}

/** Puts a whole recording, or each of its labelled stretches, through a fresh windower. */
export function cutWhole(
  windower: Windower,
  recording: Recording,
  labelled = false,
): RecordingWindows {
  checkTimes(recording.times, recording.source);
  if (!labelled) {
    windower.push(recording);
    return windower.end();
  }
  const samplesBetween = indexByTime(recording);
  const labels: string[] = [];
  for (const { start, end, label } of recording.stretches) {
    for (const samples of samplesBetween(start, end)) windower.push(samples);
    const count = windower.split();
    while (labels.length < count) labels.push(label);
  }
  return { ...windower.end(), labels };
}

/** The windows for whose index `keep` is true, sharing their signal with the original. */
export function selectWindows<Selected extends RecordingWindows>(
  windows: Selected,
  keep: (index: number) => boolean,
): Selected {
  const kept = Array.from(windows.offsets, (_, index) => keep(index));
  const isKept = (_: unknown, index: number): boolean => kept[index];
  return {
    ...windows,
    offsets: windows.offsets.filter(isKept),
    starts: windows.starts.filter(isKept),
    runs: windows.runs.filter(isKept),
    ...(windows.upright && { upright: windows.upright.filter((_, i) => kept[Math.floor(i / 3)]) }),
    ...(windows.labels && { labels: windows.labels.filter(isKept) }),
  };
}
