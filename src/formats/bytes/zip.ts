import { type UnzipFileInfo, unzipSync } from 'fflate';
import { HarError } from '../../base/error.js';
import { crc32 } from './checksum.js';
import { MAX_ZIP_BYTES, megabytes } from './limits.js';

const MOST_ENTRIES = 100_000;
const MOST_WANTED = 1000;
const DIRECTORY_ENTRY = 0x02014b50;
const CHECKSUM_AT = 16;

/** The wanted entries of a zip, by name. Limits are checked before anything is unpacked. */
export function unzip(
  bytes: Uint8Array,
  source: string,
  isWanted: (name: string) => boolean,
): [string, Uint8Array][] {
  try {
    const directory = listEntries(bytes, source);
    if (directory.some(({ name }) => name.startsWith('xl/'))) {
      throw new HarError(
        'unsupported',
        `${source} is a spreadsheet workbook. Save the sheet as CSV.`,
      );
    }
    const wanted = directory.filter(({ name }) => isWanted(name));
    const total = wanted.reduce((sum, { originalSize }) => sum + Math.abs(originalSize), 0);
    if (total > MAX_ZIP_BYTES || wanted.length > MOST_WANTED) throw tooLarge(source);
    const entries = Object.entries(unzipSync(bytes, { filter: ({ name }) => isWanted(name) }));
    const checksums = storedChecksums(bytes, directory.length);
    const altered = entries.find(([, content]) => !checksums.has(crc32(content)));
    if (altered) throw new Error(`${altered[0]} fails its checksum.`);
    return entries.sort(([a], [b]) => (a < b ? -1 : 1));
  } catch (cause) {
    if (cause instanceof HarError) throw cause;
    throw new HarError('input', `${source}: the zip is damaged or cut short.`, { cause });
  }
}

function listEntries(bytes: Uint8Array, source: string): UnzipFileInfo[] {
  const entries: UnzipFileInfo[] = [];
  unzipSync(bytes, {
    filter(entry) {
      if (entries.push(entry) > MOST_ENTRIES) throw tooLarge(source);
      return false;
    },
  });
  return entries;
}

/** fflate neither checks nor shows the CRC-32s, which stand in the directory at the zip's end. */
function storedChecksums(bytes: Uint8Array, count: number): Set<number> {
  const view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
  const checksums: number[] = [];
  for (let at = bytes.length - CHECKSUM_AT - 4; at >= 0 && checksums.length < count; at--) {
    if (view.getUint32(at, true) === DIRECTORY_ENTRY)
      checksums.push(view.getUint32(at + CHECKSUM_AT, true));
  }
  return new Set(checksums);
}

function tooLarge(source: string): HarError {
  return new HarError(
    'limit',
    `${source}: a zip may unpack to at most ${megabytes(MAX_ZIP_BYTES)} in ${MOST_WANTED} text files. ` +
      'Unpack it and give the folder, which is streamed.',
  );
}
