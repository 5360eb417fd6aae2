import { checkInteger, checkKnownOptions } from '../base/checks.js';
import { HarError } from '../base/error.js';
import { applyPca, fitPca } from '../numeric/pca.js';
import { toRows, type Rows } from '../numeric/rows.js';
import { checkNames } from './names.js';
import type { SemanticSpace } from './space.js';
import { findWords, meanVector, type WordVectors } from './word-vectors.js';

/** Options of {@link buildWordSpace}. */
export interface WordSpaceOptions {
  /**
   * Reduces the vectors by PCA to this many dimensions, at most one for each activity, which is
   * the paper's choice. The PCA is fitted once, on the activities that the space is built with.
   * Default: no reduction.
   */
  dimensions?: number;
}

/** All that a word space's coordinates depend on. Its JSON is the end of the space's id. */
export interface Recipe {
  /** The id of the word vectors. */
  vectors: string;
  /** The neighbors of each name, in an expanded space. */
  k?: number;
  /** The dimensions after PCA. */
  dimensions?: number;
  /** The phrases that the PCA is fitted on. */
  fittedOn?: string[];
}

/** The start of every word space's id. */
export const WORD_SPACE_PREFIX = 'words@1:';

/** Gives, for a name and its words, the phrases that stand for it: first its own. */
type Phrasing = (words: string[], name: string) => string[][];

/**
 * Gives each name the mean of its words' vectors (Matsuki et al., section 3.4.1). Any later name
 * can be embedded too.
 *
 * @example
 * const space = buildWordSpace(['walk', 'Stair_Up'], await loadEnglishVectors());
 * space.embed('walkFast').terms; // ['walk fast']
 */
export function buildWordSpace(
  activities: readonly string[],
  vectors: WordVectors,
  options: WordSpaceOptions = {},
): SemanticSpace {
  checkKnownOptions('buildWordSpace', options, { dimensions: true });
  const recipe = planWordSpace(activities, vectors, 0, options.dimensions);
  return createWordSpace(activities, vectors, recipe);
}

/** Checks the arguments of a word space, and every word of its activities. */
export function planWordSpace(
  activities: readonly string[],
  vectors: WordVectors,
  k: number,
  dimensions: number | undefined,
): Recipe {
  checkNames(activities);
  if (typeof vectors?.nearest !== 'function') {
    throw new HarError(
      'input',
      'vectors must be word vectors. Get them from `await loadEnglishVectors()`, `await readWordVectors(path)` or `createWordVectors(words, rows)`.',
    );
  }
  const phrases = [...new Set(activities)].map((name) => findWords(name, vectors).join(' '));
  const recipe = { vectors: vectors.id, k: k || undefined };
  if (dimensions === undefined) return recipe;
  if (new Set(phrases).size < 2) {
    throw new HarError(
      'input',
      'PCA needs at least two differently named activities. Add some, or leave out `dimensions`.',
    );
  }
  checkInteger('dimensions', dimensions, 1, activities.length);
  // Sorted, so that the order of the activities changes neither the coordinates nor the id.
  return { ...recipe, dimensions, fittedOn: phrases.sort() };
}

/** The space of a recipe. */
export function createWordSpace(
  activities: readonly string[],
  vectors: WordVectors,
  recipe: Recipe,
  phrasing: Phrasing = (words) => [words],
): SemanticSpace {
  const average = (phrases: string[][]): Rows =>
    toRows(phrases.map((words) => meanVector(words, vectors)));
  const { dimensions, fittedOn = [] } = recipe;
  const pca = dimensions && fitPca(average(fittedOn.map((text) => text.split(' '))), dimensions);
  return {
    id: WORD_SPACE_PREFIX + JSON.stringify(recipe),
    activities: [...new Set(activities)],
    embed(name) {
      const phrases = phrasing(findWords(name, vectors), name);
      const rows = average(phrases);
      return {
        vectors: pca ? applyPca(pca, rows) : rows,
        terms: phrases.map((words) => words.join(' ')),
      };
    },
  };
}
