import { HarError } from '../../base/error.js';
import type { LabelledEvent, Recording, Stretch } from '../../signal/recording.js';
import { stemOf } from '../bytes/input-file.js';
import { lineOf } from '../bytes/text.js';
import {
  BOOKKEEPING_NAME,
  type ColumnName,
  isUnit,
  LABEL_NAMES,
  parseColumnName,
  SUBJECT_NAME,
  TIME_NAME,
} from '../sensor/column-names.js';
import { filledWidth, isComment, isDatum } from '../table/cells.js';
import type { Head } from '../table/head.js';
import { isMissing } from '../table/numbers.js';
import { parseTable, type Table, type TableRow } from '../table/table.js';
import { type LabelClock, placeOnClock } from './label-clock.js';

/** The end of the name of a label file, before any extension. */
export const LABEL_FILE_NAME =
  /[._ -]?(?:labels?|events?|annotations?|stretches)(?:\.(?:csv|tsv|txt))?(?:\.gz)?$/i;

const START = /^(?:(?:time|t) )?(?:start|begin|from|onset)/;
const START_TIME = /^(?:start|begin) ?time$/;
const END = /^(?:(?:time|t) )?(?:end|stop|finish|offset|until|to\b)/;
const END_TIME = /^(?:end|stop) ?time$/;
const DURATION = /^(?:duration|length)\b/;
const LABEL = [
  ...LABEL_NAMES,
  /^(?:events?|annotation|name|text|type|kind|description)(?: (?:label|name|type))?$/,
];
const SCORE = /^(?:confidence|score)$/;
const KNOWN = [START, END, DURATION, TIME_NAME, SUBJECT_NAME, BOOKKEEPING_NAME, SCORE, ...LABEL];
const OWNER = /^(?:file|recording)(?: ?name)?$/;

/** Whether a file holds times with labels, and no samples. */
export function isLabelFile({ lines, source }: Head): boolean {
  const rows = lines.filter(({ cells }) => !isComment(cells[0]));
  const header = headerIn(rows)?.names;
  const last = rows.at(-1)?.cells ?? [];
  if (header) {
    return header.every(
      ({ words, axis }, i) =>
        !axis && (!isDatum(last[i] ?? '') || KNOWN.some((name) => name.test(words))),
    );
  }
  return LABEL_FILE_NAME.test(source) && filledWidth(last) <= 4 && last.filter(isDatum).length <= 3;
}

/**
 * Reads `start,end,label` rows as stretches and `time,label` rows as events, and puts them on the
 * recording's clock. A `file` or `subject` column keeps the rows that are about this recording.
 */
export function parseLabelFile(
  bytes: Uint8Array,
  source: string,
  clock: LabelClock,
): Pick<Recording, 'stretches' | 'events'> {
  const table = parseTable(bytes, { source });
  const header = headerIn(table.rows);
  const { names, index: headerAt } = header ?? { names: assumedNames(table), index: -1 };
  const find = (...patterns: RegExp[]): number =>
    patterns
      .map((pattern) => names.findIndex(({ words }) => pattern.test(words)))
      .find((i) => i >= 0) ?? -1;
  const [end, duration, label] = [find(END_TIME, END), find(DURATION), find(...LABEL)];
  const start = find(START_TIME, START, /^(?:time|timestamp)$/, TIME_NAME);
  // The first row may be one of units, or a header in words that we do not know.
  const isWords = ({ cells }: TableRow): boolean =>
    headerAt < 0 ? !/\d/.test(cells.join('')) : isUnit(cells[start]) || cells.every(isMissing);
  const body = table.rows.slice(headerAt + 1).filter((row, i) => i > 0 || !isWords(row));
  const rows = rowsAbout(body, clock, find(OWNER), find(SUBJECT_NAME));
  const hasEnd = (row: TableRow): boolean => end >= 0 && !isMissing(row.cells[end]);
  const cells = rows.flatMap((row) =>
    [start, hasEnd(row) ? end : start].map((column) => ({ row, column })),
  );
  const { times, lengthOf } = placeOnClock(table, cells, names, clock);
  // With starts alone, each activity lasts until the next.
  const hasStartsAlone =
    header && end < 0 && duration < 0 && /^(?:start|begin|from)/.test(names[start].words);
  const runsOn = hasStartsAlone && !/event/i.test(`${stemOf(source)} ${names[label].words}`);
  const labels = { stretches: [] as Stretch[], events: [] as LabelledEvent[] };
  rows.forEach((row, i) => {
    const place = lineOf(source, row.line);
    const name = row.cells[label];
    if (!name)
      throw new HarError('input', `${place}: expected a label after the time, but found none.`);
    const from = times[2 * i];
    const lasts = end < 0 && duration >= 0 && !isMissing(row.cells[duration]);
    const until = runsOn ? (times[2 * i + 2] ?? Math.max(from, clock.end)) : times[2 * i + 1];
    const to = lasts ? from + lengthOf(row, duration) : until;
    if (to < from) throw new HarError('input', `${place}: the stretch ends before it starts.`);
    if (to === from) labels.events.push({ time: from, label: name });
    else labels.stretches.push({ start: from, end: to, label: name });
  });
  return labels;
}

function namesOf(cells: readonly string[]): ColumnName[] {
  return cells.map((cell) => parseColumnName(cell));
}

/** The first row near the top that names a time and a label. */
function headerIn(rows: readonly TableRow[]): { index: number; names: ColumnName[] } | undefined {
  for (const [index, { cells }] of rows.slice(0, 20).entries()) {
    const names = namesOf(cells);
    const has = (pattern: RegExp): boolean => names.some(({ words }) => pattern.test(words));
    if ([START, TIME_NAME].some(has) && LABEL.some(has) && !cells.some(isDatum))
      return { index, names };
  }
  return undefined;
}

/** With no header, the times come in order and the label is the text, or else the last cell. */
function assumedNames({ rows, source }: Table): ColumnName[] {
  const { cells, line } = rows[rows.length - 1];
  const text = cells.findIndex((cell) => cell !== '' && !isDatum(cell));
  const label = text < 0 ? cells.length - 1 : text;
  const endsInTime =
    END.test(parseColumnName(rows[0].cells[label]).words) && label === 1 && text < 0;
  if (endsInTime || (cells.length !== 2 && cells.length !== 3)) {
    throw new HarError(
      'input',
      `${lineOf(source, line)}: expected the columns "start,end,label" or "time,label", but found ${cells.length} with no such header.`,
    );
  }
  const times = ['start', 'end'];
  return namesOf(cells.map((_, column) => (column === label ? 'label' : (times.shift() ?? ''))));
}

function rowsAbout(
  rows: readonly TableRow[],
  { source, subject }: { source: string; subject?: string },
  fileColumn: number,
  subjectColumn: number,
): readonly TableRow[] {
  if (fileColumn >= 0)
    return rows.filter(({ cells }) => stemOf(cells[fileColumn]) === stemOf(source));
  const isShared =
    subjectColumn >= 0 && new Set(rows.map(({ cells }) => cells[subjectColumn])).size > 1;
  return isShared
    ? rows.filter(({ cells }) => cells[subjectColumn] === (subject ?? stemOf(source)))
    : rows;
}
