import { HarError } from '../../base/error.js';
import { chunksAfter, type InputFile, type PeekedFile, stemOf } from '../bytes/input-file.js';
import { BATCH_BYTES } from '../bytes/limits.js';
import { lineOf, quote } from '../bytes/text.js';
import { type Device, recognizeDevice } from '../devices/devices.js';
import { commonest, splitCells } from '../table/cells.js';
import { type DateOrder, detectDateOrder, parseTime, unixMinute } from '../table/dates.js';
import { type Head, plainText } from '../table/head.js';
import { type DecimalMark, detectDecimalMark } from '../table/numbers.js';
import type { Column, RowBlock, RowLayout } from '../table/row-layout.js';
import { createRowScanner } from '../table/row-scanner.js';
import { parseZone, unknownZone } from '../table/time-zones.js';
import { anchorTo, checkOrder, pausesIn, unwrapCounter } from './clock.js';
import { type ColumnName, parseColumnName, ticksPerSecond } from './column-names.js';
import { assignRoles, type Roles } from './column-roles.js';
import { findSections, parsePreamble, type Sections } from './header.js';
import type { ReadOptions } from './read-options.js';
import { identifySensors, type MeasuredColumn } from './sensors.js';
import { type Clocks, kindOf, unixUnit } from './time-column.js';
import { rescale } from './units.js';

/** A file of samples that has been understood but not yet read. */
export interface SensorFile extends Pick<InputFile, 'name' | 'isIncidental'> {
  device: Device;
  measures: MeasuredColumn[];
  /** What was understood, one sentence each. */
  notes: string[];
  /** The rate that times the samples, where they have no stamps. */
  rateHz?: number;
  clock: FileClock;
  /** Its rows, with the given measures as their values. A block's arrays are reused. */
  read(measures: readonly MeasuredColumn[], warn?: (message: string) => void): Generator<RowBlock>;
}

/** How a file writes its times, and so how a label file beside it may. */
export interface FileClock {
  /** Ticks per second of its time column. */
  perSecond: number;
  dateOrder?: DateOrder;
  timeZone?: string;
  /** Whether its dates state no zone, so that its times are those of a wall clock. */
  isWallClock?: boolean;
  /** Moves a time from its time column to its samples' clock, where the two differ. */
  fromColumn?: (seconds: number) => number;
}

const DEVICE_LINES = 120;
const SEPARATOR_NAMES: Record<string, string> = {
  ',': 'commas',
  ';': 'semicolons',
  '\t': 'tabs',
  ' ': 'spaces',
  '|': 'bars',
};
const TIME_UNIT_NAMES: Record<number, string | undefined> = {
  1: 'seconds',
  1e3: 'milliseconds',
  1e6: 'microseconds',
  1e9: 'nanoseconds',
};

/** Works out from its first lines how to read a file. `metadata` is that of its export. */
export function describeFile(
  file: PeekedFile,
  head: Head,
  metadata: string,
  options: ReadOptions,
): SensorFile {
  const { source, separator, endsInReturn } = head;
  const device = recognizeDevice(
    plainText(head.lines.slice(0, DEVICE_LINES)),
    stemOf(source),
    metadata,
  );
  if (device.refusal)
    throw new HarError('unsupported', `${source} cannot be used: ${device.refusal}.`);
  const sections = findSections(head, device.preambleRows);
  const { rows, first } = sections;
  const preamble = parsePreamble(
    plainText(sections.preamble).replaceAll(separator === ' ' ? ',' : '\0', ' '),
  );
  const decimalMark = options.decimalMark ?? decimalMarkOf(rows, head);
  const statedHz = Number(device.rate) || preamble.rateHz;
  const rateHz = options.rateHz ?? statedHz;
  const perSecond = ticksPerSecond(options.timeUnit ?? '') ?? device.perSecond;
  const names = namesOf(sections, device, options, source);
  const roles = assignRoles(names, sections, {
    source,
    decimalMark,
    perSecond,
    rateHz,
    dateOrder: options.dateOrder ?? preamble.dateOrder,
    warn: options.onWarning,
  });
  const { columns, clocks } = roles;
  const isWritten = (i: number): boolean =>
    /clock|date/.test((clocks.anchor?.get(i) ?? columns[i])?.role);
  const dates = rows.flatMap((row) => row.filter((_, i) => isWritten(i)));
  const dateOrder = options.dateOrder ?? preamble.dateOrder ?? detectDateOrder(dates);
  const hasClock = columns.some(({ role }) => role === 'ticks' || role === 'clock');
  if (roles.measured.length === 0) {
    const found = columns.slice(0, 10).map(({ name }) => quote(name));
    throw new HarError(
      'input',
      `${source}: none of its columns (${found.join(', ')}) holds a sensor's values.`,
    );
  }
  if (!hasClock && !rateHz) {
    const advice =
      'Give the samples per second with the rateHz option, or name the time column with the columns option.';
    const problem = `${source}: there is no time column and no stated rate.`;
    throw new HarError('ambiguous', problem, { option: 'rateHz', advice });
  }
  if (!hasClock && statedHz && statedHz !== rateHz) {
    options.onWarning?.(`${source} states ${statedHz} Hz, but is read at ${rateHz} Hz as asked.`);
  }
  const zoneCell =
    rows[0][names?.findIndex(({ words }) => /^(?:time ?zone|tz|utc offset)$/.test(words)) ?? -1];
  const start = hasClock ? '' : (device.start ?? preamble.start ?? '');
  const stated =
    preamble.zone ??
    zoneCell ??
    /^recording timezone=(.+)/m.exec(metadata)?.[1] ??
    parseTime(start, dateOrder, source)?.zone;
  const timeZone = parseZone(stated ?? '') ?? clocks.timeZone ?? options.timeZone;
  if (stated && !timeZone) options.onWarning?.(unknownZone(source, stated).message);
  const afterPauses = pausesIn(metadata);
  const offset = clocks.anchorOffset?.(timeZone);
  const clock: FileClock = {
    perSecond: columns.find((column) => column.role === 'ticks')?.perSecond ?? 1,
    dateOrder,
    timeZone,
    isWallClock: !timeZone && (dates.length > 0 || start.includes(':')),
    fromColumn: offset ? (time) => time + offset : afterPauses,
  };
  const layout: RowLayout = {
    source,
    separator,
    endsInReturn,
    columns,
    decimalMark,
    dateOrder,
    timeZone,
    firstLine: first.line - (file.addedLines ?? 0),
    leastCells: leastCells(rows, roles),
    headerRows: sections.headerLines.map(({ cells }) => cells),
    looksCut: cutTest(rows.map((row) => row[columns.length - 1] ?? '')),
    ...(hasClock ? {} : { rateHz, startTime: startTime(start, clock, source) }),
  };
  const notes = notesOn(layout, sections, roles, device);
  const hints = { source, device, preambleUnits: preamble.units, notes };
  const body = { ...file, chunks: () => chunksAfter(file, first.offset) };
  return {
    name: file.name,
    isIncidental: file.isIncidental,
    device,
    measures: identifySensors(roles.measured, hints, options),
    notes,
    rateHz: layout.rateHz,
    clock,
    read: (wanted, warn) => readBlocks(body, layout, { ...clocks, afterPauses }, wanted, warn),
  };
}

/** A start in seconds, given as a date, a time or a Unix time; 0 if it is none of these. */
function startTime(start: string, { dateOrder, timeZone }: FileClock, place: string): number {
  const time = parseTime(start.replace(/(?<=\d),(?=\d\d?:)/, ' '), dateOrder, place);
  if (time) return unixMinute(time, timeZone, place) + time.seconds;
  return Number(start) / (unixUnit(Number(start)) ?? NaN) || 0;
}

function* readBlocks(
  body: InputFile,
  layout: RowLayout,
  { anchor, step, afterPauses }: Clocks & { afterPauses?: (time: number) => number },
  measures: readonly MeasuredColumn[],
  warn?: (message: string) => void,
): Generator<RowBlock> {
  const columns = [...layout.columns];
  measures.forEach(({ index, factor }, slot) => {
    columns[index] = { name: columns[index].name, role: 'value', slot, scale: factor };
  });
  const scanner = createRowScanner({ ...layout, columns }, warn);
  const datedColumns =
    anchor && columns.map(({ name }, i): Column => anchor.get(i) ?? { name, role: 'skip' });
  const dated = datedColumns && createRowScanner({ ...layout, columns: datedColumns });
  const ticks = columns.find((column) => column.role === 'ticks');
  const unwrap = ticks && unwrapCounter(ticks.perSecond, step ?? 0);
  const moveOntoDates = dated && anchorTo(() => dated.take().times);
  // Rows that are sorted by label or by person are parted again when they are collected.
  const isGrouped = columns.some(({ role }) => role === 'label' || role === 'subject');
  const order = step && !isGrouped ? checkOrder(body.name, step) : undefined;
  const offsets = measures.map(({ offset }) => ({ factor: 1, offset }));
  function* take(): Generator<RowBlock> {
    const block = scanner.take();
    if (block.times.length === 0) return;
    unwrap?.(block.times);
    moveOntoDates?.(block.times);
    if (afterPauses) block.times.set(block.times.map(afterPauses));
    order?.add(block.times);
    if (offsets.some(({ offset }) => offset !== 0)) rescale(block.values, offsets);
    yield block;
  }
  // A pipe's rows are handed on as they come.
  const batchBytes = body.size === undefined ? 0 : BATCH_BYTES;
  let waiting = 0;
  for (const chunk of body.chunks()) {
    for (const each of [scanner, dated]) each?.push(chunk);
    if ((waiting += chunk.length) < batchBytes) continue;
    waiting = 0;
    yield* take();
  }
  for (const each of [scanner, dated]) each?.end();
  yield* take();
  order?.finish(warn);
}

function namesOf(
  sections: Sections,
  device: Device,
  options: ReadOptions,
  source: string,
): ColumnName[] | undefined {
  const { width, first } = sections;
  const given = options.columns ?? (sections.names ? undefined : device.columns);
  if (given === undefined) {
    return sections.names?.map((name) =>
      (device.keeps?.test(name.text) ?? true) ? name : { text: name.text, words: '', stem: '' },
    );
  }
  const names = splitCells(given, ',').map((name) => parseColumnName(name));
  const place = lineOf(source, first.line);
  if (options.columns !== undefined) {
    if (names.length === width || names.length === sections.names?.length) return names;
    const problem = `${place}: the columns option names ${names.length} columns but the file has ${width}. Write "-" for one to skip.`;
    throw new HarError('input', problem, { option: 'columns' });
  }
  if (isAsWritten(names, sections))
    return Array.from({ length: width }, (_, i) => names[i] ?? parseColumnName('-'));
  const problem = `${place}: the columns are not as this device writes them, "${given}".`;
  const advice = 'Name them in their present order with the columns option.';
  throw new HarError('input', problem, { option: 'columns', advice });
}

/** Whether a file with no header still has its device's columns, or the first up to the motion. */
function isAsWritten(names: readonly ColumnName[], { rows, width }: Sections): boolean {
  const motion = names.findLastIndex(({ axis }) => axis) + 1;
  const holdsNumbers = (column: number): boolean =>
    kindOf(rows.map((row) => row[column] ?? '').filter(Boolean)) === 'number';
  return (
    (width >= names.length || width === motion) &&
    names.slice(0, motion).every(({ axis }, column) => holdsNumbers(column) === Boolean(axis))
  );
}

function decimalMarkOf(rows: readonly string[][], { source, separator }: Head): DecimalMark {
  const cells = rows.flat();
  if (separator !== ';' && !cells.some((cell) => cell.includes(','))) return undefined;
  const { mark, doubtful } = detectDecimalMark(cells, separator);
  if (doubtful === undefined) return mark;
  const problem = `${source}: the mark in ${quote(doubtful)} could be for decimals or for thousands.`;
  const advice = 'Give the decimal mark with the decimalMark option: "." or ",".';
  throw new HarError('ambiguous', problem, { option: 'decimalMark', advice });
}

/** Where rows usually leave off a last label or note, they may. */
function leastCells(rows: readonly string[][], { columns, measured }: Roles): number {
  const clock = columns.findLastIndex(({ role }) => /ticks|clock|date/.test(role));
  const needed = Math.max(clock, ...measured.map(({ index }) => index)) + 1;
  return Math.min(columns.length, Math.max(needed, commonest(rows.map((row) => row.length))));
}

/** Where a logger writes a fixed number of decimals, or always an exponent, a cut shows. */
function cutTest(above: readonly string[]): (cell: string) => boolean {
  const decimals = (cell: string): number => /[.,](\d*)/.exec(cell)?.[1].length ?? 0;
  const usual = decimals(above[0]);
  const isPadded = new Set(above).size >= 20 || above.some((cell) => /[.,]\d+0$/.test(cell));
  const isFixed = above.length >= 5 && isPadded && above.every((cell) => decimals(cell) === usual);
  const hasExponents = above.length >= 5 && above.every((cell) => /\de[+-]?\d/i.test(cell));
  const isNeverEmpty = !above.includes('');
  return (cell) => {
    if (cell === '') return isNeverEmpty;
    if (!/^[+-]?[\d.,]+$/.test(cell)) return false;
    return hasExponents || (isFixed && decimals(cell) < usual);
  };
}

function notesOn(
  layout: RowLayout,
  sections: Sections,
  { unused, clocks }: Roles,
  device: Device,
): string[] {
  const header = sections.headerLines[0];
  const left = unused
    .filter(({ kind }) => kind !== 'empty')
    .map(({ index }) => quote(layout.columns[index].name));
  return [
    device.name && `Recognized as a file of ${device.name}.`,
    `Cells are separated by ${SEPARATOR_NAMES[layout.separator]}${layout.decimalMark === ',' ? ', with decimal commas' : ''}.`,
    `${header ? `The header is on line ${header.line}` : 'There is no header'}; samples start on line ${layout.firstLine}.`,
    layout.rateHz && `There is no time column; samples are taken as ${layout.rateHz} a second.`,
    ...layout.columns.map(noteOnColumn),
    clocks.anchor &&
      `It is anchored to the dates in column ${quote([...clocks.anchor.values()][0].name)}.`,
    layout.timeZone && `The time zone is ${layout.timeZone}.`,
    left.length > 0 && `Not sensors, and left out: ${left.join(', ')}.`,
  ].filter((note) => typeof note === 'string');
}

function noteOnColumn(column: Column): string | undefined {
  const name = quote(column.name);
  if (column.role === 'ticks') {
    return `Time is column ${name}, in ${TIME_UNIT_NAMES[column.perSecond] ?? `units of ${1 / column.perSecond} s`}.`;
  }
  if (column.role === 'clock') return `Time is column ${name}, taken as UTC if no zone is stated.`;
  if (column.role === 'skip' || column.role === 'value') return undefined;
  return `The ${column.role} is column ${name}.`;
}
