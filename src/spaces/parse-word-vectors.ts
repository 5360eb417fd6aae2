import { checkInteger, checkKnownOptions, type OptionNames } from '../base/checks.js';
import { createContext, JOB_OPTIONS, type JobOptions } from '../base/context.js';
import { HarError } from '../base/error.js';
import type { WordSelection } from '../formats/word-vectors/sink.js';
import { scanWordVectors } from '../formats/word-vectors/word-file.js';
import { indexWordVectors, type WordVectors, type WordVectorsOptions } from './word-vectors.js';

/** Options of {@link parseWordVectors}. */
export interface WordFileOptions
  extends WordSelection, WordVectorsOptions, Omit<JobOptions, 'seed'> {
  /** The file's name, for error messages. */
  source?: string;
}

/** For `checkKnownOptions`. */
export const WORD_FILE_OPTIONS: OptionNames<WordFileOptions> = {
  words: true,
  limit: true,
  id: true,
  source: true,
  ...JOB_OPTIONS,
};

/**
 * Reads word vectors from word2vec text or binary, GloVe or fastText `.vec`, gzipped or not. The
 * format is told from the content. The input is streamed, so memory follows the words kept.
 *
 * @example
 * const response = await fetch('/glove.6B.100d.txt.gz');
 * const vectors = await parseWordVectors(response.body, { limit: 50_000 });
 */
export async function parseWordVectors(
  input: string | Uint8Array | AsyncIterable<Uint8Array>,
  options: WordFileOptions = {},
): Promise<WordVectors> {
  checkKnownOptions('parseWordVectors', options, WORD_FILE_OPTIONS);
  const { source = 'word vectors', words, limit, id } = options;
  if (limit !== undefined) checkInteger('limit', limit, 1);
  const isList = typeof words === 'object' && words !== null && Symbol.iterator in words;
  if (words !== undefined && typeof words !== 'function' && !isList) {
    throw new HarError(
      'input',
      `words must be a list of words or a function that tests one, but is ${JSON.stringify(words)}.`,
    );
  }
  const context = createContext(options);
  await context.checkpoint('word vectors', 0);
  const found = await scanWordVectors(asChunks(input), source, { words, limit }, context);
  await context.checkpoint('word vectors', 1);
  return indexWordVectors(found.words, found.vectors, id);
}

async function* asChunks(input: unknown): AsyncGenerator<Uint8Array> {
  const isStream = typeof input === 'object' && input !== null && Symbol.asyncIterator in input;
  for await (const chunk of isStream ? (input as AsyncIterable<unknown>) : [input]) {
    if (typeof chunk === 'string' && !isStream) yield new TextEncoder().encode(chunk);
    else if (ArrayBuffer.isView(chunk))
      yield new Uint8Array(chunk.buffer, chunk.byteOffset, chunk.byteLength);
    else {
      throw new HarError(
        'input',
        `Word vectors are read from text, a Uint8Array or an async iterable of Uint8Array, but got ${Object.prototype.toString.call(chunk)}.`,
      );
    }
  }
}
