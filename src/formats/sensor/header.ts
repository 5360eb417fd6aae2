import { HarError } from '../../base/error.js';
import { canonicalUnit } from '../../signal/units.js';
import { quote } from '../bytes/text.js';
import { commonest, filledWidth, isComment, isDatum, isSeparatorLine } from '../table/cells.js';
import { DATE_ORDERS, type DateOrder } from '../table/dates.js';
import type { Head, HeadLine } from '../table/head.js';
import { isMissing } from '../table/numbers.js';
import { type ColumnName, isUnit, parseColumnName, TIME_NAME } from './column-names.js';

/** A head, divided. */
export interface Sections {
  /** The lines above the header, or above the samples. */
  preamble: HeadLine[];
  /** The header and its row of units, if there are any. */
  headerLines: HeadLine[];
  /** The names in the header, if there is one. */
  names?: ColumnName[];
  /** The line at which the samples start. */
  first: HeadLine;
  /** The first well-formed samples. */
  rows: string[][];
  /** How many columns the samples fill. */
  width: number;
}

const ROWS_TO_JUDGE = 40;

/** Finds where the samples start, and the header above them. */
export function findSections(head: Head, preambleRows = 0): Sections {
  const { lines } = head;
  const shape = shapeOfSamples(head);
  const firstGood = lines.findIndex((line, i) => i >= preambleRows && fits(line, shape));
  if (firstGood < 0) throw noSamples(head);
  // A number in a title can pass for a sample, so a header further down has the last word.
  const named = lines.findIndex((line) => namesAxes(line, head.separator));
  const good = named > firstGood ? lines.findIndex((l, i) => i > named && fits(l, shape)) : -1;
  const start = good > 0 && named - firstGood < 3 ? good : firstGood;
  const header = findHeader(lines.slice(0, start), shape, head.separator);
  let first = header ? header.index + header.lines.length : start;
  if (header) while (first < start && !lines[first].cells.some(isDatum)) first++;
  else while (first > preambleRows && isFaultySample(lines[first - 1], shape)) first--;
  const complete = head.endsOpen && lines.length > start + 1 ? lines.slice(0, -1) : lines;
  const rows = complete
    .slice(start)
    .filter((line) => fits(line, shape))
    .map(({ cells }) => cells);
  return {
    preamble: lines.slice(0, header?.index ?? first),
    headerLines: header?.lines ?? [],
    names: header?.names,
    first: lines[first],
    rows,
    width: commonWidth(rows),
  };
}

/** The columns that hold numbers or times in most of the last rows. */
function shapeOfSamples({ lines, endsOpen }: Head): number[] {
  const withData = lines
    .filter((line) => !isComment(line.cells[0]))
    .slice(-ROWS_TO_JUDGE)
    .map(({ cells }) => cells.slice(0, filledWidth(cells)).map(isDatum))
    .filter((row) => row.includes(true));
  const rows = endsOpen && withData.length > 1 ? withData.slice(0, -1) : withData;
  // The later half, since the lines of a short file may be mostly preamble.
  const last = rows.slice(rows.length > 3 ? rows.length >> 1 : 0);
  const width = Math.max(0, ...last.map((row) => row.length));
  const columns = Array.from({ length: width }, (_, column) => column);
  return columns.filter((column) => 2 * last.filter((row) => row[column]).length >= last.length);
}

function fits({ cells }: HeadLine, shape: readonly number[]): boolean {
  if (shape.length === 0 || cells.length <= shape[shape.length - 1] || isComment(cells[0]))
    return false;
  let data = 0;
  for (const column of shape) {
    if (isDatum(cells[column])) data++;
    else if (!isMissing(cells[column])) return false;
  }
  return data > 0;
}

/** Such a line is left to the scanner to report, not passed over as a title. */
function isFaultySample({ cells }: HeadLine, shape: readonly number[]): boolean {
  const data = shape.filter((column) => isDatum(cells[column] ?? '')).length;
  return data > 1 && 2 * data >= shape.length;
}

/** One row that is too wide must not widen the table; a column that is often empty must. */
function commonWidth(rows: readonly string[][]): number {
  const length = commonest(rows.map((cells) => cells.length));
  return Math.max(...rows.filter((cells) => cells.length === length).map(filledWidth));
}

function findHeader(
  above: readonly HeadLine[],
  shape: readonly number[],
  separator: string,
): { index: number; lines: HeadLine[]; names: ColumnName[] } | undefined {
  const isHeader = (line: HeadLine): boolean => {
    const cells = headerCells(line, separator);
    const named = shape.filter(
      (column) => /\p{L}/u.test(cells[column] ?? '') && !isDatum(cells[column]),
    );
    const isWide = filledWidth(cells) > shape[shape.length - 1] && 2 * named.length >= shape.length;
    return isWide && !isSeparatorLine(line.text) && (named.length > 1 || shape.length < 3);
  };
  const axes = above.findLastIndex((line) => namesAxes(line, separator));
  let index = axes >= 0 ? axes : above.findLastIndex(isHeader);
  if (index < 0) return undefined;
  if (axes < 0 && index > 0 && isUnitRow(above[index]) && isHeader(above[index - 1])) index--;
  const below = above[index + 1];
  const lines = below && isUnitRow(below) ? [above[index], below] : [above[index]];
  const [cells, units = []] = lines.map((line) => headerCells(line, separator));
  const names = withSensorsAbove(cells.slice(0, filledWidth(cells)), above[index - 1]).map(
    (cell, i) => parseColumnName(cell, units[i]),
  );
  // Any title splits at spaces, so there it must also look like a header.
  const isTitle =
    separator === ' ' && axes < 0 && !names.some(({ words }) => TIME_NAME.test(words));
  return isTitle && names.length !== shape.length ? undefined : { index, lines, names };
}

/** Where x, y and z come again and again, the row above says whose they are. */
function withSensorsAbove(cells: string[], above: HeadLine | undefined): string[] {
  if (!above || cells.filter((cell) => /^x\b/i.test(cell)).length < 2) return cells;
  let sensor = '';
  return cells.map((cell, i) => {
    sensor = above.cells[i] || sensor;
    return /^[xyz]\b/i.test(cell) ? `${sensor} ${cell}` : cell;
  });
}

function namesAxes(line: HeadLine, separator: string): boolean {
  if (!/x/i.test(line.text) || line.cells.some(isDatum)) return false;
  const axes = headerCells(line, separator).map((cell) => parseColumnName(cell).axis);
  return ['x', 'y', 'z'].every((axis) => axes.includes(axis));
}

function isUnitRow({ cells }: HeadLine): boolean {
  const filled = cells.filter((cell) => !isMissing(cell));
  const units = filled.filter(
    (cell) => isUnit(cell) || /^\(.*\)$|^\[.*\]$|^(?:°.|%|bpm)$/.test(cell),
  );
  return units.length > 0 && 3 * units.length >= filled.length && !cells.some(isDatum);
}

function headerCells({ cells, text }: HeadLine, separator: string): string[] {
  if (separator !== ' ') return [cells[0].replace(/^(?:#|\/\/|%) */, ''), ...cells.slice(1)];
  const bare = text.replace(/^(?:#|\/\/|%) */, '').trim();
  if (bare.includes('"')) return cells;
  // Between spaces, a lone axis or a unit in brackets belongs to the name before it.
  const names =
    bare.slice(0, 1e5).match(/\S+(?:(?<=[a-z]{3}) [xyz](?= [([]))?(?: [([][^)\]]{0,30}[)\]])?/gi) ??
    [];
  return names.every(isUnit) ? cells : names;
}

function noSamples({ source, lines }: Head): HarError {
  const found =
    lines.length === 0
      ? 'is empty'
      : `holds no rows of numbers after ${quote(lines[0].text.trim())}`;
  return new HarError(
    'input',
    `${source}: the file ${found}. Expected one sample a line, like "0.01,0.02,-0.05,0.98" under "time,acc_x (g),acc_y (g),acc_z (g)".`,
  );
}

/** What the lines above a table say. */
interface Preamble {
  rateHz?: number;
  dateOrder?: DateOrder;
  /** Units of motion on a line such as `Units: g`. */
  units: string[];
  /** The date and time of the first sample, as written. */
  start?: string;
  /** As written. */
  zone?: string;
}

const NUMBER = String.raw`[^\w\n]{0,6}(\d+(?:\.\d+|,\d+(?= ?k?hz))?) ?`;
const RATES = [
  String.raw`(?:sampl[a-z]*|output|update|data|measurement)[ _-]?(?:rate|freq[a-z]*)(?:[ _([]*hz)?${NUMBER}(k?hz|$|(?=,))`,
  String.raw`^\W*(?:rate|freq[a-z]*|fs|odr)(?:[ _([]*hz)?${NUMBER}(k?hz|$)`,
  String.raw`^(?!\W*(?:filter|cut|band|low|high|notch)).*?\b(?<!(?:filter[a-z]*|pass|off) )(?:at|rate|fs|sampled)${NUMBER}(k?hz)`,
];
const START =
  /^\W*(?:(?:recording|session|measurement|first sample)[ _]?)?(?:start(?:ed)?|begin)(?:[ _]?(?:date[ _/]?)?time(?:stamp)?| at| on)?[ :,=]+(?!date|time)(.*\d.*)/im;
const INTERVAL = String.raw`(?:sampl[a-z]*[ _-]?(?:interval|period)|^\W*interval)${NUMBER}(ms|s)\b`;

/** Finds the rate, the start, the zone, the units and the date format in free text. */
export function parsePreamble(text: string): Preamble {
  const format = /date format\W*([dmy])/i.exec(text)?.[1].toLowerCase();
  const date = /^\W*(?:start[ _]?)?date[ :,=]+(.+)/im.exec(text)?.[1];
  const time = START.exec(text)?.[1];
  const isDated = !/^\d+:/.test(time ?? '0:');
  const units = [...text.matchAll(/^\W*(?:\w+[ _])?units?[ :,=]+(.+)/gim)].map((match) => match[1]);
  return {
    rateHz: statedRate(text),
    dateOrder: DATE_ORDERS.find((order) => order[0] === format),
    units: units.filter((unit) => canonicalUnit(unit)),
    start: isDated ? time : [date, time].filter(Boolean).join(' '),
    zone: /^\W*(?:\w+[ _])?(?:time[ _-]?zone|zeitzone|tz|(?:utc|gmt)[ _-]?offset)[ :,=]+(\S.*)/im.exec(
      text,
    )?.[1],
  };
}

function statedRate(text: string): number | undefined {
  const find = (pattern: string): [number, string] | undefined => {
    const match = new RegExp(pattern, 'im').exec(text);
    const value = Number(match?.[1].replace(',', '.'));
    return match && value > 1e-6 && value < 1e6 ? [value, match[2].toLowerCase()] : undefined;
  };
  const rate = RATES.map(find).find(Boolean);
  if (rate) return rate[0] * (rate[1] === 'khz' ? 1000 : 1);
  const interval = find(INTERVAL);
  return interval && (interval[1] === 'ms' ? 1000 : 1) / interval[0];
}
