import { max, min } from 'd3-array';
import { type ErrorCode, HarError } from '../../base/error.js';
import { lineOf } from '../bytes/text.js';
import type { ColumnName } from '../sensor/column-names.js';
import type { ReadOptions } from '../sensor/read-options.js';
import type { FileClock } from '../sensor/sensor-file.js';
import { statedTicks } from '../sensor/time-column.js';
import { detectDateOrder, parseTime, unixMinute, type WrittenTime } from '../table/dates.js';
import { type Table, tableNumber, type TableRow } from '../table/table.js';
import { DAY, parseZone, unixTimeIn, zoneOffset, zoneOfOffset } from '../table/time-zones.js';

/** The clock of the recording that a label file is about. */
export interface LabelClock extends FileClock, Pick<ReadOptions, 'labelClock'> {
  /** The recording's name. */
  source: string;
  subject?: string;
  /** Its first and last time, in seconds. */
  start: number;
  end: number;
  /** How many samples it has. */
  rows: number;
}

/** One way to read a label file's times. */
interface Reading {
  /** Such as "from its start", for a message. */
  how: string;
  /** The option that chooses it. */
  option: 'labelClock' | 'timeZone';
  /** On the recording's clock: for each label, its start and its end. */
  times: number[];
  /** How many of the file's numbers make a second. */
  perSecond?: number;
  /** Whether it only casts doubt on the others, and is never taken itself. */
  isRival?: boolean;
  /** Whether the times can be on no other clock, however far past the recording they reach. */
  isCertain?: boolean;
}

/** Later times than this have a date. */
const YEAR = 365 * DAY;
const ADVICE = {
  labelClock: 'Say which clock they are on with the labelClock option: recording or start.',
  timeZone: 'State the zone of the dates that have none with the timeZone option.',
};

/**
 * Puts the times in these cells on the recording's clock. Nothing in a label file says whether its
 * times are on that clock or count from the start, and its dates may lack a zone. So a reading is
 * taken only if it keeps the labels inside the recording and no other does.
 */
export function placeOnClock(
  table: Table,
  cells: readonly { row: TableRow; column: number }[],
  names: readonly ColumnName[],
  clock: LabelClock,
): { times: number[]; lengthOf(row: TableRow, column: number): number } {
  const texts = cells.map(({ row, column }) => row.cells[column]);
  const order = clock.dateOrder ?? detectDateOrder(texts);
  const written = cells.map(({ row }, i) =>
    parseTime(texts[i], order, lineOf(table.source, row.line)),
  );
  const values = cells.map(({ row, column }, i) => {
    const time = written[i];
    if (time)
      return unixMinute(time, clock.timeZone, lineOf(table.source, row.line)) + time.seconds;
    return tableNumber(table, row, column, 'the time') / (statedTicks(names[column]) ?? 1);
  });
  const isFree = cells.every(({ column }, i) => !written[i] && !statedTicks(names[column]));
  const [first] = written;
  const readings = !first
    ? numberReadings(values, isFree ? [1, clock.perSecond] : [1], clock)
    : first.minute > YEAR
      ? dateReadings(values, first, clock)
      : timeOfDayReadings(values, texts, first, clock);
  if (isFree && values.length > 2) checkReach(table, readings, clock);
  const reading = values.length === 0 ? readings[0] : choose(readings, table.source, clock);
  return {
    times: reading.times,
    lengthOf: (row, column) =>
      tableNumber(table, row, column, 'the duration') /
      (statedTicks(names[column]) ?? reading.perSecond ?? 1),
  };
}

/** Numbers are seconds or in the recording's own unit, whichever puts more of them inside it. */
function numberReadings(
  values: readonly number[],
  units: readonly number[],
  clock: LabelClock,
): Reading[] {
  const { start, end, fromColumn, labelClock } = clock;
  const last = max(values) ?? -Infinity;
  // Any small number is near the start when it is read as a small unit.
  const plausible = units.filter(
    (unit) => unit < 1000 || last / unit >= Math.max(1, (end - start) / 100),
  );
  const inside = ({ times }: Reading): number =>
    times.filter((time) => time >= start - 1 && time <= end + 1).length;
  const by = (how: string, place: (seconds: number) => number): Reading =>
    plausible
      .map((perSecond): Reading => {
        const times = values.map((value) => place(value / perSecond));
        return { how, option: 'labelClock', perSecond, times, isCertain: last / perSecond > YEAR };
      })
      .sort((a, b) => inside(b) - inside(a))[0];
  const onClock = by("on the recording's clock", (time) => time);
  const inColumn = fromColumn && by('as in its time column', fromColumn);
  const own = inColumn && inside(inColumn) >= inside(onClock) ? inColumn : onClock;
  const startsAtZero = fromColumn && Math.abs(fromColumn(0) - start) < 1;
  const counted = by('from its start', startsAtZero ? fromColumn : (time) => start + time);
  return labelClock === 'start' ? [counted] : labelClock ? [own] : [own, counted];
}

/** Where only the recording or only the labels have a zone, the other side could be in any. */
function dateReadings(
  times: readonly number[],
  { zone }: WrittenTime,
  clock: LabelClock,
): Reading[] {
  const moved = (how: string, seconds = 0): Reading => ({
    how,
    option: 'timeZone',
    times: times.map((time) => time + seconds),
  });
  if (clock.isWallClock) {
    const ahead = zoneOffset(parseZone(zone) ?? '+00:00', times[0]);
    return [moved('in the same zone', ahead), moved('with the recording in UTC')];
  }
  if (zone) return [{ ...moved('as dated'), isCertain: true }];
  if (clock.timeZone) return [moved(`in the zone ${clock.timeZone}`)];
  const offsets = Array.from({ length: 53 }, (_, half) => 1800 * (half - 24));
  const rivals = offsets.map((ahead) => ({
    ...moved(`in the zone ${zoneOfOffset(ahead)}`, -ahead),
    isRival: true,
  }));
  return [moved('in UTC'), ...rivals];
}

/** A time with no date is a time of any day of the recording, or the time since its start. */
function timeOfDayReadings(
  values: readonly number[],
  texts: readonly string[],
  first: WrittenTime,
  clock: LabelClock,
): Reading[] {
  const { start, end, timeZone, labelClock } = clock;
  // Written as 1:30, a time may be minutes and seconds, as on a video.
  const isShort = texts.every((text) => /^\d+:\d\d$/.test(text));
  const elapsed = numberReadings(values, [isShort ? 60 : 1], clock);
  if (labelClock === 'start' || start < 60) return elapsed;
  let midnights = 0;
  const onward = values.map(
    (value, i) => value + DAY * (midnights += Number(value < values[i - 1] - DAY / 2)),
  );
  const days = Array.from({ length: Math.min(100, (end - start) / DAY + 4) }, (_, day) => day - 1);
  const own = days.flatMap((day): Reading[] => {
    const times = onward.map((value) => DAY * (Math.floor(start / DAY) + day) + value);
    if (start < YEAR) return [{ how: 'as times of day', option: 'labelClock', times }];
    const zoned = times.map((time) => unixTimeIn(first.zone ? undefined : timeZone, time));
    return dateReadings(zoned, first, clock);
  });
  return labelClock ? own : [...own, ...elapsed.slice(-1)];
}

function choose(readings: readonly Reading[], source: string, clock: LabelClock): Reading {
  const seconds = clock.end - clock.start;
  const slack = Math.max(1, Math.min(60, seconds / 100));
  const [start, end] = [clock.start - slack, clock.end + slack];
  const touches = ({ times }: Reading): boolean =>
    times.some((time, i) => i % 2 === 0 && time <= end && times[i + 1] >= start);
  const fitting = readings.filter(({ times }) =>
    times.every((time) => time >= start && time <= end),
  );
  const reachOf = ({ times }: Reading): number[] =>
    [min(times) ?? NaN, max(times) ?? NaN].map((time) => time - clock.start);
  const told = (reading: Reading): string => {
    const [from, to] = reachOf(reading).map((time) => time.toFixed(1));
    return `${reading.how} (${from} to ${to} s into it)`;
  };
  const refusal = (
    code: ErrorCode,
    problem: string,
    option: Reading['option'],
    advice = ADVICE[option],
  ): HarError => new HarError(code, `${source}: its times ${problem}.`, { option, advice });
  const recording = `${clock.source}, which lasts ${seconds.toFixed(1)} s`;

  const usual = readings.find((reading) => !reading.isRival && touches(reading));
  if (!usual) {
    throw refusal(
      'input',
      `all lie outside ${recording}, when read ${told(readings[0])}`,
      (fitting[0] ?? readings[0]).option,
      "Write them on the recording's clock or as seconds from its start, and give dates their zone with the timeZone option.",
    );
  }
  const other = fitting.find(({ times }) =>
    times.some((time, i) => Math.abs(time - usual.times[i]) > 1),
  );
  if (fitting.includes(usual)) {
    // Labels that begin on the very first sample leave no doubt.
    if (!other || Math.abs(reachOf(usual)[0]) < 0.1) return usual;
    const advice = other.how === usual.how ? 'Write the date with each time.' : undefined;
    const problem = `fit ${clock.source} both ${told(usual)} and ${told(other)}`;
    throw refusal('ambiguous', problem, other.option, advice);
  }
  // Nor do those that begin and end with the recording.
  const [from, to] = other && !other.isRival ? reachOf(other) : [];
  if (other && from < slack && to > seconds - slack) return other;
  if (clock.labelClock || usual.isCertain) return usual;
  const { option } = other ?? usual;
  const advice = [...new Set([ADVICE[option], ADVICE.labelClock])].join(' ');
  throw refusal('ambiguous', `overhang ${recording}, when read ${told(usual)}`, option, advice);
}

/** Times that run far past the recording, but fill it as milliseconds or rows, are no seconds. */
function checkReach({ source }: Table, readings: readonly Reading[], clock: LabelClock): void {
  const seconds = clock.end - clock.start;
  const reaches = readings.map(({ times }) => (max(times) ?? NaN) - clock.start);
  const reach = Math.min(...reaches.filter((each) => each > 0));
  const fills = (length: number): boolean => reach > 0.3 * length && reach < 1.1 * length;
  if (reach < 5 * seconds || !(fills(1000 * seconds) || fills(clock.rows))) return;
  throw new HarError(
    'ambiguous',
    `${source}: its times run to ${reach.toFixed(0)}, but ${clock.source} lasts ${seconds.toFixed(1)} s, so they look like ${fills(1000 * seconds) ? 'milliseconds' : 'row numbers'}. ` +
      'Write times, with their unit in the header, as in "start (ms),end (ms),label".',
  );
}
