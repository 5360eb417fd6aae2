import { HarError } from '../../base/error.js';
import { once } from '../../base/once.js';
import { isIngForm, nameWords } from '../../spaces/names.js';
import { ARTICLES, phraseKey, PREPOSITIONS, type FindEntry, type Match } from './entries.js';
import {
  DEGREES,
  EQUIPMENT,
  hasEffect,
  MODIFIERS,
  PLACES,
  SOMEWHERE,
  type Modifier,
} from './modifiers.js';

/** A word, or the words of a modifier with any word of degree. */
interface Token {
  words: string[];
  modifier?: Modifier;
  /** Multiplies a modifier's changes: 1.5 after "very". */
  degree?: number;
}

type ModifierUse = Required<Token>;

/** The parts of an activity's name. */
interface Reading {
  /** The activities that it names. */
  matches: Match[];
  /** How they are done. */
  modifiers: ModifierUse[];
  /** Words that the lexicon does not know, and that may change the activity: "eating noodles". */
  objects: string[];
  /** Words that it does not know, after a preposition: "walking with friends". */
  setting: string[];
  /** Whether the activities take turns instead of happening at once. */
  alternating?: boolean;
}

/** A whole name, read. */
export interface ParsedName extends Reading {
  /** Its words, less the modifiers that change ratings. */
  core: string;
  /** Whether it says what is not being done. */
  negated?: boolean;
  /** A stated speed. */
  kmPerHour?: number;
}

const MAX_CHARACTERS = 200;
const MAX_WORDS = 20;
const TOGETHER = ['and', 'while', 'whilst', 'when', 'during'];
const IN_TURN = ['or', 'then'];
const AT = 'on in at by near around along across through inside outside'.split(' ');
const NEGATION = /^(not|no|non|never|neither|isnt|dont|except|stop|stops|stopped|stopping)$/;
const ABSENT = / (?:without|with no) .*?(?= while | and |$)/;
const SPEED =
  /(?:\b(?:at|with) )?(?:a )?(?:speed of )?(\d+(?:\.\d+)?) (km h|kmh|kph|km per hour|mph|m s)\b/;
const KM_PER_HOUR: Record<string, number> = { mph: 1.609, 'm s': 3.6 };
const POSTURES = ['sit', 'sitting', 'seated', 'stand', 'standing', 'lying', 'supine', 'prone'];
const STATES = [...POSTURES, ...'lie walk walking jog jogging run running'.split(' ')];
const SPORT = /^(playing .*|swimming|boxing|martial arts|jogging|running)$/;
const MAX_MODIFIER_WORDS = 5;
// These belong to the modifier before them: "walking at slow speed" is not speed walking.
const MEASURES = ['pace', 'speed', 'effort', 'intensity'];
const modifierIndex = once(
  () =>
    new Map(
      MODIFIERS.flatMap((modifier) =>
        modifier.names.split(', ').map((name) => [modifierKey(nameWords(name)), modifier] as const),
      ),
    ),
);

/** Splits a name into the lexicon's activities, their modifiers and the words left over. */
export function parseName(name: string, find: FindEntry): ParsedName {
  if (name.length > MAX_CHARACTERS || nameWords(name).length > MAX_WORDS) {
    throw new HarError(
      'limit',
      `The activity ${JSON.stringify(`${name.slice(0, 40)}…`)} is too long: a name may have ${MAX_WORDS} words and ${MAX_CHARACTERS} characters. Shorten it.`,
    );
  }
  const written = nameWords(name.replace(/[&+]/g, ' and ').replace(/(\d),(?=\d)/g, '$1.'));
  const text = written.join(' ');
  const whole = find(written);
  if (whole) return { matches: [whole], modifiers: [], objects: [], setting: [], core: text };
  // What is absent changes nothing: "walking without a cane" is walking.
  const kept = nameWords(text.replace(SPEED, '').replace(ABSENT, ''));
  const tokens = tokenize(kept.filter((word) => !/^\p{N}/u.test(word) && !ARTICLES.includes(word)));
  const reading = readClauses(tokens, find);
  const applied: Token[] = reading.modifiers.filter(({ modifier }) => hasEffect(modifier));
  const core = tokens.filter((token) => !applied.includes(token));
  const [, speed, unit] = SPEED.exec(text) ?? [];
  return {
    ...reading,
    core: wordsOf(core.length > 0 ? core : tokens).join(' '),
    // After a preposition it is not the activity that is denied: "walking to the bus stop".
    negated: reading.objects.some((word) => NEGATION.test(word)),
    kmPerHour: speed ? Number(speed) * (KM_PER_HOUR[unit] ?? 1) : undefined,
  };
}

function readClauses(tokens: Token[], find: FindEntry): Reading {
  const whole = readKnown(tokens, find);
  if (whole) return whole;
  // "walk to run" is a change of activity, and "walk to the car" is not.
  const isTurn = (token: Token, i: number): boolean =>
    isOneOf(token, IN_TURN) || (isOneOf(token, ['to']) && STATES.includes(tokens[i + 1]?.words[0]));
  const joint = tokens.findIndex((token, i) => isOneOf(token, TOGETHER) || isTurn(token, i));
  if (joint < 0) return readPair(tokens, find) ?? readPartly(tokens, find);
  const [before, after] = [tokens.slice(0, joint), tokens.slice(joint + 1)];
  // In "running while carrying a box" the second clause is no activity of its own.
  const onlyModifies = joint > 0 && after.every(({ modifier }) => modifier?.vary);
  const [first, second] = readElided(before, after, find);
  const both = join(
    first ?? readClauses(before, find),
    onlyModifies ? leftOver(after, []) : (second ?? readClauses(after, find)),
  );
  return isTurn(tokens[joint], joint) ? { ...both, alternating: true } : both;
}

/** Each clause with what it borrows from the other: "opening and closing a door", "in a bus or tram". */
function readElided(before: Token[], after: Token[], find: FindEntry): (Reading | undefined)[] {
  if (before.length === 0 || after.length === 0) return [];
  const ends = after.slice(1).map((_, i) => [...before, ...after.slice(i + 1)]);
  const starts = before.slice(1).map((_, i) => [...before.slice(0, -1 - i), ...after]);
  const hasVerb = isVerb(after[0]) || isOneOf(after[0], STATES);
  return [readKnown(before, find) ? [] : ends, hasVerb ? [] : starts].map((clauses) =>
    clauses.map((clause) => readKnown(clause, find)).find(Boolean),
  );
}

/** One entry and modifiers, with as few modifiers as will do: an entry is the more exact rating. */
function readKnown(tokens: Token[], find: FindEntry): Reading | undefined {
  for (const modifiers of removals(tokens.filter(isModifier))) {
    const words = wordsOf(tokens.filter((token) => !modifiers.includes(token as ModifierUse)));
    const isLift = modifiers.some(({ modifier }) => modifier === EQUIPMENT);
    const isNoun = words.length === 1 && !isIngForm(words[0]);
    const match = (isLift && isNoun && find(['dumbbell', ...words])) || find(words);
    if (match) return { matches: [match], modifiers, objects: [], setting: [] };
  }
  return undefined;
}

/** None, each one, all but one, and all; words that change nothing go before those that do. */
function removals(uses: ModifierUse[]): ModifierUse[][] {
  const rank = ({ modifier }: ModifierUse): number => Number(hasEffect(modifier));
  const ordered = [...uses].sort((a, b) => rank(a) - rank(b));
  const allButOne = ordered.map((kept) => uses.filter((use) => use !== kept)).reverse();
  return [[], ...ordered.map((use) => [use]), ...allButOne, uses];
}

/**
 * Two entries with no word between them: both at once ("walking texting", "seated bicep curls"), or
 * a sport and one of its moves ("tennis forehand"), which is that move.
 */
function readPair(tokens: Token[], find: FindEntry): Reading | undefined {
  for (let cut = tokens.length - 1; cut > 0; cut--) {
    const halves = [tokens.slice(0, cut), tokens.slice(cut)];
    const linked = isOneOf(tokens[cut - 1], PREPOSITIONS) || isOneOf(tokens[cut], PREPOSITIONS);
    const [first, second] = halves.map((half) => readKnown(half, find));
    if (linked || !first || !second) continue;
    const both = join(first, second);
    const posed = halves.some((half) => isOneOf(half[0], POSTURES));
    if (posed || halves.every((half) => half.some(isVerb))) return both;
    const sport = both.matches.find(({ entry }) => SPORT.test(entry.names[0]));
    // Moves are named by nouns.
    const move = both.matches.find(({ entry }) => !entry.names[0].split(' ').some(isIngForm));
    if (sport && move) return { ...both, matches: [move] };
  }
  return undefined;
}

/** The longest entry that starts before any preposition; the other words are left over. */
function readPartly(tokens: Token[], find: FindEntry): Reading {
  const link = tokens.findIndex((token) => isOneOf(token, PREPOSITIONS));
  const head = link < 0 ? tokens.length : link;
  // The entry must hold the verb, if there is one: "oiling a bicycle" is not cycling.
  const verb = tokens.slice(0, head).find(isVerb);
  // "stop" alone is an entry, but not in "stop walking".
  const negated = wordsOf(tokens.slice(0, head)).some((word) => NEGATION.test(word));
  for (let length = negated ? 0 : tokens.length - 1; length > 0; length--) {
    for (let start = 0; start < head && start + length <= tokens.length; start++) {
      const span = tokens.slice(start, start + length);
      const isVague = span.every(({ modifier }) => modifier && !hasEffect(modifier));
      if (isVague || (verb && !span.includes(verb))) continue;
      const known = readKnown(span, find);
      if (!known) continue;
      const outside = (part: Token[]): Token[] => part.filter((token) => !span.includes(token));
      return join(known, leftOver(outside(tokens.slice(0, head)), outside(tokens.slice(head))));
    }
  }
  return leftOver(tokens.slice(0, head), tokens.slice(head));
}

function leftOver(head: Token[], tail: Token[]): Reading {
  const unknown = (tokens: Token[]): string[] =>
    wordsOf(tokens.filter((token) => !token.modifier && !isOneOf(token, PREPOSITIONS)));
  const modifiers = [...head, ...tail].filter(isModifier);
  return { matches: [], modifiers, objects: unknown(head), setting: unknown(tail) };
}

function join(first: Reading, second: Reading): Reading {
  return {
    matches: [...first.matches, ...second.matches],
    modifiers: [...first.modifiers, ...second.modifiers],
    objects: [...first.objects, ...second.objects],
    setting: [...first.setting, ...second.setting],
    alternating: second.alternating,
  };
}

/** Groups words into the longest modifiers that they spell, leaving the rest one by one. */
function tokenize(words: string[]): Token[] {
  const tokens: Token[] = [];
  for (let start = 0; start < words.length;) {
    const graded = Object.hasOwn(DEGREES, words[start]);
    const first = graded ? start + 1 : start;
    let token: Token = { words: [words[start]] };
    for (let end = first + 1; end <= Math.min(words.length, first + MAX_MODIFIER_WORDS); end++) {
      const modifier = findModifier(words.slice(first, end));
      const degree = graded ? DEGREES[words[start]] : 1;
      if (modifier) token = { modifier, degree, words: words.slice(start, end) };
    }
    const next = words[start + token.words.length];
    if (token.modifier && MEASURES.includes(next)) token.words.push(next);
    tokens.push(token);
    start += token.words.length;
  }
  return tokens;
}

function findModifier(words: string[]): Modifier | undefined {
  const [link, ...nouns] = words;
  const isPlace = AT.includes(link) && nouns.length > 0 && nouns.every((it) => PLACES.includes(it));
  return modifierIndex().get(modifierKey(words)) ?? (isPlace ? SOMEWHERE : undefined);
}

/** A word alone is not stemmed, or "train" and "lighting" would pass as "training" and "light". */
function modifierKey(words: string[]): string {
  return words.length === 1 ? words[0].replace(/s$/, '') : phraseKey(words);
}

function isModifier(token: Token): token is ModifierUse {
  return token.modifier !== undefined;
}

/** Whether a token is an -ing form that is no modifier. */
function isVerb({ modifier, words }: Token): boolean {
  return !modifier && isIngForm(words[0]);
}

function isOneOf({ words }: Token, choices: string[]): boolean {
  return choices.includes(words.join(' '));
}

function wordsOf(tokens: Token[]): string[] {
  return tokens.flatMap(({ words }) => words);
}
