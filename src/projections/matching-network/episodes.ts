import { groupIndices } from '../../numeric/indices.js';
import type { Random } from '../../numeric/random.js';
import type { Examples } from '../projection.js';

const LEAST_SQUARED_LENGTH = 1e-12;

/** One person's example rows, activity by activity. */
export type Person = number[][];

/**
 * Episodes that share their windows: `shots + 1` of each of one person's activities. Each window
 * is the target of one episode, whose support set is the windows in the other places, so a window
 * is embedded once and serves them all.
 */
export interface EpisodeGroup {
  /** Example rows, those of one activity together. */
  rows: number[];
  /** How many of the rows each activity has, in turn. */
  sizes: number[];
}

/** The people whose rows can make an episode. Those who did only one activity count as one. */
export function peopleOf({ labels, subjects }: Examples): Person[] {
  const bySubject = groupIndices(subjects.keys(), (row) => subjects[row]);
  const byActivity = (rows: number[]): Person => groupIndices(rows, (row) => labels[row]);
  const each = bySubject.map(byActivity);
  const others = byActivity(each.filter((person) => !hasEpisode(person)).flat(2));
  return [...each, others].filter(hasEpisode);
}

/** One epoch in random order: for each person, groups that make up at least `episodes`. */
export function drawEpoch(
  people: readonly Person[],
  shots: number,
  episodes: number,
  random: Random,
): EpisodeGroup[] {
  const groups: EpisodeGroup[] = [];
  for (const person of people) {
    const sizes = groupSizes(person, shots);
    for (let drawn = 0; drawn < episodes; drawn += groups[groups.length - 1].rows.length) {
      const rows = person.flatMap((own, activity) => drawDistinct(own, sizes[activity], random));
      groups.push({ rows, sizes });
    }
  }
  return random.shuffled(groups);
}

/** The most rows that a group of these people can have. */
export function largestGroup(people: readonly Person[], shots: number): number {
  const total = (person: Person): number => groupSizes(person, shots).reduce((a, b) => a + b);
  return people.reduce((most, person) => Math.max(most, total(person)), 1);
}

function groupSizes(person: Person, shots: number): number[] {
  return person.map((rows) => Math.min(rows.length, shots + 1));
}

function hasEpisode(person: Person): boolean {
  return person.length > 1 && person.some((rows) => rows.length > 1);
}

function drawDistinct(rows: readonly number[], count: number, random: Random): number[] {
  const drawn = new Set<number>();
  while (drawn.size < count) drawn.add(rows[random.integer(rows.length)]);
  return [...drawn];
}

/**
 * Cosine attention over one group of episodes. A target in place `p` of its activity is matched with
 * every window that is not in place `p` of its own.
 *
 * Takes the dot products of the embedded windows and returns the episodes' summed cross-entropy.
 * A window's gradient is a mixture of the group's windows; its weights replace `products`.
 */
export function attend(products: Float32Array, sizes: number[], temperature: number): number {
  const count = Math.sqrt(products.length);
  const inverseLengths = new Float64Array(count).map(
    (_, i) => 1 / Math.sqrt(Math.max(products[i * count + i], LEAST_SQUARED_LENGTH)),
  );
  const cosines = products;
  for (let i = 0; i < count; i++) {
    for (let j = 0; j < count; j++) cosines[i * count + j] *= inverseLengths[i] * inverseLengths[j];
  }
  const windows = sizes.flatMap((size, activity) =>
    Array.from({ length: size }, (_, place) => ({ activity, size, place })),
  );
  /** Of the loss, by the cosine of each target (row) and support (column). */
  const slopes = new Float64Array(count * count);
  let loss = 0;
  windows.forEach((target, i) => {
    // An activity's only window has nothing to match, so it is support and never a target.
    if (target.size === 1) return;
    let all = 0;
    let right = 0;
    for (let j = 0, at = i * count; j < count; j++, at++) {
      const { activity, size, place } = windows[j];
      if (size > 1 && place === target.place % size) continue;
      // The paper sums attention per activity. An average is the same for equal numbers of
      // examples, and favors no activity otherwise.
      all += slopes[at] = Math.exp(cosines[at] / temperature) / Math.max(size - 1, 1);
      if (activity === target.activity) right += slopes[at];
    }
    loss += Math.log(all / right);
    for (let j = 0; j < count; j++) {
      const isRight = windows[j].activity === target.activity;
      slopes[i * count + j] *= (isRight ? 1 / all - 1 / right : 1 / all) / temperature;
    }
  });
  for (let i = 0; i < count; i++) {
    let along = 0;
    for (let j = 0; j < count; j++) {
      const slope = slopes[i * count + j] + slopes[j * count + i];
      along += slope * cosines[i * count + j];
      products[i * count + j] = slope * inverseLengths[i] * inverseLengths[j];
    }
    products[i * count + i] = -along * inverseLengths[i] ** 2;
  }
  return loss;
}
