import { quoteAll } from '../../base/checks.js';
import { HarError } from '../../base/error.js';
import { once } from '../../base/once.js';
import { toRows } from '../../numeric/rows.js';
import { checkNames, isIngForm, nameWords } from '../../spaces/names.js';
import type { Meaning, SemanticSpace } from '../../spaces/space.js';
import { didYouMean, suggestSpellings } from '../../spaces/spelling.js';
import type { WordVectors } from '../../spaces/word-vectors.js';
import { loadEnglishVectors } from '../vectors.js';
import { ACTIVITY_TABLE } from './activities.js';
import { aspectColumns, rateEach, TOP_RATING, type Attributes } from './attributes.js';
import { checkDescription, typicalOf, type Description } from './description.js';
import { averageWords, encodeTexts, vectorWords, type NameEncoder } from './encoder.js';
import { indexEntries, parseEntries, phraseKey, type Entry, type FindEntry } from './entries.js';
import { interpret, isInLexicon, type Explanation, type Interpretation } from './interpret.js';
import { kindsOf } from './kinds.js';
import { MODIFIERS } from './modifiers.js';
import { parseName, type ParsedName } from './parse.js';
import { createPredictor, type Predictor } from './predict.js';

/** The space of the activity lexicon. It is immutable. */
export interface ActivitySpace extends SemanticSpace {
  /** Fetches what names outside the lexicon need: the word vectors, or an async encoder's output. */
  prepare(names: readonly string[]): Promise<void>;
  /** What a name is taken to mean, and why. */
  explain(name: string): Explanation;
  /**
   * A space in which `name`, in any inflection, means what is described. It has the same id, so it
   * serves models trained in this one. Ratings that are left out come from `like`; failing that,
   * from the name's own meaning in the lexicon; failing that, from the entries that best fit.
   */
  withMeaning(name: string, description: Description): ActivitySpace;
  /** The meaning that `name` would have after {@link ActivitySpace.withMeaning}. */
  describe(name: string, description: Description): Meaning;
}

/** What rates the names outside the lexicon. */
interface TextSource {
  encoder: NameEncoder;
  /** The vectors behind the encoder, unless it is the user's own. */
  vectors?: WordVectors;
  /** Made on first use. */
  predict?: Predictor;
}

// The number changes with the attributes or their scales. Corrected ratings stay comparable.
const ID = 'lexicon@1';
const ASPECTS = aspectColumns();
const ENTRIES = parseEntries(ACTIVITY_TABLE);
const findBuiltIn = indexEntries(ENTRIES);
const knownPhrases = once(
  () =>
    new Set([
      ...ENTRIES.flatMap(({ names }) => names),
      ...MODIFIERS.flatMap(({ names }) => names.split(', ')),
    ]),
);
const knownWords = once(() => new Set([...knownPhrases()].flatMap((phrase) => phrase.split(' '))));

/** The lexicon's space, with the given text vectors or with none. */
export async function openActivitySpace(text?: WordVectors | NameEncoder): Promise<ActivitySpace> {
  // A space of attributes alone has no source until a name needs one.
  let source = text && (await openTextSource(text));
  const encoder = source?.encoder;

  function spaceWith(own: readonly Entry[]): ActivitySpace {
    const parse = parserWith(own);
    function read(name: string, parsed = parse(name)): Interpretation {
      return interpret(name, parsed, () => {
        checkWords(name, parsed, respell(name, parse), source);
        source.predict ??= createPredictor(ENTRIES, source.encoder);
        return source.predict(parsed.core);
      });
    }
    const kindsIn = (parsed: ParsedName): Attributes[] =>
      kindsOf(parsed, (kind) => read(kind).attributes);
    const withMeaning = (name: string, description: Description): ActivitySpace => {
      const ratings = checkDescription(name, description);
      const like = isInLexicon(parse(name)) ? (description.like ?? name) : description.like;
      const { attributes, texts } = like === undefined ? typicalOf(ratings, ENTRIES) : read(like);
      // A name with ratings of its own means just those.
      const kinds =
        like !== undefined && Object.keys(ratings).length === 0 ? kindsIn(parse(like)) : [];
      const entry = { names: [name], attributes: { ...attributes, ...ratings }, texts, kinds };
      return spaceWith([entry, ...own]);
    };
    return {
      id: encoder ? `${ID}+${encoder.id}` : ID,
      activities: [...new Set([...ENTRIES, ...own].map(({ names }) => names[0]))],
      embed(name) {
        const parsed = parse(name);
        const reading = read(name, parsed);
        const meaning = toMeaning(reading, encoder);
        const kinds = kindsIn(parsed).map(scaled);
        if (kinds.length > 0) return { ...meaning, kinds: toRows(kinds) };
        if (reading.source !== 'predicted') return meaning;
        return { ...meaning, guess: describeGuess(name, reading, respell(name, parse)) };
      },
      async prepare(names) {
        checkNames(names);
        const outside = names
          .map(parse)
          .filter((one) => !isInLexicon(one) && one.core && !one.negated);
        if (outside.length === 0) return;
        source ??= await openTextSource(await loadEnglishVectors());
        await source.encoder.prepare?.([...new Set(outside.map(({ core }) => core))]);
      },
      explain(name) {
        const { source, entries, modifiers, otherWords, similar, attributes } = read(name);
        const rounded = rateEach((attribute) => Math.round(100 * attributes[attribute]) / 100);
        return { source, entries, modifiers, otherWords, similar, attributes: rounded };
      },
      describe: (name, description) => withMeaning(name, description).embed(name),
      withMeaning,
    };
  }
  return spaceWith([]);
}

async function openTextSource(text: WordVectors | NameEncoder): Promise<TextSource> {
  if ('encode' in text) {
    await text.prepare?.([...knownPhrases()]);
    return { encoder: text };
  }
  // A synonym with no vector is carried by its entry's main name.
  const mainWords = new Set(ENTRIES.flatMap(({ names }) => names[0].split(' ')));
  const synonymWords = new Set([...knownWords()].filter((word) => !mainWords.has(word)));
  return { encoder: averageWords(text, synonymWords), vectors: text };
}

/** Reads names with the user's entries, newest first, ahead of the lexicon's. */
function parserWith(own: readonly Entry[]): (name: string) => ParsedName {
  const keyed = own.map((entry) => {
    const words = nameWords(entry.names[0]);
    return { entry, key: phraseKey(words), replaces: findBuiltIn(words)?.entry };
  });
  const find: FindEntry = (words) => {
    const builtIn = findBuiltIn(words);
    const key = phraseKey(words);
    // Correcting "skip" corrects "skipping", but correcting "training" leaves "train" alone.
    const mine = key && keyed.find((one) => one.key === key && one.replaces === builtIn?.entry);
    return mine ? { entry: mine.entry, spelling: mine.entry.names[0] } : builtIn;
  };
  return (name) => {
    if (typeof name !== 'string' || name.trim() === '') {
      throw new HarError(
        'input',
        `An activity's name must be text, like "walking", but is ${JSON.stringify(name)}.`,
      );
    }
    // A name without words, such as an emoji, matches only as written.
    const entry = nameWords(name).length === 0 && own.find(({ names }) => names[0] === name);
    return parseName(name, entry ? () => ({ entry, spelling: name }) : find);
  };
}

/** The names in the lexicon that this one becomes when one slip of the finger is mended. */
function respell(name: string, parse: (name: string) => ParsedName): string[] {
  const words = nameWords(name);
  const { objects, setting } = parse(name);
  return [...objects, ...setting]
    .filter((typed) => isIngForm(typed) || (typed.length > 4 && !knownWords().has(typed)))
    .flatMap((typed) =>
      suggestSpellings(
        typed,
        [...knownWords()].filter((word) => word !== typed),
        1,
      ).map((meant) => words.map((word) => (word === typed ? meant : word)).join(' ')),
    )
    .filter((mended) => isInLexicon(parse(mended)));
}

/** Refuses a name outside the lexicon that is misspelled, or that nothing can rate. */
function checkWords(
  name: string,
  { objects, setting, core }: ParsedName,
  respelled: string[],
  source: TextSource | undefined,
): asserts source {
  const quoted = JSON.stringify(name);
  const unknown = [...objects, ...setting].filter((word) => !knownWords().has(word));
  const vectors = source?.vectors;
  const lacking = (word: string): boolean => !!vectors && vectorWords(word, vectors).length === 0;
  // A word of the lexicon needs no vector, as long as another word has one to predict from.
  const word = core.split(' ').every(lacking) ? core.split(' ')[0] : unknown.find(lacking);
  if (vectors && word !== undefined) {
    const spellings = suggestSpellings(word, new Set([...knownWords(), ...vectors.words]));
    const advice = didYouMean(spellings.filter((spelling) => spelling !== word));
    throw new HarError(
      'unknown-name',
      `No word vector for ${JSON.stringify(word)} in activity ${quoted}.${advice || ' Use a more common word, or describe the activity by attributes.'}`,
    );
  }
  // "siting" and "hoping" are words, but as activities they are far likelier to be slips.
  const undoubled = (text: string): string => text.replace(/(.)\1(?=ing)/g, '$1');
  const slips = respelled.filter((it) => undoubled(it) === undoubled(nameWords(name).join(' ')));
  if (slips.length > 0) {
    throw new HarError(
      'unknown-name',
      `The activity ${quoted} looks misspelled.${didYouMean(slips)} If not, name it in other words, or describe it by attributes.`,
    );
  }
  if (source) return;
  throw new HarError(
    'unknown-name',
    `The activity ${quoted} is outside the lexicon and needs the word vectors, which are not loaded yet. First \`await prepare([${quoted}])\` on the recognizer or the space.${didYouMean(unknown.length > 0 ? suggestSpellings(unknown[0], knownWords()) : [])}`,
  );
}

function describeGuess(name: string, reading: Interpretation, respelled: string[]): string {
  const like = [...new Set([...reading.entries, ...reading.similar])].slice(0, 3);
  const advice = didYouMean(respelled) || ' If that is wrong, use another name or show examples.';
  return `${JSON.stringify(name)} is not in the lexicon, so its meaning was guessed from names such as ${quoteAll(like)}.${advice}`;
}

function scaled(attributes: Attributes): number[] {
  return Object.values(attributes).map((rating) => rating / TOP_RATING);
}

function toMeaning({ attributes, texts }: Interpretation, encoder?: NameEncoder): Meaning {
  const ratings = scaled(attributes);
  return {
    vectors: toRows([[...ratings, ...(encoder ? encodeTexts(encoder, texts) : [])]]),
    terms: [texts.join(', ')],
    attributeColumns: ratings.length,
    aspects: ASPECTS,
  };
}
