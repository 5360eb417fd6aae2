import { range } from 'd3-array';
import { HarError } from '../../base/error.js';
import { firstNotFinite } from '../../numeric/vectors.js';
import { decodeText, firstBytes, lineOf, quote } from '../bytes/text.js';
import { isNumber, parseNumber } from '../table/numbers.js';
import { createScanState, scanPlainRows } from '../table/plain-rows.js';
import type { Column } from '../table/row-layout.js';
import type { WordVectorSink } from './sink.js';

const NEWLINE = 10;
const SPACE = 32;

/** Gives the whole records of `bytes` to a sink, and returns how many bytes they took. */
export type RecordReader = (bytes: Uint8Array, isLast: boolean) => number;

/** The fields of a line. Other white space, such as a no-break space, can be part of a word. */
function splitFields(line: string): string[] {
  return line.split(/[ \t\r\n]+/).filter(Boolean);
}

/** How many fields at the end of a line are numbers, leaving the first field for the word. */
export function countNumbers(line: string): number {
  const fields = splitFields(line);
  return fields.length - 1 - fields.findLastIndex((field, i) => i === 0 || !isNumber(field));
}

/**
 * Reads lines of a word and its numbers, as word2vec, GloVe and fastText write them. The last
 * `dimensions` fields are the vector, and the rest is the word, which may hold spaces.
 */
export function createTextReader(
  source: string,
  dimensions: number,
  firstLine: number,
  sink: WordVectorSink,
): RecordReader {
  const columns = range(dimensions).map((slot): Column => ({
    name: '',
    role: 'value',
    slot,
    scale: 1,
  }));
  const state = createScanState({ columns, separator: ' ' }, 1);
  const vector = state.values;
  let line = firstLine;

  const readLine = (bytes: Uint8Array, start: number, end: number): void => {
    let wordEnd = start;
    while (bytes[wordEnd] > SPACE) wordEnd++;
    if (wordEnd > start && bytes[wordEnd] === SPACE) {
      const word = decodeText(bytes.subarray(start, wordEnd));
      if (!sink.mayWant(word)) return void sink.met++;
      state.rows = 0;
      if (scanPlainRows(state, bytes, wordEnd + 1, end) === end && firstNotFinite(vector) < 0) {
        sink.met++;
        return sink.add(word, vector);
      }
    }
    const fields = splitFields(decodeText(bytes.subarray(start, end)));
    if (fields.length === 0) return;
    sink.met++;
    if (sink.mayWant(fields[0])) sink.add(readFields(fields, vector, lineOf(source, line)), vector);
  };

  return (given, isLast) => {
    const bytes = isLast ? firstBytes([given, Uint8Array.of(NEWLINE)], Infinity) : given;
    let start = 0;
    for (let end; !sink.isFull() && (end = bytes.indexOf(NEWLINE, start) + 1) > 0; line++) {
      readLine(bytes, start, end);
      start = end;
    }
    return start;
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

/** Reads word2vec's binary records: a word, a space, little-endian floats and perhaps a line break. */
export function createBinaryReader(
  source: string,
  dimensions: number,
  sink: WordVectorSink,
): RecordReader {
  const vector = new Float32Array(dimensions);
  const vectorBytes = new Uint8Array(vector.buffer);
  const fault = (word: string, problem: string): HarError =>
    new HarError('input', `${source}, word ${sink.met + 1} (${quote(word)}): ${problem}`);

  return (bytes, isLast) => {
    let start = 0;
    for (; !sink.isFull(); sink.met++) {
      while (bytes[start] === NEWLINE) start++;
      if (start === bytes.length) break;
      const space = bytes.indexOf(SPACE, start);
      const wordEnd = space < 0 ? bytes.length : space;
      const word = decodeText(bytes.subarray(start, wordEnd));
      const found = bytes.subarray(wordEnd + 1, wordEnd + 1 + vectorBytes.length);
      if (found.length < vectorBytes.length) {
        if (!isLast) break;
        throw fault(
          word,
          `expected a vector of ${vectorBytes.length} bytes but found ${found.length}. The file is cut short; get it again.`,
        );
      }
      if (sink.mayWant(word)) {
        vectorBytes.set(found);
        const bad = firstNotFinite(vector);
        if (bad >= 0) throw fault(word, `expected finite numbers but found ${vector[bad]}.`);
        sink.add(word, vector);
      }
      start = wordEnd + 1 + found.length;
    }
    return start;
  };
}
