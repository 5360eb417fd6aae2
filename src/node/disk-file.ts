import { Gunzip } from 'minizlib';
import { closeSync, openSync, readSync, statSync } from 'node:fs';
import { HarError } from '../base/error.js';
import { damagedGzip, isGzip, PACKED_PIECE_BYTES } from '../formats/bytes/gzip.js';
import type { InputFile } from '../formats/bytes/input-file.js';
import { CHUNK_BYTES, MAX_LINE_BYTES } from '../formats/bytes/limits.js';
import { firstBytes } from '../formats/bytes/text.js';
import { tryReading } from './file-access.js';

/** A file on disk, or a pipe. */
export interface DiskFile extends InputFile {
  /** The share that the latest pass has read; 0 for a pipe. */
  progress(): number;
}

/** More than is ever read of a file to work out its layout. */
const REPLAY_BYTES = 4 * MAX_LINE_BYTES;

/** A file that is read in small pieces into one buffer, and is open only while it is being read. */
export function diskFile(path: string, isIncidental = false): DiskFile {
  const stats = tryReading(path, () => statSync(path));
  if (!stats.isFile()) return { name: path, chunks: pipeChunks(path), progress: () => 0 };
  let reached = 0;
  function* range(start = 0, end = Infinity, step = CHUNK_BYTES): Generator<Uint8Array> {
    const descriptor = tryReading(path, () => openSync(path, 'r'));
    const buffer = new Uint8Array(step);
    try {
      for (let at = start; at < Math.min(end, 2 ** 52); reached = at) {
        const size = tryReading(path, () =>
          readSync(descriptor, buffer, 0, Math.min(step, end - at), at),
        );
        if (size === 0) return;
        yield buffer.subarray(0, size);
        at += size;
      }
    } finally {
      closeSync(descriptor);
    }
  }
  const progress = (): number => Math.min(1, reached / stats.size) || 0;
  const file = { name: path, isIncidental, size: stats.size, progress };
  if (!isGzip(firstBytes(range(0, 2, 2), 2))) return { ...file, range, chunks: range };
  const chunks = (): Iterable<Uint8Array> => gunzip(range(0, Infinity, PACKED_PIECE_BYTES), path);
  return { ...file, isUnpacked: true, chunks };
}

/** Node's own zlib is almost three times as fast as the portable one that `formats` would use. */
function* gunzip(pieces: Iterable<Uint8Array>, path: string): Generator<Uint8Array> {
  const unpacked: Uint8Array[] = [];
  const options = { chunkSize: CHUNK_BYTES, async: false };
  const zlib = new Gunzip(options);
  zlib
    .on('data', (bytes) => unpacked.push(bytes))
    .on('error', (cause) => {
      throw damagedGzip(path, cause);
    });
  for (const { buffer, length } of pieces) {
    zlib.write(Buffer.from(buffer, 0, length));
    yield* unpacked.splice(0);
  }
  zlib.end();
  yield* unpacked;
}

/** A pipe cannot be read twice, so its beginning is kept. */
function pipeChunks(path: string): () => Generator<Uint8Array> {
  const kept: Uint8Array[] = [];
  let total = 0;
  let descriptor: number | undefined;
  let hasEnded = false;
  return function* () {
    if (total > REPLAY_BYTES)
      throw new HarError('unsupported', `${path} has to be read twice. Save it to a file first.`);
    yield* kept;
    const buffer = new Uint8Array(CHUNK_BYTES);
    while (!hasEnded) {
      const pipe = (descriptor ??= tryReading(path, () => openSync(path, 'r')));
      const size = tryReading(path, () => readSync(pipe, buffer));
      const chunk = buffer.subarray(0, size);
      hasEnded = size === 0;
      if (hasEnded) closeSync(pipe);
      if ((total += size) <= REPLAY_BYTES) kept.push(chunk.slice());
      yield chunk;
    }
  };
}
