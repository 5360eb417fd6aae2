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

/** A window with the label that smoothing gave it. */
export interface Verdict {
  window: ScoredWindow;
  label: string | null;
  /** How far the window itself agrees, from 0 to 1. */
  support: number;
  /** The repetitions or steps whose middle it holds, if it is of something that was counted. */
  counted?: readonly { start: number; end: number }[];
  /** Whether those are steps. */
  isGait?: boolean;
}

/** Joins consecutive windows of one label. */
export interface Segmenter {
  /** Takes final verdicts, and returns the segments that they end. */
  add(verdicts: readonly Verdict[]): Segment[];
  /** The last segment there would be after these verdicts, which are not kept. */
  preview(verdicts: readonly Verdict[]): Segment | undefined;
  /** Ends the open segment, if there is one: at a gap, or after the last window. */
  close(isLast?: boolean): Segment[];
  /** The time per label, with the open segment and these verdicts, whose windows do not overlap. */
  totals(verdicts?: readonly Verdict[]): Total[];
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

/** Makes a segmenter with no open segment. */
export function createSegmenter(): Segmenter {
  const seconds = new Map<string | null, number>();
  let open: Tally | undefined;

  function finish(tally: Tally): Segment {
    addTime(seconds, tally);
    return toSegment(tally);
  }

  return {
    add(verdicts) {
      const segments: Segment[] = [];
      for (const verdict of verdicts) {
        const next = extend(open, verdict);
        if (open && next !== open) segments.push(finish(open));
        open = next;
      }
      return segments;
    },
    preview(verdicts) {
      const last = verdicts.reduce(extend, open && { ...open, cadences: new Map(open.cadences) });
      return last && toSegment(last);
    },
    close() {
      const segments = open ? [finish(open)] : [];
      open = undefined;
      return segments;
    },
    totals(verdicts = []) {
      const all = new Map(seconds);
      if (open) addTime(all, open);
      for (const { window, label } of verdicts) addTime(all, { ...window, label });
      return [...all]
        .map(([label, total]) => ({ label, seconds: total }))
        .sort((a, b) => b.seconds - a.seconds);
    },
  };
}

function addTime(
  seconds: Map<string | null, number>,
  { label, start, end }: Pick<Tally, 'label' | 'start' | 'end'>,
): void {
  seconds.set(label, (seconds.get(label) ?? 0) + (end - start));
}

/** Adds a window to the tally or, if its label differs, ends that tally and starts another. */
function extend(
  tally: Tally | undefined,
  { window, label, support, counted = [], isGait }: Verdict,
): Tally {
  const hasHoles = window.start > (tally?.end ?? Infinity) + 0.5;
  if (tally?.label !== label) {
    const start = tally ? (tally.end = (tally.end + window.start) / 2) : window.start;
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
  tally.end = Math.max(tally.end, window.end);
  tally.windows++;
  tally.support += support;
  tally.hasHoles ||= hasHoles;
  tally.count += counted.length;
  if (counted.length > 0) tally.unit ??= isGait ? 'steps' : 'repetitions';
  for (const { start, end } of counted) tally.countedSeconds += end - start;
  const cadence = Math.round(window.cadence ?? NaN);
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
