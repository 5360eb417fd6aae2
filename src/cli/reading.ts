import type { ReadOptions } from '../formats/sensor/read-options.js';
import { warn } from './terminal.js';

/** The flags that settle what a file does not tell. */
export interface ReadingFlags extends Pick<
  ReadOptions,
  'units' | 'timeUnit' | 'dateOrder' | 'decimalMark' | 'columns'
> {
  /** Samples per second, for a file with no time column. */
  rate?: number;
}

/** The library's reading options for these flags. */
export function readingOptions(flags: ReadingFlags): ReadOptions {
  const { units, rate: rateHz, timeUnit, dateOrder, decimalMark, columns } = flags;
  return { units, rateHz, timeUnit, dateOrder, decimalMark, columns, onWarning: warn };
}
