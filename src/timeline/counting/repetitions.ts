import { withTemporaries } from '../../numeric/temporary.js';
import type { Span } from '../segments.js';
import { followCycles } from './cycles.js';
import { findPeriods, LONGEST_PERIOD_SECONDS, type Period } from './periods.js';
import { RATE_HZ, runningSums, type Track } from './track.js';

/** What an example with a known count tells of an activity. */
export interface Pace {
  /** How long one repetition took. */
  seconds: number;
  /** Repetitions to a cycle of the motion: 2 where sides alternate, 0.5 where pairs count as one. */
  perCycle: number;
}

/** In (m/s²)². A smaller movement is not counted. */
const LEAST_VARIANCE = 0.02;
/** Noise is like itself for so many samples in all. */
const CHANCE_SAMPLES = 0.4 * RATE_HZ;
/** Pace differs so much between one person's days that an example's is only a weak prior. */
const PACE_DEVIATION = 1.2;

/** How repetitions are sought. */
export interface Search {
  /** The movement is that which prevails here. */
  core: Span;
  /** It is followed this far. */
  reach: Span;
  pace?: Pace;
  /** Whether the motion continues a set, and so starts where a repetition ended. */
  continues?: boolean;
  /** The least share of `core` that must be like itself a period later. */
  leastRegularity?: number;
}

/** The repetitions of a movement. There are none or at least two. */
export function findRepetitions(track: Track, search: Search): Span[] {
  return regroup(findCycles(track, search), search.pace);
}

function findCycles(track: Track, search: Search): Span[] {
  const { core, reach, pace, continues = false, leastRegularity = 0 } = search;
  const least = Math.max(CHANCE_SAMPLES, leastRegularity * (core.end - core.start) * RATE_HZ);
  const first = track.indexAt(reach.start);
  const fits = withTemporaries(() => {
    let sums: Float64Array | undefined;
    return findPeriods(track.during(core), least).flatMap((period) => {
      sums ??= runningSums(track.during(reach));
      const fit = fitPeriod(sums, period, track.indexAt(core.start) - first, continues);
      const surprise = pace ? Math.log(period.length / RATE_HZ / pace.seconds) / PACE_DEVIATION : 0;
      return fit ? { cycles: fit.cycles, score: fit.score - surprise ** 2 / 2 } : [];
    });
  });
  return inSeconds(track, first, fits.sort((a, b) => b.score - a.score)[0]?.cycles ?? []);
}

function inSeconds(track: Track, first: number, cycles: readonly Span[]): Span[] {
  const origin = track.timeAt(first);
  return cycles.map((it) => ({
    start: origin + it.start / RATE_HZ,
    end: origin + it.end / RATE_HZ,
  }));
}

/** A set is searched afresh once it has grown by this share. Until then, its last cycles are followed on. */
const GUESS = { growth: 0.125, cycles: 4 };
/** A longer pause divides two sets. */
export const PAUSE_SECONDS = 10;

/**
 * Guesses what {@link findRepetitions} would give for motion that is still growing. Searches get
 * rarer as they get longer, so every second costs the same. With no set under way, the next one
 * waits until the motion has grown by the share `patience`.
 */
export function createGuesser(track: Track, patience: number): (search: Search) => Span[] {
  let drafts: (Search & { cycles: Span[] })[] = [];
  return (search) => {
    const { core, reach, pace } = search;
    let draft = drafts.find((it) => Math.abs(it.core.start - core.start) < 1 && it.pace === pace);
    const cycles = draft?.cycles ?? [];
    const tail = cycles.slice(-GUESS.cycles);
    const [seconds, end] = [meanSeconds(tail), tail.at(-1)?.end ?? NaN];
    const isUnderWay = reach.end - end < seconds + (core.end < reach.end ? seconds : PAUSE_SECONDS);
    const setSeconds = isUnderWay ? end - cycles[0].start : 0;
    const wait = Math.max(patience * (core.end - core.start), GUESS.growth * setSeconds);
    if (!draft || Math.abs(core.end - draft.core.end) > wait) {
      drafts = drafts.filter((it) => it !== draft && it.core.end > reach.end - BLOCK_SECONDS);
      draft = { ...search, cycles: findCycles(track, search) };
      drafts.push(draft);
    } else if (isUnderWay) {
      const first = track.indexAt(tail[0].start);
      const motion = track.view(first, track.indexAt(reach.end));
      const follow = (): Span[] =>
        followCycles(runningSums(motion), seconds * RATE_HZ, 0, true).cycles;
      // Only the last one may be unfinished. The others stay, lest their edges drift.
      const next = inSeconds(track, first, withTemporaries(follow)).filter(
        (it) => middleOf(it) > tail[tail.length - 1].start,
      );
      if (next.length > 0) cycles.splice(-1, 1, ...next);
    }
    return regroup([...draft.cycles], pace);
  };
}

/** Longer motion is counted in blocks, in which the movement may change and memory stays bounded. */
export const BLOCK_SECONDS = 150;

/** Where the block after this one starts: between repetitions, and with enough left to count. */
export function nextBlock(start: number, repetitions: readonly Span[]): number {
  const time = start + BLOCK_SECONDS - 3 * LONGEST_PERIOD_SECONDS;
  return repetitions.find((it) => it.start < time && it.end > time)?.end ?? time;
}

/** The moment that stands for a repetition or a step. */
export function middleOf({ start, end }: Span): number {
  return (start + end) / 2;
}

/** How long a repetition usually takes, pauses aside. */
export function meanSeconds(repetitions: readonly Span[]): number {
  return repetitions.reduce((sum, { start, end }) => sum + end - start, 0) / repetitions.length;
}

/** The pace of an example in which `cycles` were found, and which may be known to hold `count`. */
export function paceOf(cycles: readonly Span[], count = cycles.length): Pace {
  const ratio = count / cycles.length;
  const perCycle = ratio >= 1 ? Math.round(ratio) : 1 / Math.round(1 / ratio);
  return { seconds: meanSeconds(cycles) / ratio, perCycle };
}

/** The cycles of one period, with a logarithmic score; nothing if they could be chance. */
function fitPeriod(
  sums: Float64Array,
  { length, seed, strength, regularity }: Period,
  offset: number,
  continues: boolean,
): { cycles: Span[]; score: number } | undefined {
  const { cycles, variance } = followCycles(sums, length, offset + seed, continues);
  const count = cycles.length;
  if (count < 2 || variance < LEAST_VARIANCE) return undefined;
  let [explained, regular, samples] = [0, 0, 0];
  for (const { start, end, likeness } of cycles) {
    explained += likeness ** 2 * Math.min(end - start, 1.3 * length);
    regular += regularity(start - offset, end - offset + length) / count;
    samples += end - start;
  }
  // The path bends to fit anything, so the motion must also repeat unbent. Noise does so by
  // chance, the more the fewer and shorter its cycles are.
  if (regular < 0.02 + 0.7 / count ** 2 + CHANCE_SAMPLES / samples) return undefined;
  // Twice the period fits as well as the period and half of it fits less of the motion, so of those
  // that explain as much time, the one with the most variance for its length wins.
  const score = Math.log(
    explained * (1 - 0.5 / count) * (variance / length) ** 0.3 * strength ** 0.1,
  );
  return { cycles, score };
}

/** Divides or joins cycles as in the example, if that brings them nearer to its pace. */
function regroup(cycles: Span[], pace?: Pace): Span[] {
  if (!pace || cycles.length === 0) return cycles;
  const { seconds, perCycle } = pace;
  const ratio = Math.log(meanSeconds(cycles) / seconds);
  if (Math.abs(ratio - Math.log(perCycle)) >= Math.abs(ratio)) return cycles;
  const timeIn = (cycle: number, position: number): number =>
    cycles[cycle].start + (position - cycle) * (cycles[cycle].end - cycles[cycle].start);
  return Array.from({ length: Math.floor(cycles.length * perCycle) }, (_, i) => {
    const [from, to] = [i / perCycle, (i + 1) / perCycle];
    return { start: timeIn(Math.floor(from), from), end: timeIn(Math.ceil(to - 1e-9) - 1, to) };
  });
}
