import { HarError } from '../base/error.js';
import { quote } from '../formats/bytes/text.js';
import { columnMeans, toRows } from '../numeric/rows.js';
import { nameWords } from './names.js';
import { didYouMean, suggestSpellings } from './spelling.js';
import type { WordVectors } from './word-vectors.js';

const ARTICLES = ['a', 'an', 'the', 'my', 'your', 'his', 'her', 'their'];
// Dropped only between other words: at the end they carry the meaning, as in "breathe in".
const LINKS = ['and', 'at', 'from', 'in', 'of', 'on', 'with'];
const NUMBERS = 'zero one two three four five six seven eight nine ten'.split(' ');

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
