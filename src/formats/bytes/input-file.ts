import { HarError } from '../../base/error.js';
import { gunzipChunks, type Inflater } from './gzip.js';
import { CHUNK_BYTES, MAX_LINE_BYTES, MAX_ZIP_BYTES, megabytes } from './limits.js';
import { unzip } from './zip.js';

/** A file that can be read more than once. A chunk may be reused once the next is asked for. */
export interface InputFile {
  /** A path or a name, for messages and for what it tells of the sensor. */
  name: string;
  /** Whether it only came along in a zip or a folder, and so may hold anything. */
  isIncidental?: boolean;
  /** Its size as stored, if that is known. */
  size?: number;
  /** A quicker way to unpack it, should it be gzipped. */
  inflater?: Inflater;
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
}

const TEXT_FILE = /\.(?:csv|tsv|txt|dat|log|labels?|json|jsonl|ndjson)(?:\.gz)?$/i;
const NOT_DATA = /(?:^|[/\\])(?:\.[^./\\]|__MACOSX|~\$|(?:readme|licen[cs]e|notes?|info)\.txt$)/i;
const LEAST_HEAD_LINES = 16;

/** Bytes in memory as a file. */
export function fileOfBytes(name: string, bytes: Uint8Array): InputFile {
  return {
    name,
    size: bytes.length,
    *chunks() {
      for (let at = 0; at < bytes.length; at += CHUNK_BYTES) {
        yield bytes.subarray(at, at + CHUNK_BYTES);
      }
    },
  };
}

/** Whether a file in a zip or a folder is worth opening. */
export function mayHoldData(path: string): boolean {
  return TEXT_FILE.test(path) && !NOT_DATA.test(path);
}

/** A file's name without its folders and extensions. */
export function stemOf(path: string): string {
  const name = path.slice(Math.max(path.lastIndexOf('/'), path.lastIndexOf('\\')) + 1);
  return name.replace(/\.gz$/i, '').replace(/\.[a-z]{2,6}$/i, '');
}

/** Reads the beginning of a file; a zip gives each of its text files. */
export function peek(file: InputFile): PeekedFile[] {
  const peeked = peekOne(file);
  const [p, k, version] = peeked.head;
  const isZip = p === 0x50 && k === 0x4b && version < 8;
  if (!isZip) return [peeked];
  return unzip(wholeBytes(peeked, MAX_ZIP_BYTES, 'a zip'), file.name, mayHoldData).map(
    ([name, bytes]) =>
      peekOne({ ...fileOfBytes(`${file.name}/${name}`, bytes), isIncidental: true }),
  );
}

/** All of a file that must be read whole. `what` it is goes into the refusal of a larger one. */
export function wholeBytes(file: InputFile, maxBytes: number, what: string): Uint8Array {
  const bytes = (file.size ?? 0) > maxBytes ? undefined : firstBytes(file, maxBytes + 1);
  if (bytes && bytes.length <= maxBytes) return bytes;
  throw new HarError('limit', `${file.name}: ${what} may be at most ${megabytes(maxBytes)}.`);
}

/** The first bytes of a file, with their own copy in memory. */
function firstBytes(file: InputFile, count: number): Uint8Array {
  const chunks: Uint8Array[] = [];
  let length = 0;
  for (const chunk of file.chunks()) {
    chunks.push(new Uint8Array(chunk.subarray(0, count - length)));
    length += chunk.length;
    if (length >= count) break;
  }
  const bytes = new Uint8Array(Math.min(length, count));
  chunks.reduce((at, chunk) => (bytes.set(chunk, at), at + chunk.length), 0);
  return bytes;
}

function peekOne(file: InputFile): PeekedFile {
  const plain = { ...file, chunks: () => gunzipChunks(file.chunks(), file.name, file.inflater) };
  let size = CHUNK_BYTES;
  let head = firstBytes(plain, size);
  if (head.length === size && !hasLines(head, LEAST_HEAD_LINES)) {
    size = 3 * MAX_LINE_BYTES;
    head = firstBytes(plain, size);
  }
  return { ...plain, head, isWhole: head.length < size };
}

function hasLines(bytes: Uint8Array, count: number): boolean {
  let found = 0;
  return bytes.some((byte) => (byte === 10 || byte === 13) && ++found >= count);
}
