import { HarError } from '../../base/error.js';
import { quote } from '../bytes/text.js';
import { isMissing, parseNumber } from '../table/numbers.js';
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
import {
  chooseClocks,
  type ClockHints,
  type Clocks,
  counts,
  isPartOfTime,
  kindOf,
  rises,
  type SampledColumn,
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

/** Tells time, labels and sensors from counters and the rest, by `names` or else by the cells. */
export function assignRoles(
  names: readonly ColumnName[] | undefined,
  rows: readonly string[][],
  width: number,
  hints: ClockHints,
): Roles {
  const all = Array.from({ length: names?.length ?? width }, (_, index): SampledColumn => {
    const cells = rows.map((row) => row[index] ?? '').filter((cell) => !isMissing(cell));
    return { index, name: names?.[index] ?? parseColumnName(''), cells, kind: kindOf(cells) };
  });
  const { clocks, special, measured } = names ? byName(all, hints) : byContent(all, hints);
  return {
    columns: all.map(
      ({ index, name }) =>
        special.get(index) ?? { name: name.text || `column ${index + 1}`, role: 'skip' },
    ),
    measured,
    clocks,
    unused: all.filter(
      (column) =>
        !special.has(column.index) &&
        !clocks.anchor?.has(column.index) &&
        !measured.includes(column),
    ),
  };
}

type Assignment = Pick<Roles, 'measured' | 'clocks'> & { special: Map<number, Column> };

function byName(all: readonly SampledColumn[], hints: ClockHints): Assignment {
  const summary = all.find(({ name }) => EPOCH_NAME.test(name.words));
  if (
    summary &&
    !all.some(({ name }) => name.axis === 'x' && !/mean|avg|angle|std|sd|range/.test(name.words))
  ) {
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
      !labels.includes(column) &&
      !subjects.includes(column) &&
      !isPartOfTime(column, all, hints.decimalMark),
  );
  const clocks = rest.filter(
    (column) => (column.name.words !== '' || column.name.text === '') && tellsTime(column),
  );
  if (clocks.length === 0) clocks.push(...clockInOtherWords(rest, hints));
  const chosen = chooseClocks(clocks, hints);
  const special = new Map(chosen.columns);
  const unreadable =
    special.size === 0 && !hints.rateHz && clocks.find(({ kind }) => kind === 'text');
  if (unreadable) special.set(unreadable.index, { name: unreadable.name.text, role: 'clock' });
  const label =
    labels.find(({ kind, name }) => kind === 'text' || name.words === 'label') ??
    labels.find(({ name }) => !name.unit);
  if (label) special.set(label.index, { name: label.name.text, role: 'label' });
  if (subjects[0]) special.set(subjects[0].index, { name: subjects[0].name.text, role: 'subject' });
  const hasTriad = rest.filter(({ name }) => name.axis).length >= 3;
  const measured = rest.filter((column) => {
    const { name, kind } = column;
    if (clocks.includes(column)) return false;
    if (name.axis) return true;
    if (kind === 'text' || BOOKKEEPING_NAME.test(name.words)) return false;
    return !(hasTriad && (MAGNITUDE_NAME.test(name.words) || (counts(column) && !name.unit)));
  });
  checkOneClock(clocks, measured, hints);
  checkDistinct([...measured, ...labels, ...subjects], hints.source);
  return { clocks: chosen, special, measured };
}

/** Under a name in another language, a clock still shows by its unit or by coming first. */
function clockInOtherWords(columns: readonly SampledColumn[], hints: ClockHints): SampledColumn[] {
  return columns.filter((column) => {
    const { axis, unit, words } = column.name;
    const isFirst =
      column.index === 0 && !hints.rateHz && !counts(column) && !BOOKKEEPING_NAME.test(words);
    return !axis && (unit ? ticksPerSecond(unit) : isFirst) && rises(column, hints.decimalMark);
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
    return isEarly && rises(column, hints.decimalMark, isSpare ? 2 : undefined);
  };
  const clocks = all.filter(isClock);
  const { perSecond } = hints;
  const chosen = chooseClocks(
    clocks.filter((column) => perSecond ?? !counts(column)),
    hints,
  );
  const special = new Map(chosen.columns);
  const texts = all.filter(({ kind }) => kind === 'text');
  if (texts.length === 1) special.set(texts[0].index, { name: 'label', role: 'label' });
  const after = numbers.filter(({ index }) => index > Math.max(-1, ...clocks.map((c) => c.index)));
  const measured = after.length > 0 ? after : numbers.filter((column) => !clocks.includes(column));
  return { clocks: chosen, special, measured };
}

/** Sensors side by side, each after its own time column, may not keep step row by row. */
function checkOneClock(
  clocks: readonly SampledColumn[],
  measured: readonly SampledColumn[],
  hints: ClockHints,
): void {
  const leading = clocks.filter(
    ({ index, kind }) =>
      kind === 'number' && measured.some((next) => next.index === index + 1 && next.name.axis),
  );
  const spanOf = ({ cells }: SampledColumn): number =>
    parseNumber(cells[cells.length - 1], hints.decimalMark) -
    parseNumber(cells[0], hints.decimalMark);
  const other = leading.find((clock) => Math.abs(spanOf(clock) / spanOf(leading[0]) - 1) > 0.2);
  if (!other) return;
  throw new HarError(
    'input',
    `${hints.source}: columns ${leading[0].index + 1} and ${other.index + 1} are the clocks of sensors that run at different rates.`,
    {
      option: 'columns',
      advice:
        'Save each sensor to a file of its own and give them together, or skip one with the columns option.',
    },
  );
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
