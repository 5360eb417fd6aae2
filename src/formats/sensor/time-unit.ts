import { HarError } from '../../base/error.js';
import { significant } from '../../base/rounding.js';
import { type ColumnName, ticksPerSecond } from './column-names.js';
import { usualStep } from '../labels/stretches.js';
import { quote } from '../bytes/text.js';

/** What is known about the unit of a file's clock, besides its column. */
export interface UnitHints {
  source: string;
  /** Ticks per second, from an option or from the device. */
  perSecond?: number;
  /** From an option or from the preamble. */
  rateHz?: number;
  warn?(message: string): void;
}

/** A numeric column that may be a clock. */
interface Clock {
  index: number;
  name: ColumnName;
}

const UNITS = [1, 1e3, 1e6, 1e9];
const UNIX_SECONDS = { from: 6e8, to: 4.2e9 };
const SPREADSHEET_DAYS = { from: 25_569, to: 73_000 };
/** Windows counts steps of 100 ns since 1601, and .NET since the year 1. */
const WINDOWS_TICKS = [
  { from: 1.26e17, to: 1.5e17 },
  { from: 6.3e17, to: 6.55e17 },
];
/** A sensor's step in seconds lies between these. They are under 1000 apart, so one unit fits. */
const USUAL_STEP = { from: 1 / 900, to: 0.55 };
/** No wearable is this fast, but 10 Hz is when its seconds are taken for milliseconds. */
const SHORTEST_STEP = 1 / 9000;

/** The unit of time in a column's name, as in `time (ms)` or `elapsed_ms`. */
export function statedTicks({ unit, words }: ColumnName): number | undefined {
  const inWords = words
    .replace(/(milli|micro|nano) /, '$1')
    .replace(/^time(?=[mun]s$)/, '')
    .split(' ');
  return [unit ?? '', ...inWords.reverse()].map(ticksPerSecond).find(Boolean);
}

/** The ticks per second in which this number is a Unix time, if any. */
export function unixUnit(ticks: number): number | undefined {
  return UNITS.find((unit) => within(ticks / unit, UNIX_SECONDS));
}

/** Ticks per second, or `undefined` for a column that turns out not to be a clock. */
export function unitOf(clock: Clock, ticks: Float64Array, hints: UnitHints): number | undefined {
  const step = usualStep(ticks);
  const { rateHz } = hints;
  if (step === 0 && ticks.length > 1 && rateHz) return undefined;
  const stated = statedTicks(clock.name);
  if (stated) return checkedUnit(clock, stated, ticks[0], step, hints);
  if (hints.perSecond) return hints.perSecond;
  const isWindows = WINDOWS_TICKS.some((range) => within(ticks[0], range));
  if (isWindows && within(step / 1e7, USUAL_STEP) && !within(step / 1e9, USUAL_STEP)) return 1e7;
  const unix = unixUnit(ticks[0]);
  if (/tick|count|sample|frame|\d/i.test(clock.name.unit ?? '') && !unix) {
    if (rateHz) return undefined;
    throw unknownUnit(clock, step, hints.source);
  }
  if (unix && step / unix <= (unix === 1 ? 1 : 60)) return unix;
  if (step === 1 && rateHz) return undefined;
  if (within(ticks[0], SPREADSHEET_DAYS) && step > 0 && step < 2e-5) return 1 / 86400;
  // A plain `time` is in seconds, unless that would make the sensor slower than one a second.
  if (step < 0.9 || (step < 1.1 && /^(?:t|time)$/.test(clock.name.words))) return 1;
  const fitsRate = (unit: number): boolean =>
    Math.abs(Math.log((step / unit) * (rateHz ?? 0))) < 0.7;
  const unit = UNITS.find(fitsRate) ?? UNITS.find((each) => within(step / each, USUAL_STEP));
  if (unit && !(unix === 1 && unit === 1e3)) return unit;
  throw unknownUnit(clock, step, hints.source);
}

/** A header's unit holds while it gives a sensor's rate, since the option may be for other files. */
function checkedUnit(
  clock: Clock,
  stated: number,
  first: number,
  step: number,
  { source, perSecond, warn }: UnitHints,
): number {
  const column = `${source}: column ${nameOf(clock)}`;
  const rateIn = (unit: number): string => `${significant(unit / step)} Hz`;
  const isUsual = (unit: number): boolean => within(step / unit, USUAL_STEP);
  if (step === 0 || perSecond === stated) return stated;
  if (isUsual(stated)) {
    if (perSecond) warn?.(`${column} is read in the unit that it states, at ${rateIn(stated)}.`);
    return stated;
  }
  if (perSecond) return perSecond;
  const unix = unixUnit(first);
  const isAbsurd = step / stated < SHORTEST_STEP || first / stated > UNIX_SECONDS.to * 100;
  if (unix && isUsual(unix) && isAbsurd) {
    warn?.(`${column} holds Unix time in another unit than it states, and is read as that.`);
    return unix;
  }
  if (step / stated >= SHORTEST_STEP || stated === 1) return stated;
  throw new HarError(
    'ambiguous',
    `${column} gives ${rateIn(stated)} in the unit that it states, far faster than a worn sensor. ` +
      'Give or confirm its unit with the timeUnit option (--time-unit): s, ms, us or ns.',
  );
}

function unknownUnit(clock: Clock, step: number, source: string): HarError {
  return new HarError(
    'ambiguous',
    `${source}: column ${nameOf(clock)} rises by ${significant(step, 4)} a row, ` +
      'which fits more than one unit of time. Say which with the timeUnit option (--time-unit): s, ms, us or ns. ' +
      'If it only counts rows, give the rateHz option (--rate).',
  );
}

function nameOf({ name, index }: Clock): string {
  return quote(name.text || String(index + 1));
}

function within(value: number, { from, to }: { from: number; to: number }): boolean {
  return value >= from && value <= to;
}
