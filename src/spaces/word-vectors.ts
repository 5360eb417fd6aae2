import { checkInteger, checkKnownOptions } from '../base/checks.js';
import { HarError } from '../base/error.js';
import { fingerprint } from '../base/hash.js';
import { quote } from '../formats/bytes/text.js';
import { columnMeans, rowAt, toRows, type Rows, type RowsLike } from '../numeric/rows.js';
import { firstNotFinite } from '../numeric/vectors.js';
import { checkNames, nameWords } from './names.js';
import { createCosineSearch } from '../numeric/cosine-search.js';
import { didYouMean, suggestSpellings } from './spelling.js';

const ARTICLES = ['a', 'an', 'the', 'my', 'your', 'his', 'her', 'their'];
// Dropped only between other words: at the end they carry the meaning, as in "breathe in".
const LINKS = ['and', 'at', 'from', 'in', 'of', 'on', 'with'];
const NUMBERS = 'zero one two three four five six seven eight nine ten'.split(' ');

/** A vocabulary with one vector per word. */
export interface WordVectors {
  /** Equal only for the same words with the same vectors. */
  readonly id: string;
  /** The words, most frequent first where the source is so ordered. */
  readonly words: readonly string[];
  /** One row per word. */
  readonly vectors: Rows;
  /** The vector of exactly this word, if there is one. */
  get(word: string): Float32Array | undefined;
  /** Whether a word's vector is mostly that of another language. Expansions leave such words out. */
  isForeign?(word: string): boolean;
  /** The `k` other words most similar by cosine to a word or a vector, nearest first. */
  nearest(
    query: string | Float32Array,
    k: number,
  ): {
    /** The neighbor. */
    word: string;
    /** Its cosine, from -1 to 1. */
    similarity: number;
  }[];
}

/** Options of {@link createWordVectors}. */
export interface WordVectorsOptions {
  /**
   * Names the model that the vectors come from. Give the same id to different selections of one
   * model's words, so that a recognizer trained with one accepts the others. Default: a
   * fingerprint of the words and the vectors.
   */
  id?: string;
}

/**
 * Makes word vectors from your own words and one row of numbers for each.
 *
 * @example
 * const vectors = createWordVectors(['walk', 'stroll', 'sit'], [[1, 0], [0.9, 0.1], [0, 1]]);
 * vectors.nearest('walk', 1); // [{ word: 'stroll', similarity: 0.99... }]
 */
export function createWordVectors(
  words: readonly string[],
  rows: RowsLike,
  options: WordVectorsOptions = {},
): WordVectors {
  checkKnownOptions('createWordVectors', options, { id: true });
  checkNames(words, 'words');
  const vectors = toRows(rows);
  if (words.length === 0 || vectors.rows !== words.length || vectors.columns === 0) {
    throw new HarError(
      'input',
      `Word vectors need at least one word and a row of numbers for each, but there are ${words.length} words and ${vectors.rows} rows of ${vectors.columns}.`,
    );
  }
  const bad = firstNotFinite(vectors.data);
  if (bad >= 0) {
    const word = JSON.stringify(words[Math.floor(bad / vectors.columns)]);
    throw new HarError(
      'input',
      `The vector of ${word} holds ${vectors.data[bad]}, where a finite number is expected.`,
    );
  }
  return indexWordVectors([...words], vectors, options.id);
}

/** The same as {@link createWordVectors}, for rows that are already checked. */
export function indexWordVectors(
  words: readonly string[],
  vectors: Rows,
  id?: string,
): WordVectors {
  const rowOf = new Map<string, number>();
  for (let row = 0; row < words.length; row++) {
    if (rowOf.set(words[row], row).size <= row) {
      throw new HarError(
        'input',
        `The word ${JSON.stringify(words[row])} is listed twice. Keep one of its vectors.`,
      );
    }
  }
  let search: ReturnType<typeof createCosineSearch> | undefined;
  const result: WordVectors = {
    get id() {
      return (id ??= fingerprint(words.join('\n'), vectors.data));
    },
    words,
    vectors,
    get(word) {
      const row = rowOf.get(word);
      return row === undefined ? undefined : rowAt(vectors, row);
    },
    nearest(query, k) {
      checkInteger('k', k, 0);
      const isWord = typeof query === 'string';
      const vector = isWord ? meanVector([query], result) : checkQuery(query, vectors.columns);
      if (k === 0) return [];
      search ??= createCosineSearch(vectors);
      return search(vector, isWord ? k + 1 : k)
        .map(({ row, similarity }) => ({ word: words[row], similarity }))
        .filter(({ word }) => word !== query)
        .slice(0, k);
    },
  };
  return result;
}

function checkQuery(query: Float32Array, columns: number): Float32Array {
  if (query?.length === columns && query.every(Number.isFinite)) return query;
  throw new HarError(
    'input',
    `The query must be a word or ${columns} finite numbers, but is ${String(query).slice(0, 60)}.`,
  );
}

/**
 * The words that stand for a name, as the vocabulary spells them. Articles and linking words are
 * left out; words of direction such as "up", "down", "to" and "off" never are.
 */
export function findWords(name: string, vectors: WordVectors): string[] {
  const words = typeof name === 'string' ? contentWords(name) : [];
  if (words.length === 0) {
    throw new HarError(
      'unknown-name',
      `The activity ${JSON.stringify(name)} has no word in its name. Name it in words, like "open door".`,
    );
  }
  return words.map((word) => lookUp(word, vectors) ?? fail(word, name, vectors));
}

/** Whether {@link findWords} succeeds. */
export function hasWords(name: string, vectors: WordVectors): boolean {
  const words = contentWords(name);
  return words.length > 0 && words.every((word) => lookUp(word, vectors) !== undefined);
}

/** The mean of the vectors of some words of the vocabulary (Matsuki et al., section 3.4.1). */
export function meanVector(words: readonly string[], vectors: WordVectors): Float32Array {
  return columnMeans(toRows(words.map((word) => vectors.get(word) ?? fail(word, word, vectors))));
}

function contentWords(name: string): string[] {
  return nameWords(name).filter(
    (word, i, all) =>
      i === all.length - 1 || !(ARTICLES.includes(word) || (i > 0 && LINKS.includes(word))),
  );
}

/** Vocabularies that keep case hold "Nordic" and "TV"; others hold no accents or no digits. */
function lookUp(word: string, vectors: WordVectors): string | undefined {
  if (vectors.get(word)) return word;
  const unaccented = word.normalize('NFD').replace(/\p{M}/gu, '');
  const capitalized = word[0].toUpperCase() + word.slice(1);
  const forms = [capitalized, word.toUpperCase(), unaccented, NUMBERS[Number(word)] ?? word];
  return forms.find((form) => vectors.get(form));
}

function fail(word: string, name: string, vectors: WordVectors): never {
  const apart = splitInTwo(word, vectors, 2).join(' ');
  const suggestions = [...suggestSpellings(word, vectors.words), apart].filter(Boolean);
  const place = word === name ? '' : ` in activity ${quote(name)}`;
  const advice = didYouMean(suggestions) || ' Use a more common word, or vectors that have it.';
  throw new HarError('unknown-name', `No word vector for ${quote(word)}${place}.${advice}`);
}

/** "stairup" as "stair up": the most even cut that gives two known words, if there is one. */
export function splitInTwo(word: string, vectors: WordVectors, leastLetters: number): string[] {
  for (let shorter = Math.min(word.length >> 1, 20); shorter >= leastLetters; shorter--) {
    for (const cut of [word.length - shorter, shorter]) {
      const halves = [word.slice(0, cut), word.slice(cut)];
      if (halves.every((half) => vectors.get(half))) return halves;
    }
  }
  return [];
}
