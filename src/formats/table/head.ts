import { HarError } from '../../base/error.js';
import type { PeekedFile } from '../bytes/input-file.js';
import { MAX_COLUMNS, MAX_LINE_BYTES } from '../bytes/limits.js';
import { decodeText, lineOf } from '../bytes/text.js';
import { detectSeparator, filledWidth, splitRow } from './cells.js';
import { lineTooLong } from './row-scanner.js';

/** A line near the start of a file. */
export interface HeadLine {
  /** From 1. */
  line: number;
  /** The byte at which it starts. */
  offset: number;
  text: string;
  cells: string[];
}

/** The first lines of a text file, from which its layout is worked out. */
export interface Head {
  source: string;
  separator: string;
  endsInReturn: boolean;
  /** Those that are not blank. */
  lines: HeadLine[];
  /** Whether the last of them ends the file without a line end, and so may be cut short. */
  endsOpen: boolean;
}

/** Enough for a long preamble and a few hundred rows. */
const MOST_LINES = 300;
const MOST_PREAMBLE_LINES = 5000;

/** Files that hold no text to read, by their first bytes. */
const OTHER_FILES: readonly (readonly [RegExp, string, string?])[] = [
  [/^\xff\xfe|^\xfe\xff/, 'UTF-16 text', 'Export or save it as CSV in UTF-8.'],
  [/^\xd0\xcf/, 'a spreadsheet workbook or another Office file', 'Save the sheet as CSV.'],
  [/^BZh\d1AY/, 'compressed with bzip2', 'Unpack it first.'],
  [/^\xfd7zXZ/, 'compressed with XZ', 'Unpack it first.'],
  [/^\(\xb5\/\xfd/, 'compressed with Zstandard', 'Unpack it first.'],
  [/^7z\xbc\xaf/, 'a 7-Zip archive', 'Unpack it first.'],
  [/^Rar!\W/, 'a RAR archive', 'Unpack it first.'],
  [/^[^]{256}\0ustar/, 'a tar archive', 'Unpack it first.'],
  [/^[\xa1-\xbf](?:iprotected|gpayload)/, 'CBOR from Edge Impulse', 'Export the data as JSON.'],
  [/^SQLite format 3/, "an SQLite database, as ActiGraph's .agd files of counts are"],
  [/^MATLAB \d\.\d MAT-file/, 'a MATLAB file'],
  [/^\x89HDF/, 'an HDF5 file'],
  [/^PAR1\W/, 'a Parquet file'],
  [/^\x93NUMPY/, 'a NumPy array'],
  [/^[^]{8}\.FIT/, 'a FIT file'],
  [/^RIFF[^]{4}WAVE/, 'a WAV file'],
  [/^%PDF-|^\x89PNG|^\xff\xd8\xff/, 'a document or a picture', 'Give the file of samples.'],
];

/** Cuts the beginning of a file into lines and cells. */
export function readHead({ name, head, isWhole }: PeekedFile): Head {
  checkIsText(head, name);
  const endsInReturn = !head.includes(10) && head.includes(13);
  const found: Omit<HeadLine, 'cells'>[] = [];
  let numeric = 0;
  let endsOpen = false;
  for (let offset = 0, line = 1; offset < head.length && numeric < MOST_LINES; line++) {
    const newline = head.indexOf(endsInReturn ? 13 : 10, offset);
    const end = newline < 0 ? head.length : newline;
    if (end - offset >= MAX_LINE_BYTES) throw lineTooLong(lineOf(name, line));
    if ((newline < 0 && !isWhole) || found.length === MOST_PREAMBLE_LINES) break;
    const text = decodeText(head.subarray(offset, end));
    if (/[^\s\0,;"|]/.test(text)) {
      found.push({ line, offset, text });
      endsOpen = newline < 0;
      if (!/^\W*[a-z]{2}/i.test(text.slice(0, 20)) || line > 1000) numeric++;
    }
    offset = end + 1;
  }
  const separator = detectSeparator(found.map(({ text }) => text));
  const lines = found.map((line) => ({ ...line, cells: splitRow(line.text, separator) }));
  const wide = lines.find(({ cells }) => filledWidth(cells) > MAX_COLUMNS);
  if (wide) {
    throw new HarError(
      'limit',
      `${lineOf(name, wide.line)}: found ${filledWidth(wide.cells)} columns; the limit is ${MAX_COLUMNS}.`,
    );
  }
  return { source: name, separator, endsInReturn, lines, endsOpen };
}

/** Lines with commas between their cells, so that a pattern need not know the separator. */
export function plainText(lines: readonly HeadLine[]): string {
  const plain = ({ cells }: HeadLine): string => cells.slice(0, filledWidth(cells)).join(',');
  return lines.map((line) => plain(line).slice(0, 4000)).join('\n');
}

function checkIsText(head: Uint8Array, name: string): void {
  const start = String.fromCharCode(...head.subarray(0, 262));
  const [, kind, advice = 'Export or save its samples as CSV.'] =
    OTHER_FILES.find(([magic]) => magic.test(start)) ?? [];
  if (kind) throw new HarError('unsupported', `${name} is ${kind}. ${advice}`);
  const controls = head.subarray(0, 4096).filter((byte) => byte > 0 && byte < 9).length;
  // Loggers pad the values of a preamble with NUL, but none starts with it.
  if (controls < 4 && !head.subarray(0, 4).includes(0)) return;
  throw new HarError(
    'unsupported',
    `${name} is a binary file, and not one of Axivity, ActiGraph or GENEActiv. Export or save it as CSV in UTF-8.`,
  );
}
