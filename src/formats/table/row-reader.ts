import { HarError } from '../../base/error.js';
import { filledWidth, isComment, splitRow } from './cells.js';
import { detectDateOrder, isTime, parseTime } from './dates.js';
import { isMissing, parseNumber, plainNumber } from './numbers.js';
import type { ScanState } from './plain-rows.js';
import type { RowLayout, TextChange } from './row-layout.js';
import { lineOf, quote } from '../bytes/text.js';

const UNFINISHED_NUMBER = /^(?:[+-]?[.,]?(?<=.)|[+-]?[\d.,]+e[+-]?|"[^"]*)$/i;

/**
 * Reads one line into the next row of the scanner's arrays, or skips it, or throws. Returns false
 * for a line that has no line end and was cut short.
 */
export type RowReader = (text: string, line: number, hasNoEnd: boolean) => boolean;

/**
 * Makes the careful reader of rows, which takes every line that the fast loop leaves. It also tells
 * that loop which text, which minute and which spelling of a missing value to expect next.
 */
export function createRowReader(
  layout: RowLayout,
  state: ScanState,
  onChange: (change: TextChange) => void,
): RowReader {
  const { columns, separator, decimalMark } = layout;
  const readClock = createClockReader(layout, state);
  const texts: (string | undefined)[] = [];
  return (text, line, hasNoEnd) => {
    const cells = splitRow(text, separator);
    if (isNoRow(cells, layout)) return true;
    if (hasNoEnd && isCutShort(cells, texts[cells.length - 1], layout)) return false;
    const place = lineOf(layout.source, line);
    checkWidth(cells, layout, place);
    const row = state.rows;
    columns.forEach((column, index) => {
      const cell = cells[index] ?? '';
      if (column.role === 'value') {
        const value = Math.fround(parseNumber(cell, decimalMark) * column.scale);
        if (!Number.isFinite(value)) {
          if (!isMissing(cell)) throw badCell(place, column.name, cell);
          if (cell) state.expected[index] = new TextEncoder().encode(cell);
        }
        state.values[row * state.width + column.slot] = value;
      } else if (column.role === 'ticks') {
        state.times[row] = ticksToSeconds(plainNumber(cell, decimalMark), column.perSecond);
        if (!Number.isFinite(state.times[row])) throw badCell(place, column.name, cell);
      } else if (column.role === 'clock') state.times[row] = readClock(cells, index, place);
    });
    columns.forEach(({ role }, index) => {
      const cell = cells[index] ?? '';
      if ((role !== 'label' && role !== 'subject') || cell === texts[index]) return;
      texts[index] = cell;
      state.expected[index] = toExpect(cell, separator);
      onChange({ row, role, text: cell });
    });
    state.rows++;
    return true;
  };
}

/** Moves the decimal point in the text, so that the result is rounded only once. */
function ticksToSeconds(text: string | undefined, perSecond: number): number {
  const shift = Math.log10(perSecond);
  if (text === undefined || !Number.isInteger(shift)) return Number(text) / perSecond;
  const [digits, exponent = '0'] = text.split(/e/i);
  return Number(`${digits}e${Number(exponent) - shift}`);
}

function createClockReader(
  layout: RowLayout,
  state: ScanState,
): (cells: string[], index: number, place: string) => number {
  const dateIndex = layout.columns.findIndex(({ role }) => role === 'date');
  let order = layout.dateOrder;
  let previous = -Infinity;
  let wrapped = 0;
  return (cells, index, place) => {
    const date = dateIndex < 0 ? '' : `${cells[dateIndex]} `;
    const text = date + (cells[index] ?? '');
    order ??= detectDateOrder([text]);
    const time = parseTime(text, order, place);
    if (!time) throw badCell(place, layout.columns[index].name, text, 'a date or a time');
    if (time.wrapsAfter && time.minute < previous - time.wrapsAfter / 2) wrapped += time.wrapsAfter;
    previous = time.minute;
    state.minute[0] = time.minute + wrapped;
    if (date) state.expected[dateIndex] = toExpect(cells[dateIndex], layout.separator);
    const before = time.before.slice(date.length);
    state.expected[index] = /[:.-]$/.test(before) ? toExpect(before, layout.separator) : undefined;
    state.afterSeconds = new TextEncoder().encode(time.after);
    return state.minute[0] + time.seconds;
  };
}

/** Text that means something else without its quotes cannot be matched byte by byte. */
function toExpect(text: string, separator: string): Uint8Array | undefined {
  const isPlain = !text.includes(separator) && !/^#|"/.test(text) && (text || separator !== ' ');
  return isPlain ? new TextEncoder().encode(text) : undefined;
}

function isNoRow(cells: readonly string[], { headerRows = [] }: RowLayout): boolean {
  const width = filledWidth(cells);
  if (width === 0 || isComment(cells[0])) return true;
  return headerRows.some(
    (header) =>
      filledWidth(header) === width && cells.every((cell, i) => cell === (header[i] ?? '')),
  );
}

function checkWidth(cells: readonly string[], layout: RowLayout, place: string): void {
  const { columns, leastCells = columns.length } = layout;
  if (cells.length >= leastCells && filledWidth(cells) <= columns.length) return;
  const names = columns.slice(0, 8).map(({ name }) => name);
  if (columns.length > names.length) names.push('…');
  const found = cells.length < leastCells ? cells.length : filledWidth(cells);
  throw new HarError(
    'input',
    `${place}: expected ${columns.length} columns (${names.join(', ')}) but found ${found}.`,
  );
}

function isCutShort(cells: string[], textAbove: string | undefined, layout: RowLayout): boolean {
  const { columns, leastCells = columns.length } = layout;
  if (cells.length < leastCells) return true;
  const cell = cells[cells.length - 1];
  const role = columns[cells.length - 1]?.role;
  if (role === undefined) return false;
  if (textAbove !== undefined) return textAbove !== cell && textAbove.startsWith(cell);
  if (layout.looksCut?.(cell)) return true;
  return role === 'clock' ? !isTime(cell) : UNFINISHED_NUMBER.test(cell);
}

function badCell(place: string, name: string, cell: string, what = 'a number'): HarError {
  return new HarError(
    'input',
    `${place}: expected ${what} in column ${quote(name)} but found ${quote(cell)}.`,
  );
}
