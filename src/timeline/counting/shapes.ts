import { withTemporaries } from '../../numeric/temporary.js';
import { GRAVITY } from '../../signal/units.js';
import type { Span } from '../segments.js';
import { movingAverage, runningSums, type Track } from './track.js';

const POINTS = 16;
/** The numbers in a shape: x, y and z at each point of a repetition. */
export const SHAPE_LENGTH = 3 * POINTS;

/** The mean repetition of a set, in the device's own axes. */
export function shapeOf(track: Track, repetitions: readonly Span[]): number[] {
  const shape = new Array<number>(SHAPE_LENGTH).fill(0);
  for (const repetition of repetitions) {
    const motion = track.during(repetition);
    const step = motion.length / 4 / POINTS - 1e-6;
    if (step <= 0) continue;
    withTemporaries(() => {
      const frames = movingAverage(runningSums(motion), step, step);
      for (let at = 0; at < SHAPE_LENGTH; at++) {
        shape[at] += frames[at + Math.floor(at / 3)] / repetitions.length;
      }
    });
  }
  return shape;
}

/**
 * How unlike two shapes are, wherever in the movement each starts: one less their concordance, plus
 * half the distance between their postures in g. One exercise on two days gives about 0.25.
 */
export function shapeDistance(a: readonly number[], b: readonly number[]): number {
  const [first, second] = [postureOf(a), postureOf(b)];
  let [total, shared, apart] = [0, -Infinity, 0];
  for (let shift = 0; shift < SHAPE_LENGTH; shift += 3) {
    shared = Math.max(shared, product(a, b, shift));
  }
  for (let axis = 0; axis < 3; axis++) {
    shared -= POINTS * first[axis] * second[axis];
    total -= POINTS * (first[axis] ** 2 + second[axis] ** 2);
    apart += (first[axis] - second[axis]) ** 2;
  }
  total += product(a, a, 0) + product(b, b, 0);
  return 1 - (2 * shared) / total + Math.sqrt(apart) / GRAVITY / 2;
}

function postureOf(shape: readonly number[]): number[] {
  const posture = [0, 0, 0];
  for (let at = 0; at < SHAPE_LENGTH; at++) posture[at % 3] += shape[at] / POINTS;
  return posture;
}

/** The dot product of two shapes, the second of which starts `shift` numbers on and wraps around. */
function product(a: readonly number[], b: readonly number[], shift: number): number {
  let sum = 0;
  for (let at = shift; at < SHAPE_LENGTH; at++) sum += a[at - shift] * b[at];
  for (let at = 0; at < shift; at++) sum += a[SHAPE_LENGTH - shift + at] * b[at];
  return sum;
}
