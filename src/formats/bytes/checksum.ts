import { ZipPassThrough } from 'fflate';

/** A running CRC-32, which fflate offers only through its zip writer. */
export function createChecksum(): ZipPassThrough {
  return Object.assign(new ZipPassThrough(''), { ondata: () => undefined });
}

/** The CRC-32 of some bytes, as zip and PNG define it. */
export function crc32(bytes: Uint8Array): number {
  const checksum = createChecksum();
  checksum.push(bytes, true);
  return checksum.crc >>> 0;
}
