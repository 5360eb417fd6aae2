import { GRAVITY } from '../../signal/units.js';
import type { Span } from './repetitions.js';
import { movingAverage, runningSums, type Track } from './track.js';

const POINTS = 16;
/** The numbers in a shape: x, y and z at each point of a repetition. */
export const SHAPE_LENGTH = 3 * POINTS;

/** The mean repetition of a set, in the device's own axes. */
export function shapeOf(track: Track, repetitions: readonly Span[]): number[] {
  const shape = new Array<number>(SHAPE_LENGTH).fill(0);
  for (const { start, end } of repetitions) {
    const motion = track.view(track.indexAt(start), track.indexAt(end));
    const step = motion.length / SHAPE_LENGTH - 1e-6;
    if (step <= 0) continue;
    movingAverage(runningSums(motion), step, step).forEach(
      (value, at) => (shape[at] += value / repetitions.length),
    );
  }
  return shape;
}

/**
 * How unlike two shapes are, wherever in the movement each starts: one less their concordance, plus
 * half the distance between their postures in g. One exercise on two days gives about 0.25.
 */
export function shapeDistance(a: readonly number[], b: readonly number[]): number {
  const [first, second] = [a, b].map((shape) => {
    const posture = [0, 0, 0];
    shape.forEach((value, at) => (posture[at % 3] += value / POINTS));
    return { posture, movement: shape.map((value, at) => value - posture[at % 3]) };
  });
  const product = (x: number[], y: number[], shift = 0): number =>
    x.reduce((sum, value, at) => sum + value * y[(at + 3 * shift) % SHAPE_LENGTH], 0);
  const shared = Array.from({ length: POINTS }, (_, shift) =>
    product(first.movement, second.movement, shift),
  );
  const total = product(first.movement, first.movement) + product(second.movement, second.movement);
  const apart = Math.hypot(...first.posture.map((value, axis) => value - second.posture[axis]));
  return 1 - (2 * Math.max(...shared)) / total + apart / GRAVITY / 2;
}
