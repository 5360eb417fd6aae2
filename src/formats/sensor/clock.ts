import { HarError } from '../../base/error.js';
import { parseNumber } from '../table/numbers.js';
import { DAY } from '../table/time-zones.js';

/** Mends a block's times in place. It is given every block of a file in turn. */
type ClockRepair = (times: Float64Array) => void;

/** Counters of these many bits are common, with or without a sign. */
const COUNTER_BITS = [16, 24, 31, 32];
/** Delivery can stall for seconds; a dated clock that gains more than this shows a pause. */
const LONGEST_STALL_SECONDS = 30;
const RUNS_TO_KEEP = 64;
const MOST_OUT_OF_ORDER = 0.1;

/** Lets a counter run on where it wraps: it falls by its whole range, less about one `step`. */
export function unwrapCounter(perSecond: number, step: number): ClockRepair {
  const ranges = [...COUNTER_BITS.map((bits) => 2 ** bits / perSecond), DAY];
  let [before, added] = [-Infinity, 0];
  return (times) => {
    for (let from = 0, to; from < times.length; from = to) {
      const fall = before - times[from];
      const fits = (range: number): boolean =>
        before <= range && range >= fall && range - fall < Math.max(4 * step, range / 1000);
      if (fall > 0) added += ranges.find(fits) ?? 0;
      to = endOfRun(times, from, 0, Infinity);
      before = times[to - 1];
      if (added !== 0) for (let i = from; i < to; i++) times[i] += added;
    }
  };
}

/** The first row after `from` whose step is under `least` or over `most`, or else the length. */
function endOfRun(times: Float64Array, from: number, least: number, most: number): number {
  for (let i = from + 1; i < times.length; i++) {
    const step = times[i] - times[i - 1];
    if (step < least || step > most) return i;
  }
  return times.length;
}

/**
 * Moves an even clock onto a dated one, whose times for the same rows `nextDated` gives. It is
 * moved anew where it starts again, jumps alone, or has stood still through a pause.
 */
export function anchorTo(nextDated: () => Float64Array): ClockRepair {
  const seen = { time: -Infinity, offset: NaN };
  return (times) => {
    const dated = nextDated();
    for (let i = 0; i < times.length; i++) {
      const lag = dated[i] - times[i] - seen.offset;
      const hasJumped = Math.abs(times[i] - seen.time) > 1 && !(Math.abs(lag) < 1);
      if ((hasJumped || lag > LONGEST_STALL_SECONDS) && i < dated.length)
        seen.offset = dated[i] - times[i];
      seen.time = times[i];
      times[i] += seen.offset;
    }
  };
}

/**
 * phyphox's clock stands still during the pauses in its `meta/time.csv`. If there are any, gives a
 * function that puts them back into a time.
 */
export function pausesIn(metadata: string): ((time: number) => number) | undefined {
  const starts = [
    ...metadata.matchAll(/^event=START\nexperiment time=(.+)\nsystem time=(.+)$/gm),
  ].map((match) => match.slice(1).map((cell) => parseNumber(cell)));
  const pauses = starts
    .map(([time, system]) => ({ time, seconds: system - time - (starts[0][1] - starts[0][0]) }))
    .filter(({ seconds }) => seconds > 0);
  if (pauses.length === 0) return undefined;
  return (time) => time + (pauses.findLast((pause) => pause.time <= time)?.seconds ?? 0);
}

/**
 * Watches for rows that were saved out of order. A clock that starts again goes over old times or
 * leaves a hole; rows out of order are a run that fits against the end of an earlier one.
 */
export function checkOrder(
  source: string,
  step: number,
): { add: ClockRepair; finish(warn?: (message: string) => void): void } {
  const runs: { start: number; end: number; rows: number }[] = [];
  const seen = { start: NaN, end: NaN, rows: 0, total: 0, misplaced: 0, firstAt: NaN };
  function endRun(): void {
    const { start, end, rows } = seen;
    if (runs.some((run) => run.start > end)) {
      const follows = (before: number, after: number): boolean =>
        after > before && after - before < 2 * step;
      const fits =
        rows < 3 ||
        end < start ||
        runs.some((run) => follows(run.end, start) || follows(end, run.start));
      const later = runs.reduce((sum, run) => sum + (run.start > end ? run.rows : 0), 0);
      if (fits && seen.misplaced === 0) seen.firstAt = start;
      if (fits) seen.misplaced += Math.min(rows, later);
    }
    if (runs.push({ start, end, rows }) > RUNS_TO_KEEP) runs.shift();
    seen.total += rows;
  }
  return {
    add(times) {
      for (let from = 0, to; from < times.length; from = to) {
        const change = times[from] - seen.end;
        // Jitter takes a stamp back by a step or so, but does not go on falling.
        if (!(Math.abs(change) < 4 * step && times[from] > seen.start - 4 * step)) {
          if (seen.rows > 0) endRun();
          [seen.start, seen.rows] = [times[from], 0];
        }
        to = endOfRun(times, from, 0, 4 * step);
        seen.end = times[to - 1];
        seen.rows += to - from;
      }
    },
    finish(warn) {
      endRun();
      const problem = `${source}: ${seen.misplaced} of ${seen.total} rows are out of order, the first at ${seen.firstAt} s.`;
      if (seen.misplaced > Math.max(10, MOST_OUT_OF_ORDER * seen.total))
        throw new HarError('input', `${problem} Sort the rows by time.`);
      if (seen.misplaced * step > 1) warn?.(problem);
    },
  };
}
