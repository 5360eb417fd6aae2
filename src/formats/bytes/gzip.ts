import { Gunzip } from 'fflate';
import { HarError } from '../../base/error.js';
import { createChecksum } from './checksum.js';

/** Deflate packs at most a thousand to one, so a piece this size unpacks to at most 16 MB. */
const PACKED_PIECE_BYTES = 2 ** 14;
const TRAILER_BYTES = 8;

/** Takes a file's bytes in turn, then `undefined` at its end, and gives its unpacked bytes. */
type Unpacker = (bytes: Uint8Array | undefined) => Generator<Uint8Array>;

/**
 * Makes a function that takes gzipped bytes in turn, then `undefined` at their end. Before it
 * returns, it hands `take` what they unpack to; it throws if they are damaged or cut short.
 */
export type Inflater = (take: (bytes: Uint8Array) => void) => (bytes?: Uint8Array) => void;

/** A file's bytes, unpacked piece by piece if they are gzipped. */
export function* gunzipChunks(
  chunks: Iterable<Uint8Array>,
  source: string,
  inflater?: Inflater,
): Generator<Uint8Array> {
  const unpack = createUnpacker(source, inflater);
  for (const chunk of chunks) yield* unpack(chunk);
  yield* unpack(undefined);
}

/** {@link gunzipChunks} for bytes that arrive over time. */
export async function* gunzipStream(
  input: Uint8Array | AsyncIterable<Uint8Array>,
  source: string,
  inflater?: Inflater,
): AsyncGenerator<Uint8Array> {
  const unpack = createUnpacker(source, inflater);
  for await (const chunk of ArrayBuffer.isView(input) ? [input] : input) yield* unpack(chunk);
  yield* unpack(undefined);
}

function createUnpacker(source: string, inflater: Inflater = portableInflater): Unpacker {
  let held: Uint8Array = new Uint8Array(0);
  let unpack: Unpacker | undefined;
  return function* (chunk) {
    let bytes = chunk;
    if (!unpack) {
      bytes = held.length ? Uint8Array.from([...held, ...(chunk ?? [])]) : (chunk ?? held);
      if (chunk && bytes.length < 2) return void (held = Uint8Array.from(bytes));
      unpack =
        bytes[0] === 0x1f && bytes[1] === 0x8b ? createGunzip(source, inflater) : passThrough;
    }
    yield* unpack(bytes);
  };
}

function* passThrough(bytes: Uint8Array | undefined): Generator<Uint8Array> {
  if (bytes?.length) yield bytes;
}

function createGunzip(source: string, inflater: Inflater): Unpacker {
  const unpacked: Uint8Array[] = [];
  const inflate = inflater((bytes) => unpacked.push(bytes));
  function* push(bytes: Uint8Array | undefined): Generator<Uint8Array> {
    try {
      inflate(bytes);
    } catch (cause) {
      throw new HarError('input', `${source}: the gzip file is damaged or cut short.`, { cause });
    }
    yield* unpacked.splice(0).filter(({ length }) => length > 0);
  }
  return function* (bytes) {
    if (!bytes) return yield* push(undefined);
    for (let at = 0; at < bytes.length; at += PACKED_PIECE_BYTES) {
      yield* push(bytes.subarray(at, at + PACKED_PIECE_BYTES));
    }
  };
}

/** fflate runs anywhere, but leaves the checksum to its caller. */
function portableInflater(take: (bytes: Uint8Array) => void): ReturnType<Inflater> {
  let trailer = new Uint8Array(TRAILER_BYTES);
  let checksum = createChecksum();
  const gunzip = new Gunzip((bytes) => {
    checksum.push(bytes);
    take(bytes);
  });
  gunzip.onmember = () => (checksum = createChecksum());
  return (bytes) => {
    // Copied, because fflate keeps a view of what it has not used, and callers reuse buffers.
    gunzip.push(new Uint8Array(bytes ?? []), !bytes);
    if (bytes) {
      const latest = [...trailer, ...bytes.subarray(-TRAILER_BYTES)];
      trailer = Uint8Array.from(latest.slice(-TRAILER_BYTES));
      return;
    }
    checksum.push(new Uint8Array(0), true);
    const stated = new DataView(trailer.buffer).getInt32(0, true);
    if (stated !== checksum.crc) throw new Error('The checksum differs.');
  };
}
