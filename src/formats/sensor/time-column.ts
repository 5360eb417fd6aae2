import { sort } from 'd3-array';
import { HarError } from '../../base/error.js';
import { significant } from '../../base/rounding.js';
import { quote } from '../bytes/text.js';
import { usualStep } from '../labels/stretches.js';
import { type DateOrder, detectDateOrder, isDate, isTime, parseTime } from '../table/dates.js';
import { isNumber } from '../table/numbers.js';
import type { Column } from '../table/row-layout.js';
import { DAY, parseZone, unixTimeIn, zoneOfOffset } from '../table/time-zones.js';
import { type ColumnName, STEP_NAME, ticksPerSecond, TIME_NAME } from './column-names.js';

/** A column's name and its first cells, missing ones left out. */
export interface SampledColumn {
  index: number;
  name: ColumnName;
  cells: string[];
  /** The same cells, NaN where one holds no number. */
  numbers: Float64Array;
  kind: 'number' | 'time' | 'date' | 'text' | 'empty';
}

/** What is known about a file's clock, besides its column. */
export interface ClockHints {
  source: string;
  /** Ticks per second, from an option or from the device. */
  perSecond?: number;
  /** From an option or from the preamble. */
  rateHz?: number;
  dateOrder?: DateOrder;
  warn?(message: string): void;
}

const MINUTES = /^min(?:ute)?s?$/;
const ROWS_TO_TRUST = 8;
const ROWS_FOR_STEP = 60;

/** What most of these cells hold. */
export function kindOf(cells: readonly string[]): SampledColumn['kind'] {
  const sample = cells.slice(0, 25);
  const most = (test: (cell: string) => boolean): boolean =>
    2 * sample.filter(test).length >= sample.length;
  if (sample.length === 0) return 'empty';
  return most(isNumber) ? 'number' : most(isTime) ? 'time' : most(isDate) ? 'date' : 'text';
}

/** Whether a column tells the time, by its cells or by its name. */
export function tellsTime({ name, kind }: SampledColumn): boolean {
  if (kind === 'time' || kind === 'date') return true;
  const hasOtherUnit = /^t\b/.test(name.words) && name.unit && !ticksPerSecond(name.unit);
  return !name.axis && !hasOtherUnit && TIME_NAME.test(name.words);
}

/** Whether a column's numbers go up by exactly one a row. */
export function counts({ cells, kind }: SampledColumn): boolean {
  const isNext = (cell: string, row: number): boolean => cell === String(Number(cells[0]) + row);
  return kind === 'number' && cells.length >= ROWS_TO_TRUST && cells.every(isNext);
}

/** Whether an unnamed column rises as only a clock does. */
export function rises(column: SampledColumn, leastRows = ROWS_TO_TRUST): boolean {
  const { up, down } = movement(column);
  return column.kind === 'number' && column.cells.length >= leastRows && up > 0 && down <= up / 50;
}

/** The columns that give a file its time, by their index. */
export interface Clocks {
  /** Those that time the samples. */
  columns: Map<number, Column>;
  /** Their usual step in seconds, if they advance. */
  step?: number;
  /** Those of a dated clock, if `columns` count from somewhere else. */
  anchor?: Map<number, Column>;
  /** The first row's time on `anchor`, less that on `columns`. */
  anchorOffset?: (zone?: string) => number;
  /** The zone of the written times, if the columns tell it. */
  timeZone?: string;
}

/** One way to time a file's rows, and the times that it gives the first of them. */
interface Candidate {
  columns: Map<number, Column>;
  seconds: Float64Array;
  isDated?: boolean;
  timeZone?: string;
}

/**
 * Chooses among the columns that tell the time: the finest, and of equals one with a date. A
 * sensor's own count outranks a dated clock that is no more even, which then anchors it.
 */
export function chooseClocks(candidates: readonly SampledColumn[], hints: ClockHints): Clocks {
  const clocks = candidates.filter(({ kind }) => kind === 'number' || kind === 'time');
  const ranked = sort(clocks, (column) => -rankOf(column));
  const numeric = ranked.filter(({ kind }) => kind === 'number');
  const texts = ranked.filter(({ kind }) => kind === 'time');
  const date = candidates.find(({ kind }) => kind === 'date');
  const rows = ranked.length > 1 ? Infinity : ROWS_FOR_STEP;
  const written = texts.map((column) => writtenClock(column, date, rows, hints));
  const [wall] = written.filter(({ isDated }) => isDated);
  // Some sensors count from 2000, which looks like a Unix time until the dates disagree.
  const unix = numeric.find(({ numbers: [first] }) => {
    const seconds = first / (unixUnit(first) ?? NaN);
    return seconds > 0 && !(Math.abs(seconds - wall?.seconds[0]) > DAY);
  });
  const dated = unix ? tickClock(unix, unixUnit(unix.numbers[0]) ?? 1) : wall;
  const ahead = unix && wall && !wall.timeZone ? wall.seconds[0] - dated.seconds[0] : NaN;
  const isZone = Math.abs(ahead - 900 * Math.round(ahead / 900)) < 60;
  const timeZone = isZone
    ? zoneOfOffset(900 * Math.round(ahead / 900))
    : (written[0]?.timeZone ?? parseZone(texts[0]?.name.unit ?? ''));
  for (const column of dated ? numeric : []) {
    const fits = (unit?: number): boolean =>
      Math.abs(Math.log(spanOf(column.numbers) / (unit ?? NaN) / spanOf(dated.seconds))) < 0.7;
    const unit = [statedTicks(column.name), hints.perSecond, ...UNITS].find(fits);
    if (!unit || column === unix || counts(column)) continue;
    const { columns, seconds } = tickClock(column, unit);
    const offset = dated.seconds[0] - seconds[0];
    const isSame =
      unix && seconds.every((time, i) => Math.abs(dated.seconds[i] - time - offset) < 0.0015);
    if (isSame || evenness(seconds) < evenness(dated.seconds) - 0.05) continue;
    const anchorOffset = (zone?: string): number =>
      unix || wall.timeZone ? offset : unixTimeIn(zone, dated.seconds[0]) - seconds[0];
    return { columns, step: usualStep(seconds), anchor: dated.columns, anchorOffset, timeZone };
  }
  for (const column of ranked) {
    const unit = column.kind === 'number' && unitOf(column, hints);
    const clock = unit ? tickClock(column, unit) : written[texts.indexOf(column)];
    if (clock) return { columns: clock.columns, step: stepOf(clock.seconds), timeZone };
  }
  return { columns: new Map() };
}

function tickClock({ index, name, numbers }: SampledColumn, perSecond: number): Candidate {
  return {
    columns: new Map([[index, { name: name.text || 'time', role: 'ticks', perSecond }]]),
    seconds: numbers.map((ticks) => ticks / perSecond),
  };
}

function writtenClock(
  { index, name, cells }: SampledColumn,
  date: SampledColumn | undefined,
  rows: number,
  hints: ClockHints,
): Candidate {
  const columns = new Map<number, Column>([[index, { name: name.text || 'time', role: 'clock' }]]);
  const day = /^\d+:/.test(cells[0]) ? date : undefined;
  if (day) columns.set(day.index, { name: day.name.text || 'date', role: 'date' });
  const texts = cells.slice(0, rows).map((cell, i) => (day ? `${day.cells[i]} ${cell}` : cell));
  const order = hints.dateOrder ?? detectDateOrder(texts);
  // A date that could be either way round anchors nothing; the scanner reports it if it is needed.
  const first = parseTime(texts[0], order ?? 'dmy');
  const isSure = first?.minute === (parseTime(texts[0], order ?? 'mdy') ?? first)?.minute;
  const isDated = first && !first.wrapsAfter && first.minute > DAY * 365 && isSure;
  const timeZone = parseZone(first?.zone ?? '');
  const seconds = Float64Array.from(texts, (text) => {
    const time = parseTime(text, order ?? 'dmy');
    return time ? unixTimeIn(timeZone, time.minute) + time.seconds : NaN;
  });
  return { columns, seconds, isDated, timeZone };
}

/** From the first of some times to the last. */
export function spanOf(times: Float64Array): number {
  return times[times.length - 1] - times[0];
}

/** The usual step, also of rows that are not in order. */
function stepOf(seconds: Float64Array): number {
  const falls = seconds.filter((time, i) => time < seconds[i - 1]).length;
  return usualStep(falls > seconds.length / 5 ? seconds.slice().sort() : seconds);
}

/** The share of steps that are within a quarter of the usual one. */
function evenness(seconds: Float64Array): number {
  const step = usualStep(seconds);
  const even = seconds.filter((time, i) => Math.abs(time - seconds[i - 1] - step) < step / 4);
  return even.length / seconds.length;
}

function movement({ cells, numbers, kind }: SampledColumn): { up: number; down: number } {
  if (kind === 'time')
    return { up: cells.filter((cell, i) => i > 0 && cell !== cells[i - 1]).length, down: 0 };
  const up = numbers.filter((value, i) => value > numbers[i - 1]).length;
  return { up, down: numbers.filter((value, i) => value < numbers[i - 1]).length };
}

function rankOf(column: SampledColumn): number {
  const { up, down } = movement(column);
  const fineness = Math.round((4 * (up - 25 * Math.max(0, down - 1))) / column.cells.length);
  const isDated =
    column.kind === 'time' ? !/^\d+:/.test(column.cells[0]) : !!unixUnit(column.numbers[0]);
  // Unix time outranks a written one, which may be in a zone that it does not tell.
  const isSure = isDated
    ? column.kind === 'number'
    : column.kind === 'time' || statedTicks(column.name) !== undefined;
  return 10 * fineness + (isDated ? 4 : 0) + (counts(column) ? 0 : 2) + (isSure ? 1 : 0);
}

/** Whether a column holds only the last digits of a time, or the time since the row before. */
export function isPartOfTime(column: SampledColumn, all: readonly SampledColumn[]): boolean {
  const { kind, name } = column;
  if (kind !== 'number') return false;
  if (STEP_NAME.test(name.words)) return true;
  const perSecond = statedTicks(name) ?? 0;
  const staysUnder = (limit: number): boolean =>
    column.numbers.every((value) => value >= 0 && value < limit);
  if (perSecond === 1) return staysUnder(61) && all.some((it) => MINUTES.test(it.name.words));
  const isCoarser = (other: SampledColumn): boolean =>
    other !== column && tellsTime(other) && other.kind !== 'date';
  return staysUnder(perSecond) && movement(column).down > 0 && all.some(isCoarser);
}

const UNITS = [1, 1e3, 1e6, 1e9];
const UNIX_SECONDS = { from: 6e8, to: 4.2e9 };
const SPREADSHEET_DAYS = { from: 25_569, to: 73_000 };
/** Windows counts steps of 100 ns since 1601, and .NET since the year 1. */
const WINDOWS_TICKS = [
  { from: 1.26e17, to: 1.5e17 },
  { from: 6.3e17, to: 6.55e17 },
];
/** A sensor's step in seconds lies between these. They are under 1000 apart, so one unit fits. */
const USUAL_STEP = { from: 1 / 900, to: 0.55 };
/** No wearable is this fast, but 10 Hz is when its seconds are taken for milliseconds. */
const SHORTEST_STEP = 1 / 9000;

/** The unit of time in a column's name, as in `time (ms)` or `elapsed_ms`. */
export function statedTicks({ unit, words }: ColumnName): number | undefined {
  const inWords = words
    .replace(/(milli|micro|nano) /, '$1')
    .replace(/^time(?=[mun]s$)/, '')
    .split(' ');
  return [unit ?? '', ...inWords.reverse()].map(ticksPerSecond).find(Boolean);
}

/** The ticks per second in which this number is a Unix time, if any. */
export function unixUnit(ticks: number): number | undefined {
  return UNITS.find((unit) => within(ticks / unit, UNIX_SECONDS));
}

/** Ticks per second, or `undefined` for a column that turns out not to be a clock. */
function unitOf(clock: SampledColumn, hints: ClockHints): number | undefined {
  const ticks = clock.numbers;
  const step = packetStep(ticks) ?? usualStep(ticks);
  const { rateHz } = hints;
  if (step === 0 && ticks.length > 1 && rateHz) return undefined;
  const stated = statedTicks(clock.name);
  if (stated) return checkedUnit(clock, stated, step, hints);
  if (hints.perSecond) return hints.perSecond;
  const isWindows = WINDOWS_TICKS.some((range) => within(ticks[0], range));
  if (isWindows && within(step / 1e7, USUAL_STEP) && !within(step / 1e9, USUAL_STEP)) return 1e7;
  const unix = unixUnit(ticks[0]);
  if (/tick|count|sample|frame|\d/i.test(clock.name.unit ?? '') && !unix) {
    if (rateHz) return undefined;
    throw unknownUnit(clock, step, hints.source);
  }
  if (unix && step / unix <= (unix === 1 ? 1 : 60)) return unix;
  if (step === 1 && rateHz) return undefined;
  if (within(ticks[0], SPREADSHEET_DAYS) && step > 0 && step < 2e-5) return 1 / 86400;
  // A plain `time` is in seconds, unless that would make the sensor slower than one a second.
  if (step < 0.9 || (step < 1.1 && /^(?:t|time)$/.test(clock.name.words))) return 1;
  const fitsRate = (unit: number): boolean =>
    Math.abs(Math.log((step / unit) * (rateHz ?? 0))) < 0.7;
  const unit = UNITS.find(fitsRate) ?? UNITS.find((each) => within(step / each, USUAL_STEP));
  if (unit && !(unix === 1 && unit === 1e3)) return unit;
  throw unknownUnit(clock, step, hints.source);
}

/** The mean step of samples stamped on arrival: in equal packets, at most a tick apart in each. */
function packetStep(ticks: Float64Array): number | undefined {
  const [first, second] = [...ticks.keys()].filter((i) => ticks[i] - ticks[i - 1] > 3);
  const size = second - first;
  return size > 1 && ticks.every(Number.isInteger) && Math.abs(size - first) <= size / 5
    ? (ticks[second] - ticks[first]) / size
    : undefined;
}

/** A header's unit holds while it gives a sensor's rate, since the option may be for other files. */
function checkedUnit(
  clock: SampledColumn,
  stated: number,
  step: number,
  { source, perSecond, warn }: ClockHints,
): number {
  const column = `${source}: column ${nameOf(clock)}`;
  const rateIn = (unit: number): string => `${significant(unit / step)} Hz`;
  const isUsual = (unit: number): boolean => within(step / unit, USUAL_STEP);
  if (step === 0 || perSecond === stated) return stated;
  if (isUsual(stated)) {
    if (perSecond) warn?.(`${column} is read in the unit that it states, at ${rateIn(stated)}.`);
    return stated;
  }
  if (perSecond) return perSecond;
  const [first] = clock.numbers;
  const unix = unixUnit(first);
  const isAbsurd = step / stated < SHORTEST_STEP || first / stated > UNIX_SECONDS.to * 100;
  if (unix && isUsual(unix) && isAbsurd) {
    warn?.(`${column} holds Unix time in another unit than it states, and is read as that.`);
    return unix;
  }
  if (step / stated >= SHORTEST_STEP || stated === 1) return stated;
  const problem = `${column} gives ${rateIn(stated)} in the unit that it states, far faster than a worn sensor.`;
  const advice = 'Give or confirm its unit with the timeUnit option: s, ms, us or ns.';
  throw new HarError('ambiguous', problem, { option: 'timeUnit', advice });
}

function unknownUnit(clock: SampledColumn, step: number, source: string): HarError {
  const problem = `${source}: column ${nameOf(clock)} rises by ${significant(step, 4)} a row, which fits more than one unit of time.`;
  const advice =
    'Say which with the timeUnit option: s, ms, us or ns. If it only counts rows, give the rateHz option.';
  return new HarError('ambiguous', problem, { option: 'timeUnit', advice });
}

function nameOf({ name, index }: SampledColumn): string {
  return quote(name.text || String(index + 1));
}

function within(value: number, { from, to }: { from: number; to: number }): boolean {
  return value >= from && value <= to;
}
