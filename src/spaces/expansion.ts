import { quoteAll } from '../base/checks.js';
import { HarError } from '../base/error.js';
import { cosine } from '../numeric/vectors.js';
import { isIngForm, nameWords } from './names.js';
import { findWords, meanVector, type WordVectors } from './word-vectors.js';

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

/** Expands names by `k` neighbors of their verb, none of them a word of the name or of `activities`. */
export function createExpander(
  activities: readonly string[],
  vectors: WordVectors,
  k: number,
  pickVerb?: (words: readonly string[], name: string) => string | undefined,
): (name: string) => Expansion {
  const ownWords = (name: string): string[] => [...nameWords(name), ...findWords(name, vectors)];
  const taken = activities.flatMap(ownWords);
  return (name) => {
    const words = findWords(name, vectors);
    const picked = pickVerb?.(words, name) ?? mostVerbLike(words, vectors);
    const verb = words.find((word) => word.toLowerCase() === String(picked).toLowerCase());
    if (verb === undefined) {
      throw new HarError(
        'input',
        `pickVerb returned ${JSON.stringify(picked)} for ${JSON.stringify(name)}, but must return one of ${quoteAll(words)}.`,
      );
    }
    const neighbors = findNeighbors([verb], k, vectors, [...taken, ...ownWords(name)]);
    if (neighbors.length === k) return { verb, neighbors };
    throw new HarError(
      'input',
      `k is ${k}, but the vectors hold only ${neighbors.length} words besides those of the activities and function words. Lower k, or load more words.`,
    );
  };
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
