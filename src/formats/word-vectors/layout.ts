import { HarError } from '../../base/error.js';
import { commonest } from '../table/cells.js';
import { MAX_COLUMNS } from '../bytes/limits.js';
import { decodeText, lineOf, quote } from '../bytes/text.js';
import { countNumbers, splitFields } from './text.js';

/** What the start of a word-vector file tells about the rest. */
export interface WordVectorLayout {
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
export const HEAD_BYTES = 2 ** 18;

const NEWLINE = 10;
const SAMPLE_LINES = 9;
const FOREIGN_FILES = [
  { start: [0xba, 0x16, 0x4f, 0x2f], advice: 'this is a fastText model. Use its .vec file.' },
  { start: [0x50, 0x4b, 0x03, 0x04], advice: 'this is a zip archive. Unpack it first.' },
];

/** Tells word2vec text, word2vec binary and GloVe apart by their content. */
export function detectLayout(head: Uint8Array, source: string): WordVectorLayout {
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
  const widths = sample.slice(0, SAMPLE_LINES).map((line) => countNumbers(splitFields(line)));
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
