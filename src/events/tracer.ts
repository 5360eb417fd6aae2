import { createRows, sliceRows, stackRows, type Rows } from '../numeric/rows.js';
import { repeatRow } from './corpus.js';
import { splitRuns, type TimedFrames } from './frames.js';
import { scoreKinds, type Expert } from './model.js';

/** One row of scores for each time, with one column per kind of event. */
export interface Scored {
  times: number[];
  scores: Rows;
}

/** Scores the window around every frame as frames arrive, in constant memory. */
export interface Tracer {
  /** Takes the next frames, and returns the scores of those whose windows are now whole. */
  push(frames: TimedFrames): Scored[];
  /** Returns the remaining scores. */
  end(): Scored[];
}

/** Makes a tracer. At either end of a run, windows see its outermost frame repeated. */
export function createTracer(experts: readonly Expert[], kindCount: number): Tracer {
  const reach = Math.max(...experts.map(({ model }) => model.length));
  /** The frames still to be scored, after the `reach` before them. */
  let held = createRows(0, 0);
  let waiting: number[] = [];
  let run: number | undefined;

  function extend(frames: Rows, times: Iterable<number>): Scored {
    const all = stackRows([held, frames]);
    const allTimes = [...waiting, ...times];
    const count = Math.max(0, all.rows - 2 * reach);
    const centers = new Int32Array(count).map((_, i) => reach + i);
    held = sliceRows(all, count, all.rows);
    waiting = allTimes.slice(count);
    return {
      times: allTimes.slice(0, count),
      scores: scoreKinds(experts, kindCount, all, centers),
    };
  }

  function end(): Scored[] {
    if (run === undefined) return [];
    run = undefined;
    return [extend(repeatRow(held, held.rows - 1, reach), [])];
  }

  return {
    push(timed) {
      return splitRuns(timed).flatMap(({ frames, times, runs }) => {
        const finished = runs[0] === run ? [] : end();
        if (run === undefined) held = repeatRow(frames, 0, reach);
        run = runs[0];
        return [...finished, extend(frames, times)];
      });
    },
    end,
  };
}
