/** What smoothing needs to know of a classified window. A recognizer's predictions fit. */
export interface ScoredWindow {
  /** Seconds. */
  start: number;
  /** Seconds. */
  end: number;
  /** `null` when no candidate fits; any other value is left to `scores`. */
  label: string | null;
  /** The probability of each candidate. */
  scores: Readonly<Record<string, number>>;
  /** The log-odds by which it clears the refusal limit. Without it, every refusal counts the same. */
  evidence?: number;
  /** The probability that its best candidate is right, if that is less than its score. */
  confidence?: number;
  /** Repetitions per minute, if the motion has a rhythm. */
  cadence?: number | null;
}

/** An unbroken stretch of one activity. */
export interface Segment {
  /** Seconds, on the recording's clock. */
  start: number;
  /** Seconds. Where windows overlap, segments meet in the middle of the overlap. */
  end: number;
  /** `end - start`. */
  durationSeconds: number;
  /** The activity; `null` when none of the candidates fits. */
  label: string | null;
  /** The mean probability that its windows gave the activity; for `null`, the share refused. */
  confidence: number;
  /** Its repetitions or, for a gait, its steps; `null` if it has no rhythm or the motion was not seen. */
  count: number | null;
  /** What was counted, if anything. */
  unit: 'repetitions' | 'steps' | null;
  /** Those per minute, pauses aside, as a whole number; `null` if it has no rhythm. */
  cadence: number | null;
}

/** The time spent on one activity. */
export interface Total {
  /** The activity; `null` for time that no candidate fits. */
  label: string | null;
  /** The sum of its segments' durations. */
  seconds: number;
}

/** A span of time, in seconds on the recording's clock. */
export interface Span {
  start: number;
  end: number;
}

/** The time that a window stands for, or a part of it, with the label that smoothing gave it. */
export class Slice {
  // Starting as NaN tells the engine that these are not whole numbers, which saves recompiling.
  start = NaN;
  end = NaN;
  /** How far the window itself agrees with the label, from 0 to 1. */
  support = NaN;
  /** The repetitions or steps whose middle it holds, if it is of something that was counted. */
  counted: readonly Span[] | undefined;
  /** Whether those are steps. */
  isGait = false;

  constructor(
    readonly window: ScoredWindow,
    public label: string | null,
    support: number,
  ) {
    this.start = window.start;
    this.end = window.end;
    this.support = support;
  }

  copy(): Slice {
    const copy = new Slice(this.window, this.label, this.support);
    copy.start = this.start;
    copy.end = this.end;
    copy.counted = this.counted;
    copy.isGait = this.isGait;
    return copy;
  }
}

/** Joins consecutive slices of one label. */
export interface Segmenter {
  /** Takes a slice whose label is final. */
  add(slice: Slice): void;
  /** The last segment there would be after these slices, which are not kept. */
  preview(slices: readonly Slice[]): Segment | undefined;
  /** Ends the open segment, if there is one: at a gap, or after the last window. */
  close(isLast?: boolean): void;
  /** The time per label, with the open segment and these slices, which do not overlap. */
  totals(slices?: readonly Slice[]): Total[];
}

interface Tally {
  start: number;
  end: number;
  label: string | null;
  windows: number;
  support: number;
  count: number;
  unit: Segment['unit'];
  /** The time that the counted repetitions took. */
  countedSeconds: number;
  /** Whether some of its time was in no window, and so could not be counted. */
  hasHoles: boolean;
  /** How many windows had each whole cadence, which gives a median in bounded memory. */
  cadences: Map<number, number>;
}

/** Makes a segmenter that hands over each segment as it ends. */
export function createSegmenter(take: (segment: Segment) => void): Segmenter {
  const seconds = new Map<string | null, number>();
  let open: Tally | undefined;

  function close(): void {
    if (!open) return;
    addTime(seconds, open);
    take(toSegment(open));
    open = undefined;
  }

  return {
    add(slice) {
      const next = extend(open, slice);
      if (next !== open) close();
      open = next;
    },
    preview(slices) {
      const last = slices.reduce(extend, open && { ...open, cadences: new Map(open.cadences) });
      return last && toSegment(last);
    },
    close,
    totals(slices = []) {
      const all = new Map(seconds);
      for (const it of open ? [open, ...slices] : slices) addTime(all, it);
      return [...all]
        .map(([label, total]) => ({ label, seconds: total }))
        .sort((a, b) => b.seconds - a.seconds);
    },
  };
}

function addTime(seconds: Map<string | null, number>, { label, start, end }: Tally | Slice): void {
  seconds.set(label, (seconds.get(label) ?? 0) + (end - start));
}

/** Adds a slice to the tally or, if its label differs, ends that tally and starts another. */
function extend(tally: Tally | undefined, slice: Slice): Tally {
  const { label, support, counted, isGait } = slice;
  const hasHoles = tally !== undefined && slice.start > tally.end + 0.5;
  if (!tally || tally.label !== label) {
    const start = tally ? (tally.end = (tally.end + slice.start) / 2) : slice.start;
    tally = {
      start,
      end: start,
      label,
      windows: 0,
      support: 0,
      count: 0,
      unit: null,
      countedSeconds: 0,
      hasHoles,
      cadences: new Map(),
    };
  }
  tally.end = Math.max(tally.end, slice.end);
  tally.windows++;
  tally.support += support;
  tally.hasHoles ||= hasHoles;
  if (counted?.length) {
    tally.count += counted.length;
    tally.unit ??= isGait ? 'steps' : 'repetitions';
    for (const { start, end } of counted) tally.countedSeconds += end - start;
  }
  const cadence = Math.round(slice.window.cadence ?? NaN);
  if (Number.isFinite(cadence)) tally.cadences.set(cadence, (tally.cadences.get(cadence) ?? 0) + 1);
  return tally;
}

function toSegment(tally: Tally): Segment {
  const { start, end, label, windows, support, count, countedSeconds, hasHoles } = tally;
  return {
    start,
    end,
    durationSeconds: end - start,
    label,
    confidence: support / windows,
    count: count > 0 && !hasHoles ? count : null,
    unit: tally.unit,
    cadence: count > 0 ? Math.round((60 * count) / countedSeconds) : medianCadence(tally),
  };
}

function medianCadence({ cadences, windows }: Tally): number | null {
  const counts = [...cadences].sort(([a], [b]) => a - b);
  const rhythmic = counts.reduce((sum, [, count]) => sum + count, 0);
  if (rhythmic < windows / 2) return null;
  let below = 0;
  return counts.find(([, count]) => (below += count) >= rhythmic / 2)?.[0] ?? null;
}
