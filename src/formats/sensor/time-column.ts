import { type ColumnName, ticksPerSecond } from './column-names.js';
import { isDate, isTime } from '../table/dates.js';
import { type DecimalMark, isNumber, parseNumber } from '../table/numbers.js';
import type { Column } from '../table/row-layout.js';
import { statedTicks, type UnitHints, unitOf, unixUnit } from './time-unit.js';
import { STEP_NAME, TIME_NAME } from './vocabulary.js';

/** A column's name and its first cells, missing ones left out. */
export interface SampledColumn {
  index: number;
  name: ColumnName;
  cells: string[];
  kind: 'number' | 'time' | 'date' | 'text' | 'empty';
}

/** What else is known about a file's clock. */
export interface ClockHints extends UnitHints {
  decimalMark: DecimalMark;
}

const MINUTES = /^min(?:ute)?s?$/;
const ROWS_TO_TRUST = 8;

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
export function rises(
  column: SampledColumn,
  mark: DecimalMark,
  leastRows = ROWS_TO_TRUST,
): boolean {
  const { up, down } = movement(column, mark);
  return column.kind === 'number' && column.cells.length >= leastRows && up > 0 && down <= up / 50;
}

/** The finest of the columns that tell the time; of equals, one that tells the date too. */
export function chooseClock(
  candidates: readonly SampledColumn[],
  hints: ClockHints,
): Map<number, Column> {
  const ranked = candidates
    .filter(({ kind }) => kind === 'number' || kind === 'time')
    .map((column) => ({ column, rank: rankOf(column, hints.decimalMark) }))
    .sort((a, b) => b.rank - a.rank);
  for (const { column } of ranked) {
    const name = column.name.text || 'time';
    if (column.kind === 'time') {
      const clock = new Map<number, Column>([[column.index, { name, role: 'clock' }]]);
      const date = candidates.find(({ kind }) => kind === 'date');
      if (!date || !/^\d+:/.test(column.cells[0])) return clock;
      return clock.set(date.index, { name: date.name.text || 'date', role: 'date' });
    }
    const perSecond = unitOf(column, numbersOf(column, hints.decimalMark), hints);
    if (perSecond) return new Map([[column.index, { name, role: 'ticks', perSecond }]]);
  }
  return new Map();
}

function numbersOf({ cells }: SampledColumn, mark: DecimalMark): Float64Array {
  return Float64Array.from(cells, (cell) => parseNumber(cell, mark));
}

function movement(column: SampledColumn, mark: DecimalMark): { up: number; down: number } {
  const { cells, kind } = column;
  if (kind === 'time')
    return { up: cells.filter((cell, i) => i > 0 && cell !== cells[i - 1]).length, down: 0 };
  const numbers = numbersOf(column, mark);
  const up = numbers.filter((value, i) => value > numbers[i - 1]).length;
  return { up, down: numbers.filter((value, i) => value < numbers[i - 1]).length };
}

function rankOf(column: SampledColumn, mark: DecimalMark): number {
  const { up, down } = movement(column, mark);
  const fineness = Math.round((4 * (up - 25 * Math.max(0, down - 1))) / column.cells.length);
  const first = parseNumber(column.cells[0], mark);
  const isDated =
    column.kind === 'time' ? !/^\d+:/.test(column.cells[0]) : unixUnit(first) !== undefined;
  // Unix time outranks a written one, which may be in a zone that it does not tell.
  const isSure = isDated
    ? column.kind === 'number'
    : column.kind === 'time' || statedTicks(column.name) !== undefined;
  return 10 * fineness + (isDated ? 4 : 0) + (counts(column) ? 0 : 2) + (isSure ? 1 : 0);
}

/** Whether a column holds only the last digits of a time, or the time since the row before. */
export function isPartOfTime(
  column: SampledColumn,
  all: readonly SampledColumn[],
  mark: DecimalMark,
): boolean {
  const { kind, name } = column;
  if (kind !== 'number') return false;
  if (STEP_NAME.test(name.words)) return true;
  const perSecond = statedTicks(name) ?? 0;
  const staysUnder = (limit: number): boolean =>
    numbersOf(column, mark).every((value) => value >= 0 && value < limit);
  if (perSecond === 1) return staysUnder(61) && all.some((it) => MINUTES.test(it.name.words));
  const isCoarser = (other: SampledColumn): boolean =>
    other !== column && tellsTime(other) && other.kind !== 'date';
  return staysUnder(perSecond) && movement(column, mark).down > 0 && all.some(isCoarser);
}
