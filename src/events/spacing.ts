import { quantile } from '../numeric/quantile.js';
import { eventRows, type Corpus } from './corpus.js';
import { distanceToNearest } from './matching.js';
import type { Cell, Method } from './model.js';
import type { Spacing } from './peaks.js';

/** Peaks merge within this share of the window, or of the distance at which events really follow. */
const MERGING_SHARE = 0.75;
const LEAST_MERGING_SECONDS = 1;
/** The closest few labels may be slips, so they do not set the spacing. */
const CLOSE_SHARE = 0.1;

/** Per kind, how near peaks merge, in frames: never so far that labelled events would. */
export function learnSpacings(
  { spans }: Corpus,
  method: Method,
  cells: readonly Cell[],
): Spacing[] {
  // Raw Viterbi scores of different HMMs are on no common scale.
  const competes = method.hmm?.backgroundStates !== 0;
  const marks = spans.flatMap((span) => span.marks);
  return cells.map(({ length }, kind) => {
    const own = eventRows(spans, kind);
    const others = marks.filter((mark) => mark.kind !== kind).map(({ row }) => row);
    // An HMM's peak is as wide as its window, while the kernel model is taught narrow ones.
    const peakWidth = Math.min(
      MERGING_SHARE * length,
      method.hmm ? Infinity : 2 * method.tolerance,
    );
    const widest = Math.max(peakWidth, LEAST_MERGING_SECONDS * method.frameRateHz);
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

/** The tolerance, in frames, narrowed so that no detection passes by being near the next event. */
export function narrowTolerance(corpus: Corpus, tolerance: number): number {
  return Math.min(tolerance, Math.max(2, closeSpacing(corpus) / 3));
}

/** How closely one event follows another of any kind, in frames. */
export function closeSpacing({ spans }: Corpus): number {
  const rows = spans.flatMap(({ marks }) => marks.map(({ row }) => row));
  return closeDistance(steps(rows).filter((step) => step > 0));
}

function steps(rows: readonly number[]): number[] {
  return rows.slice(1).map((row, i) => row - rows[i]);
}

function closeDistance(distances: readonly number[]): number {
  return distances.length > 0 ? quantile(distances, CLOSE_SHARE) : Infinity;
}
