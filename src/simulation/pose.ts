import type { Random } from '../numeric/random.js';

/** The sensor's attitude in radians, and its acceleration in the room and along the limb. */
export type Pose = Record<
  'pitch' | 'elbow' | 'roll' | 'up' | 'forward' | 'along' | 'across' | 'side',
  number
>;

/** Radians in a degree, and in a whole turn. */
export const DEGREE = Math.PI / 180;
export const TURN = 2 * Math.PI;

/** Smooth noise of unit variance within a band, the same at any sampling rate. */
export function wander(random: Random, lowHz: number, highHz: number): (time: number) => number {
  const count = 8;
  const waves = Array.from({ length: count }, (_, k) => ({
    speed: TURN * lowHz * (highHz / lowHz) ** ((k + random.uniform()) / count),
    phase: TURN * random.uniform(),
  }));
  return (time) => {
    let sum = 0;
    for (let k = 0; k < count; k++) sum += Math.sin(waves[k].speed * time + waves[k].phase);
    return Math.sqrt(2 / count) * sum;
  };
}

/** Quick noise on each of three axes, which swells and fades on all of them together. */
export function bursts(random: Random, size: number): (time: number, axis: number) => number {
  const swell = wander(random, 0.2, 1.5);
  const noise = [0, 1, 2].map(() => wander(random, 2.5, 10));
  return (time, axis) => size * Math.exp(0.7 * swell(time)) * noise[axis](time);
}

/** A vector of the plane, turned by an angle. */
export function turn(a: number, b: number, angle: number): [number, number] {
  const [sin, cos] = [Math.sin(angle), Math.cos(angle)];
  return [a * cos - b * sin, a * sin + b * cos];
}
