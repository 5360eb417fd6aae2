import { extractFeatures, type AnyExtractor } from '../features/extractor.js';
import { createRows, sliceRows, stackRows, type Rows } from '../numeric/rows.js';
import type { TimedWindows } from '../signal/windower.js';
import { repeatRow } from './corpus.js';
import { scoreKinds, type Expert } from './model.js';

/** Feature frames with no gap between them. */
interface TimedFrames {
  frames: Rows;
  /** The middle of each frame, in seconds on the recording's clock. */
  times: Float64Array;
  /** A number that changes at every gap or clock jump. */
  run: number;
}

/** Describes each of some short windows as one frame, and cuts them at the gaps. */
export function describeFrames(features: AnyExtractor, windows: TimedWindows): TimedFrames[] {
  const { starts, runs } = windows;
  const frames = extractFeatures(features, windows);
  const half = (windows.length - 1) / windows.rateHz / 2;
  const pieces: TimedFrames[] = [];
  for (let first = 0, end = 1; first < runs.length; first = end++) {
    while (runs[end] === runs[first]) end++;
    const times = starts.subarray(first, end).map((start) => start + half);
    pieces.push({ frames: sliceRows(frames, first, end), times, run: runs[first] });
  }
  return pieces;
}

/** One row of scores for each time, with one column per kind of event. */
export interface Scored {
  times: number[];
  scores: Rows;
}

/**
 * Scores the window around every frame as frames arrive, in constant memory, and hands `take` the
 * scores of those that are whole. At either end of a run, windows see its outermost frame repeated.
 */
export function createTracer(
  experts: readonly Expert[],
  kindCount: number,
  take: (scored: Scored) => void,
): { push(frames: TimedFrames): void; end(): void } {
  const reach = Math.max(...experts.map(({ model }) => model.length));
  /** The frames still to be scored, after the `reach` before them. */
  let held = createRows(0, 0);
  let waiting: number[] = [];
  let run: number | undefined;

  function extend(frames: Rows, times: Iterable<number>): void {
    const all = stackRows([held, frames]);
    const allTimes = [...waiting, ...times];
    const count = Math.max(0, all.rows - 2 * reach);
    const centers = new Int32Array(count).map((_, i) => reach + i);
    held = sliceRows(all, count, all.rows);
    waiting = allTimes.slice(count);
    take({ times: allTimes.slice(0, count), scores: scoreKinds(experts, kindCount, all, centers) });
  }

  function end(): void {
    if (run !== undefined) extend(repeatRow(held, held.rows - 1, reach), []);
    run = undefined;
  }

  function push(next: TimedFrames): void {
    if (next.run !== run) {
      end();
      [held, run] = [repeatRow(next.frames, 0, reach), next.run];
    }
    extend(next.frames, next.times);
  }

  return { push, end };
}
