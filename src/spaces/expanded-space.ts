import { checkInteger, checkKnownOptions, quoteAll } from '../base/checks.js';
import { HarError } from '../base/error.js';
import { cosine } from '../numeric/vectors.js';
import { isIngForm, nameWords } from './names.js';
import type { SemanticSpace } from './space.js';
import {
  createWordSpace,
  planWordSpace,
  type Recipe,
  type WordSpaceOptions,
} from './word-space.js';
import { findWords, meanVector, type WordVectors } from './word-vectors.js';

/** The most neighbors that a name can be given. */
export const MAX_NEIGHBORS = 1000;

// Pronouns, determiners, prepositions, conjunctions, auxiliaries and adverbs of degree, time and
// place. They lie near every common verb, and can stand in for none.
const FUNCTION_WORDS = new Set(
  `i me my mine myself you your yours yourself yourselves he him his himself she her hers herself it
  its itself we us our ours ourselves they them their theirs themselves one ones oneself who whom
  whose which what whatever whichever whoever someone somebody something anyone anybody anything
  everyone everybody everything nobody nothing none a an the this that these those some any no each
  every all both either neither another other others such same own many much more most few less
  least several enough about above across after against along alongside amid among around as at
  atop before behind below beneath beside besides between beyond by despite down during except for
  from in inside into near of off on onto out outside over past per since through throughout till
  to toward towards under underneath until up like upon via with within without and or but nor so yet if
  unless because although though while whilst whereas whether than when whenever where wherever why
  how however therefore thus am is are was were be been being do does did done doing have has had
  having can cannot could may might must shall should will would ought wo ca ai cant wont gonna
  wanna gotta not never ever always often sometimes again already soon now then once twice awhile
  forever here there somewhere anywhere everywhere nowhere very too
  quite rather just only even also almost really actually maybe perhaps probably else instead
  anyway anymore otherwise sure yes please`.split(/\s+/),
);

// These have an -ing form or look like one, but in an activity's name they are hardly ever the verb.
const NOT_VERBS =
  'up down back forward left right side off out fast slow light free morning evening ceiling during';
const CLOSE_TO_BEST = 0.75;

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

/** How one name is expanded. */
export interface Expansion {
  /** The word of the name that varies. */
  verb: string;
  /** The `k` words that take its place in turn, nearest first, with their cosine to it. */
  neighbors: {
    /** The neighbor. */
    word: string;
    /** Its cosine, from -1 to 1. */
    similarity: number;
  }[];
}

/** A space in which each name has `k + 1` vectors. */
export interface ExpandedSpace extends SemanticSpace {
  /** The verb of a name and the words that stand in for it. */
  expand(name: string): Expansion;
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
  const recipe = planWordSpace(activities, vectors, k, dimensions);
  return createExpandedSpace(activities, vectors, recipe, pickVerb);
}

/** The expanded space of a recipe. */
export function createExpandedSpace(
  activities: readonly string[],
  vectors: WordVectors,
  recipe: Recipe,
  pickVerb?: ExpansionOptions['pickVerb'],
): ExpandedSpace {
  const { k = 0 } = recipe;
  const ownWords = (name: string): string[] => [...nameWords(name), ...findWords(name, vectors)];
  const taken = activities.flatMap(ownWords);
  const search = (name: string): Expansion => {
    const verb = chooseVerb(name, vectors, pickVerb);
    const neighbors = findNeighbors([verb], k, vectors, [...taken, ...ownWords(name)]);
    if (neighbors.length === k) return { verb, neighbors };
    throw new HarError(
      'input',
      `k is ${k}, but the vectors hold only ${neighbors.length} words besides those of the activities and function words. Lower k, or load more words.`,
    );
  };
  const built = new Map(activities.map((name) => [name, search(name)]));
  const space = createWordSpace(activities, vectors, recipe, (words, name) => {
    const { verb, neighbors } = built.get(name) ?? search(name);
    const place = words.indexOf(verb);
    return [
      words,
      ...neighbors.map(({ word }) => words.map((own, i) => (i === place ? word : own))),
    ];
  });
  return { ...space, expand: search };
}

function chooseVerb(
  name: string,
  vectors: WordVectors,
  pickVerb: ExpansionOptions['pickVerb'],
): string {
  const words = findWords(name, vectors);
  const picked = pickVerb?.(words, name) ?? mostVerbLike(words, vectors);
  const verb = words.find((word) => word.toLowerCase() === String(picked).toLowerCase());
  if (verb !== undefined) return verb;
  throw new HarError(
    'input',
    `pickVerb returned ${JSON.stringify(picked)} for ${JSON.stringify(name)}, but must return one of ${quoteAll(words)}.`,
  );
}

/**
 * The word of a name that is most likely its verb, judged from the vocabulary alone: an -ing form
 * ("car driving"), else the first word that means much the same as its own -ing form ("computer
 * work"; "housing" is far from "house"), else the first word ("stair up").
 */
function mostVerbLike(words: readonly string[], vectors: WordVectors): string {
  const possible = words.filter((word) => !NOT_VERBS.split(' ').includes(word));
  const gerund = possible.find(isIngForm);
  if (gerund) return gerund;
  const scores = possible.map((word) => ingForm(word, vectors)?.similarity ?? 0);
  const best = Math.max(0, ...scores);
  return possible[scores.findIndex((score) => score >= CLOSE_TO_BEST * best)] ?? words[0];
}

/** Of the spellings that a word's -ing form may have, the one that is nearest to it in meaning. */
function ingForm(word: string, vectors: WordVectors): Expansion['neighbors'][number] | undefined {
  const own = meanVector([word], vectors);
  return [word, word + word.at(-1), word.replace(/e$/, ''), word.replace(/ie$/, 'y')]
    .map((stem) => `${stem}ing`)
    .filter((form) => vectors.get(form))
    .map((form) => ({ word: form, similarity: cosine(own, meanVector([form], vectors)) }))
    .sort((a, b) => b.similarity - a.similarity)
    .find(({ similarity }) => similarity > 0);
}

/** Up to `k` content words that are nearest to the mean of `words`, and none of `excluded`. */
export function findNeighbors(
  words: readonly string[],
  k: number,
  vectors: WordVectors,
  excluded: readonly string[] = words,
): Expansion['neighbors'] {
  // The vector of "pour" is half that of the French word, while "pouring" is English alone.
  const english = (word: string): string =>
    (vectors.isForeign?.(word) && ingForm(word, vectors)?.word) || word;
  const query = meanVector(words.map(english), vectors);
  const isContent = (word: string): boolean =>
    /^\p{L}/u.test(word) && !FUNCTION_WORDS.has(word.toLowerCase()) && !vectors.isForeign?.(word);
  for (let asked = 2 * k + 1; ; asked *= 4) {
    const used = new Set(excluded.map((word) => word.toLowerCase()));
    const nearest = vectors.nearest(query, asked);
    // Where a vocabulary keeps case, "Running" and "running" count once.
    const kept = nearest.filter(
      ({ word }) => isContent(word) && used.size < used.add(word.toLowerCase()).size,
    );
    if (kept.length >= k || nearest.length < asked) return kept.slice(0, k);
  }
}
