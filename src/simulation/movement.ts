import { checkKnownOptions, checkRange } from '../base/checks.js';
import { HarError } from '../base/error.js';

/**
 * One value that is held, or the values that one repetition passes through at even intervals before
 * it returns to the first. An angle returns by the shorter way, so `[0, 120, 240]` is a full circle.
 */
export type Track = number | readonly number[];

/**
 * A repeated movement of the body and of the arm that wears the sensor. Angles are in degrees and
 * lengths in centimeters. Whatever is left out stays as in standing with hanging arms.
 *
 * @example
 * const curl: Movement = { seconds: 2.5, forearm: [10, 150] };
 */
export interface Movement {
  /** How long one repetition takes. Default 2. */
  seconds?: number;
  /** The seconds for which the first pose is held between repetitions. */
  pause?: number;
  /** Where the forearm points in the room: 0 down, 90 ahead, 180 up and -90 back. */
  forearm?: Track;
  /** How far the forearm points out to its side; negative is across the body. */
  out?: Track;
  /** The forearm's turn about its own length. */
  twist?: Track;
  /** From the joint that the arm turns about to the wrist: 27 (default) the elbow, 55 the shoulder. */
  reach?: number;
  /** How far that joint moves up, beside what the body does to it. */
  lift?: Track;
  /** How far it moves ahead. */
  push?: Track;
  /** How far it moves out to the side. */
  side?: Track;
  /** The share of the body's travel that the hand does not follow: 1 when it holds a bar or the floor. */
  planted?: number;
  /** The trunk's angle: 0 upright, 90 face down and -90 on the back. */
  lean?: Track;
  /** The trunk's turn about its own length. */
  roll?: Track;
  /** The thigh's angle: 0 standing, 90 sitting and -90 face down. */
  thigh?: Track;
  /** How far the hips rise. */
  hips?: Track;
  /** The m/s² of a blow to the hand at each point of the repetition. */
  jolt?: Track;
  /** The m/s² of a blow to the whole body at each point of the repetition. */
  landing?: Track;
  /** The m/s² of a quick to-and-fro of the hand, on top of the rest. */
  shake?: number;
  /** How many of those there are in a second. Default 4. */
  shakeHz?: number;
  /** The m/s² of irregular motion of the hand, beside what comes with any effort. */
  fidget?: number;
  /** The m/s² by which a vehicle shakes the whole body. */
  vibration?: number;
}

const TRACKS = 'forearm out twist lift push side lean roll thigh hips jolt landing'.split(' ');
const AMOUNTS = 'seconds pause reach planted shake shakeHz fidget vibration'.split(' ');
const LARGEST = 1000;

/** Refuses a movement with an unknown term or a value that cannot be played. */
export function checkMovement(movement: Movement): void {
  const terms = Object.fromEntries([...AMOUNTS, ...TRACKS].map((term) => [term, true]));
  checkKnownOptions('A movement', movement, terms);
  for (const [term, value] of Object.entries(movement) as [string, Track | undefined][]) {
    if (value === undefined) continue;
    const isTrack = TRACKS.includes(term);
    const values: unknown[] = isTrack && Array.isArray(value) ? value : [value];
    if (values.length === 0) throw new HarError('input', `A movement's ${term} is an empty list.`);
    const least = isTrack ? -LARGEST : term === 'seconds' ? 0.05 : 0;
    for (const each of values) checkRange(`A movement's ${term}`, each as number, least, LARGEST);
  }
}

/** Reads lines like `name: seconds 2, forearm 10 150`. Lines of one name are ways of doing it. */
export function parseMovements(table: string): Map<string, Movement[]> {
  const movements = new Map<string, Movement[]>();
  for (const [, name, text] of table.matchAll(/^(\w.*): (.*)$/gm)) {
    const terms = text.split(', ').map((term) => {
      const [key, ...values] = term.split(' ');
      return [key, values.length > 1 ? values.map(Number) : Number(values[0])];
    });
    movements.set(name, [...(movements.get(name) ?? []), Object.fromEntries(terms) as Movement]);
  }
  return movements;
}
