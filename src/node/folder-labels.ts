import { basename, dirname, resolve, sep } from 'node:path';
import { HarError } from '../base/error.js';
import { wordsOf } from '../formats/sensor/column-names.js';
import { SUBJECT_ADVICE } from '../metrics/splits.js';

/** What the path of a recording says, if it is `<activity>/<subject>_<anything>.csv`. */
export interface PathLabels {
  folder: string;
  /** The file's name without its ending, or the name of an export's folder. */
  name: string;
  /** The part of the path that stands where a person would. It need not be one. */
  subject: string;
  activity?: string;
}

const COMMON_ACTIVITY =
  /^(?:walk|run|jog|sit|stand|lie|lying|rest|idle|sleep|jump|cycl|bik|row|squat|(?:up|down)?stair)(?:[ngt]?ing|e|s)?$/;
const SPLIT = /^(?:train|test|val)/i;
const PERSON = /^(?:subject|user|person|participant) ?\d+$/;
const NUMBERED_PERSON =
  /^(?:sub(?:j|ject)?|user|person|participant|patient|vol(?:unteer)?|p?id|[psu])[ _-]?\d+(?=_|$)/i;

/** Words that tell one recording of a person from another. */
const OCCASION = new RegExp(
  `^(?:${[
    'trial|take|sess(?:ion)?|rec(?:ording)?|rep|set|round|attempt|visit|exp(?:eriment)?|sample',
    'data|file|log|clip|part|seg(?:ment)?|export|raw|copy|final|new|old|train(?:ing)?|test|val',
    'day|week|morning|afternoon|evening|night|(?:mon|tues|wednes|thurs|fri|satur|sun)day',
    'first|second|third|pre|post|before|after|slow|normal|fast|(?:in|out)doors?',
    'home|lab|gym|office|treadmill',
    'left|right|wrist|hip|waist|chest|ankle|thigh|pocket|phone|watch|sensor|imu|acc(?:el)?|gyro',
  ].join('|')})$`,
);

/** The start of a file's name, up to the first `_` that is not inside a name like `subject_01`. */
export function leadingName(name: string): string {
  return (NUMBERED_PERSON.exec(name)?.[0] ?? (name.split('_')[0] || name)).normalize();
}

/**
 * The first path whose `subject` may be something else than a person, if any. Taking a take or a
 * date for a person would put one person on both sides of a split.
 */
export function findUnclearSubject<Entry extends PathLabels>(
  entries: readonly Entry[],
): Entry | undefined {
  const count = (keyOf: (entry: Entry) => string): number => new Set(entries.map(keyOf)).size;
  const subjects = [...new Set(entries.map(({ subject }) => subject))];
  const restOf = ({ name, subject }: Entry): string => name.normalize().replace(subject, '');
  const activityWords = new Set(
    entries.flatMap(({ activity = '', name }) => (activity === name ? [] : lettersOf(activity))),
  );
  const isOccasion = (word: string): boolean => OCCASION.test(word) || COMMON_ACTIVITY.test(word);
  const mayBeName = (word: string): boolean =>
    word.length > 1 && !isOccasion(word) && !activityWords.has(word);
  const namesFollow = count((entry) => lettersOf(restOf(entry)).filter(mayBeName).join()) > 1;
  const takesFollow =
    !namesFollow && count(({ folder, subject }) => `${folder}/${subject}`) < entries.length;
  const everyWord = [...new Set(subjects.map((it) => lettersOf(it).join(' ')))]
    .join(' ')
    .split(' ');
  const areNumberedPeople =
    !namesFollow &&
    subjects.length < entries.length &&
    (takesFollow || !subjects.some((subject) => Number(subject) <= 1));

  function isPerson({ subject, activity, name }: Entry): boolean {
    // `s1` may be a session, so `s1_ana` and `s1_bo` are not one person.
    if (NUMBERED_PERSON.exec(subject)?.[0] === subject)
      return !(/^s.?\d/i.test(subject) && namesFollow);
    if (/^\d{1,5}$/.test(subject)) return areNumberedPeople;
    const words = lettersOf(subject);
    const ownActivity = activity === name ? undefined : activity?.toLowerCase();
    if (ownActivity && ownActivity.length > 3 && subject.toLowerCase().endsWith(ownActivity))
      return false;
    if (words.length === 0 || words.some((word) => OCCASION.test(word))) return false;
    if (namesFollow && (subject.length === 1 || words.some(isOccasion))) return false;
    if (words.every((word) => activityWords.has(word))) return false;
    if (/\d/.test(subject)) return takesFollow && /^[\p{L}\d]+$/u.test(subject);
    const isShared = (word: string): boolean =>
      everyWord.indexOf(word) !== everyWord.lastIndexOf(word);
    return words.length === 1 || !words.some((word) => isShared(word) || isOccasion(word));
  }
  return entries.find((entry) => !isPerson(entry));
}

/** Finds the person in a path by a user's regular expression: its first group, or all it matches. */
export function subjectMatcher(pattern: string | RegExp): (entry: PathLabels) => string {
  const refuse = (problem: string): never => {
    throw new HarError('input', problem, { option: 'subject', advice: SUBJECT_ADVICE });
  };
  let expression: RegExp;
  try {
    expression = new RegExp(pattern);
  } catch (error) {
    return refuse(`${(error as Error).message}.`);
  }
  return ({ folder, name }) => {
    const path = resolve(folder, name).replaceAll(sep, '/');
    const text = (expression.source.includes('/') ? path : name).normalize();
    expression.lastIndex = 0;
    const match = expression.exec(text);
    return (match?.[1] ?? match?.[0]) || refuse(`${expression} finds no person in "${text}".`);
  };
}

function lettersOf(text: string): string[] {
  return wordsOf(text.replace(/\d+/g, ' '));
}

/**
 * Keeps people from being learned as activities. `<activity>/<subject>/<trial>.csv` is read as
 * that, and the folders of `<subject>/<activity>.csv` label nothing.
 */
export function withFoldersChecked<Entry extends PathLabels>(
  entries: readonly Entry[],
  isActivity: (folder: string) => boolean,
): readonly Entry[] {
  const activities = entries.map(({ activity }) => activity ?? '');
  if (activities.includes('') || countActivities(activities) > 0) return entries;
  const arePeople = activities.every((name) => PERSON.test(wordsOf(name).join(' ')));
  const above = entries.map(({ folder }) => dirname(folder));
  const names = above.map((folder) => basename(folder).normalize());
  const areActivities =
    countActivities(names) > 0 || (arePeople && !names.some((name) => SPLIT.test(name)));
  if (areActivities && new Set(names).size > 1 && above.every(isActivity)) {
    return entries.map((entry, i) => ({ ...entry, activity: names[i], subject: activities[i] }));
  }
  if (!arePeople && countActivities(entries.map(({ subject }) => subject)) < 2) return entries;
  return entries.map((entry) => ({ ...entry, activity: undefined }));
}

function countActivities(names: readonly string[]): number {
  const isActivity = (name: string): boolean =>
    wordsOf(name).some((word) => COMMON_ACTIVITY.test(word));
  return [...new Set(names)].filter(isActivity).length;
}
