import { HarError } from '../../base/error.js';
import { quote } from '../bytes/text.js';
import { parseZone, unixTimeIn, unknownZone } from './time-zones.js';

/** The order of day, month and year in a date such as `01/02/2024`. */
export type DateOrder = 'dmy' | 'mdy' | 'ymd';

/** Every {@link DateOrder}. */
export const DATE_ORDERS: readonly DateOrder[] = ['dmy', 'mdy', 'ymd'];

/** A time as written. Rows within one minute differ only between `before` and `after`. */
export interface WrittenTime {
  /** The minute's start on the wall clock: seconds from 1970, or without a date from midnight. */
  minute: number;
  /** Seconds past that minute. */
  seconds: number;
  /** The text before the seconds. */
  before: string;
  /** The text after the seconds. */
  after: string;
  /** The zone after the time, as written; empty if there is none. */
  zone: string;
  /** For a time without a date, the seconds after which its clock starts again. */
  wrapsAfter?: number;
}

const MONTHS = 'jan feb mar apr may jun jul aug sep oct nov dec';
const WEEKDAY = /^(?:mon|tue|wed|thu|fri|sat|sun)[a-z]*\.?,? /i;
const NUMERIC_DATE = /^(\d{1,4})([-/.]) ?(\d{1,2})\2 ?(\d{1,4})\.?$/;
const COMPACT_DATE = /^(\d{4})(\d\d)(\d\d)$/;
const DAY_THEN_NAME = /^(\d{1,2})(?:st|nd|rd|th|\.)?[-/ ]?([a-z]{3,9})\.?,?[-/ ]?(\d{4}|\d\d)$/i;
const NAME_THEN_DAY = /^([a-z]{3,9})\.?[-/ ](\d{1,2})(?:st|nd|rd|th)?,?[-/ ](\d{4})$/i;
const DATE_THEN_CLOCK = /^(.{6,32}?)(?:T|_|,? +(?:at )?)(?=\d{1,2}[:.-]\d\d|\d{6})/;
const CLOCK =
  /^((\d{1,3}(?=[:.-])|\d\d)([:.-]?)(\d\d)(?:\3|$|(?= )))(?:(\d\d?)(?:([.,:])(\d{1,12}))?)?(.*)$/;
const MINUTES_AND_SECONDS = /^((\d{1,4}):)(\d\d[.,]\d+)$/;
const HALF_AND_ZONE =
  /^ *(?:([aApP])\.?[mM]\.?(?![a-zA-Z]))? *((?:[zZ]|utc|gmt|\(?[A-Z]{3,4}\)?)? *(?:[+−-]\d\d?(?::?\d\d|\.\d\d?)?)? *(?:\[.*\]|\([A-Z][\w ]+\)|[A-Z]\w+\/[\w/+-]+|[A-Z]{3,4})?)$/;
const DAYS_ELAPSED = /^(\d{1,5}) days?,? /;
const LONGEST = 100;

/** Reads a date with a time of day, or a time of day alone. */
export function parseTime(text: string, order?: DateOrder, place = ''): WrittenTime | undefined {
  if (text.length > LONGEST) return undefined;
  const dated = DATE_THEN_CLOCK.exec(text);
  const day = dated ? parseDate(dated[1], order, place) : undefined;
  if (!dated || day === undefined) return parseClockAlone(text);
  const clock = parseClock(text.slice(dated[0].length));
  if (!clock || clock.minute >= 2 * 86400) return undefined;
  return { ...clock, minute: day + clock.minute, before: dated[0] + clock.before };
}

/**
 * The start of a written time's minute in Unix seconds. `zone` stands in where a date states none,
 * and `previous` settles the hour that clocks show twice.
 */
export function unixMinute(
  time: WrittenTime,
  zone: string | undefined,
  place: string,
  previous?: number,
): number {
  const stated = time.zone ? (parseZone(time.zone) ?? zone) : time.wrapsAfter ? undefined : zone;
  if (time.zone && !stated) throw unknownZone(place, time.zone);
  return unixTimeIn(stated, time.minute, previous);
}

/** Unix time at the start of a date. Throws if day and month could be either way round. */
function parseDate(text: string, order?: DateOrder, place = ''): number | undefined {
  const readings = dateReadings(text);
  const days = new Set(readings.values());
  if (order !== undefined && readings.has(order)) return readings.get(order);
  if (order !== undefined && !readings.has('fixed')) return undefined;
  if (days.size <= 1) return [...days][0];
  const problem = `${place}: the date ${quote(text)} could have the day or the month first.`;
  const advice = `Say which with the dateOrder option: ${[...readings.keys()].join(' or ')}.`;
  throw new HarError('ambiguous', problem, { option: 'dateOrder', advice });
}

/** Whether a cell holds a date alone. */
export function isDate(cell: string): boolean {
  return dateReadings(cell).size > 0;
}

/** Whether a cell holds a time of day, with or without a date. */
export function isTime(cell: string): boolean {
  return DATE_ORDERS.some((order) => parseTime(cell, order) !== undefined);
}

/** The one order in which all these cells are dates, if there is only one. */
export function detectDateOrder(cells: readonly string[]): DateOrder | undefined {
  const dates = new Set(cells.map((cell) => DATE_THEN_CLOCK.exec(cell)?.[1] ?? cell));
  const readings = [...dates].map(dateReadings).filter((ways) => ways.size && !ways.has('fixed'));
  const orders = DATE_ORDERS.filter((order) => readings.every((ways) => ways.has(order)));
  return orders.length === 1 ? orders[0] : undefined;
}

/** Digits after a colon count milliseconds, padded or not; after a point they are decimals. */
export function fractionOfSecond(digits: number, length: number, afterColon: boolean): number {
  return digits / (afterColon && length <= 4 && digits < 1000 ? 1000 : 10 ** length);
}

function dateReadings(cell: string): Map<DateOrder | 'fixed', number> {
  const readings = new Map<DateOrder | 'fixed', number>();
  const add = (order: DateOrder | 'fixed', year: string, month: string, day: string): void => {
    const seconds = unixDay(year, month, day);
    if (seconds !== undefined) readings.set(order, seconds);
  };
  const text = cell.replace(WEEKDAY, '');
  let match: RegExpExecArray | null;
  if ((match = NUMERIC_DATE.exec(text))) {
    const [, first, mark, second, third] = match;
    if (first.length === 4) add('fixed', first, second, third);
    else {
      add('dmy', third, second, first);
      // No country writes the month first between points.
      if (mark !== '.') add('mdy', third, first, second);
      if (mark === '-' && third.length === 2) add('ymd', first, second, third);
    }
  } else if ((match = COMPACT_DATE.exec(text))) add('fixed', match[1], match[2], match[3]);
  else if ((match = DAY_THEN_NAME.exec(text))) add('fixed', match[3], match[2], match[1]);
  else if ((match = NAME_THEN_DAY.exec(text))) add('fixed', match[3], match[1], match[2]);
  return readings;
}

function unixDay(year: string, month: string, day: string): number | undefined {
  if (year.length !== 2 && year.length !== 4) return undefined;
  const index = /^\d/.test(month)
    ? Number(month) - 1
    : MONTHS.split(' ').indexOf(month.slice(0, 3).toLowerCase());
  const century = year.length === 4 ? 0 : Number(year) < 70 ? 2000 : 1900;
  const date = new Date(Date.UTC(century + Number(year), index, Number(day)));
  const exists = date.getUTCMonth() === index && date.getUTCDate() === Number(day);
  return exists ? date.getTime() / 1000 : undefined;
}

function parseClockAlone(text: string): WrittenTime | undefined {
  const [prefix, days] = DAYS_ELAPSED.exec(text) ?? [];
  const inDay = prefix && parseClock(text.slice(prefix.length));
  if (inDay)
    return { ...inDay, minute: Number(days) * 86400 + inDay.minute, before: prefix + inDay.before };
  const short = MINUTES_AND_SECONDS.exec(text);
  if (short) {
    const [minute, seconds] = [Number(short[2]) * 60, Number(short[3].replace(',', '.'))];
    return { minute, seconds, before: short[1], after: '', zone: '', wrapsAfter: 3600 };
  }
  const clock = /^\d+:/.test(text) ? parseClock(text) : undefined;
  return clock && { ...clock, wrapsAfter: 86400 };
}

function parseClock(text: string): WrittenTime | undefined {
  const match = CLOCK.exec(text);
  const rest = match && HALF_AND_ZONE.exec(match[8]);
  if (!match || !rest) return undefined;
  const [, before, hours, , minutes, whole = '0', mark, decimals = '0', after] = match;
  const [, half, zone] = rest;
  if (Number(minutes) > 59 || Number(whole) > 60 || (half && Number(hours) > 12)) return undefined;
  const hour = half ? (Number(hours) % 12) + (/p/i.test(half) ? 12 : 0) : Number(hours);
  return {
    minute: (hour * 60 + Number(minutes)) * 60,
    zone,
    seconds: Number(whole) + fractionOfSecond(Number(decimals), decimals.length, mark === ':'),
    before,
    after,
  };
}
