import { isDate, isTime } from './dates.js';
import { isNumber } from './numbers.js';

/** In order of preference. A space stands for any run of spaces and tabs. */
const SEPARATORS = ['\t', ';', '|', ',', ' '];
const SEPARATOR_LINE = /^"?sep=(.)"?[,;\t\s]*$/i;
const LINES_TO_JUDGE = 40;

/** Splits a line into trimmed, unquoted cells. NUL bytes, which pad some files, count as spaces. */
export function splitCells(line: string, separator: string): string[] {
  const clean = line.replaceAll('\0', ' ');
  const text = separator === ' ' ? clean.replaceAll('\t', ' ').trim() : clean;
  const cells: string[] = [];
  for (let start = 0; start <= text.length;) {
    while (text[start] === ' ') start++;
    const close = text[start] === '"' ? closingQuote(text, start) : -1;
    const next = text.indexOf(separator, Math.max(start, close));
    const end = next < 0 ? text.length : next;
    const isQuoted = close >= 0 && text.slice(close + 1, end).trim() === '';
    const cell = isQuoted
      ? text.slice(start + 1, close).replaceAll('""', '"')
      : text.slice(start, end);
    cells.push(cell.trim());
    start = end + 1;
  }
  return cells;
}

/** The cells of a row of samples, which some loggers end with a semicolon. */
export function splitRow(line: string, separator: string): string[] {
  const text = line.trimEnd();
  return splitCells(separator !== ';' && text.endsWith(';') ? text.slice(0, -1) : line, separator);
}

/** The number of cells up to the last one that holds something. */
export function filledWidth(cells: readonly string[]): number {
  return cells.findLastIndex((cell) => cell !== '') + 1;
}

/** Whether a cell holds a number, a date or a time. */
export function isDatum(cell: string): boolean {
  return isNumber(cell) || isTime(cell) || isDate(cell);
}

/** Whether a line is the `sep=;` hint that spreadsheets read and write. */
export function isSeparatorLine(line: string): boolean {
  return SEPARATOR_LINE.test(line);
}

/** The separator that cuts the last of these lines most evenly into numbers. */
export function detectSeparator(lines: readonly string[]): string {
  const stated = SEPARATOR_LINE.exec(lines[0] ?? '')?.[1];
  if (stated !== undefined && SEPARATORS.includes(stated)) return stated;
  const sample = lines
    .filter((line) => /[^\s\0,;]/.test(line) && !isComment(line))
    .slice(-LINES_TO_JUDGE);
  const scores = SEPARATORS.map((separator) => separatorScore(sample, separator));
  const best = Math.max(...scores);
  return best > 0 ? SEPARATORS[scores.indexOf(best)] : ',';
}

/** The most frequent value; of several, the largest. */
export function commonest(values: readonly number[]): number {
  const counts = new Map<number, number>();
  for (const value of values) counts.set(value, (counts.get(value) ?? 0) + 1);
  return [...counts].sort((a, b) => b[1] - a[1] || b[0] - a[0])[0]?.[0] ?? 0;
}

function separatorScore(lines: readonly string[], separator: string): number {
  let score = 0;
  for (const line of lines) {
    const cells = splitRow(line.slice(0, 2000), separator).filter((cell) => cell !== '');
    // Titles and names hold spaces too, so spaces must earn their place with numbers.
    const forSplitting = separator === ' ' ? 0.01 : 0.5;
    if (cells.length > 1) score += forSplitting + cells.filter(isDatum).length / cells.length;
  }
  return score;
}

function closingQuote(text: string, open: number): number {
  let close = text.indexOf('"', open + 1);
  while (close >= 0 && text[close + 1] === '"') close = text.indexOf('"', close + 2);
  return close;
}

/** Whether a line starts as a comment does. A spreadsheet's `#N/A` or `#VALUE!` is none. */
export function isComment(line: string): boolean {
  return /^(?:#(?!N\/A|[A-Z/0]+[!?])|\/\/|%|```)/.test(line);
}

/** Whether a line holds an odd number of quotes. */
export function hasOddQuotes(line: string): boolean {
  return line.split('"').length % 2 === 0;
}

/** Whether a line ends inside a quoted cell, which then holds a line break. */
export function opensCell(line: string): boolean {
  return /(?:^|[,;\t|])"(?:[^"]|"")*$/.test(line.slice(-5000)) && hasOddQuotes(line);
}
