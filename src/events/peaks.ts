import { quantile } from '../numeric/series/quantile.js';
import type { Rows } from '../numeric/rows.js';
import { eventRows, type Corpus } from './corpus.js';
import { distanceToNearest } from './matching.js';
import type { Task, Cell } from './model.js';

/** Peaks merge within this share of the window, or of the distance at which events really follow. */
const MERGING_SHARE = 0.75;
const LEAST_MERGING_SECONDS = 1;
/** The closest few labels may be slips, so they do not set the spacing. */
const CLOSE_SHARE = 0.1;

/** How near a stronger peak may be before a peak is taken for part of the same event. */
export interface Spacing {
  /** For a peak of the same kind. */
  sameKind: number;
  /** For a peak of another kind; 0 when kinds do not compete. */
  otherKind: number;
}

/** A local maximum of one kind's trace. */
export interface Peak {
  time: number;
  kind: number;
  score: number;
}

/** Finds the peaks of traces as they arrive, in constant memory. Chunking never matters. */
interface PeakPicker {
  /** Takes one row of scores per time, and returns the peaks that no later frame can outdo. */
  push(times: ArrayLike<number>, scores: Rows): Peak[];
  /** Returns the remaining peaks. */
  end(): Peak[];
}

/** Makes a picker for one kind per spacing. Times and spacings share their unit. */
export function createPeakPicker(spacings: readonly Spacing[]): PeakPicker {
  const kinds = spacings.length;
  const horizon = Math.max(...spacings.flatMap(({ sameKind, otherKind }) => [sameKind, otherKind]));
  const latest = new Float64Array(kinds).fill(-Infinity);
  const isRising = new Uint8Array(kinds);
  let latestTime = -Infinity;
  /** Local maxima in time order, of which the first `judged` are kept only as rivals. */
  const maxima: Peak[] = [];
  let judged = 0;

  function step(kind: number, score: number): void {
    if (isRising[kind] && !(score > latest[kind])) {
      maxima.push({ time: latestTime, kind, score: latest[kind] });
    }
    isRising[kind] = score > latest[kind] ? 1 : 0;
    latest[kind] = score;
  }

  function judgeBefore(time: number, peaks: Peak[]): void {
    for (; judged < maxima.length && maxima[judged].time + horizon < time; judged++) {
      while (maxima[0].time < maxima[judged].time - horizon) {
        maxima.shift();
        judged--;
      }
      if (!isOutdone(maxima, judged, spacings[maxima[judged].kind])) peaks.push(maxima[judged]);
    }
  }

  function finish(peaks: Peak[]): Peak[] {
    for (let kind = 0; kind < kinds; kind++) step(kind, -Infinity);
    judgeBefore(Infinity, peaks);
    maxima.length = judged = 0;
    return peaks;
  }

  return {
    push(times, { data }) {
      const peaks: Peak[] = [];
      for (let row = 0; row < times.length; row++) {
        // A short gap does not reset the search, or an event across it would be found twice.
        if (times[row] <= latestTime || times[row] > latestTime + horizon) finish(peaks);
        for (let kind = 0; kind < kinds; kind++) step(kind, data[row * kinds + kind]);
        latestTime = times[row];
        judgeBefore(latestTime, peaks);
      }
      return peaks;
    },
    end: () => finish([]),
  };
}

function isOutdone(maxima: readonly Peak[], index: number, spacing: Spacing): boolean {
  const { time, kind, score } = maxima[index];
  return maxima.some((rival, i) => {
    const isStronger = rival.score > score || (rival.score === score && i < index);
    const reach = rival.kind === kind ? spacing.sameKind : spacing.otherKind;
    return isStronger && Math.abs(rival.time - time) < reach;
  });
}

/** Per kind, how near peaks merge, in frames: never so far that labelled events would. */
export function learnSpacings({ corpus, method }: Task, cells: readonly Cell[]): Spacing[] {
  // Raw Viterbi scores of different HMMs are on no common scale.
  const competes = method.hmm?.backgroundStates !== 0;
  const marks = corpus.spans.flatMap((span) => span.marks);
  return cells.map(({ length }, kind) => {
    const own = eventRows(corpus.spans, kind);
    const others = marks.filter((mark) => mark.kind !== kind).map(({ row }) => row);
    // An HMM's peak is as wide as its window, while the kernel model is taught narrow ones.
    const width = Math.min(MERGING_SHARE * length, method.hmm ? Infinity : 2 * method.tolerance);
    const widest = Math.max(width, LEAST_MERGING_SECONDS * method.frameRateHz);
    // Half a frame keeps the rounding of times from deciding between whole frames.
    const within = (distances: number[]): number =>
      Math.floor(Math.min(widest, MERGING_SHARE * closeDistance(distances))) + 0.5;
    const otherKind = competes ? within(own.map((row) => distanceToNearest(others, row))) : 0;
    return {
      sameKind: Math.max(1.5, within(steps(own))),
      otherKind: otherKind < 1 ? 0 : otherKind,
    };
  });
}

/** How closely one event follows another of any kind, in frames. */
export function closeSpacing({ spans }: Corpus): number {
  return closeDistance(steps(eventRows(spans)).filter((step) => step > 0));
}

function steps(rows: readonly number[]): number[] {
  return rows.slice(1).map((row, i) => row - rows[i]);
}

function closeDistance(distances: readonly number[]): number {
  return distances.length > 0 ? quantile(distances, CLOSE_SHARE) : Infinity;
}
