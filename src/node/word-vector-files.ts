import { createReadStream } from 'node:fs';
import { gunzipStream } from '../formats/bytes/gzip.js';
import { parseWordVectors, type WordFileOptions } from '../spaces/parse-word-vectors.js';
import type { WordVectors } from '../spaces/word-vectors.js';
import { fileError } from './file-access.js';
import { zlibInflater } from './zlib-inflater.js';

const READ_BYTES = 2 ** 18;

/**
 * Streams word vectors from a file of word2vec text or binary, GloVe or fastText `.vec`, gzipped or
 * not. Memory follows the words kept, and reading stops once they are all found.
 *
 * @example
 * const vectors = await readWordVectors('cc.en.300.vec.gz', { limit: 100_000 });
 */
export function readWordVectors(path: string, options: WordFileOptions = {}): Promise<WordVectors> {
  const { source = path } = options;
  const chunks = gunzipStream(readChunks(path), source, zlibInflater);
  return parseWordVectors(chunks, { ...options, source });
}

/** Opens the file only when it is read, so that a refused option leaves nothing open. */
async function* readChunks(path: string): AsyncGenerator<Uint8Array> {
  try {
    yield* createReadStream(path, { highWaterMark: READ_BYTES });
  } catch (error) {
    throw fileError(error, path);
  }
}
