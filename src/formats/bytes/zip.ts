import { HarError } from '../../base/error.js';
import { crc32 } from './checksum.js';
import { createUnpacker } from './gzip.js';
import { decodeText, firstBytes, quote } from './text.js';

/** An entry of a zip, as its directory describes it (PKWARE's APPNOTE, section 4.3.12). */
export interface ZipEntry {
  name: string;
  /** Unpacked. */
  size: number;
  /** Whether it is stored as it is, so that damage to one byte spoils no other. */
  isStored: boolean;
  /** Its content. A wrong checksum throws after the last chunk. */
  chunks(): Generator<Uint8Array>;
}

/** A file that can be read from any byte. */
export interface Archive {
  name: string;
  size: number;
  /** The bytes from `start` up to `end`. A chunk may be reused once the next is asked for. */
  range(start: number, end: number): Iterable<Uint8Array>;
}

/** What the zip says of an entry. One that is cut short has no checksum to go by. */
interface Stated {
  name: string;
  flags: number;
  method: number;
  checksum?: number;
  size: number;
  packedSize: number;
  offset: number;
}

const SIGNATURE = { file: 0x04034b50, entry: 0x02014b50, end: 0x06054b50, end64: 0x07064b50 };
const METHODS: Record<number, string | undefined> = {
  9: 'Deflate64',
  12: 'bzip2',
  14: 'LZMA',
  93: 'Zstandard',
  95: 'XZ',
  98: 'PPMd',
};
const [STORED, DEFLATED] = [0, 8];
const IN_ZIP64 = 0xffffffff;
const MOST_DIRECTORY_BYTES = 2 ** 24;

/** The entries of a zip, which are unpacked piece by piece when they are read. */
export function listZip(zip: Archive): ZipEntry[] {
  const entries: ZipEntry[] = [];
  try {
    const directory = readDirectory(zip);
    for (let at = 0; at < directory.byteLength;) {
      if (directory.getUint32(at, true) !== SIGNATURE.entry) throw damagedZip(zip);
      const [flags, method, nameLength, extraLength, commentLength] = [8, 10, 28, 30, 32].map(
        (field) => directory.getUint16(at + field, true),
      );
      const name = decodeText(new Uint8Array(directory.buffer, at + 46, nameLength)).replace(
        /[\p{Cc}\uFFFD]/gu,
        '?',
      );
      // Numbers too large for their fields follow in the extra field of type 1.
      let extra = at + 46 + nameLength;
      const [checksum, size, packedSize, offset] = [16, 24, 20, 42].map((field, index) => {
        const value = directory.getUint32(at + field, true);
        if (value !== IN_ZIP64 || index === 0) return value;
        if (extra === at + 46 + nameLength) extra = zip64Field(directory, extra);
        return Number(directory.getBigUint64((extra += 8) - 8, true));
      });
      const stated = { name, flags, method, checksum, size, packedSize, offset };
      entries.push(entryOf(zip, stated));
      at += 46 + nameLength + extraLength + commentLength;
    }
  } catch (error) {
    throw error instanceof RangeError ? damagedZip(zip) : error;
  }
  return entries;
}

/** What is left of a zip that was cut short, and so has no directory: the entries up to the cut. */
export function listCutZip(zip: Archive): ZipEntry[] {
  const entries: ZipEntry[] = [];
  for (let offset = 0; entries.length < 100;) {
    const header = viewOf(zip, offset, offset + 30);
    if (header.byteLength < 30 || header.getUint32(0, true) !== SIGNATURE.file) break;
    const [flags, method, nameLength, extraLength] = [6, 8, 26, 28].map((field) =>
      header.getUint16(field, true),
    );
    const name = decodeText(firstBytes(zip.range(offset + 30, zip.size), nameLength));
    // A writer that streams puts the size and the checksum after the data.
    const packedSize = flags & 8 ? zip.size : header.getUint32(18, true);
    const end = offset + 30 + nameLength + extraLength + packedSize;
    const checksum = end <= zip.size ? header.getUint32(14, true) : undefined;
    const stated = { name, flags, method, checksum, size: Infinity, packedSize, offset };
    entries.push(entryOf(zip, stated));
    offset = end;
  }
  return entries;
}

function entryOf(zip: Archive, stated: Stated): ZipEntry {
  const { name, size, method } = stated;
  return { name, size, isStored: method === STORED, chunks: () => unpack(zip, stated) };
}

function zip64Field(directory: DataView, firstField: number): number {
  let at = firstField;
  while (directory.getUint16(at, true) !== 1) at += 4 + directory.getUint16(at + 2, true);
  return at + 4;
}

/** The record that points to the directory ends the file, but for a comment of up to 64 KB. */
function readDirectory(zip: Archive): DataView {
  const tail = viewOf(zip, Math.max(0, zip.size - 2 ** 16 - 42), zip.size);
  let end = tail.byteLength - 22;
  while (tail.getUint32(end, true) !== SIGNATURE.end) end--;
  let [size, start] = [12, 16].map((field) => tail.getUint32(end + field, true));
  if (end >= 20 && tail.getUint32(end - 20, true) === SIGNATURE.end64) {
    const at = Number(tail.getBigUint64(end - 12, true));
    const record = viewOf(zip, at, at + 56);
    [size, start] = [40, 48].map((field) => Number(record.getBigUint64(field, true)));
  }
  if (start + size > zip.size) throw damagedZip(zip);
  if (size <= MOST_DIRECTORY_BYTES) return viewOf(zip, start, start + size);
  throw new HarError('limit', `${zip.name}: the zip has too many files. Unpack it first.`);
}

function* unpack(zip: Archive, entry: Stated): Generator<Uint8Array> {
  const { method, offset } = entry;
  const header = viewOf(zip, offset, offset + 30);
  if (header.byteLength < 30 || header.getUint32(0, true) !== SIGNATURE.file) throw damagedZip(zip);
  if (entry.flags & 1 || (method !== STORED && method !== DEFLATED)) {
    const how =
      entry.flags & 1
        ? 'has a password'
        : `is compressed with ${METHODS[method] ?? `method ${method}`}`;
    throw new HarError(
      'unsupported',
      `${zip.name}: ${quote(entry.name)} ${how}. Unpack the zip first, and give its folder.`,
    );
  }
  const start = offset + 30 + header.getUint16(26, true) + header.getUint16(28, true);
  const inflate = createUnpacker('deflate', () => damagedZip(zip));
  let checksum = 0;
  let size = 0;
  for (const packed of zip.range(start, start + entry.packedSize)) {
    for (const bytes of method === STORED ? [packed] : inflate(packed)) {
      if ((size += bytes.length) > entry.size) throw damagedZip(zip);
      checksum = crc32(bytes, checksum);
      yield bytes;
    }
  }
  if (checksum !== (entry.checksum ?? checksum)) throw damagedZip(zip);
}

function viewOf(zip: Archive, start: number, end: number): DataView {
  return new DataView(firstBytes(zip.range(start, end), end - start).buffer);
}

function damagedZip({ name }: Archive): HarError {
  return new HarError('input', `${name}: the zip is damaged or cut short.`);
}
