import { HarError } from '../../base/error.js';
import { lineOf } from '../bytes/text.js';
import type { ColumnName } from '../sensor/column-names.js';
import type { FileClock } from '../sensor/sensor-file.js';
import { statedTicks } from '../sensor/time-column.js';
import { detectDateOrder, parseTime } from '../table/dates.js';
import { type Table, tableNumber, type TableRow } from '../table/table.js';

/** The clock of the recording that a label file is about. */
export interface LabelClock extends FileClock {
  /** The recording's name. */
  source: string;
  /** Its first and last time, in seconds. */
  start: number;
  end: number;
  /** How many samples it has. */
  rows: number;
  subject?: string;
}

/** One way to read a label file's times: divided by `perSecond`, and counted from `origin`. */
interface Reading {
  perSecond: number;
  origin: number;
}

const DAY = 86400;
const SLACK_SECONDS = 1;

/**
 * Puts the times in these cells on the recording's clock. They are on that clock, in seconds or in
 * its own unit; or, if that puts none of them within the recording, counted from its start.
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
    if (time) return time.minute + time.seconds;
    return tableNumber(table, row, column, 'the time') / (statedTicks(names[column]) ?? 1);
  });
  const isFree = cells.every(({ column }, i) => !written[i] && !statedTicks(names[column]));
  const units = isFree ? [1, clock.perSecond] : [1];
  const from = (origin: number, each = units): Reading[] =>
    each.map((perSecond) => ({ perSecond, origin }));
  const choices = [from(0)];
  if (written.some((time) => time?.wrapsAfter))
    choices.push(from(clock.start - (clock.start % DAY)));
  // Written as 1:30, a time may be minutes and seconds, as on a video.
  const isShort = texts.every((text) => /^\d+:\d\d$/.test(text));
  choices.push(from(clock.start, isShort ? [60] : units));
  const reading = isShort && clock.start < 60 ? from(0, [60])[0] : choose(choices, values, clock);
  if (!reading) throw outside(table, values, clock);
  const times = values.map((value) => reading.origin + value / reading.perSecond);
  if (isFree && values.length > 2) checkReach(table, times, clock);
  return {
    times,
    lengthOf: (row, column) =>
      tableNumber(table, row, column, 'the duration') /
      (statedTicks(names[column]) ?? (isFree ? reading.perSecond : 1)),
  };
}

/** Of the first readings that touch the recording at all, the one with most times inside it. */
function choose(
  choices: readonly Reading[][],
  values: readonly number[],
  clock: LabelClock,
): Reading | undefined {
  const [start, end] = [clock.start - SLACK_SECONDS, clock.end + SLACK_SECONDS];
  const score = ({ origin, perSecond }: Reading): number => {
    const times = values.map((value) => origin + value / perSecond);
    // Any small number is near the start when it is read as a small unit.
    const reach = values[values.length - 1] / perSecond;
    if (perSecond >= 1000 && reach < Math.max(1, (end - start) / 100)) return 0;
    const touches = times.some((time, i) => i % 2 === 0 && time <= end && times[i + 1] >= start);
    return touches ? 1 + times.filter((time) => time >= start && time <= end).length : 0;
  };
  if (values.length === 0) return choices[0][0];
  for (const readings of choices) {
    const scores = readings.map(score);
    if (Math.max(...scores) > 0) return readings[scores.indexOf(Math.max(...scores))];
  }
  return undefined;
}

/** Times that run far past the recording, but fill it as milliseconds or rows, are no seconds. */
function checkReach({ source }: Table, times: readonly number[], clock: LabelClock): void {
  const seconds = clock.end - clock.start;
  const reach = times.reduce((last, time) => Math.max(last, time), -Infinity) - clock.start;
  const fills = (length: number): boolean => reach > 0.3 * length && reach < 1.1 * length;
  if (reach < 5 * seconds || !(fills(1000 * seconds) || fills(clock.rows))) return;
  throw new HarError(
    'ambiguous',
    `${source}: its times run to ${reach.toFixed(0)}, but ${clock.source} lasts ${seconds.toFixed(1)} s, so they look like ${fills(1000 * seconds) ? 'milliseconds' : 'row numbers'}. ` +
      'Write times, with their unit in the header, as in "start (ms),end (ms),label".',
  );
}

function outside({ source }: Table, values: readonly number[], clock: LabelClock): HarError {
  const span = (start: number, end: number): string => `${start.toFixed(1)} to ${end.toFixed(1)} s`;
  return new HarError(
    'input',
    `${source}: its times (${span(values[0], values[values.length - 1])}) all lie outside ${clock.source} (${span(clock.start, clock.end)}). ` +
      "Write them on the recording's clock and in its time zone, or as seconds from its start.",
  );
}
