import { once } from '../../base/once.js';
import { isIngForm } from '../../spaces/names.js';
import { rateEach, type Attributes } from './attributes.js';

/** One activity of the lexicon, or one that a user has described. */
export interface Entry {
  /** Its main name, then its synonyms. */
  names: string[];
  attributes: Attributes;
  /** For a user's entry, the phrases that stand for it in the text encoder. */
  texts?: string[];
  /** For a user's entry, all else that it covers. */
  kinds?: Attributes[];
}

/** An entry, and which of its names was matched, as the entry spells it. */
export interface Match {
  entry: Entry;
  spelling: string;
}

/** Finds the entry that some words, all of them, name. */
export type FindEntry = (words: readonly string[]) => Match | undefined;

/** Words that never tell activities apart. */
export const ARTICLES = ['a', 'an', 'the', 'my', 'your', 'his', 'her', 'their', 'some', 'is'];

/** Words that tie an object or a place to an activity. */
export const PREPOSITIONS =
  'on in at with of for from to into onto by through across along over near'.split(' ');

// prettier-ignore
const IRREGULAR: Record<string, string> = {
  ate: 'eat', eaten: 'eat', bent: 'bend', caught: 'catch', drank: 'drink', drew: 'draw',
  drove: 'drive', driven: 'drive', dug: 'dig', fell: 'fall', fallen: 'fall', fed: 'feed',
  flew: 'fly', goes: 'go', went: 'go', got: 'get', held: 'hold', hung: 'hang', knelt: 'kneel',
  lain: 'lie', lying: 'lie', lies: 'lie', made: 'make', ran: 'run', rode: 'ride', ridden: 'ride',
  sang: 'sing', sat: 'sit', shook: 'shake', slept: 'sleep', spoke: 'speak', stood: 'stand',
  swam: 'swim', swept: 'sweep', swung: 'swing', took: 'take', threw: 'throw', tying: 'tie',
  wrote: 'write', written: 'write', does: 'do', did: 'do', using: 'use', used: 'use',
  feet: 'foot', teeth: 'tooth', children: 'child', shelves: 'shelf', skis: 'ski',
  laid: 'lay', pedalling: 'pedal', practising: 'practic', practise: 'practic',
};

/** One syllable that ends in a single vowel and consonant: "hop", which "hope" must not become. */
const SHORT = /^[^aeiouy]*[aeiouy][^aeiouwxy]$/;

/** Things that are handled alike, under the word that the lexicon's names use for them all. */
const hypernyms = once(
  () =>
    new Map(
      Object.entries({
        phone: 'smartphone cellphone iphone mobile',
        tablet: 'ipad',
        computer: 'laptop pc desktop',
        book: 'novel textbook',
        paper: 'notepad',
        room: 'house apartment office kitchen',
        chair: 'sofa couch bench stool seat armchair',
        door: 'gate',
        box: 'package parcel carton envelope bag',
        jar: 'can container',
        cup: 'mug',
        water: 'milk soda lemonade',
        vegetables: 'carrots tomatoes cucumber garlic peppers',
        jacket: 'sweater hoodie jumper cardigan vest blouse',
        trousers: 'pants jeans shorts skirt',
        shoes: 'boots sneakers sandals slippers socks',
        glasses: 'sunglasses spectacles headphones helmet cap',
        car: 'taxi van',
        train: 'metro subway tram',
        bike: 'bicycle ebike',
        racket: 'racquet',
        deltoid: 'delt',
      }).flatMap(([kind, members]) =>
        members.split(' ').map((word) => [stem(word), kind] as const),
      ),
    ),
);

/** Parses the rows of activities.ts. An entry's ratings are read when they are first asked for. */
export function parseEntries(table: string): Entry[] {
  const rows = table.split('\n').filter((line) => /^\s*\d/.test(line));
  return rows.map((row) => {
    const cut = row.lastIndexOf('|');
    const rate = once(() => {
      const ratings = row.slice(0, cut).replaceAll('|', '').trim().split(/ +/);
      return rateEach((_, column) => Number(ratings[column]));
    });
    return {
      names: row.slice(cut + 2).split(', '),
      get attributes() {
        return rate();
      },
    };
  });
}

/** Equal for phrases that differ only in inflections, articles and spaces. */
export function phraseKey(words: readonly string[], stemOf = stem): string {
  // A mark after each number keeps "lift 1 2" apart from "lift 12".
  return stems(words, stemOf)
    .map((word) => (/^\d/.test(word) ? `${word}_` : word))
    .join('');
}

/**
 * Indexes entries by ever looser keys, so that the closest spelling wins: "train" is a vehicle and
 * "training" is exercise, though they share a stem.
 */
export function indexEntries(entries: readonly Entry[]): FindEntry {
  const matches = entries.flatMap((entry) => entry.names.map((spelling) => ({ entry, spelling })));
  const spelled = new Map(matches.map((match) => [match.spelling.replaceAll(' ', ''), match]));
  // Stemming every name takes longer than the rest of start-up, and most names are found as spelled.
  const loosely = once(() => indexLoosely(matches));
  const find: FindEntry = (words) => spelled.get(words.join('')) ?? loosely()(words);
  const hypernym = (word: string): string =>
    isIngForm(word) ? word : (hypernyms().get(stem(word)) ?? word);
  return (words) => find(words) ?? (words.length > 1 ? find(words.map(hypernym)) : undefined);
}

function indexLoosely(matches: readonly Match[]): FindEntry {
  const inflected = new Map<string, Match>();
  const unlinked = new Map<string, Match>();
  const shuffled = new Map<string, Match | undefined>();
  const known = new Map<string, string>();
  const stemOf = (word: string): string => {
    if (!known.has(word)) known.set(word, stem(word));
    return known.get(word) as string;
  };
  for (const match of matches) {
    const words = match.spelling.split(' ');
    const [phrase, bag] = [phraseKey(words, stemOf), bagKey(words, stemOf)];
    if (!inflected.has(phrase)) inflected.set(phrase, match);
    const content = words.filter((word) => !PREPOSITIONS.includes(word));
    const terse = content.length < words.length ? phraseKey(content, stemOf) : phrase;
    if (!unlinked.has(terse)) unlinked.set(terse, match);
    // Where order is the whole difference, as in "sit to stand", no other order matches.
    if (!shuffled.has(bag)) shuffled.set(bag, match);
    else if (shuffled.get(bag)?.entry !== match.entry) shuffled.set(bag, undefined);
  }
  return (words) => {
    const phrase = phraseKey(words);
    return inflected.get(phrase) ?? unlinked.get(phrase) ?? shuffled.get(bagKey(words));
  };
}

function stems(words: readonly string[], stemOf: typeof stem): string[] {
  return words.filter((word) => !ARTICLES.includes(word)).map(stemOf);
}

function bagKey(words: readonly string[], stemOf = stem): string {
  // "to" and "from" stay: walking to the stairs is not walking on them.
  const isLink = (word: string): boolean => PREPOSITIONS.includes(word) && !/to$|from/.test(word);
  return stems(
    words.filter((word) => !isLink(word)),
    stemOf,
  )
    .sort()
    .join(' ');
}

/**
 * What the inflections of an English word share: "walk", "walks", "walked" and "walking" give the
 * same stem, while "caring" stays apart from "car" and "hoping" from "hopping".
 */
function stem(word: string): string {
  if (Object.hasOwn(IRREGULAR, word)) return IRREGULAR[word];
  const singular = word.replace(/(?<=..)ie([sd])$/, 'y').replace(/(?<=.[^sui])s$/, '');
  const root = /^(.*[aeiouy].*?)(?:ing|(?<!e)ed)$/.exec(singular)?.[1];
  if (root === undefined) {
    const bare = singular.replace(/(?<=...)e$/, '');
    return SHORT.test(bare) ? singular : bare;
  }
  return SHORT.test(root) ? `${root}e` : root.replace(/([bdgmnprt]|(?<=[aeiou].+e)l)\1$/, '$1');
}
