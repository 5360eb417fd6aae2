import * as v from 'valibot';
import { checkInteger, checkKnownOptions } from '../base/checks.js';
import { HarError } from '../base/error.js';
import { countSchema, parseState } from '../base/part.js';
import { applyPca, fitPca } from '../numeric/linear/pca.js';
import { toRows, type Rows } from '../numeric/rows.js';
import { createExpander, type Expansion } from './expansion.js';
import { checkNames } from './names.js';
import type { SemanticSpace } from './space.js';
import { findWords, hasWords, meanVector, type WordVectors } from './word-vectors.js';

/** Options of {@link buildWordSpace}. */
export interface WordSpaceOptions {
  /**
   * Reduces the vectors by PCA to this many dimensions, at most one for each activity, which is
   * the paper's choice. The PCA is fitted once, on the activities that the space is built with.
   * Default: no reduction.
   */
  dimensions?: number;
}

/** Options of {@link buildExpandedSpace}. */
export interface ExpansionOptions extends WordSpaceOptions {
  /** How many neighbor words each name gets, up to 1,000. The paper tries 5, 10 and 20. Default 10. */
  k?: number;
  /**
   * Chooses which of a name's words is replaced by its neighbors. Where it returns `undefined`,
   * the default choice is made: an -ing form, else the first word that has one, else the first word.
   */
  pickVerb?: (words: readonly string[], name: string) => string | undefined;
}

/** A space in which each name has `k + 1` vectors. */
export interface ExpandedSpace extends SemanticSpace {
  /** The verb of a name and the words that stand in for it. */
  expand(name: string): Expansion;
}

/** All that a word space's coordinates depend on. Its JSON is the end of the space's id. */
interface Recipe extends WordSpaceOptions {
  /** The id of the word vectors. */
  vectors: string;
  k?: number;
  /** The phrases that the PCA is fitted on. */
  fittedOn?: string[];
}

const ID_PREFIX = 'words@1:';
const MAX_NEIGHBORS = 1000;
const MAX_FITTED_NAMES = 10_000;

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
  return createSpace(activities, vectors, planRecipe(activities, vectors, options));
}

/**
 * Gives each activity `k + 1` vectors: that of its name, and those of the name with its verb
 * replaced by each of the verb's `k` nearest words (Matsuki et al., section 3.4.2). Neighbors are
 * found by cosine, before any PCA, and are never function words, foreign words, or words of the name
 * itself or of any of `activities`.
 *
 * @example
 * const space = buildExpandedSpace(['walk', 'open door'], await loadEnglishVectors(), { k: 5 });
 * space.embed('open door').terms; // ['open door', 'opened door', ...]
 * space.expand('open door').verb; // 'open'
 */
export function buildExpandedSpace(
  activities: readonly string[],
  vectors: WordVectors,
  options: ExpansionOptions = {},
): ExpandedSpace {
  checkKnownOptions('buildExpandedSpace', options, { k: true, dimensions: true, pickVerb: true });
  const { k = 10, dimensions, pickVerb } = options;
  checkInteger('k', k, 0, MAX_NEIGHBORS);
  const recipe = planRecipe(activities, vectors, { k, dimensions });
  const expand = createExpander(activities, vectors, k, pickVerb);
  return { ...createSpace(activities, vectors, recipe, expand), expand };
}

/**
 * Builds again the word or expanded space that a saved model was trained in, from that space's id.
 * Gives `undefined` for the id of any other kind of space.
 *
 * @param activities - The model's activities, whose words an expanded space leaves out of the
 * neighbors of later names.
 * @example
 * const { id } = buildExpandedSpace(['walk', 'jog'], vectors, { k: 5, dimensions: 2 });
 * rebuildWordSpace(id, vectors, ['walk', 'jog'])?.embed('skip');
 */
export function rebuildWordSpace(
  id: string,
  vectors: WordVectors,
  activities: readonly string[] = [],
): SemanticSpace | undefined {
  if (!id.startsWith(ID_PREFIX)) return undefined;
  const recipe = parseRecipe(id.slice(ID_PREFIX.length));
  if (recipe.vectors !== vectors.id) {
    throw new HarError(
      'mismatch',
      `The model was trained with the word vectors "${recipe.vectors}", but these are "${vectors.id}". Use the same vectors, or train again.`,
    );
  }
  // An activity that was added by examples may have a name that no vectors know.
  const named = activities.filter((name) => hasWords(name, vectors));
  const expand = recipe.k ? createExpander(named, vectors, recipe.k) : undefined;
  return createSpace(named, vectors, recipe, expand);
}

/** Checks the arguments of a word space, and every word of its activities. */
function planRecipe(
  activities: readonly string[],
  vectors: WordVectors,
  { k, dimensions }: ExpansionOptions,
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

function parseRecipe(text: string): Recipe {
  const schema = v.pipe(
    v.string(),
    v.parseJson(),
    v.strictObject({
      vectors: v.string(),
      k: v.optional(countSchema(1, MAX_NEIGHBORS)),
      dimensions: v.optional(countSchema(1, MAX_FITTED_NAMES)),
      fittedOn: v.optional(v.pipe(v.array(v.string()), v.maxLength(MAX_FITTED_NAMES))),
    }),
    v.check(
      ({ dimensions, fittedOn = [] }) => (dimensions ? fittedOn.length >= 2 : true),
      'its PCA has no names to be fitted on',
    ),
  );
  return parseState('the id of its space', schema, text);
}

function createSpace(
  activities: readonly string[],
  vectors: WordVectors,
  recipe: Recipe,
  expand?: ExpandedSpace['expand'],
): SemanticSpace {
  /** The name's own words, then those with each neighbor in place of the verb. */
  const phrasesOf = (name: string): string[][] => {
    const words = findWords(name, vectors);
    if (!expand) return [words];
    const { verb, neighbors } = expand(name);
    const place = words.indexOf(verb);
    const varied = neighbors.map(({ word }) => words.map((own, i) => (i === place ? word : own)));
    return [words, ...varied];
  };
  const built = new Map(activities.map((name) => [name, phrasesOf(name)]));
  const average = (phrases: string[][]): Rows =>
    toRows(phrases.map((words) => meanVector(words, vectors)));
  const { dimensions, fittedOn = [] } = recipe;
  const pca = dimensions && fitPca(average(fittedOn.map((text) => text.split(' '))), dimensions);
  return {
    id: ID_PREFIX + JSON.stringify(recipe),
    activities: [...built.keys()],
    embed(name) {
      const phrases = built.get(name) ?? phrasesOf(name);
      const rows = average(phrases);
      return {
        vectors: pca ? applyPca(pca, rows) : rows,
        terms: phrases.map((words) => words.join(' ')),
      };
    },
  };
}
