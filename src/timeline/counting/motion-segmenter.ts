import type { Input } from '../../pipeline/input.js';
import { GRAVITY } from '../../signal/units.js';
import type { TimedWindows } from '../../signal/windower.js';
import { createSegmenter, type Segment, type Segmenter, type Verdict } from '../segments.js';
import { WearRule } from '../wear.js';
import type { Span } from './repetitions.js';
import { countSlices, REACH_SECONDS, type Rhythms, type Run, type Slice } from './sets.js';
import { createStepFinder, type StepFinder } from './steps.js';
import { accelerometerOf, Track } from './track.js';

/** A slice of time about which nothing will change. */
export interface Settled extends Slice {
  isWorn: boolean;
  /** The times of its steps; `undefined`, as is `enmo`, without three axes that include gravity. */
  steps?: number[];
  /** The mean of the acceleration's size less 1 g, where that is positive, in g. */
  enmo?: number;
}

/** A segmenter that also sees the motion, by which it counts, sharpens edges and tells wear. */
export interface MotionSegmenter extends Segmenter {
  /** Takes the samples of window `w`, which must come before its verdict. */
  see(windows: TimedWindows, w: number): void;
  /** Since when slices from before a gap have been waiting for the wear rule, or else `Infinity`. */
  heldFrom(): number;
}

interface OpenRun extends Run {
  finder?: StepFinder;
  found: number[];
  slices: Slice[];
  /** The slices from this time on are still to be counted. */
  since: number;
  /** How many of its windows still await their verdicts. */
  awaited: number;
}

/**
 * A verdict becomes a slice of time, which waits until no set can reach it and until the wear rule
 * has passed it. Then it goes to `onSettled` and, if the device was worn, into a segment.
 */
export function createMotionSegmenter(
  input: Input,
  rhythms: Rhythms,
  onSettled: (slice: Settled) => void,
): MotionSegmenter {
  const { axes, scale, hasGravity } = accelerometerOf(input);
  const segmenter = createSegmenter();
  const wear = hasGravity ? new WearRule() : undefined;
  /** Verdicts come for the first, and samples for the last. */
  const runs: OpenRun[] = [];
  /** Counted slices. `undefined` stands for a gap that ends a segment. */
  const waiting: (Omit<Settled, 'isWorn'> | undefined)[] = [];

  function see(windows: TimedWindows, w: number): void {
    let run = runs.at(-1);
    if (!run?.track.continuesIn(windows, w)) {
      run?.finder?.advance(true);
      const track = new Track(windows.starts[w], axes, scale);
      const found: number[] = [];
      const finder = hasGravity ? createStepFinder(track, (time) => found.push(time)) : undefined;
      const steps = (): number[] => found.concat(finder?.pending() ?? []);
      runs.push((run = { track, finder, found, steps, slices: [], since: -Infinity, awaited: 0 }));
    }
    run.awaited++;
    run.track.extend(windows, w);
    run.finder?.advance();
    wear?.advance(run.track);
  }

  /** Counts what can be counted of the first run, and moves on the slices that no set can reach. */
  function count(ended: boolean): void {
    const [run] = runs;
    const { slices, track, found } = run;
    if (ended) runs.shift()?.finder?.advance(true);
    run.since = countSlices(slices, run.since, run, rhythms, ended ? 'ended' : 'growing');
    while (
      slices.length > 0 &&
      (ended || slices[0].end <= run.since - (slices[0].counted ? 1e-3 : REACH_SECONDS))
    ) {
      const slice = slices.shift() as Slice;
      const steps = found.splice(0, found.filter((time) => time < slice.end).length);
      const isOtherRhythm = rhythms.kinds.get(slice.label) === 'other';
      waiting.push(
        hasGravity
          ? { ...slice, steps: isOtherRhythm ? [] : steps, enmo: enmoOf(track, slice) }
          : slice,
      );
    }
    track.forget(Math.min(slices[0]?.start ?? -Infinity, track.end - REACH_SECONDS));
  }

  const isUnworn = (slice: Slice): boolean =>
    !slice.counted?.length && (wear?.isUnworn(slice) ?? false);

  function settle(ended: boolean): Segment[] {
    const segments: Segment[] = [];
    while (waiting.length > 0) {
      const [slice] = waiting;
      const isWorn = !slice || !isUnworn(slice);
      if (slice && isWorn && !ended && wear?.isUndecided(slice)) break;
      waiting.shift();
      if (slice) onSettled({ ...slice, isWorn });
      segments.push(...(slice && isWorn ? segmenter.add([toVerdict(slice)]) : segmenter.close()));
    }
    return segments;
  }

  /** What is not in a segment yet, as verdicts, were the first run's slices these. */
  const unsettled = (slices: readonly (Slice | undefined)[]): Verdict[] =>
    slices.flatMap((slice) => (slice && !isUnworn(slice) ? toVerdict(slice) : []));

  return {
    see,
    heldFrom: () => (waiting.includes(undefined) && waiting[0] ? waiting[0].start : Infinity),
    add(verdicts) {
      for (const verdict of verdicts) {
        if (runs[0].awaited === 0) count(true);
        runs[0].awaited--;
        append(runs[0].slices, verdict);
        count(false);
      }
      return settle(false);
    },
    preview(verdicts) {
      const slices: Slice[] = waiting.slice(waiting.lastIndexOf(undefined) + 1) as Slice[];
      let at = 0;
      for (const run of runs) {
        const own = [...run.slices];
        for (const verdict of verdicts.slice(at, (at += run.awaited))) append(own, verdict);
        countSlices(own, run.since, run, rhythms, 'guess');
        slices.push(...own);
      }
      if (wear?.lasts()) return undefined;
      return (waiting.includes(undefined) ? createSegmenter() : segmenter).preview(
        unsettled(slices),
      );
    },
    close(isLast) {
      while (runs[0]?.awaited === 0) count(true);
      if (waiting.at(-1) || waiting.length === 0) waiting.push(undefined);
      return settle(isLast ?? false);
    },
    totals: () => segmenter.totals(unsettled([...waiting, ...(runs[0]?.slices ?? [])])),
  };
}

/** Where windows overlap, their slices meet in the middle. */
function append(slices: Slice[], verdict: Verdict): void {
  const previous = slices.pop();
  const { window } = verdict;
  const start = previous ? (previous.end + window.start) / 2 : window.start;
  if (previous) slices.push({ ...previous, end: start });
  slices.push({ ...verdict, start, end: window.end });
}

function toVerdict({ start, end, label, support, counted, isGait }: Slice): Verdict {
  return { window: { start, end, label, scores: {} }, label, support, counted, isGait };
}

function enmoOf(track: Track, { start, end }: Span): number {
  const motion = track.view(track.indexAt(start), track.indexAt(end));
  let sum = 0;
  for (let at = 0; at < motion.length; at += 3) {
    sum += Math.max(
      0,
      Math.sqrt(motion[at] ** 2 + motion[at + 1] ** 2 + motion[at + 2] ** 2) / GRAVITY - 1,
    );
  }
  return (3 * sum) / motion.length || 0;
}
