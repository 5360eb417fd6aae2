import { Option, type Command } from 'commander';
import type { ReadOptions } from '../formats/sensor/read-options.js';
import { positive } from './flag-values.js';
import { warn } from './terminal.js';

/** The flags that settle what a file does not tell. */
export interface ReadingFlags extends Pick<
  ReadOptions,
  | 'units'
  | 'timeUnit'
  | 'dateOrder'
  | 'decimalMark'
  | 'columns'
  | 'timeZone'
  | 'labelClock'
  | 'device'
  | 'placement'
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
    .addOption(choice('--decimal-mark <mark>', 'of numbers', ['.', ',']))
    .option('--time-zone <zone>', 'of dates with none, like Europe/Berlin or +01:00')
    .addOption(choice('--label-clock <clock>', 'that label files count on', ['recording', 'start']))
    .option('--device <name>', 'which of several in one file to read');
}

/** The library's reading options for these flags. */
export function readingOptions(flags: ReadingFlags): ReadOptions {
  const { units, rate: rateHz, timeUnit, dateOrder, decimalMark, columns } = flags;
  const { timeZone, labelClock, device, placement } = flags;
  const text = { units, rateHz, timeUnit, dateOrder, decimalMark, columns };
  return { ...text, timeZone, labelClock, device, placement, onWarning: warn };
}
