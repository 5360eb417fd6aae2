import { checkKnownOptions } from '../base/checks.js';
import {
  parseWordVectors,
  WORD_FILE_OPTIONS,
  type WordFileOptions,
} from '../spaces/parse-word-vectors.js';
import type { WordVectors } from '../spaces/word-vectors.js';
import { diskFile } from './disk-file.js';

/**
 * Streams word vectors from a file of word2vec text or binary, GloVe or fastText `.vec`, gzipped or
 * not. Memory follows the words kept, and reading stops once they are all found.
 *
 * @example
 * const vectors = await readWordVectors('cc.en.300.vec.gz', { limit: 100_000 });
 */
export async function readWordVectors(
  path: string,
  options: WordFileOptions = {},
): Promise<WordVectors> {
  checkKnownOptions('readWordVectors', options, WORD_FILE_OPTIONS);
  async function* chunks(): AsyncGenerator<Uint8Array> {
    yield* diskFile(path).chunks();
  }
  return parseWordVectors(chunks(), { ...options, source: options.source ?? path });
}
