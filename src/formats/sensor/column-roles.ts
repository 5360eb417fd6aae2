import { HarError } from '../../base/error.js';
import { quote } from '../bytes/text.js';
import { type DecimalMark, isMissing, parseNumber } from '../table/numbers.js';
import type { Column } from '../table/row-layout.js';
import {
  BOOKKEEPING_NAME,
  type ColumnName,
  EPOCH_NAME,
  LABEL_NAMES,
  MAGNITUDE_NAME,
  parseColumnName,
  SUBJECT_NAME,
  ticksPerSecond,
} from './column-names.js';
import type { Sections } from './header.js';
import {
  chooseClocks,
  type ClockHints,
  type Clocks,
  counts,
  isPartOfTime,
  kindOf,
  rises,
  type SampledColumn,
  spanOf,
  tellsTime,
} from './time-column.js';

/** What each column of a file is for. */
export interface Roles {
  /** One per column of the file. Those that measure something are skipped until they have a slot. */
  columns: Column[];
  /** The columns that measure something. */
  measured: SampledColumn[];
  clocks: Clocks;
  /** The columns that are not read. */
  unused: SampledColumn[];
}

/** A clock in a file with no header stands among the first few columns. */
const CLOCK_AMONG = 4;

/** What a column's name or cells make of it. The others are not read. */
interface Assignment extends Pick<Roles, 'measured' | 'clocks'> {
  label?: SampledColumn;
  subject?: SampledColumn;
}

/** Tells time, labels and sensors from counters and the rest, by `names` or else by the cells. */
export function assignRoles(
  names: readonly ColumnName[] | undefined,
  { rows, width }: Sections,
  hints: ClockHints & { decimalMark: DecimalMark },
): Roles {
  const all = Array.from({ length: names?.length ?? width }, (_, index): SampledColumn => {
    const cells = rows.map((row) => row[index] ?? '').filter((cell) => !isMissing(cell));
    const numbers = Float64Array.from(cells, (cell) => parseNumber(cell, hints.decimalMark));
    return {
      index,
      name: names?.[index] ?? parseColumnName(''),
      cells,
      numbers,
      kind: kindOf(cells),
    };
  });
  const { clocks, label, subject, measured } = names ? byName(all, hints) : byContent(all, hints);
  const columns = all.map((column): Column => {
    const { index, name } = column;
    if (column === label) return { name: name.text || 'label', role: 'label' };
    if (column === subject) return { name: name.text, role: 'subject' };
    return clocks.columns.get(index) ?? { name: name.text || `column ${index + 1}`, role: 'skip' };
  });
  const skipped = all.filter(
    ({ index }) => columns[index].role === 'skip' && !clocks.anchor?.has(index),
  );
  return {
    columns,
    measured,
    clocks,
    unused: skipped.filter((column) => !measured.includes(column)),
  };
}

function byName(all: readonly SampledColumn[], hints: ClockHints): Assignment {
  const summary = all.find(({ name }) => EPOCH_NAME.test(name.words));
  const isRaw = ({ name }: SampledColumn): boolean =>
    name.axis === 'x' && !/mean|avg|angle|std|sd|range/.test(name.words);
  if (summary && !all.some(isRaw)) {
    throw new HarError(
      'unsupported',
      `${hints.source} cannot be used: its column ${quote(summary.name.text)} holds measures per epoch, not raw motion. Export the raw acceleration instead.`,
    );
  }
  const labels = LABEL_NAMES.flatMap((pattern) =>
    all.filter(({ name }) => pattern.test(name.words)),
  );
  const subjects = all.filter(({ name }) => SUBJECT_NAME.test(name.words));
  const rest = all.filter(
    (column) =>
      !labels.includes(column) && !subjects.includes(column) && !isPartOfTime(column, all),
  );
  const clocks = rest.filter(
    (column) => (column.name.words !== '' || column.name.text === '') && tellsTime(column),
  );
  if (clocks.length === 0) clocks.push(...clockInOtherWords(rest, hints));
  const chosen = chooseClocks(clocks, hints);
  const unreadable =
    chosen.columns.size === 0 && !hints.rateHz && clocks.find(({ kind }) => kind === 'text');
  if (unreadable)
    chosen.columns.set(unreadable.index, { name: unreadable.name.text, role: 'clock' });
  const label =
    labels.find(({ kind, name }) => kind === 'text' || name.words === 'label') ??
    labels.find(({ name }) => !name.unit);
  const hasTriad = rest.filter(({ name }) => name.axis).length >= 3;
  const measured = rest.filter((column) => {
    const { name, kind } = column;
    if (clocks.includes(column)) return false;
    if (name.axis) return true;
    if (kind === 'text' || BOOKKEEPING_NAME.test(name.words)) return false;
    return !(hasTriad && (MAGNITUDE_NAME.test(name.words) || (counts(column) && !name.unit)));
  });
  checkOneClock(clocks, measured, hints.source);
  checkDistinct([...measured, ...labels, ...subjects], hints.source);
  return { clocks: chosen, label, subject: subjects[0], measured };
}

/** Under a name in another language, a clock still shows by its unit or by coming first. */
function clockInOtherWords(columns: readonly SampledColumn[], hints: ClockHints): SampledColumn[] {
  return columns.filter((column) => {
    const { axis, unit, words } = column.name;
    const isFirst =
      column.index === 0 && !hints.rateHz && !counts(column) && !BOOKKEEPING_NAME.test(words);
    return !axis && (unit ? ticksPerSecond(unit) : isFirst) && rises(column);
  });
}

function byContent(all: readonly SampledColumn[], hints: ClockHints): Assignment {
  const numbers = all.filter(({ kind }) => kind === 'number');
  const isClock = (column: SampledColumn): boolean => {
    if (column.kind === 'time' || column.kind === 'date') return true;
    const after = numbers.filter(({ index }) => index > column.index).length;
    // One column beside whole triads needs less proof that it is the clock.
    const isSpare = column === numbers[0] && after % 3 === 0;
    const isEarly = column.index < CLOCK_AMONG && after >= (numbers.length < 3 ? 1 : 3);
    return isEarly && rises(column, isSpare ? 2 : undefined);
  };
  const clocks = all.filter(isClock);
  const timers = clocks.filter((column) => hints.perSecond ?? !counts(column));
  const texts = all.filter(({ kind }) => kind === 'text');
  const label = texts.length === 1 ? texts[0] : undefined;
  const after = numbers.filter(({ index }) => index > Math.max(-1, ...clocks.map((c) => c.index)));
  const measured = after.length > 0 ? after : numbers.filter((column) => !clocks.includes(column));
  return { clocks: chooseClocks(timers, hints), label, measured };
}

/** Sensors side by side, each after its own time column, may not keep step row by row. */
function checkOneClock(
  clocks: readonly SampledColumn[],
  measured: readonly SampledColumn[],
  source: string,
): void {
  const leading = clocks.filter(
    ({ index, kind }) =>
      kind === 'number' && measured.some((next) => next.index === index + 1 && next.name.axis),
  );
  const [first] = leading;
  const other = leading.find(
    ({ numbers }) => Math.abs(spanOf(numbers) / spanOf(first.numbers) - 1) > 0.2,
  );
  if (!other) return;
  const problem = `${source}: columns ${first.index + 1} and ${other.index + 1} are the clocks of sensors that run at different rates.`;
  const advice =
    'Save each sensor to a file of its own and give them together, or skip one with the columns option.';
  throw new HarError('input', problem, { option: 'columns', advice });
}

function checkDistinct(columns: readonly SampledColumn[], source: string): void {
  const seen = new Map<string, number>();
  for (const { name, index } of columns) {
    const key = `${name.words}|${name.unit}`;
    const earlier = seen.get(key);
    seen.set(key, index);
    if (earlier === undefined) continue;
    throw new HarError(
      'input',
      `${source}: columns ${earlier + 1} and ${index + 1} are both named ${quote(name.text)}.`,
      { option: 'columns', advice: 'Rename one, or name all columns with the columns option.' },
    );
  }
}
