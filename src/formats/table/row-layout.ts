import type { DateOrder } from './dates.js';
import type { DecimalMark } from './numbers.js';

/** What one column of a file holds. */
export type Column = { name: string } & (
  | { role: 'skip' }
  /** A sensor value, multiplied by `scale` and stored at place `slot` of its sample. */
  | { role: 'value'; slot: number; scale: number }
  /** Time as a number. */
  | { role: 'ticks'; perSecond: number }
  /** A time of day, with its date in the same cell, in a `date` column or nowhere. */
  | { role: 'clock' }
  | { role: 'date' }
  /** Text that stays the same for many rows. */
  | { role: 'label' | 'subject' }
);

/** Everything that the scanner must know about a file's rows. */
export interface RowLayout {
  /** The file's name, for messages. */
  source: string;
  /** A space stands for any run of spaces and tabs. */
  separator: string;
  /** Every column of the file, in order. */
  columns: readonly Column[];
  /** Where no column holds the time, rows are this far apart. */
  rateHz?: number;
  /** With `rateHz`, the time of the first row. Default 0. */
  startTime?: number;
  /** The mark before the decimals. */
  decimalMark?: DecimalMark;
  /** How to read dates that could be read in two ways. */
  dateOrder?: DateOrder;
  /** The zone of dates that state none. Default: UTC. */
  timeZone?: string;
  /** Whether lines end in a carriage return alone. */
  endsInReturn?: boolean;
  /** The number of the first line that the scanner is given. Default 1. */
  firstLine?: number;
  /** A row may stop after this many cells. Default: all columns. */
  leastCells?: number;
  /** Rows that are skipped wherever they come again, as after a logger's restart. */
  headerRows?: readonly (readonly string[])[];
  /** Whether a last cell, with no line end after it, looks like the start of a longer one. */
  looksCut?: (lastCell: string) => boolean;
}

/** From `row` on, a label or subject column holds `text`. */
export interface TextChange {
  /** Counted from the first row of the block. */
  row: number;
  /** Which column changed. */
  role: 'label' | 'subject';
  /** Empty when the cell is. */
  text: string;
}

/** Scanned rows. */
export interface RowBlock {
  /** Seconds. */
  times: Float64Array;
  /** For each row in turn, its values by slot. */
  values: Float32Array;
  /** For each role, in order of row. */
  changes: TextChange[];
}
