import { printable } from '../base/printable.js';
import { writeFileAtomically, type FileKind } from './atomic-write.js';

/** The cells of one line. A missing value, and a number that is not finite, is left empty. */
export type Row = readonly (string | number | null | undefined)[];

/** A table to write as CSV. */
export interface Table {
  /** What it is, like `'a table of features'`. */
  name: string;
  /** The columns' names. */
  header: readonly string[];
  /** The lines below them. */
  rows: Iterable<Row>;
  /** How many leading names, all plain words, every table of the kind has. Default: all. */
  keyColumns?: number;
}

const ROWS_AT_ONCE = 1000;
const FORMULA = /^\s*[=+\-@＝＋－＠]/;

/** Writes a table whole or not at all. It replaces only a table of the same kind. */
export async function writeTable(
  path: string,
  { name, header, rows, keyColumns }: Table,
): Promise<void> {
  async function* text(): AsyncGenerator<string> {
    const batch: Row[] = [header];
    for (const row of rows) {
      if (batch.push(row) === ROWS_AT_ONCE) yield csvText(batch.splice(0));
    }
    yield csvText(batch);
  }
  await writeFileAtomically(path, text(), tableKind(name, header.slice(0, keyColumns)));
}

/** The CSV files whose header begins with these plain words. */
export function tableKind(name: string, columns: readonly string[]): FileKind {
  return { name, start: new RegExp(`^${columns.join(',')}[,\r\n]`) };
}

/**
 * Lines of CSV that are safe in a spreadsheet and on a terminal: text that would run as a formula
 * gets a leading apostrophe, and control characters are spelt out.
 */
export async function csvText(rows: readonly Row[]): Promise<string> {
  if (rows.length === 0) return '';
  const { writeToString } = await import('fast-csv');
  const quoteColumns: boolean[] = [];
  const cells = rows.map((row) =>
    row.map((cell, column) => {
      if (typeof cell !== 'string') return Number.isFinite(cell) ? cell : '';
      // Some spreadsheets split at semicolons, and some readers trim.
      quoteColumns[column] ||= /;|^ | $/.test(cell);
      return printable(cell).replace(FORMULA, "'$&");
    }),
  );
  return writeToString(cells, { quoteColumns, includeEndRowDelimiter: true });
}
