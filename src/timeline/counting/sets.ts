import type { ScoredWindow, Slice, Span } from '../segments.js';
import {
  BLOCK_SECONDS,
  findRepetitions,
  meanSeconds,
  middleOf,
  nextBlock,
  PAUSE_SECONDS,
  type Pace,
  type Search,
} from './repetitions.js';
import { shapeDistance, shapeOf } from './shapes.js';
import { LONGEST_STEP_SECONDS } from './steps.js';
import type { Track } from './track.js';

/** What is kept of an activity that was shown as a set of repetitions. */
export interface ShownSet extends Pace {
  /** Its mean repetition. */
  shape: number[];
}

/** Whether an activity is a gait, another rhythm or has none, where that is known. */
export type Kind = 'gait' | 'other' | 'none';

/** What a recognizer knows of how its activities are counted. */
export interface Rhythms {
  kinds: ReadonlyMap<string | null, Kind | undefined>;
  sets: ReadonlyMap<string | null, ShownSet>;
  /** Whether time may be given to no activity. Those shown as sets then hold only repetitions. */
  mayRefuse: boolean;
}

/** The motion of an unbroken run of windows. */
export interface Run {
  track: Track;
  /** The times of the steps that no slice has taken away yet. */
  steps(): readonly number[];
  /** A quick guess at the repetitions of a stretch that is under way. */
  guess(search: Search): Span[];
}

/** Whether more slices will follow, or none will, or the result is a guess that they may change. */
type Stage = 'growing' | 'ended' | 'guess';

/** How far a set is followed beyond the windows that have its label. */
export const REACH_SECONDS = 20;
/** An activity whose name does not tell is a gait if steps at this pace fill this share of it. */
const GAIT = { share: 0.7, longestStepSeconds: 0.75 };
/** Otherwise it is counted only if it is this regular. Fidgeting has a faint rhythm too. */
const LEAST_REGULARITY = 0.05;
/** Fewer repetitions are no set of an activity that was shown as one. */
export const LEAST_REPETITIONS = 3;
/** A period is sought in at least the first of these, and in refused time in at most the second. */
const SEARCH_SECONDS = { least: 15, most: 30 };
/** What a set's windows and its change of pace count for, beside the distance of its shape. */
const WEIGHT = { logScore: 0.15, logPace: 0.4 };
/** How unlike the shown set one may be, where its windows were refused and where some were accepted. */
const MOST_DISTANCE = { refused: 0.5, accepted: 0.8 };
/** Beyond these log-odds the windows alone decide, as they must if a device was turned. */
const SURE = { for: 2, against: -3 };
const LEAST_SCORE = 1e-4;
const SLACK = 1e-6;

/**
 * Counts each stretch of one label from the time `since` on, and moves its edges to its first and
 * last repetitions. Changes `slices`, which follow without a gap, and returns the time from which
 * they are still to be counted.
 */
export function countSlices(
  slices: Slice[],
  since: number,
  run: Run,
  rhythms: Rhythms,
  stage: Stage,
): number {
  /** The set before this time has its label. */
  let identified = -Infinity;
  for (;;) {
    const stretch = stretchAt(slices, since, rhythms, stage);
    if (!stretch) return since;
    const { label, kind, core, reach, edge, before, after, isOpen } = stretch;
    if (!reach) {
      if (core.end <= since) return since;
      since = core.end;
      continue;
    }
    const isStrict = rhythms.mayRefuse && (label === null || rhythms.sets.has(label));
    const steps = kind === 'other' ? [] : run.steps();
    const isGait = kind === 'gait' || (!kind && isGaitIn(steps, core));
    const continues = before?.label === label && before.counted !== undefined;
    const widen = core.end - core.start < SEARCH_SECONDS.least ? edge : 0;
    const around = {
      start: Math.max(reach.start, core.start - widen),
      end: Math.min(reach.end, core.end + widen),
    };
    const [pace, leastRegularity] = [rhythms.sets.get(label), kind ? 0 : LEAST_REGULARITY];
    const search = { core: around, reach, pace, continues, leastRegularity };
    const all = isGait
      ? stepSpans(steps, reach)
      : stage === 'guess'
        ? run.guess(search)
        : findRepetitions(run.track, search);
    const isCut = stretch.goesOn && label !== null;
    if (isCut) core.end = nextBlock(core.start, all);
    const found = connected(all, core).filter((it) => !isCut || middleOf(it) < core.end);
    const share = (found.length * meanSeconds(found)) / (core.end - core.start);
    since = core.end;
    if (!(isStrict ? found.length >= LEAST_REPETITIONS : share > (kind === 'gait' ? 0 : 0.5))) {
      if (isStrict && !isOpen) relabel(slices, core, null);
      continue;
    }

    const span = {
      start: Math.max(found[0].start, reach.start),
      end: Math.min(found[found.length - 1].end, reach.end),
    };
    if (kind === 'other' && core.start >= identified && !continues) {
      const own = identify(slices, span, shapeOf(run.track, found), rhythms, meanSeconds(found));
      if (own === null && label === null) continue;
      // A set that changes its label, or reaches far into what followed, is counted again as a whole.
      if (own !== label || span.end > core.end + edge) {
        relabel(slices, own === null ? core : span, own);
        if (own !== null) [since, identified] = [Math.min(span.start, core.start), span.end];
        continue;
      }
    }
    if (label === null) continue;
    const mayMove = (inward: number, neighbor?: Slice): boolean =>
      inward <= 0
        ? kind === 'other' || -inward <= edge
        : isStrict
          ? inward > meanSeconds(found) || neighbor?.label === null
          : inward <= edge && neighbor !== undefined && !neighbor.counted;
    if ((continues && span.start - core.start < edge) || !mayMove(span.start - core.start, before))
      span.start = core.start;
    if (stretch.goesOn || isOpen || !mayMove(core.end - span.end, after)) span.end = core.end;
    const [earlier, later] = [before?.label ?? null, after?.label ?? null];
    relabel(slices, { start: core.start, end: span.start }, isStrict ? null : earlier);
    relabel(slices, span, label);
    // What is left of a strict label may hold another set, and is looked at next.
    if (!isStrict) relabel(slices, { start: span.end, end: core.end }, later);
    since = span.end;
    shareOut(slices, span, found, isGait);
    for (let i = 1; isStrict && i < found.length; i++) {
      const pause = { start: found[i - 1].end, end: found[i].start };
      if (pause.end - pause.start > PAUSE_SECONDS) relabel(slices, pause, null);
    }
  }
}

/** Some consecutive slices of one label. */
interface Stretch {
  label: string | null;
  kind?: Kind;
  core: Span;
  /** How far its rhythm may be followed. Without it, there is nothing to count. */
  reach?: Span;
  /** How far from the truth the windows may have put an edge. */
  edge: number;
  before?: Slice;
  after?: Slice;
  /** Whether it was cut short, to be continued by the next one. */
  goesOn: boolean;
  /** Whether it is still under way. */
  isOpen: boolean;
}

/** The stretch that starts at a time, once enough of what follows it is known. */
function stretchAt(
  slices: readonly Slice[],
  time: number,
  { kinds, sets, mayRefuse }: Rhythms,
  stage: Stage,
): Stretch | undefined {
  const first = slices.findIndex(({ start }) => start >= time - SLACK);
  if (first < 0) return undefined;
  const { label, start, window } = slices[first];
  const longest = label === null ? SEARCH_SECONDS.most : BLOCK_SECONDS;
  let last = first;
  while (slices[last + 1]?.label === label && slices[last].end < start + longest) last++;
  // The latest slice ends with its window for now, and will shrink when the next one overlaps it.
  const latest = slices[slices.length - 1];
  const known = stage === 'growing' ? latest.start : latest.end;
  const { end } = slices[last];
  const edge = 0.75 * (window.end - window.start);
  const kind = label === null ? 'other' : kinds.get(label);
  const margin = kind === 'other' ? REACH_SECONDS : Math.min(2 * edge, REACH_SECONDS);
  // A set that the windows refused is looked for where sets were shown.
  const mayRepeat = label === null ? mayRefuse && sets.size > 0 : kind !== 'none';
  if (mayRepeat && stage === 'growing' && known < end + margin) return undefined;
  const free = slices.findLast((it, i) => i < first && it.counted)?.end ?? slices[0].start;
  const after = slices.at(last + 1);
  return {
    label,
    kind,
    core: { start, end: Math.min(end, known) },
    reach: mayRepeat
      ? { start: Math.max(free, start - margin), end: Math.min(known, end + margin) }
      : undefined,
    edge,
    before: first > 0 ? slices[first - 1] : undefined,
    after,
    goesOn: after?.label === label,
    isOpen: stage === 'guess' && !after,
  };
}

/** Whether steps at a walking pace or faster fill most of a span. */
export function isGaitIn(steps: readonly number[], span: Span): boolean {
  const inside = stepSpans(steps, span);
  const seconds = meanSeconds(inside);
  return (
    seconds < GAIT.longestStepSeconds &&
    seconds * inside.length > GAIT.share * (span.end - span.start)
  );
}

/** Each step lasts halfway to its neighbors, or at the end of a bout as long as it does on the other side. */
function stepSpans(steps: readonly number[], span: Span): Span[] {
  const times = steps.filter((time) => isWithin(time, span));
  const gapBefore = (i: number): number =>
    i > 0 && i < times.length && times[i] - times[i - 1] < 1.3 * LONGEST_STEP_SECONDS
      ? times[i] - times[i - 1]
      : 0;
  return times.map((time, i) => {
    const before = gapBefore(i);
    const after = gapBefore(i + 1);
    const half = (before && after ? (before + after) / 2 : before || after || 0.5) / 2;
    return { start: time - half, end: time + half };
  });
}

/** Those in `core` and those that follow on from them, less any lone ones before the rest. */
function connected(all: readonly Span[], core: Span): Span[] {
  let from = all.findIndex((it) => middleOf(it) >= core.start);
  let to = all.findLastIndex((it) => middleOf(it) < core.end) + 1;
  if (from < 0 || to <= from) return [];
  const joins = (i: number): boolean =>
    i > 0 && i < all.length && all[i].start - all[i - 1].end < all[i].end - all[i].start;
  while (joins(from)) from--;
  while (joins(to)) to++;
  while (to - from > 2 && !joins(from + 1)) from++;
  return all.slice(from, to);
}

/**
 * One set is of one exercise: that which its windows favor together and, among those that were
 * shown, whose repetitions it resembles. Only a close likeness overrules windows that were refused.
 */
function identify(
  slices: readonly Slice[],
  span: Span,
  shape: number[],
  { kinds, sets, mayRefuse }: Rhythms,
  seconds: number,
): string | null {
  const overlap = ({ start, end }: Span): number =>
    Math.min(end, span.end) - Math.max(start, span.start);
  const inside = slices.filter((slice) => overlap(slice) > 0);
  const mean = (of: (window: ScoredWindow) => number | boolean): number =>
    inside.reduce((sum, slice) => sum + overlap(slice) * Number(of(slice.window)), 0) /
    overlap(span);
  const exercises = [...kinds.keys()].filter((name): name is string => kinds.get(name) === 'other');
  const [best] = exercises
    .filter((name) => sets.has(name) || inside.some((it) => it.label === name))
    .map((name) => {
      const shown = sets.get(name);
      const slower = shown ? Math.abs(Math.log(seconds / shown.seconds)) : 0;
      const distance = shown
        ? shapeDistance(shape, shown.shape) + WEIGHT.logPace * Math.max(0, slower - 0.25)
        : MOST_DISTANCE.refused;
      const logScore = mean(({ scores }) => Math.log(scores[name] + LEAST_SCORE));
      return { name, distance, score: WEIGHT.logScore * logScore - distance };
    })
    .sort((a, b) => b.score - a.score);
  if (!mayRefuse || !sets.has(best.name)) return best.name;
  // A window with evidence for it is refused only because it is like what was to be ignored.
  const isIgnored = mean(({ label, evidence = 0 }) => label === null && evidence > 0) > 0.5;
  // A window's evidence is for its best activity, and that for a walk is none for an exercise.
  const logOdds = mean(({ evidence = 0, scores }) => {
    const ofExercises = exercises.map((name) => scores[name]);
    const share = Math.max(...ofExercises) / Math.max(...Object.values(scores));
    return evidence + Math.log(Math.max(share, LEAST_SCORE));
  });
  if (isIgnored || logOdds < SURE.against) return null;
  const isAccepted = mean(({ label }) => kinds.get(label) === 'other') > 0.25;
  return logOdds > SURE.for || best.distance < MOST_DISTANCE[isAccepted ? 'accepted' : 'refused']
    ? best.name
    : null;
}

/** Gives a span of time to a label, dividing the slices at its ends. */
function relabel(slices: Slice[], span: Span, label: string | null): void {
  if (span.end - span.start < SLACK) return;
  for (const time of [span.start, span.end]) {
    const at = slices.findIndex(({ start, end }) => time > start + SLACK && time < end - SLACK);
    if (at < 0) continue;
    const { counted } = slices[at];
    slices.splice(at, 0, slices[at].copy());
    slices[at].end = slices[at + 1].start = time;
    slices[at].counted = counted?.filter((it) => middleOf(it) < time);
    slices[at + 1].counted = counted?.filter((it) => middleOf(it) >= time);
  }
  for (const slice of slices) {
    if (slice.label === label || !isWithin(middleOf(slice), span)) continue;
    slice.label = label;
    slice.support = label === null ? 1 : slice.window.scores[label];
  }
}

/** Gives each slice in a span the repetitions or steps whose middles it holds. */
function shareOut(slices: Slice[], span: Span, found: readonly Span[], isGait: boolean): void {
  let next = 0;
  for (const slice of slices) {
    if (!isWithin(middleOf(slice), span)) continue;
    while (next < found.length && middleOf(found[next]) < slice.start) next++;
    const first = next;
    while (next < found.length && middleOf(found[next]) < slice.end) next++;
    slice.counted = found.slice(first, next);
    slice.isGait = isGait;
  }
}

function isWithin(time: number, { start, end }: Span): boolean {
  return time >= start && time < end;
}
