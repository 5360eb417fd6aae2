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
  let [total, apart] = [0, 0];
  const shared = new Array<number>(POINTS).fill(0);
  for (let axis = 0; axis < 3; axis++) {
    let [meanA, meanB] = [0, 0];
    for (let at = axis; at < SHAPE_LENGTH; at += 3) {
      meanA += a[at] / POINTS;
      meanB += b[at] / POINTS;
    }
    apart += (meanA - meanB) ** 2;
    for (let at = axis; at < SHAPE_LENGTH; at += 3) {
      total += (a[at] - meanA) ** 2 + (b[at] - meanB) ** 2;
      for (let shift = 0; shift < POINTS; shift++) {
        shared[shift] += (a[at] - meanA) * b[(at + 3 * shift) % SHAPE_LENGTH];
      }
    }
  }
  return 1 - (2 * Math.max(...shared)) / total + Math.sqrt(apart) / GRAVITY / 2;
}
