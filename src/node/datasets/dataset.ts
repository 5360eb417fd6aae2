import type { Column, RowBlock, RowLayout } from '../../formats/table/row-layout.js';
import { scanRows } from '../../formats/table/row-scanner.js';
import type { Channel, Recording } from '../../signal/recording.js';
import { canonicalUnit } from '../../signal/units.js';
import { readBytes } from '../file-access.js';

/** One of a dataset's files, with what its path says. */
export interface DatasetFile {
  path: string;
  subject: string;
  /** The dataset's id of the one activity in the file, if it holds only one. */
  activity?: string;
}

/** How to find and read a public dataset as it is downloaded. */
export interface Dataset {
  /** Matches the end of a file's path, with the groups `subject` and perhaps `activity`. */
  files: RegExp;
  /** Such a path, for the message when none is found. */
  example: string;
  /** Readable names for the dataset's ids. */
  activities: Readonly<Record<string, string>>;
  /** Whether `02` is subject `2`. */
  trimsZeros?: boolean;
  /** Whether the files of one folder are consecutive cuts of one recording. */
  joinsFolder?: boolean;
  /** Reads one file, or one folder's cuts. Labels are the dataset's own ids. */
  read(files: readonly DatasetFile[], warn: (message: string) => void): Recording[];
}

/** A column that is a channel in the file's own unit, or plays another role. */
export type FileColumn = Channel | Column;

/** A column that is not read. */
export const UNUSED: Column = { name: 'unused', role: 'skip' };

/** The unit of values whose scale the dataset's authors leave open. */
export const ARBITRARY_UNIT = 'a.u.';

/** Reads a file of known columns, in canonical units. Its first line is skipped if it names them. */
export function readColumns(
  path: string,
  fileColumns: readonly FileColumn[],
  layout: Pick<RowLayout, 'separator' | 'rateHz'>,
  warn: (message: string) => void,
): RowBlock & { channels: Channel[] } {
  const channels: Channel[] = [];
  const columns = fileColumns.map((column): Column => {
    if ('role' in column) return column;
    const known = canonicalUnit(column.unit ?? '');
    const slot = channels.push({ name: column.name, unit: known?.unit ?? column.unit }) - 1;
    return { name: column.name, role: 'value', slot, scale: known?.factor ?? 1 };
  });
  const headerRows = [columns.map(({ name }) => name.replace('acc_', ''))];
  const rows = { ...layout, source: path, columns, headerRows };
  return { ...scanRows(readBytes(path), rows, warn), channels };
}
