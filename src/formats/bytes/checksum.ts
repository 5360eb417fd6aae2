import CRC32 from 'crc-32';

/** The CRC-32 of some bytes, as zip and PNG define it, going on from that of the bytes before. */
export function crc32(bytes: Uint8Array, before = 0): number {
  return CRC32.buf(bytes, before) >>> 0;
}
