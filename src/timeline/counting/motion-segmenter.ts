import type { Input } from '../../pipeline/input.js';
import { GRAVITY } from '../../signal/units.js';
import type { TimedWindows } from '../../signal/windower.js';
import { createSegmenter, type Segment, type Segmenter, type Slice } from '../segments.js';
import { WearRule } from '../wear.js';
import { createGuesser } from './repetitions.js';
import { countSlices, REACH_SECONDS, type Rhythms, type Run } from './sets.js';
import { createStepFinder, type StepFinder } from './steps.js';
import { accelerometerOf, Track, type Motion } from './track.js';

/** A slice of time about which nothing will change. */
export interface Settled {
  slice: Slice;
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

/** Where no set is under way, a live guess looks for one each time that a stretch grows by this share. */
const PATIENCE = 0.125;

/**
 * A verdict becomes a slice of time, which waits until no set can reach it and until the wear rule
 * has passed it. Then it goes to `onSettled` and, if the device was worn, into a segment.
 */
export function createMotionSegmenter(
  input: Input,
  rhythms: Rhythms,
  onSettled: (settled: Settled) => void,
  onSegment: (segment: Segment) => void,
): MotionSegmenter {
  const { axes, scale, hasGravity } = accelerometerOf(input);
  const segmenter = createSegmenter(onSegment);
  /** Takes the slices without waiting for the wear rule, so that a guess need not add them all up. */
  const ahead = createSegmenter(() => {});
  const wear = hasGravity ? new WearRule() : undefined;
  /** Verdicts come for the first, and samples for the last. */
  const runs: OpenRun[] = [];
  /** Counted slices. `undefined` stands for a gap that ends a segment. */
  const waiting: (Settled | undefined)[] = [];
  let waitingGaps = 0;

  function see(windows: TimedWindows, w: number): void {
    let run = runs.at(-1);
    if (!run?.track.continuesIn(windows, w)) {
      run?.finder?.advance(true);
      const track = new Track(windows.starts[w], axes, scale);
      const found: number[] = [];
      const finder = hasGravity ? createStepFinder(track, (time) => found.push(time)) : undefined;
      const steps = (): number[] => found.concat(finder?.pending() ?? []);
      const guess = createGuesser(track, PATIENCE);
      run = { track, finder, found, steps, guess, slices: [], since: -Infinity, awaited: 0 };
      runs.push(run);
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
      const own = found.splice(0, found.findLastIndex((time) => time < slice.end) + 1);
      const steps = wear && (rhythms.kinds.get(slice.label) === 'other' ? [] : own);
      waiting.push({ slice, isWorn: true, steps, enmo: wear && enmoOf(track.during(slice)) });
      if (isWorn(slice)) ahead.add(slice);
      else ahead.close();
    }
    track.forget(Math.min(slices[0]?.start ?? -Infinity, track.end - REACH_SECONDS));
  }

  const isWorn = (slice: Slice): boolean =>
    Boolean(slice.counted?.length) || !wear?.isUnworn(slice);

  function settle(ended: boolean): void {
    for (; waiting.length > 0; waiting.shift()) {
      const next = waiting[0];
      if (next) {
        next.isWorn = isWorn(next.slice);
        if (next.isWorn && !ended && wear?.isUndecided(next.slice)) break;
        onSettled(next);
      } else waitingGaps--;
      if (next?.isWorn) segmenter.add(next.slice);
      else segmenter.close();
    }
  }

  return {
    see,
    heldFrom: () => (waitingGaps > 0 && waiting[0] ? waiting[0].slice.start : Infinity),
    add(slice) {
      if (runs[0].awaited === 0) count(true);
      runs[0].awaited--;
      append(runs[0].slices, slice);
      count(false);
      settle(false);
    },
    preview(guessed) {
      if (wear?.lasts()) return undefined;
      let [slices, at]: [Slice[], number] = [[], 0];
      for (const run of runs) {
        const own = run.slices.map((slice) => slice.copy());
        for (const slice of guessed.slice(at, (at += run.awaited))) append(own, slice);
        countSlices(own, run.since, run, rhythms, 'guess');
        slices = slices.concat(own.filter(isWorn));
      }
      return ahead.preview(slices);
    },
    close(isLast) {
      while (runs[0]?.awaited === 0) count(true);
      ahead.close();
      if (waiting.at(-1) || waiting.length === 0) {
        waiting.push(undefined);
        waitingGaps++;
      }
      settle(isLast ?? false);
    },
    totals() {
      const slices = waiting.flatMap((it) => it?.slice ?? []).concat(runs[0]?.slices ?? []);
      return segmenter.totals(slices.filter(isWorn));
    },
  };
}

/** Where windows overlap, their slices meet in the middle. */
function append(slices: Slice[], slice: Slice): void {
  const previous = slices.at(-1);
  if (previous) previous.end = slice.start = (previous.end + slice.start) / 2;
  slices.push(slice);
}

function enmoOf(motion: Motion): number {
  let excess = 0;
  // Half of x + |x| is the positive part of x, with no branch to mispredict.
  for (let at = 3; at < motion.length; at += 4) {
    excess += motion[at] - GRAVITY + Math.abs(motion[at] - GRAVITY);
  }
  return (2 * excess) / GRAVITY / motion.length || 0;
}
