import { HarError } from '../../base/error.js';
import type { Rows } from '../../numeric/rows.js';
import { MAX_HELD_BYTES, megabytes } from '../bytes/limits.js';
import { quote } from '../bytes/text.js';

/** Which words of a file are kept. */
export interface WordSelection {
  /**
   * The words to keep, exactly as the file spells them, or a test of each word. With a list,
   * reading stops as soon as all are found. Default: every word.
   */
  words?: Iterable<string> | ((word: string) => boolean);
  /** Stops after keeping this many words. Most files start with the most frequent. */
  limit?: number;
}

/** Gathers the kept words of a file, in memory that follows their number. */
export interface WordVectorSink {
  /** The records that the file has shown so far, kept or not. */
  met: number;
  /** Whether no more words are needed. */
  isFull(): boolean;
  /** False when no kept word starts with this run of non-blank characters. */
  mayWant(start: string): boolean;
  /** Keeps a copy of the vector if the word is wanted. Of a repeated word, the first counts. */
  add(word: string, vector: Float32Array): void;
  /** What was kept. */
  finish(): { words: string[]; vectors: Rows };
}

/** The most words that are kept from one file. */
const MAX_WORDS = 10_000_000;

/** The most that is set aside on a header's word alone. */
const TRUSTED_FLOATS = 2 ** 24;

/** A sink for the words of `selection`. The count that a header declares spares growing. */
export function createSink(
  source: string,
  { dimensions: columns, declared = 0 }: { dimensions: number; declared?: number },
  { words, limit = Infinity }: WordSelection,
  warn: (message: string) => void,
): WordVectorSink {
  const listed = typeof words === 'object' ? new Set(words) : undefined;
  const starts = listed && new Set([...listed].map((word) => word.split(/[ \t]/)[0]));
  const isWanted =
    typeof words === 'function' ? words : (word: string) => listed?.has(word) ?? true;
  const kept = new Set<string>();
  let data = new Float32Array(0);
  let repeated: string | undefined;
  const enough = Math.min(limit, listed?.size ?? Infinity);
  const expected = typeof words === 'function' ? 0 : Math.min(declared, enough);
  return {
    met: 0,
    isFull: () => kept.size >= enough,
    mayWant: (start) => starts?.has(start) ?? true,
    add(word, vector) {
      if (!isWanted(word)) return;
      const at = kept.size * columns;
      if (kept.size === kept.add(word).size) return void (repeated ??= word);
      if (kept.size > MAX_WORDS || 4 * (at + columns) > MAX_HELD_BYTES) throw tooMany(source);
      if (at + columns > data.length) {
        const grown = new Float32Array(nextCapacity(at + columns, expected * columns));
        grown.set(data);
        data = grown;
      }
      data.set(vector, at);
    },
    finish() {
      if (kept.size === 0) {
        const cause = words ? 'holds none of the words asked for' : 'holds no word vectors';
        throw new HarError('input', `${source}: the file ${cause}.`);
      }
      if (repeated !== undefined) {
        warn(
          `${source} repeats words, such as ${quote(repeated)}; the first vector of each is kept.`,
        );
      }
      const missing = [...(listed ?? [])].filter((word) => !kept.has(word));
      if (missing.length > 0 && kept.size < limit) {
        warn(
          `${source} lacks ${missing.length} of the words asked for, such as ${quote(missing[0])}.`,
        );
      }
      // Spare room was never written to, so it takes no memory and need not be cut off by a copy.
      const vectors = { rows: kept.size, columns, data: data.subarray(0, kept.size * columns) };
      return { words: [...kept], vectors };
    },
  };
}

function nextCapacity(needed: number, expected: number): number {
  const doubled = Math.min(2 * needed, MAX_HELD_BYTES / 4);
  return expected < needed ? doubled : Math.min(expected, Math.max(doubled, TRUSTED_FLOATS));
}

function tooMany(source: string): HarError {
  return new HarError(
    'limit',
    `${source}: at most ${MAX_WORDS} words and ${megabytes(MAX_HELD_BYTES)} of vectors can be kept.`,
    { option: 'limit', advice: 'Keep fewer with the limit option or the words option.' },
  );
}
