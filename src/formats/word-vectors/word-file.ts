import { range } from 'd3-array';
import type { FitContext } from '../../base/context.js';
import { HarError } from '../../base/error.js';
import type { Rows } from '../../numeric/rows.js';
import { firstNotFinite } from '../../numeric/vectors.js';
import { createUnpacker, damagedGzip } from '../bytes/gzip.js';
import { MAX_COLUMNS, MAX_LINE_BYTES, megabytes } from '../bytes/limits.js';
import { decodeText, firstBytes, lineOf, quote } from '../bytes/text.js';
import { commonest } from '../table/cells.js';
import { isNumber, parseNumber } from '../table/numbers.js';
import { createScanState, scanPlainRows } from '../table/plain-rows.js';
import type { Column } from '../table/row-layout.js';
import { createSink, type WordSelection, type WordVectorSink } from './sink.js';

/** What the start of a word-vector file tells about the rest. */
interface WordVectorLayout {
  /** Whether the vectors are raw floats. */
  isBinary: boolean;
  /** The numbers in each vector. */
  dimensions: number;
  /** The words that the header promises; GloVe files have no header. */
  declared?: number;
  /** The bytes before the first record. */
  headerBytes: number;
}

/** How much of a file its layout is judged from: enough for three lines of the widest vectors. */
const HEAD_BYTES = 2 ** 18;

const NEWLINE = 10;
const SPACE = 32;
const SAMPLE_LINES = 9;
const FOREIGN_FILES = [
  { start: [0xba, 0x16, 0x4f, 0x2f], advice: 'this is a fastText model. Use its .vec file.' },
  { start: [0x50, 0x4b, 0x03, 0x04], advice: 'this is a zip archive. Unpack it first.' },
];

/** Reads a word-vector file, gzipped or not, holding one block of it at a time. */
export async function scanWordVectors(
  chunks: AsyncIterable<Uint8Array>,
  source: string,
  selection: WordSelection,
  context: FitContext,
): Promise<{ words: string[]; vectors: Rows }> {
  const buffer = new Uint8Array(MAX_LINE_BYTES + HEAD_BYTES);
  let held = 0;
  let file: ReturnType<typeof open> | undefined;

  function open(): { sink: WordVectorSink; read: RecordReader; declared: number } {
    const layout = detectLayout(buffer.subarray(0, held), source);
    const { dimensions, headerBytes, declared = 0 } = layout;
    const firstLine = 1 + buffer.subarray(0, headerBytes).filter((byte) => byte === NEWLINE).length;
    drop(headerBytes);
    const sink = createSink(source, layout, selection, context.warn);
    const read = layout.isBinary
      ? createBinaryReader(source, dimensions, sink)
      : createTextReader(source, dimensions, firstLine, sink);
    return { sink, read, declared };
  }
  function drop(count: number): void {
    buffer.copyWithin(0, count, held);
    held -= count;
  }

  // Blocks have one size whatever the chunks' sizes, so that chunking never changes the result.
  let due = HEAD_BYTES;
  for await (const chunk of gunzipStream(chunks, source)) {
    for (let at = 0; at < chunk.length;) {
      const piece = chunk.subarray(at, at + due - held);
      buffer.set(piece, held);
      at += piece.length;
      if ((held += piece.length) < due) continue;
      const { sink, read, declared } = (file ??= open());
      drop(read(buffer.subarray(0, held), false));
      if (sink.isFull()) return sink.finish();
      if (held > MAX_LINE_BYTES) {
        const problem = `a word and its vector may take at most ${megabytes(MAX_LINE_BYTES)}.`;
        throw new HarError('limit', `${source}, word ${sink.met + 1}: ${problem}`);
      }
      due = held + HEAD_BYTES;
      await context.checkpoint('word vectors', declared && Math.min(sink.met / declared, 0.99));
    }
  }

  const { sink, read, declared } = file ?? open();
  read(buffer.subarray(0, held), true);
  if (sink.isFull() || sink.met >= declared) return sink.finish();
  throw new HarError(
    'input',
    `${source}: the header promises ${declared} words but the file ends after ${sink.met}. Get the whole file, or use this part by setting the limit option to ${sink.met}.`,
  );
}

async function* gunzipStream(
  chunks: AsyncIterable<Uint8Array>,
  source: string,
): AsyncGenerator<Uint8Array> {
  const unpack = createUnpacker('gzip', () => damagedGzip(source));
  // No text starts with gzip's first byte, so it decides, however short the first chunk.
  let isPacked: boolean | undefined;
  for await (const chunk of chunks) {
    if (chunk.length > 0) isPacked ??= chunk[0] === 0x1f;
    yield* isPacked ? unpack(chunk) : [chunk];
  }
  if (isPacked) yield* unpack();
}

/** Tells word2vec text, word2vec binary and GloVe apart by their content. */
function detectLayout(head: Uint8Array, source: string): WordVectorLayout {
  const foreign = FOREIGN_FILES.find(({ start }) => start.every((byte, i) => head[i] === byte));
  if (foreign) throw new HarError('input', `${source}: ${foreign.advice}`);
  const lines = decodeText(head).split('\n');
  if (head.length === HEAD_BYTES && lines.length > 1) lines.pop();
  const first = lines.findIndex((line) => line.trim() !== '');
  if (first < 0) throw new HarError('input', `${source}: the file holds no word vectors.`);
  if (lines[first].trim().includes('\r') && isText(head)) {
    throw new HarError(
      'input',
      `${source}: the lines end with a carriage return alone. Save the file with LF or CRLF.`,
    );
  }
  const header = /^\s*(\d+)[ \t]+(\d+)\s*$/.exec(lines[first]);
  const sample = lines.slice(header ? first + 1 : first).filter((line) => line.trim() !== '');
  const widths = sample.slice(0, SAMPLE_LINES).map(countNumbers);
  const dimensions = header ? Number(header[2]) : usualWidth(widths);
  const place = lineOf(source, first + 1);
  checkDimensions(dimensions, lines[first], place);
  if (!header) return { isBinary: false, dimensions, headerBytes: 0 };

  let headerBytes = 0;
  for (let line = 0; line <= first; line++) {
    headerBytes = head.indexOf(NEWLINE, headerBytes) + 1 || head.length;
  }
  const isBinary = !widths.includes(dimensions) && !isText(head.subarray(headerBytes));
  if (!isBinary && widths.length > 1 && widths.every((width) => width > dimensions)) {
    throw new HarError(
      'input',
      `${place}: the header gives ${dimensions} numbers for each word, but the lines have ${usualWidth(widths)}.`,
    );
  }
  return { isBinary, dimensions, declared: Number(header[1]), headerBytes };
}

/** The first line decides unless it is outvoted, as when its word ends in a number. */
function usualWidth(widths: number[]): number {
  const usual = commonest(widths);
  const votes = (width: number): number => widths.filter((other) => other === width).length;
  return votes(usual) > votes(widths[0]) ? usual : widths[0];
}

function checkDimensions(dimensions: number, line: string, place: string): void {
  if (dimensions > MAX_COLUMNS) {
    throw new HarError(
      'limit',
      `${place}: a vector may have at most ${MAX_COLUMNS} numbers, but these have ${dimensions}.`,
    );
  }
  if (dimensions < 1) {
    throw new HarError(
      'input',
      `${place}: expected a word and its numbers with spaces between them, or the counts of words and dimensions, but found ${quote(line)}.`,
    );
  }
}

/** Raw floats hold control bytes, or far more bytes that are not UTF-8 than a few odd words do. */
function isText(bytes: Uint8Array): boolean {
  const text = decodeText(bytes);
  return !bytes.some((byte) => byte < 9) && text.split('\uFFFD').length - 1 <= text.length / 50;
}

/** Gives the whole records of `bytes` to a sink, and returns how many bytes they took. */
type RecordReader = (bytes: Uint8Array, isLast: boolean) => number;

/** The fields of a line. Other white space, such as a no-break space, can be part of a word. */
function splitFields(line: string): string[] {
  return line.split(/[ \t\r\n]+/).filter(Boolean);
}

/** How many fields at the end of a line are numbers, leaving the first field for the word. */
function countNumbers(line: string): number {
  const fields = splitFields(line);
  return fields.length - 1 - fields.findLastIndex((field, i) => i === 0 || !isNumber(field));
}

/**
 * Reads lines of a word and its numbers, as word2vec, GloVe and fastText write them. The last
 * `dimensions` fields are the vector, and the rest is the word, which may hold spaces.
 */
function createTextReader(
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
function createBinaryReader(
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
