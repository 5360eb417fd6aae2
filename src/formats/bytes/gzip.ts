import { Inflate, Z_SYNC_FLUSH } from 'pako';
import { HarError } from '../../base/error.js';

/** Deflate packs at most a thousand to one, so a piece this size unpacks to at most 16 MB. */
export const PACKED_PIECE_BYTES = 2 ** 14;

/** Whether a file starts as gzip does. */
export function isGzip(head: Uint8Array): boolean {
  return head[0] === 0x1f && head[1] === 0x8b;
}

/** The refusal of a gzip file that cannot be unpacked. */
export function damagedGzip(source: string, cause?: unknown): HarError {
  return new HarError('input', `${source}: the gzip file is damaged or cut short.`, { cause });
}

/**
 * Makes a function that takes gzip, or the raw deflate of a zip, in turn and yields what it unpacks
 * to. Given nothing, it checks that the data came to its end.
 */
export function createUnpacker(
  format: 'gzip' | 'deflate',
  damaged: () => HarError,
): (bytes?: Uint8Array) => Generator<Uint8Array> {
  let inflate: Inflate | undefined;
  return function* (bytes) {
    if (!bytes && !inflate?.ended) throw damaged();
    for (let at = 0; bytes && at < bytes.length; at += PACKED_PIECE_BYTES) {
      // Zeros after the end are padding; anything else is the next member of a gzip file.
      if (inflate?.ended && (bytes[at] === 0 || format === 'deflate')) continue;
      if (!inflate || inflate.ended) inflate = new Inflate({ raw: format === 'deflate' });
      const unpacked: Uint8Array[] = [];
      inflate.onData = (piece) => unpacked.push(piece);
      inflate.push(bytes.subarray(at, at + PACKED_PIECE_BYTES), Z_SYNC_FLUSH);
      yield* unpacked;
      if (inflate.err) throw damaged();
    }
  };
}
