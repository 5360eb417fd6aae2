import { checkKnownOptions } from '../base/checks.js';
import { HarError } from '../base/error.js';
import { isNumber, parseNumber } from '../formats/table/numbers.js';
import { parseTable, tableNumber, type Table } from '../formats/table/table.js';
import { lineOf, quote } from '../formats/bytes/text.js';
import { createAttributeSpace, type AttributeRow, type AttributeSpace } from './attribute-space.js';
import { nameKey } from './names.js';

/** Options of {@link parseAttributeSpace}. */
export interface AttributeTableOptions {
  /** The file's name, for error messages. */
  source?: string;
}

const YES = /^(?:yes|y|true|x|✓|✔\uFE0F?)$/i;
const NO = /^(?:no|n|false|[-–—✗✘])$/i;
const NAME_HEADER = /^(?:activity|act|class|label)?(?:name)?$|^activities$/;
const NUMBERING_HEADER = /^(?:|#|no|nr|number|row|index|unnamed0|class|label)$/;
const ID_HEADER = /^(?:activity|class|label)?id$/;
const TOTAL = /^(?:(?:grand |sub)?totals?|sum|average|mean):?$/i;
const REMARK_HEADER = /^(?:note|comment|remark|description)s?$/;

/**
 * Reads an attribute table from CSV: a header of attribute names, then one row for each activity.
 * A cell is a number, a percentage, or a mark such as `x`, `yes` or `false`. Any separator, decimal
 * commas, titles above the header, row numbers, notes and a row of totals are understood.
 *
 * @example
 * const space = parseAttributeSpace('activity,moving,intensity\nstay,no,0\nwalk,yes,0.4');
 */
export function parseAttributeSpace(
  input: Uint8Array | string,
  options: AttributeTableOptions = {},
): AttributeSpace {
  checkKnownOptions('parseAttributeSpace', options, { source: true });
  const { source = 'The attribute table' } = options;
  const saved = parseTable(input, { source });
  // A table whose corner says "attribute" has the activities along its top.
  const isTurned = /^attributes?$/i.test(saved.rows[0].cells[0]);
  const table = withoutTotals(isTurned ? turn(saved) : saved);
  const [header, ...body] = table.rows;
  const { nameColumn, columns } = findColumns(table);
  const blankIsNo = body.every((row) => columns.every((c) => isMarkOrBlank(row.cells[c], table)));
  const rows = body.map((row): AttributeRow => {
    const name = row.cells[nameColumn];
    if (name === '') {
      throw new HarError('input', `${lineOf(source, row.line)}: an activity has no name.`);
    }
    const values = columns.map((column) => {
      const cell = row.cells[column];
      const { line } = isTurned ? saved.rows[column] : row;
      const what = `${quote(header.cells[column])} of ${quote(name)}`;
      return cell === '' && blankIsNo ? 0 : readCell(table, cell, line, what);
    });
    return { name, values, place: `line ${row.line}` };
  });
  const attributes = columns.map((column) => header.cells[column]);
  return createAttributeSpace(attributes, rows, source);
}

function turn(table: Table): Table {
  const [{ cells, line }] = table.rows;
  const rows = cells.map((_, c) => ({ line, cells: table.rows.map((row) => row.cells[c]) }));
  return { ...table, rows: rows.filter((row) => row.cells.some(Boolean)) };
}

function withoutTotals(table: Table): Table {
  const rows = table.rows.filter(
    ({ cells }, r) => r === 0 || !TOTAL.test(cells.find(Boolean) ?? ''),
  );
  return { ...table, rows };
}

function findColumns({ rows, source }: Table): { nameColumn: number; columns: number[] } {
  const [header, ...body] = rows;
  const place = lineOf(source, header.line);
  const keys = header.cells.map(nameKey);
  const filled = [...keys.keys()].filter((c) => rows.some((row) => row.cells[c] !== ''));
  const texts = (c: number): number => body.filter((row) => !isValue(row.cells[c])).length;
  const isRemark = (c: number): boolean => REMARK_HEADER.test(keys[c]) && texts(c) > 0;
  const nameColumn =
    filled.find((c) => NAME_HEADER.test(keys[c]) && texts(c) > 0) ??
    filled.find((c) => !isRemark(c) && 2 * texts(c) > body.length) ??
    filled.find((c) => NAME_HEADER.test(keys[c]) || ID_HEADER.test(keys[c]));
  if (nameColumn === undefined) {
    throw new HarError(
      'input',
      `${place}: no column holds the activities' names. Head one "activity".`,
    );
  }
  const isNumbering = (c: number): boolean =>
    ID_HEADER.test(keys[c]) || (c < nameColumn && NUMBERING_HEADER.test(keys[c]));
  const columns = filled.filter((c) => c !== nameColumn && !isNumbering(c) && !isRemark(c));
  const lacksHeader =
    !NAME_HEADER.test(keys[nameColumn]) && columns.every((c) => isValue(header.cells[c]));
  if (columns.length > 0 && lacksHeader) {
    throw new HarError(
      'input',
      `${place}: expected a header that names the attributes, like "activity,moving,intensity", but found the values of ${quote(header.cells[nameColumn])}.`,
    );
  }
  const unnamed = columns.find((c) => header.cells[c] === '');
  if (unnamed !== undefined) {
    const { line } = body.find((row) => row.cells[unnamed] !== '') ?? header;
    throw new HarError(
      'input',
      `${lineOf(source, line)}: column ${unnamed + 1} has a value, but the header gives it no name.`,
    );
  }
  return { nameColumn, columns };
}

function isValue(cell: string): boolean {
  return cell === '' || YES.test(cell) || NO.test(cell) || isNumber(withoutPercent(cell));
}

function withoutPercent(cell: string): string {
  return cell.endsWith('%') ? cell.slice(0, -1).trimEnd() : cell;
}

/**
 * In a table of such cells people mark only what applies. Beside a "no", a 0 or a rating on some
 * other scale, a blank is a forgotten value.
 */
function isMarkOrBlank(cell: string, { decimalMark }: Table): boolean {
  const value = parseNumber(withoutPercent(cell), decimalMark) / (cell.endsWith('%') ? 100 : 1);
  return cell === '' || YES.test(cell) || (value > 0 && value <= 1);
}

function readCell(table: Table, cell: string, line: number, what: string): number {
  if (YES.test(cell)) return 1;
  if (NO.test(cell)) return 0;
  const number = withoutPercent(cell);
  const value = tableNumber(table, { line, cells: [number] }, 0, what);
  if (!Number.isFinite(Math.fround(value))) {
    throw new HarError('input', `${lineOf(table.source, line)}: ${what} is too large: ${cell}.`);
  }
  return number === cell ? value : value / 100;
}
