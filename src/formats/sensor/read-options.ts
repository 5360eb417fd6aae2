import { checkChoice, checkRange, type OptionNames } from '../../base/checks.js';
import { HarError } from '../../base/error.js';
import { DATE_ORDERS, type DateOrder } from '../table/dates.js';
import { parseZone, unknownZone } from '../table/time-zones.js';

/** The unit of a numeric time column. */
export type TimeUnit = 's' | 'ms' | 'us' | 'ns';

/** Settles what a file leaves open. Most files need none of these. */
export interface ReadOptions {
  /**
   * Units that the file does not tell: `'g'`, `'g,deg/s'` or `'acc=g,gyro=deg/s'`. They also say
   * what unnamed triads are, in the order given. `'-g'` declares the opposite sign, as on iOS,
   * `'g/16384'` raw counts, and `'g/21-1.5'` counts with an offset.
   */
  units?: string;
  /** Samples per second, for a file with no time column. */
  rateHz?: number;
  /** The unit of a numeric time column that states none, or one that gives no sensor's rate. */
  timeUnit?: TimeUnit;
  /** How to read a date such as `01/02/2024`. */
  dateOrder?: DateOrder;
  /** How to read a number such as `1,234`. */
  decimalMark?: '.' | ',';
  /** Replaces the header, as in `'time,acc_x (g),acc_y (g),acc_z (g),-,label'`; `-` skips one. */
  columns?: string;
  /** The zone of dates that state none, such as `'Europe/Berlin'` or `'+01:00'`. Default: UTC. */
  timeZone?: string;
  /** Whether a label file's times are on the recording's clock, or count from its start. */
  labelClock?: 'recording' | 'start';
  /** Which of a file's devices to read: its name or a part of it, or where it was worn. */
  device?: string;
  /** Where a file has sensors in several places, reads the one that suits this pretrained model. */
  placement?: 'wrist' | 'body';
  /** Told of anything that was left out, such as a last line that is cut short. */
  onWarning?: (message: string) => void;
}

/** For `checkKnownOptions`. */
export const READ_OPTIONS: OptionNames<ReadOptions> = {
  units: true,
  rateHz: true,
  timeUnit: true,
  dateOrder: true,
  decimalMark: true,
  columns: true,
  timeZone: true,
  labelClock: true,
  device: true,
  placement: true,
  onWarning: true,
};

const CHOICES = {
  timeUnit: ['s', 'ms', 'us', 'ns'],
  dateOrder: DATE_ORDERS,
  decimalMark: ['.', ','],
  labelClock: ['recording', 'start'],
  placement: ['wrist', 'body'],
};

/** Refuses options that are malformed, and gives them with the zone in its usual spelling. */
export function checkReadOptions(options: ReadOptions): ReadOptions {
  if (options.rateHz !== undefined) checkRange('The rateHz option', options.rateHz, 1e-6, 1e6);
  for (const [name, choices] of Object.entries(CHOICES)) {
    const value = options[name as keyof typeof CHOICES];
    if (value !== undefined) checkChoice(`The ${name} option`, value, choices);
  }
  for (const option of ['units', 'columns', 'timeZone', 'device'] as const) {
    if (options[option] === undefined || typeof options[option] === 'string') continue;
    throw new HarError(
      'input',
      `The ${option} option must be a string, but is ${JSON.stringify(options[option])}.`,
      { option },
    );
  }
  if (options.timeZone === undefined) return options;
  const timeZone = parseZone(options.timeZone);
  if (!timeZone) throw unknownZone('The timeZone option', options.timeZone);
  return { ...options, timeZone };
}
