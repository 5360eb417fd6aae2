import { closeSync, openSync, readSync, statSync } from 'node:fs';
import { HarError } from '../base/error.js';
import type { InputFile } from '../formats/bytes/input-file.js';
import { CHUNK_BYTES, MAX_LINE_BYTES } from '../formats/bytes/limits.js';
import { fileError } from './file-access.js';
import { zlibInflater as inflater } from './zlib-inflater.js';

/** A file on disk, or a pipe. */
export interface DiskFile extends InputFile {
  /** The share that the latest pass has read; 0 for a pipe. */
  progress(): number;
}

/** More than is ever read of a file to work out its layout. */
const REPLAY_BYTES = 4 * MAX_LINE_BYTES;

/** A file that is read in small pieces into one buffer, and is open only while it is being read. */
export function diskFile(path: string, isIncidental = false): DiskFile {
  const stats = attempt(path, () => statSync(path));
  if (!stats.isFile()) return { name: path, inflater, chunks: pipeChunks(path), progress: () => 0 };
  let position = 0;
  return {
    name: path,
    isIncidental,
    size: stats.size,
    inflater,
    progress: () => Math.min(1, position / stats.size) || 0,
    *chunks() {
      const descriptor = attempt(path, () => openSync(path, 'r'));
      const buffer = new Uint8Array(CHUNK_BYTES);
      try {
        position = 0;
        for (let size; (size = attempt(path, () => readSync(descriptor, buffer))) > 0;) {
          position += size;
          yield buffer.subarray(0, size);
        }
      } finally {
        closeSync(descriptor);
      }
    },
  };
}

/** A pipe cannot be read twice, so its beginning is kept. */
function pipeChunks(path: string): () => Generator<Uint8Array> {
  const kept: Uint8Array[] = [];
  let total = 0;
  let keptBytes = 0;
  let descriptor: number | undefined;
  let hasEnded = false;
  return function* () {
    if (total > keptBytes)
      throw new HarError('unsupported', `${path} has to be read twice. Save it to a file first.`);
    yield* kept;
    const buffer = new Uint8Array(CHUNK_BYTES);
    while (!hasEnded) {
      const pipe = (descriptor ??= attempt(path, () => openSync(path, 'r')));
      const chunk = buffer.subarray(
        0,
        attempt(path, () => readSync(pipe, buffer)),
      );
      hasEnded = chunk.length === 0;
      if (hasEnded) closeSync(pipe);
      total += chunk.length;
      if (total <= REPLAY_BYTES) {
        kept.push(chunk.slice());
        keptBytes = total;
      }
      yield chunk;
    }
  };
}

function attempt<T>(path: string, action: () => T): T {
  try {
    return action();
  } catch (error) {
    throw fileError(error, path);
  }
}
