import { Option, type Command } from 'commander';
import type { ReadOptions } from '../formats/sensor/read-options.js';
import { positive } from './flag-values.js';
import { warn } from './terminal.js';

/** The flags that settle what a file does not tell. */
export interface ReadingFlags extends Pick<
  ReadOptions,
  'units' | 'timeUnit' | 'dateOrder' | 'decimalMark' | 'columns'
> {
  /** Samples per second, for a file with no time column. */
  rate?: number;
}

/** Declares the flags of {@link ReadingFlags}. */
export function addReadingFlags(command: Command): Command {
  const choice = (flags: string, description: string, choices: string[]): Option =>
    new Option(flags, description).choices(choices);
  return command
    .optionsGroup('Where a file does not tell:')
    .option('--units <units>', 'like g or "acc=m/s2,gyro=deg/s"; -g reverses the sign')
    .option('--rate <hz>', 'samples per second, with no time column', positive)
    .option('--columns <names>', 'like "time,acc_x,acc_y,acc_z,-,label"; - skips one')
    .addOption(choice('--time-unit <unit>', 'of the time column', ['s', 'ms', 'us', 'ns']))
    .addOption(choice('--date-order <order>', 'of dates', ['dmy', 'mdy', 'ymd']))
    .addOption(choice('--decimal-mark <mark>', 'of numbers', ['.', ',']));
}

/** The library's reading options for these flags. */
export function readingOptions(flags: ReadingFlags): ReadOptions {
  const { units, rate: rateHz, timeUnit, dateOrder, decimalMark, columns } = flags;
  return { units, rateHz, timeUnit, dateOrder, decimalMark, columns, onWarning: warn };
}
