import { HarError } from '../../base/error.js';
import { firstNotFinite } from '../../numeric/vectors.js';
import { isNumber, parseNumber } from '../table/numbers.js';
import { Kind, scanPlainRows, type ScanState } from '../table/plain-rows.js';
import { decodeText, lineOf, quote } from '../bytes/text.js';
import type { RecordReader, WordVectorSink } from './sink.js';

const NEWLINE = 10;
const SPACE = 32;
const POINT = 46;

/** The fields of a line. Other white space, such as a no-break space, can be part of a word. */
export function splitFields(line: string): string[] {
  return line.split(/[ \t\r\n]+/).filter(Boolean);
}

/** How many fields at the end of a line are numbers, leaving the first field for the word. */
export function countNumbers(fields: readonly string[]): number {
  return fields.length - 1 - fields.findLastIndex((field, i) => i === 0 || !isNumber(field));
}

/**
 * Reads lines of a word and its numbers, as word2vec, GloVe and fastText write them. The last
 * `dimensions` fields are the vector, and the rest is the word, which may hold spaces.
 * The bytes that it is given last must end with a line break.
 */
export function createTextReader(
  source: string,
  dimensions: number,
  firstLine: number,
  sink: WordVectorSink,
): RecordReader {
  const state = createScanState(dimensions);
  const vector = state.values;
  let line = firstLine;
  let records = 0;

  const readLine = (bytes: Uint8Array, start: number, end: number): void => {
    let wordEnd = start;
    while (bytes[wordEnd] > SPACE) wordEnd++;
    if (wordEnd > start && bytes[wordEnd] === SPACE) {
      const word = decodeText(bytes.subarray(start, wordEnd));
      if (!sink.mayWant(word)) return void records++;
      state.rows = 0;
      if (scanPlainRows(state, bytes, wordEnd + 1, end) === end && firstNotFinite(vector) < 0) {
        records++;
        return sink.add(word, vector);
      }
    }
    const fields = splitFields(decodeText(bytes.subarray(start, end)));
    if (fields.length === 0) return;
    records++;
    if (sink.mayWant(fields[0])) sink.add(readFields(fields, vector, lineOf(source, line)), vector);
  };

  return {
    count: () => records,
    read(bytes) {
      let start = 0;
      for (let end; !sink.isFull() && (end = bytes.indexOf(NEWLINE, start) + 1) > 0; line++) {
        readLine(bytes, start, end);
        start = end;
      }
      return start;
    },
  };
}

/** Fills `vector` and returns the word. This defines what a line means; the scanner is its shortcut. */
function readFields(fields: string[], vector: Float32Array, place: string): string {
  const first = fields.length - vector.length;
  // "route 66" is a word with a space, but "walk 0.25" is a row with a number too many.
  const hasSurplus = first > 1 && /^[+-]?\d+\.\d\d/.test(fields[first - 1]);
  if (first < 1 || hasSurplus) {
    throw new HarError(
      'input',
      `${place}: expected a word and ${vector.length} numbers, but ${quote(fields[0])} is followed by ${fields.length - 1}.`,
    );
  }
  for (let i = 0; i < vector.length; i++) vector[i] = parseNumber(fields[first + i]);
  const bad = firstNotFinite(vector);
  if (bad >= 0) {
    throw new HarError(
      'input',
      `${place}: expected a finite number in the vector of ${quote(fields[0])}, but found ${quote(fields[first + bad])}.`,
    );
  }
  return fields.slice(0, first).join(' ');
}

/** Sets the scanner of sensor rows to read one row of `dimensions` numbers at a time. */
function createScanState(dimensions: number): ScanState {
  return {
    kinds: new Uint8Array(dimensions).fill(Kind.Value),
    slots: Int32Array.from({ length: dimensions }, (_, column) => column),
    scales: new Float64Array(dimensions).fill(1),
    expected: [],
    afterSeconds: new Uint8Array(0),
    minute: new Float64Array(1),
    separator: SPACE,
    decimalMark: POINT,
    newline: NEWLINE,
    width: dimensions,
    times: new Float64Array(1),
    values: new Float32Array(dimensions),
    rows: 0,
  };
}
