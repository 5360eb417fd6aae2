import { HarError } from '../../base/error.js';
import { LINES_IN_A_CELL, MAX_COLUMNS, MAX_TABLE_BYTES, megabytes } from '../bytes/limits.js';
import { decodeLabelledText, lineOf, quote } from '../bytes/text.js';
import {
  commonest,
  detectSeparator,
  filledWidth,
  hasOddQuotes,
  isComment,
  isDatum,
  isSeparatorLine,
  opensCell,
  splitCells,
} from './cells.js';
import { type DecimalMark, detectDecimalMark, parseNumber } from './numbers.js';

/** One row of a {@link Table}. */
export interface TableRow {
  /** The line of the file on which the row starts, from 1. */
  line: number;
  /** Trimmed and unquoted. A short row is filled up with empty cells. */
  cells: string[];
}

/** A small text table, such as an attribute table or a label file. */
export interface Table {
  /** The file's name, for error messages. */
  source: string;
  /** Equally wide rows, the header first if there is one. Never empty. */
  rows: TableRow[];
  /** The decimal mark that the cells show. */
  decimalMark: DecimalMark;
  /** Whether a cell such as `1,234` could be a little over one or over a thousand. */
  markIsDoubtful: boolean;
}

/**
 * Reads a table as people save it: with any separator, quotes, titles above it, blank rows,
 * `#` comments and empty columns around it.
 */
export function parseTable(
  input: Uint8Array | string,
  { source = 'table' }: { source?: string } = {},
): Table {
  if (input.length > MAX_TABLE_BYTES) {
    throw new HarError('limit', `${source}: a table may be at most ${megabytes(MAX_TABLE_BYTES)}.`);
  }
  const text =
    typeof input === 'string' ? input.replace(/^\uFEFF/, '') : decodeLabelledText(input, source);
  const lines = text.split(/\r\n|\r|\n/);
  const separator = detectSeparator(lines);
  const rows = evenRows(withoutTitles(splitRows(lines, separator)), source);
  if (rows.length === 0) throw new HarError('input', `${source}: the file holds no rows.`);
  const cells = rows.flatMap((row) => row.cells);
  const { mark, doubtful } = detectDecimalMark(cells, separator);
  return { source, rows, decimalMark: mark, markIsDoubtful: doubtful !== undefined };
}

/** The number in a cell. Anything else is an error that names the line and `what` was expected. */
export function tableNumber(table: Table, row: TableRow, column: number, what: string): number {
  const cell = row.cells[column];
  const value = parseNumber(cell, table.decimalMark);
  const place = lineOf(table.source, row.line);
  if (!Number.isFinite(value)) {
    throw new HarError(
      'input',
      `${place}: expected a number for ${what} but found ${quote(cell)}.`,
    );
  }
  if (table.markIsDoubtful && /[.,]/.test(cell)) {
    throw new HarError(
      'ambiguous',
      `${place}: the mark in ${quote(cell)} could be for decimals or for thousands. ` +
        'Write thousands with no mark, or decimals with other than three digits.',
    );
  }
  return value;
}

function splitRows(lines: readonly string[], separator: string): TableRow[] {
  const rows: TableRow[] = [];
  for (let index = 0; index < lines.length; index++) {
    const line = index + 1;
    const length = linesInRow(lines, index);
    const text = lines.slice(index, index + length).join(' ');
    index += length - 1;
    const cells = splitCells(text, separator);
    const isRemark = isComment(text) && (filledWidth(cells) < 2 || !cells.some(isDatum));
    if (filledWidth(cells) > 0 && !isRemark && !isSeparatorLine(text)) rows.push({ line, cells });
  }
  return rows;
}

/** A quoted cell may hold line breaks. */
function linesInRow(lines: readonly string[], first: number): number {
  if (!opensCell(lines[first])) return 1;
  return lines.slice(first + 1, first + LINES_IN_A_CELL).findIndex(hasOddQuotes) + 2;
}

function withoutTitles(rows: TableRow[]): TableRow[] {
  const width = commonest(rows.slice(-1000).map((row) => filledWidth(row.cells)));
  const first = rows.findIndex(({ cells }) => {
    const filled = cells.filter((cell) => cell !== '');
    return (
      isDatum(filled[0]) || (filledWidth(cells) >= width && filled.length >= Math.min(width, 2))
    );
  });
  return rows.slice(Math.max(first, 0));
}

function evenRows(rows: TableRow[], source: string): TableRow[] {
  let left = Infinity;
  let right = 0;
  for (const { line, cells } of rows) {
    left = Math.min(left, cells.findIndex(Boolean));
    right = Math.max(right, filledWidth(cells));
    if (right > MAX_COLUMNS || right * rows.length > MAX_TABLE_BYTES) {
      throw new HarError(
        'limit',
        `${lineOf(source, line)}: a table may have at most ${MAX_COLUMNS} columns and ${MAX_TABLE_BYTES} cells.`,
      );
    }
  }
  return rows.map(({ line, cells }) => ({
    line,
    cells: Array.from({ length: right - left }, (_, column) => cells[left + column] ?? ''),
  }));
}
