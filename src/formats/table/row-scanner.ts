import { HarError } from '../../base/error.js';
import { hasOddQuotes, isComment, opensCell } from './cells.js';
import {
  CHUNK_BYTES,
  LINES_IN_A_CELL,
  MAX_HELD_BYTES,
  MAX_LINE_BYTES,
  megabytes,
} from '../bytes/limits.js';
import { Kind, scanPlainRows, type ScanState } from './plain-rows.js';
import type { RowBlock, RowLayout, TextChange } from './row-layout.js';
import { createRowReader } from './row-reader.js';
import { decodeLabelledText, decodeText, lineOf, quote } from '../bytes/text.js';

/** Turns bytes, cut anywhere, into rows of numbers. */
export interface RowScanner {
  /** Scans the lines that these bytes complete. Keeps no reference to them. */
  push(bytes: Uint8Array): void;
  /** Scans a last line that has no line end, or drops it with a warning if it was cut short. */
  end(): void;
  /** The rows since the last call, in arrays that the next `push` reuses. */
  take(): RowBlock;
}

const KINDS = {
  skip: Kind.Skip,
  value: Kind.Value,
  ticks: Kind.Ticks,
  clock: Kind.Clock,
  date: Kind.SameText,
  label: Kind.SameText,
  subject: Kind.SameText,
};

/** Makes a scanner for rows of the given layout. */
export function createRowScanner(layout: RowLayout, warn?: (message: string) => void): RowScanner {
  const state = createState(layout);
  let changes: TextChange[] = [];
  const readRow = createRowReader(layout, state, (change) => changes.push(change));
  let line = layout.firstLine ?? 1;
  let rowsTaken = 0;
  let partial = new Uint8Array(256);
  let partialLength = 0;
  /** The lines so far of a row with a line break in a quoted cell. */
  const open: string[] = [];

  function readLine(text: string, hasNoEnd: boolean): boolean {
    const goesOn = open.length > 0 ? !hasOddQuotes(text) : opensCell(text) && !isComment(text);
    const firstLine = line++ - open.length;
    open.push(text.replace(/\r$/, ''));
    if (!goesOn) return readRow(open.splice(0).join(' '), firstLine, hasNoEnd);
    if (open.length < LINES_IN_A_CELL) return false;
    throw unclosedQuote(lineOf(layout.source, firstLine));
  }

  function scanLines(bytes: Uint8Array, start: number, end: number): void {
    for (let at = start; at < end;) {
      makeRoom(state, layout.source);
      const rowsBefore = state.rows;
      if (open.length === 0) at = scanPlainRows(state, bytes, at, end);
      line += state.rows - rowsBefore;
      if (at === end || state.rows === state.times.length) continue;
      const lineEnd = bytes.indexOf(state.newline, at);
      readLine(decodeLabelledText(bytes.subarray(at, lineEnd), lineOf(layout.source, line)), false);
      at = lineEnd + 1;
    }
  }

  function keepPartial(bytes: Uint8Array): void {
    const length = partialLength + bytes.length;
    if (length > MAX_LINE_BYTES) throw lineTooLong(lineOf(layout.source, line));
    if (length > partial.length) {
      const larger = new Uint8Array(2 * length);
      larger.set(partial);
      partial = larger;
    }
    partial.set(bytes, partialLength);
    partialLength = length;
  }

  function scanChunk(bytes: Uint8Array): void {
    const end = bytes.lastIndexOf(state.newline) + 1;
    const start = partialLength > 0 && end > 0 ? bytes.indexOf(state.newline) + 1 : 0;
    if (start > 0) {
      keepPartial(bytes.subarray(0, start));
      scanLines(partial, 0, partialLength);
      partialLength = 0;
    }
    scanLines(bytes, start, end);
    keepPartial(bytes.subarray(end));
  }

  return {
    push({ buffer, byteOffset, length }) {
      for (let at = 0; at < length; at += CHUNK_BYTES) {
        // A plain view, since a mix with Node's Buffer would slow the loop.
        scanChunk(new Uint8Array(buffer, byteOffset + at, Math.min(CHUNK_BYTES, length - at)));
      }
    },
    end() {
      const text = decodeText(partial.subarray(0, partialLength));
      partialLength = 0;
      makeRoom(state, layout.source);
      const place = lineOf(layout.source, line - open.length);
      if (readLine(text, !text.endsWith('\r'))) return;
      if (open.length > 1) throw unclosedQuote(place);
      warn?.(`${place}: dropped the last line, which is cut short: ${quote(text)}.`);
    },
    take() {
      const { rows, width } = state;
      const block = {
        times: state.times.subarray(0, rows),
        values: state.values.subarray(0, rows * width),
        changes,
      };
      const { rateHz, startTime = 0 } = layout;
      if (rateHz)
        for (let i = 0; i < rows; i++) block.times[i] = startTime + (rowsTaken + i) / rateHz;
      rowsTaken += rows;
      state.rows = 0;
      changes = [];
      return block;
    },
  };
}

/** Scans a whole file into arrays of its own. */
export function scanRows(
  bytes: Uint8Array,
  layout: RowLayout,
  warn?: (message: string) => void,
): RowBlock {
  const scanner = createRowScanner(layout, warn);
  scanner.push(bytes);
  scanner.end();
  const { times, values, changes } = scanner.take();
  return { times: times.slice(), values: values.slice(), changes };
}

/** The refusal of a line past the limit. */
export function lineTooLong(place: string): HarError {
  return new HarError(
    'limit',
    `${place}: the line is longer than ${megabytes(MAX_LINE_BYTES)}. Expected one sample a line.`,
  );
}

/** The refusal of a recording that cannot be held whole. */
export function tooLargeToHold(source: string): HarError {
  return new HarError(
    'limit',
    `${source}: the samples take more than ${megabytes(MAX_HELD_BYTES)}. ` +
      'Read the file piece by piece with streamRecording, or split it.',
  );
}

function unclosedQuote(place: string): HarError {
  return new HarError('input', `${place}: a quote opens here and is never closed.`);
}

function createState({ columns, separator, decimalMark, endsInReturn }: RowLayout): ScanState {
  const width = columns.filter(({ role }) => role === 'value').length;
  return {
    kinds: Uint8Array.from(columns, ({ role }) => KINDS[role]),
    slots: Int32Array.from(columns, (column) => (column.role === 'value' ? column.slot : 0)),
    scales: Float64Array.from(columns, (column) =>
      column.role === 'value' ? column.scale : column.role === 'ticks' ? column.perSecond : 1,
    ),
    expected: columns.map(() => undefined),
    afterSeconds: new Uint8Array(0),
    minute: new Float64Array(1),
    separator: separator.charCodeAt(0),
    decimalMark: (decimalMark ?? '.').charCodeAt(0),
    newline: endsInReturn ? 13 : 10,
    width,
    times: new Float64Array(128),
    values: new Float32Array(128 * width),
    rows: 0,
  };
}

function makeRoom(state: ScanState, source: string): void {
  const { times, values, rows, width } = state;
  if (rows < times.length) return;
  const capacity = Math.min(4 * rows, Math.floor(MAX_HELD_BYTES / (8 + 4 * width)));
  if (capacity <= rows) throw tooLargeToHold(source);
  state.times = new Float64Array(capacity);
  state.times.set(times);
  state.values = new Float32Array(capacity * width);
  state.values.set(values);
}
