import { HarError } from '../../base/error.js';
import { scanDecimals, type ScanState } from '../../numeric/decimals.js';
import { sliceSamples } from '../../signal/crop.js';
import {
  CHUNK_BYTES,
  LINES_IN_A_CELL,
  MAX_HELD_BYTES,
  MAX_LINE_BYTES,
  megabytes,
} from '../bytes/limits.js';
import { decodeLabelledText, decodeText, firstBytes, lineOf, quote } from '../bytes/text.js';
import { filledWidth, hasOddQuotes, isComment, opensCell, splitRow } from './cells.js';
import { detectDateOrder, isTime, parseTime, unixMinute } from './dates.js';
import { isMissing, parseNumber, plainNumber } from './numbers.js';
import { createScanState, scanPlainRows } from './plain-rows.js';
import type { RowBlock, RowLayout, TextChange } from './row-layout.js';

/** Turns bytes, cut anywhere, into rows of numbers. */
interface RowScanner {
  /** Scans the lines that these bytes complete. Keeps no reference to them. */
  push(bytes: Uint8Array): void;
  /** Scans a last line that has no line end, or drops it with a warning if it was cut short. */
  end(): void;
  /** The rows since the last call, in arrays that the next `push` reuses. */
  take(): RowBlock;
}

const KERNEL_TRIES = 6;

/** Makes a scanner for rows of the given layout. */
export function createRowScanner(layout: RowLayout, warn?: (message: string) => void): RowScanner {
  const state = createScanState(layout, 128);
  const changes: TextChange[] = [];
  const readRow = createRowReader(layout, state, changes);
  let line = layout.firstLine ?? 1;
  let rowsTaken = 0;
  /** The start of a line that the next bytes go on with. */
  let partial: Uint8Array = new Uint8Array(0);
  /** The lines so far of a row with a line break in a quoted cell. */
  const open: string[] = [];

  function readLine(text: string, hasNoEnd: boolean): boolean {
    const goesOn = open.length > 0 ? !hasOddQuotes(text) : opensCell(text) && !isComment(text);
    const firstLine = line++ - open.length;
    open.push(text.replace(/\r$/, ''));
    if (!goesOn) return readRow(open.splice(0).join(' '), firstLine, hasNoEnd);
    if (open.length < LINES_IN_A_CELL) return false;
    throw unclosedQuote(lineOf(layout.source, firstLine));
  }

  function scanLines(bytes: Uint8Array, start: number, end: number): void {
    // Each try copies the text, so the kernel is given up after a few stops.
    let tries = layout.separator === ' ' ? 0 : KERNEL_TRIES;
    for (let at = start; at < end;) {
      makeRoom(state, layout.source);
      const rowsBefore = state.rows;
      if (open.length === 0 && tries-- > 0) at += scanDecimals(state, bytes.subarray(at, end));
      if (open.length === 0) at = scanPlainRows(state, bytes, at, end);
      line += state.rows - rowsBefore;
      if (at === end || state.rows === state.times.length) continue;
      const lineEnd = bytes.indexOf(state.newline, at);
      readLine(decodeLabelledText(bytes.subarray(at, lineEnd), lineOf(layout.source, line)), false);
      at = lineEnd + 1;
    }
  }

  function keepPartial(bytes: Uint8Array): void {
    partial = firstBytes([partial, bytes], Infinity);
    if (partial.length > MAX_LINE_BYTES) throw lineTooLong(lineOf(layout.source, line));
  }

  function scanChunk(bytes: Uint8Array): void {
    const end = bytes.lastIndexOf(state.newline) + 1;
    const start = partial.length > 0 && end > 0 ? bytes.indexOf(state.newline) + 1 : 0;
    if (start > 0) {
      keepPartial(bytes.subarray(0, start));
      scanLines(partial, 0, partial.length);
      partial = new Uint8Array(0);
    }
    scanLines(bytes, start, end);
    keepPartial(bytes.subarray(end));
  }

  return {
    push({ buffer, byteOffset, length }) {
      for (let at = 0; at < length; at += CHUNK_BYTES) {
        // A plain view, since a mix with Node's Buffer would slow the loop.
        scanChunk(new Uint8Array(buffer, byteOffset + at, Math.min(CHUNK_BYTES, length - at)));
      }
    },
    end() {
      const text = decodeText(partial);
      makeRoom(state, layout.source);
      const place = lineOf(layout.source, line - open.length);
      if (readLine(text, !text.endsWith('\r'))) return;
      if (open.length > 1) throw unclosedQuote(place);
      warn?.(`${place}: dropped the last line, which is cut short: ${quote(text)}.`);
    },
    take() {
      const { rows } = state;
      const block = { ...sliceSamples(state, 0, rows), changes: changes.splice(0) };
      const { rateHz, startTime = 0 } = layout;
      if (rateHz)
        for (let i = 0; i < rows; i++) block.times[i] = startTime + (rowsTaken + i) / rateHz;
      rowsTaken += rows;
      state.rows = 0;
      return block;
    },
  };
}

/** Scans a whole file into arrays of its own. */
export function scanRows(
  bytes: Uint8Array,
  layout: RowLayout,
  warn?: (message: string) => void,
): RowBlock {
  const scanner = createRowScanner(layout, warn);
  scanner.push(bytes);
  scanner.end();
  const { times, values, changes } = scanner.take();
  return { times: times.slice(), values: values.slice(), changes };
}

/** The refusal of a line past the limit. */
export function lineTooLong(place: string): HarError {
  return new HarError(
    'limit',
    `${place}: the line is longer than ${megabytes(MAX_LINE_BYTES)}. Expected one sample a line.`,
  );
}

/** The refusal of a recording that cannot be held whole. */
export function tooLargeToHold(source: string): HarError {
  return new HarError(
    'limit',
    `${source}: the samples take more than ${megabytes(MAX_HELD_BYTES)}. ` +
      'Read the file piece by piece with streamRecording, or split it.',
  );
}

function unclosedQuote(place: string): HarError {
  return new HarError('input', `${place}: a quote opens here and is never closed.`);
}

function makeRoom(state: ScanState, source: string): void {
  const { times, values, rows, width } = state;
  if (rows < times.length) return;
  const capacity = Math.min(4 * rows, Math.floor(MAX_HELD_BYTES / (8 + 4 * width)));
  if (capacity <= rows) throw tooLargeToHold(source);
  state.times = new Float64Array(capacity);
  state.times.set(times);
  state.values = new Float32Array(capacity * width);
  state.values.set(values);
}

const UNFINISHED_NUMBER = /^(?:[+-]?[.,]?(?<=.)|[+-]?[\d.,]+e[+-]?|"[^"]*)$/i;

/**
 * Makes the careful reader of rows, which takes every line that the fast loop leaves. It also tells
 * that loop which text, which minute and which spelling of a missing value to expect next.
 * It reads a line into the next row, or skips it, or throws; and returns false for a line that has
 * no line end and was cut short.
 */
function createRowReader(
  layout: RowLayout,
  state: ScanState,
  changes: TextChange[],
): (text: string, line: number, hasNoEnd: boolean) => boolean {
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
      else if ((column.role === 'label' || column.role === 'subject') && cell !== texts[index]) {
        texts[index] = cell;
        state.expected[index] = toExpect(cell, separator);
        changes.push({ row, role: column.role, text: cell });
      }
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
    state.minute[0] = unixMinute(time, layout.timeZone, place, state.minute[0]) + wrapped;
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
