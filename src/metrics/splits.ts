import { checkKnownOptions, checkRange, quoteAll } from '../base/checks.js';
import { HarError } from '../base/error.js';
import { groupIndices } from '../numeric/indices.js';
import { createRandom, type Random } from '../numeric/random.js';

/** The indices of the items on each side, in rising order. */
export interface Split {
  /** What is learned from. */
  train: number[];
  /** What is scored. */
  test: number[];
}

/** Options of {@link splitByPerson}. */
export interface PersonSplitOptions {
  /** The people to test on. Without it they are drawn at random. */
  testSubjects?: readonly string[];
  /** The share to draw. Default 0.3. */
  testShare?: number;
  /** Seeds the draw. Default 0. */
  seed?: number;
}

/** What to do when files' names do not tell the people. */
export const SUBJECT_ADVICE = `Name files <subject>_<n>.csv, or give the subject option a regular expression that finds the person in a name: '^[a-z]+' for ana2.csv, '^[^-]+' for p003-0432.csv, '_(.+)' for trial1_ana.csv.`;

type DrawOptions = Omit<PersonSplitOptions, 'testSubjects'>;

/**
 * Puts each person wholly on one side. `subjects` has one entry per window or recording.
 *
 * @example
 * splitByPerson(['ann', 'bo', 'ann'], { testSubjects: ['bo'] }); // { train: [0, 2], test: [1] }
 */
export function splitByPerson(
  subjects: readonly string[],
  options: PersonSplitOptions = {},
): Split {
  checkKnownOptions('splitByPerson', options, { testSubjects: true, testShare: true, seed: true });
  const people = peopleAmong(subjects, 2);
  const tested = new Set(options.testSubjects ?? draw(people, options));
  const absent = [...tested].filter((person) => !people.includes(person));
  if (absent.length > 0 || tested.size === 0) {
    throw new HarError(
      'input',
      `testSubjects names ${quoteAll(absent) || 'nobody'}, but the people in the data are ${quoteAll(people)}.`,
    );
  }
  if (tested.size === people.length) {
    throw new HarError('input', 'testSubjects names everyone, which leaves nobody to train on.');
  }
  return partition(subjects.length, (index) => tested.has(subjects[index]));
}

/** Deals the people into `count` groups of nearly equal size; without a count, each is a group. */
export function dealPeople(subjects: readonly string[], count?: number, seed = 0): string[][] {
  const people = peopleAmong(subjects, count ?? 2);
  if (count === undefined) return people.map((person) => [person]);
  return deal(createRandom(seed).shuffled(people), count);
}

/** The items in `count` groups, as cards are dealt. */
export function deal<Item>(items: readonly Item[], count: number): Item[][] {
  return Array.from({ length: count }, (_, group) => items.filter((_, i) => i % count === group));
}

function peopleAmong(subjects: readonly string[], least: number): string[] {
  const people = [...new Set(subjects)].sort();
  if (people.length >= least) return people;
  throw new HarError(
    'input',
    `This split by person needs at least ${least} people, but the data has ${people.length === 0 ? 'none' : `only ${quoteAll(people)}`}. Give each recording its subject.`,
  );
}

/**
 * Splits `count` windows at random, as Table 6 of Matsuki et al. does. Overlapping windows then
 * put the same raw samples on both sides, so its scores say little about new data.
 */
export function leakyRandomSplit(count: number, options: DrawOptions = {}): Split {
  checkRange('The number of windows', count, 2);
  const tested = new Set(draw([...Array(count).keys()], options));
  return partition(count, (index) => tested.has(index));
}

function draw<T>(items: readonly T[], { testShare = 0.3, seed = 0 }: DrawOptions): T[] {
  checkRange('testShare', testShare, 0, 1);
  const count = Math.min(items.length - 1, Math.max(1, Math.round(items.length * testShare)));
  return createRandom(seed).shuffled(items).slice(0, count);
}

/** Splits the numbers below `count`. */
export function partition(count: number, isTested: (index: number) => boolean): Split {
  const split: Split = { train: [], test: [] };
  for (let index = 0; index < count; index++) split[isTested(index) ? 'test' : 'train'].push(index);
  return split;
}

/** Up to `count` of the items, drawn without replacement and left in their order. */
export function sample<Item>(items: readonly Item[], count: number, random: Random): Item[] {
  const drawn = new Set(random.shuffled(items).slice(0, count));
  return items.filter((item) => drawn.has(item));
}

/** The items that share each key, in order of first appearance. */
export function groupBy<Item>(items: readonly Item[], keyOf: (item: Item) => string): Item[][] {
  const groups = groupIndices(items.keys(), (index) => keyOf(items[index]));
  return groups.map((group) => group.map((index) => items[index]));
}
