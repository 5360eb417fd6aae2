import { checkInteger, checkKnownOptions } from '../base/checks.js';
import { createRandom } from '../numeric/random.js';
import { deal } from './splits.js';

/** Options of {@link randomFolds}. */
export interface RandomFoldOptions {
  /** The most activities in a fold. Default 4, or half of them if that is fewer. */
  size?: number;
  /** How many times each activity is held out. Default 1. */
  repeats?: number;
  /** Seeds the shuffle. Default 0. */
  seed?: number;
}

/**
 * One fold for every pair of activities.
 *
 * @example
 * allPairs(['a', 'b', 'c']); // [['a', 'b'], ['a', 'c'], ['b', 'c']]
 */
export function allPairs(activities: readonly string[]): string[][] {
  const names = [...new Set(activities)];
  return names.flatMap((second, index) => names.slice(0, index).map((first) => [first, second]));
}

/**
 * Deals the activities into folds of nearly equal size. No fold has fewer than two, since a lone
 * candidate is always right; so with `size: 2` and an odd number, one fold has three.
 *
 * @example
 * randomFolds(['sit', 'stand', 'walk', 'jog', 'row', 'swim'], { size: 3, seed: 1 });
 */
export function randomFolds(
  activities: readonly string[],
  options: RandomFoldOptions = {},
): string[][] {
  checkKnownOptions('randomFolds', options, { size: true, repeats: true, seed: true });
  const names = [...new Set(activities)];
  checkInteger('The number of activities', names.length, 4);
  const half = Math.floor(names.length / 2);
  const { size = Math.min(4, half), repeats = 1, seed = 0 } = options;
  checkInteger('size', size, 2, names.length - 1);
  checkInteger('repeats', repeats, 1, 1000);
  const random = createRandom(seed);
  const count = Math.min(Math.ceil(names.length / size), half);
  return Array.from({ length: repeats }, () => deal(random.shuffled(names), count)).flat();
}
