import { sort, sum } from 'd3-array';
import { HarError } from '../../base/error.js';
import { createUnpacker, damagedGzip, isGzip } from './gzip.js';
import { CHUNK_BYTES, MAX_LINE_BYTES, MAX_ZIP_BYTES, megabytes } from './limits.js';
import { firstBytes } from './text.js';
import { type Archive, listCutZip, listZip, type ZipEntry } from './zip.js';

/** A file that can be read more than once. A chunk may be reused once the next is asked for. */
export interface InputFile extends Partial<Archive> {
  /** A path or a name, for messages and for what it tells of the sensor. */
  name: string;
  /** Whether it only came along in a zip or a folder, and so may hold anything. */
  isIncidental?: boolean;
  /** Whether its chunks are what gzip held, while `size` is still that of the packed file. */
  isUnpacked?: boolean;
  chunks(): Iterable<Uint8Array>;
}

/** A file without its gzip packing, whose beginning has been read. */
export interface PeekedFile extends InputFile {
  /** The first bytes: the same ones however the file is cut into chunks. */
  head: Uint8Array;
  /** Whether `head` is the whole file. */
  isWhole: boolean;
  /** Lines that a rewriting put before the samples, and that line numbers must not count. */
  addedLines?: number;
  /** What a `.gt3x` file, which is a zip, holds; and whether that zip is cut short. */
  entries?: ZipEntry[];
  isCut?: boolean;
}

const DATA_FILE =
  /\.(?:csv|tsv|txt|dat|log|labels?|json|jsonl|ndjson|cbor|cwa|gt3x|bin)(?:\.gz)?$/i;
const NOT_DATA = /(?:^|[/\\])(?:\.[^./\\]|__MACOSX|~\$|(?:readme|licen[cs]e|notes?|info)\.txt$)/i;
const LEAST_HEAD_LINES = 16;
const MOST_ZIPPED_FILES = 10_000;
const GT3X_SAMPLES = /^(?:log|activity)\.bin$/;

/** Bytes in memory as a file. */
export function fileOfBytes(name: string, bytes: Uint8Array): InputFile & Archive {
  function* range(start = 0, end = bytes.length): Generator<Uint8Array> {
    const wanted = bytes.subarray(start, end);
    for (let at = 0; at < wanted.length; at += CHUNK_BYTES)
      yield wanted.subarray(at, at + CHUNK_BYTES);
  }
  return { name, size: bytes.length, range, chunks: range };
}

/** A file's chunks without its first `skipped` bytes. */
export function* chunksAfter(file: InputFile, skipped: number): Generator<Uint8Array> {
  let at = 0;
  for (const chunk of file.chunks()) {
    yield chunk.subarray(Math.max(0, skipped - at));
    at += chunk.length;
  }
}

/** Whether a file in a zip or a folder is worth opening. */
export function mayHoldData(path: string): boolean {
  return DATA_FILE.test(path) && !NOT_DATA.test(path);
}

/** A file's name without its folders and extensions. */
export function stemOf(path: string): string {
  const name = path.slice(Math.max(path.lastIndexOf('/'), path.lastIndexOf('\\')) + 1);
  return name.replace(/\.gz$/i, '').replace(/\.(?:[a-z]{2,6}|gt3x)$/i, '');
}

/** Reads the beginning of a file; a zip gives each of its files of data. */
export function peek(file: InputFile | PeekedFile, isInZip = false): PeekedFile[] {
  if ('head' in file) return [file];
  const peeked = peekOne(file);
  const [p, k, version] = peeked.head;
  const isZip = p === 0x50 && k === 0x4b && version < 8;
  if (!isZip) return [peeked];
  const zip = asArchive(peeked);
  let entries: ZipEntry[];
  try {
    entries = listZip(zip);
  } catch (error) {
    entries = listCutZip(zip);
    if (entries.some(({ name }) => GT3X_SAMPLES.test(name)))
      return [{ ...peeked, entries, isCut: true }];
    throw error;
  }
  if (entries.some(({ name }) => GT3X_SAMPLES.test(name))) return [{ ...peeked, entries }];
  if (isInZip) return [peeked];
  if (entries.some(({ name }) => name.startsWith('xl/'))) {
    throw new HarError(
      'unsupported',
      `${file.name} is a spreadsheet workbook. Save the sheet as CSV.`,
    );
  }
  const wanted = sort(entries, ({ name }) => name).filter(({ name }) => mayHoldData(name));
  if (wanted.length > MOST_ZIPPED_FILES || sum(wanted, ({ size }) => size) > MAX_ZIP_BYTES) {
    throw new HarError(
      'limit',
      `${file.name}: a zip may unpack to at most ${megabytes(MAX_ZIP_BYTES)} in ${MOST_ZIPPED_FILES} files of data. Unpack it and give the folder.`,
    );
  }
  return wanted.flatMap((entry) =>
    peek({ ...entry, name: `${file.name}/${entry.name}`, isIncidental: true }, true),
  );
}

/** A zip is read from its end, so one that comes through a pipe or gzip has to be held whole. */
function asArchive(file: InputFile): Archive {
  const { name, size, range } = file;
  return range && size
    ? { name, size, range }
    : fileOfBytes(name, wholeBytes(file, MAX_ZIP_BYTES, 'a zip that is piped or packed again'));
}

/** All of a file that must be read whole. `what` it is goes into the refusal of a larger one. */
export function wholeBytes(file: InputFile, maxBytes: number, what: string): Uint8Array {
  const bytes = (file.size ?? 0) > maxBytes ? undefined : firstBytes(file.chunks(), maxBytes + 1);
  if (bytes && bytes.length <= maxBytes) return bytes;
  throw new HarError('limit', `${file.name}: ${what} may be at most ${megabytes(maxBytes)}.`);
}

/** Reads the beginning of a file that is no zip. */
export function peekOne(file: InputFile): PeekedFile {
  let size = CHUNK_BYTES;
  let head = firstBytes(file.chunks(), size);
  if (isGzip(head) && !file.isUnpacked) return peekOne(gunzipped(file));
  if (head.length === size && !hasLines(head, LEAST_HEAD_LINES)) {
    size = 3 * MAX_LINE_BYTES;
    head = firstBytes(file.chunks(), size);
  }
  return { ...file, head, isWhole: head.length < size };
}

function gunzipped(file: InputFile): InputFile {
  function* chunks(): Generator<Uint8Array> {
    const unpack = createUnpacker('gzip', () => damagedGzip(file.name));
    for (const chunk of file.chunks()) yield* unpack(chunk);
    yield* unpack();
  }
  return { ...file, isUnpacked: true, range: undefined, chunks };
}

function hasLines(bytes: Uint8Array, count: number): boolean {
  let found = 0;
  return bytes.some((byte) => (byte === 10 || byte === 13) && ++found >= count);
}
