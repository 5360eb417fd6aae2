import { checkKnownOptions } from '../base/checks.js';
import { parseZone, unixTimeIn, unknownZone, zoneOffset } from '../formats/table/time-zones.js';
import type { Settled } from './counting/motion-segmenter.js';
import { middleOf } from './counting/repetitions.js';
import type { Slice, Span } from './segments.js';

/** How a recording is divided into days. */
export interface SummaryOptions {
  /** Where a day starts at midnight: a name like `'Europe/Berlin'`, or an offset. Default: a stream's own, or UTC. */
  timeZone?: string;
}

/** One day of one recording. The seconds worn, not worn and with no data add up to its length. */
export interface DaySummary {
  /** Like `'2024-03-31'`. Where the recording's clock tells no date, `'day 1'` and so on. */
  date: string;
  /** The zone of that date, or `null` if there is no date. */
  timeZone: string | null;
  /** When the day starts, in seconds on the recording's clock. */
  start: number;
  /** When it ends: 24 hours later, or 23 or 25 when the clocks change. */
  end: number;
  /** The sum of the activities' seconds and `noneSeconds`. */
  wornSeconds: number;
  /** The time in which the device lay still for an hour or more. */
  notWornSeconds: number;
  /** The rest of the day: before and after the recording, and what could not be classified. */
  noDataSeconds: number;
  /** The time worn that fitted none of the activities. */
  noneSeconds: number;
  /** Each of the recognizer's activities, in its order. */
  activities: {
    /** The activity. */
    label: string;
    /** The time spent on it. */
    seconds: number;
    /** Its segments with counted repetitions that started on this day. A gait has none. */
    sets: number;
    /** The repetitions in them. */
    repetitions: number;
  }[];
  /** `null` if nothing was worn, or the recognizer reads no accelerometer with gravity. */
  steps: number | null;
  /** The sum of the activities' sets. */
  sets: number;
  /** The mean ENMO while worn, in thousandths of g: the acceleration's size less 1 g, or 0 if less. */
  enmoMg: number | null;
  /** What was done when, in order. Time with no data is left out. */
  spans: {
    /** Seconds, on the recording's clock. */
    start: number;
    /** Seconds. */
    end: number;
    /** The activity; `null` where none fits or the device was not worn. */
    label: string | null;
    /** Whether the device was worn. */
    worn: boolean;
  }[];
}

const DAY = 86_400;
/** Times outside the years 1990 to 2200 are taken to count from something other than 1970. */
const DATES = { start: 631_152_000, end: 7_258_118_400 };
/** Days with no data are listed if they lie in a gap of up to this many. */
const MOST_EMPTY_DAYS = 31;
const SLACK = 1e-3;

/** Adds up slices of time by day. Time that a recording holds twice counts once. */
export function createDiary(
  activities: readonly string[],
  options: SummaryOptions = {},
  ownZone = 'UTC',
): { add(settled: Settled): void; days(): DaySummary[] } {
  checkKnownOptions('summarize', options, { timeZone: true });
  const written = String(options.timeZone ?? ownZone);
  const zone = parseZone(written);
  if (!zone) throw unknownZone('The timeZone option', written);
  const days = new Map<number, DaySummary>();
  /** Where day 1 starts, on a clock that tells no date. */
  let origin: number | undefined;
  let day: DaySummary | undefined;
  let previous: Slice | undefined;

  function dayNumbered(number: number): DaySummary {
    const startOf = (n: number): number =>
      origin === undefined ? unixTimeIn(zone, n * DAY) : origin + n * DAY;
    const known = days.get(number) ?? {
      date:
        origin === undefined
          ? new Date(1000 * number * DAY).toISOString().split('T')[0]
          : `day ${number + 1}`,
      timeZone: origin === undefined ? written : null,
      start: startOf(number),
      end: startOf(number + 1),
      wornSeconds: 0,
      notWornSeconds: 0,
      noDataSeconds: 0,
      noneSeconds: 0,
      activities: activities.map((label) => ({ label, seconds: 0, sets: 0, repetitions: 0 })),
      steps: null,
      sets: 0,
      enmoMg: null,
      spans: [],
    };
    days.set(number, known);
    return known;
  }

  const dayAt = (time: number): DaySummary => {
    if (day && time >= day.start && time < day.end) return day;
    const number = Math.floor(
      (time + (origin === undefined ? zoneOffset(zone, time) : -origin)) / DAY,
    );
    // Where the clocks go back across midnight, the repeated time belongs to the new day.
    return (day = dayNumbered(time < dayNumbered(number).end ? number : number + 1));
  };

  return {
    add(settled) {
      const { slice } = settled;
      if (!previous && (slice.start < DATES.start || slice.start > DATES.end)) origin = slice.start;
      const goesOn =
        previous?.counted &&
        previous.label === slice.label &&
        Math.abs(slice.start - previous.end) < SLACK;
      let startsSet = slice.counted !== undefined && !slice.isGait && !goesOn;
      for (let start = slice.start; start < slice.end;) {
        const today = dayAt(start);
        const end = Math.min(slice.end, today.end);
        for (const span of uncovered(today.spans, { start, end })) {
          addSpan(today, settled, span, startsSet);
          startsSet = false;
        }
        start = end;
      }
      previous = slice;
    },
    days() {
      const numbers = [...days.keys()].sort((a, b) => a - b);
      const listed = numbers.flatMap((number, i) => {
        const step = numbers[i + 1] - number;
        return Array.from({ length: step <= MOST_EMPTY_DAYS + 1 ? step : 1 }, (_, n) => number + n);
      });
      return listed.map(dayNumbered).map((it) => ({
        ...it,
        noDataSeconds: Math.max(0, it.end - it.start - it.wornSeconds - it.notWornSeconds),
      }));
    },
  };
}

/** The parts of `span` that none of some ordered spans holds. */
function uncovered(spans: readonly Span[], { start, end }: Span): Span[] {
  const parts: Span[] = [];
  let at = spans.length;
  while (at > 0 && spans[at - 1].end > start) at--;
  for (; start < end; start = spans[at++]?.end ?? end) {
    const until = Math.min(end, spans[at]?.start ?? end);
    if (until > start) parts.push({ start, end: until });
  }
  return parts;
}

function addSpan(
  day: DaySummary,
  settled: Settled,
  { start, end }: Span,
  startsSet: boolean,
): void {
  const { slice, isWorn: worn, steps, enmo } = settled;
  const label = worn ? slice.label : null;
  let at = day.spans.length;
  while (at > 0 && day.spans[at - 1].start > start) at--;
  const before = day.spans[at - 1];
  if (before?.label === label && before.worn === worn && start - before.end < SLACK)
    before.end = end;
  else day.spans.splice(at, 0, { start, end, label, worn });

  const seconds = end - start;
  day[worn ? 'wornSeconds' : 'notWornSeconds'] += seconds;
  if (!worn) return;
  // A step that was recognized late comes with a later slice, and counts at that one's start.
  const within = (times: number[]): number =>
    times.filter((time) => Math.max(time, slice.start) >= start && time < end).length;
  if (steps) day.steps = (day.steps ?? 0) + within(steps);
  if (enmo !== undefined)
    day.enmoMg =
      (day.enmoMg ?? 0) + ((1000 * enmo - (day.enmoMg ?? 0)) * seconds) / day.wornSeconds;
  const activity = day.activities.find((it) => it.label === label);
  if (!activity) day.noneSeconds += seconds;
  else {
    activity.seconds += seconds;
    activity.sets += Number(startsSet);
    if (slice.counted && !slice.isGait) activity.repetitions += within(slice.counted.map(middleOf));
    day.sets += Number(startsSet);
  }
}
