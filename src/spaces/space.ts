import { groupBy } from '../metrics/splits.js';
import { toRows, type Rows } from '../numeric/rows.js';

/** What an activity's name means in a semantic space. */
export interface Meaning {
  /** The name's own vector, then `k` more in an expanded space. */
  vectors: Rows;
  /** The words behind each vector. */
  terms: string[];
  /** How many of the leading columns are attributes from 0 to 1; the rest encode text. Default 0. */
  attributeColumns?: number;
  /** For each aspect of motion that features measure, the attribute columns that bear on it. */
  aspects?: Readonly<Record<string, readonly number[]>>;
  /** The attributes of all else that the name covers, a row each: "resting" covers standing and lying. */
  kinds?: Rows;
  /** Present if the space only guessed the meaning: a sentence that says so, and from what. */
  guess?: string;
}

/** Gives activity names their meanings. Embedding one name never changes another's meaning. */
export interface SemanticSpace {
  /** Equal only for spaces whose vectors can be compared with each other. */
  readonly id: string;
  /** The names that the space was built with or lists. */
  readonly activities: readonly string[];
  /** The meaning of a name. Throws an `unknown-name` error when it has none. */
  embed(name: string): Meaning;
  /** Fetches whatever `embed` needs for these names, in a space that loads its data on demand. */
  prepare?(names: readonly string[]): Promise<void>;
}

/** A name's meaning in a space that may be a user's own, and so may give a `Matrix` or arrays. */
export function meaningIn(space: SemanticSpace, name: string): Meaning {
  const meaning = space.embed(name);
  const converted = { ...meaning, vectors: toRows(meaning?.vectors) };
  return meaning.kinds ? { ...converted, kinds: toRows(meaning.kinds) } : converted;
}

/**
 * Warnings about activities that are known by name alone: a meaning that was guessed, and two names
 * that mean the same, which no model can tell apart.
 *
 * @param hasData - Whether an activity was trained or shown, and so does not depend on its name.
 */
export function nameWarnings<Activity extends { name: string; meaning?: Meaning }>(
  activities: readonly Activity[],
  hasData: (activity: Activity) => boolean = () => false,
): string[] {
  const guesses = activities.flatMap((it) => (hasData(it) ? [] : (it.meaning?.guess ?? [])));
  // Synonyms differ in their text vectors, but not in anything that a sensor feels.
  const felt = ({ vectors, attributeColumns }: Meaning): string =>
    vectors.data.subarray(0, attributeColumns || vectors.columns).join();
  const twins = groupBy(activities, ({ name, meaning }) => (meaning ? felt(meaning) : `"${name}"`))
    .filter((group) => group.length > 1 && !group.every(hasData))
    .map((group) => group.map(({ name }) => JSON.stringify(name)).join(' and '))
    .map(
      (names) =>
        `${names} mean the same, so they cannot be told apart by name. Keep one, or show examples of each.`,
    );
  return [...guesses, ...twins];
}
