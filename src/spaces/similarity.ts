import { checkChoice, checkInteger, checkKnownOptions } from '../base/checks.js';
import { HarError } from '../base/error.js';
import { significant } from '../base/rounding.js';
import { measureDistance, settleMetric, type Metric } from '../numeric/metrics.js';
import { rowAt, type Rows } from '../numeric/rows.js';
import { checkNames } from './names.js';
import { meaningIn, type SemanticSpace } from './space.js';

/** Which classes are compared, and how. */
export interface SimilarityOptions {
  /** The classes, in the order that breaks ties. Default: those of the (first) space. */
  activities?: readonly string[];
  /** Any of ml-distance's measures, or your own distance. Default `'euclidean'`, which reproduces the paper's tables. */
  metric?: Metric;
}

/** Options of {@link nearestClasses}. */
export interface NearestClassesOptions extends SimilarityOptions {
  /** How many neighbors to list for each class. Default 3. */
  count?: number;
}

/** Options of {@link matchingRate}. */
export interface MatchingRateOptions extends SimilarityOptions {
  /**
   * When a class matches: if its `'first'` neighbor is the same in both spaces, as the paper's
   * Table 9 counts, or if `'two-of-three'` nearest are, as its text does. Default `'first'`.
   */
  rule?: 'first' | 'two-of-three';
}

/** Another class, as seen from one class. */
export interface ClassNeighbor {
  /** The other class. */
  activity: string;
  /** The least distance between a vector of the one class and a vector of the other. */
  distance: number;
  /** How many of the one class's vectors lie nearest to this class. */
  votes: number;
  /** The classes that would rank the same but for the order of the classes. */
  tiedWith: string[];
}

/** The surroundings of one class. */
export interface ClassNeighbors {
  /** The class. */
  activity: string;
  /** The nearest other classes, nearest first. */
  nearest: ClassNeighbor[];
  /** For each class in order, how many of this class's vectors lie nearest to it. */
  histogram: number[];
}

/** How far two spaces agree on which classes are alike. */
export interface MatchingRate {
  /** `matched.length / total`. */
  rate: number;
  /** The number of classes. */
  total: number;
  /** The classes whose neighbors agree. */
  matched: string[];
  /** The classes for which, in either space, a tie decided which neighbors were compared. */
  tied: string[];
}

/** Distances that agree to this many digits are a tie: the rest is rounding. */
const DIGITS = 6;

/**
 * Each class's nearest other classes (Matsuki et al., section 4.2.2). In an expanded space each of a
 * class's vectors votes for the class that it lies nearest to: classes with votes rank by them, and
 * the rest by distance. Ties go to the earlier class and are reported.
 *
 * @example
 * const [stay] = nearestClasses(paperAttributes('hasc'));
 * stay.nearest[0].activity; // 'Walk'
 */
export function nearestClasses(
  space: SemanticSpace,
  options: NearestClassesOptions = {},
): ClassNeighbors[] {
  checkKnownOptions('nearestClasses', options, { activities: true, metric: true, count: true });
  const { activities = space.activities, count = 3 } = options;
  const metric = settleMetric(options.metric ?? 'euclidean');
  checkNames(activities);
  checkInteger('count', count, 1);
  if (activities.length < 2 || new Set(activities).size < activities.length) {
    throw new HarError(
      'input',
      `Comparing classes needs at least two activities and none twice, but got ${JSON.stringify(activities)}.`,
    );
  }
  const classes = activities.map((name) => meaningIn(space, name).vectors);
  return activities.map((activity, own) => {
    const distances = distancesToClasses(classes, own, metric);
    const histogram = activities.map(() => 0);
    for (const row of distances) histogram[row.indexOf(Math.min(...row))]++;
    const others = activities.flatMap((name, c) => {
      const distance = Math.min(...distances.map((row) => row[c]));
      return c === own ? [] : { activity: name, distance, votes: histogram[c] };
    });
    const rank = ({ votes, distance }: (typeof others)[number]): number =>
      distances.length > 1 && votes > 0 ? -votes : distance;
    others.sort((a, b) => rank(a) - rank(b));
    const nearest = others.slice(0, count).map((neighbor) => {
      const tied = others.filter((other) => other !== neighbor && rank(other) === rank(neighbor));
      return { ...neighbor, tiedWith: tied.map((other) => other.activity) };
    });
    return { activity, nearest, histogram };
  });
}

/**
 * The share of classes that have the same neighbors in two spaces (Matsuki et al., Table 9).
 *
 * @example
 * const attributes = paperAttributes('hasc');
 * matchingRate(attributes, buildWordSpace(attributes.activities, vectors)).rate;
 */
export function matchingRate(
  a: SemanticSpace,
  b: SemanticSpace,
  options: MatchingRateOptions = {},
): MatchingRate {
  checkKnownOptions('matchingRate', options, { activities: true, metric: true, rule: true });
  const { activities = a.activities, metric, rule = 'first' } = options;
  checkChoice('rule', rule, ['first', 'two-of-three']);
  const [count, needed] = rule === 'first' ? [1, 1] : [3, 2];
  const [inA, inB] = [a, b].map((space) => nearestClasses(space, { activities, metric, count }));
  if (rule === 'two-of-three' && activities.length < 6) {
    throw new HarError(
      'input',
      `The rule "two-of-three" needs at least 6 classes to tell spaces apart, but there are ${activities.length}. Use the rule "first".`,
    );
  }
  const lists = ({ nearest }: ClassNeighbors, name: string): boolean =>
    nearest.some(({ activity }) => activity === name);
  const hasCutTie = (entry: ClassNeighbors): boolean =>
    entry.nearest.some(({ tiedWith }) => tiedWith.some((name) => !lists(entry, name)));
  const matched = activities.filter(
    (_, c) => inA[c].nearest.filter(({ activity }) => lists(inB[c], activity)).length >= needed,
  );
  return {
    rate: matched.length / activities.length,
    total: activities.length,
    matched,
    tied: activities.filter((_, c) => hasCutTie(inA[c]) || hasCutTie(inB[c])),
  };
}

/** For each vector of class `own`, the distance to the nearest vector of each other class. */
function distancesToClasses(classes: readonly Rows[], own: number, metric: Metric): number[][] {
  return Array.from({ length: classes[own].rows }, (_, r) => {
    const vector = rowAt(classes[own], r);
    return classes.map((other, c) => {
      let least = Infinity;
      for (let s = 0; c !== own && s < other.rows; s++) {
        least = Math.min(least, measureDistance(metric, vector, rowAt(other, s)));
      }
      return significant(least, DIGITS);
    });
  });
}
