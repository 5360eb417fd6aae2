import type { Input } from '../../pipeline/input.js';
import { GRAVITY } from '../../signal/units.js';
import type { TimedWindows } from '../../signal/windower.js';
import { createSegmenter, type Segment, type Segmenter, type Verdict } from '../segments.js';
import { WearRule } from '../wear.js';
import { createGuesser } from './repetitions.js';
import { countSlices, REACH_SECONDS, sliceOf, type Rhythms, type Run, type Slice } from './sets.js';
import { createStepFinder, type StepFinder } from './steps.js';
import { accelerometerOf, Track, type Motion } from './track.js';

/** A slice of time about which nothing will change. */
export interface Settled extends Omit<Slice, 'window'> {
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
  onSettled: (slice: Settled) => void,
): MotionSegmenter {
  const { axes, scale, hasGravity } = accelerometerOf(input);
  const segmenter = createSegmenter();
  /** Takes the slices without waiting for the wear rule, so that a guess need not add them all up. */
  const ahead = createSegmenter();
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
      runs.push(
        (run = { track, finder, found, steps, guess, slices: [], since: -Infinity, awaited: 0 }),
      );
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
      const { start, end, label, support, counted, isGait } = slice;
      let taken = 0;
      while (taken < found.length && found[taken] < end) taken++;
      const own = found.splice(0, taken);
      const steps = hasGravity ? (rhythms.kinds.get(label) === 'other' ? [] : own) : undefined;
      const enmo = hasGravity ? enmoOf(track.during(slice)) : undefined;
      waiting.push({ start, end, label, support, counted, isGait, steps, enmo, isWorn: true });
      if (isUnworn(slice)) ahead.close();
      else ahead.add([toVerdict(slice)]);
    }
    track.forget(Math.min(slices[0]?.start ?? -Infinity, track.end - REACH_SECONDS));
  }

  const isUnworn = (slice: Slice | Settled): boolean =>
    !slice.counted?.length && (wear?.isUnworn(slice) ?? false);

  function settle(ended: boolean): Segment[] {
    const segments: Segment[] = [];
    for (; waiting.length > 0; waiting.shift()) {
      const slice = waiting[0];
      if (slice) {
        slice.isWorn = !isUnworn(slice);
        if (slice.isWorn && !ended && wear?.isUndecided(slice)) break;
        onSettled(slice);
      } else waitingGaps--;
      segments.push(...(slice?.isWorn ? segmenter.add([toVerdict(slice)]) : segmenter.close()));
    }
    return segments;
  }

  const wornVerdicts = (slices: readonly (Slice | Settled | undefined)[]): Verdict[] =>
    slices
      .filter((slice): slice is Slice => slice !== undefined && !isUnworn(slice))
      .map(toVerdict);

  return {
    see,
    heldFrom: () => (waitingGaps > 0 && waiting[0] ? waiting[0].start : Infinity),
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
      if (wear?.lasts()) return undefined;
      const slices: Slice[] = [];
      let at = 0;
      for (const run of runs) {
        const own = [...run.slices];
        for (const verdict of verdicts.slice(at, (at += run.awaited))) append(own, verdict);
        countSlices(own, run.since, run, rhythms, 'guess');
        slices.push(...own);
      }
      return ahead.preview(wornVerdicts(slices));
    },
    close(isLast) {
      while (runs[0]?.awaited === 0) count(true);
      ahead.close();
      if (waiting.at(-1) || waiting.length === 0) {
        waiting.push(undefined);
        waitingGaps++;
      }
      return settle(isLast ?? false);
    },
    totals: () => segmenter.totals(wornVerdicts([...waiting, ...(runs[0]?.slices ?? [])])),
  };
}

/** Where windows overlap, their slices meet in the middle. */
function append(slices: Slice[], verdict: Verdict): void {
  const previous = slices.pop();
  const { window } = verdict;
  const start = previous ? (previous.end + window.start) / 2 : window.start;
  if (previous) slices.push(sliceOf(previous, previous.start, start));
  slices.push(sliceOf(verdict, start, window.end));
}

const NO_SCORES = {};

function toVerdict({ start, end, label, support, counted, isGait }: Slice | Settled): Verdict {
  return { window: { start, end, label, scores: NO_SCORES }, label, support, counted, isGait };
}

function enmoOf(motion: Motion): number {
  let excess = 0;
  // Half of x + |x| is the positive part of x, with no branch to mispredict.
  for (let at = 3; at < motion.length; at += 4) {
    excess += motion[at] - GRAVITY + Math.abs(motion[at] - GRAVITY);
  }
  return (2 * excess) / GRAVITY / motion.length || 0;
}
