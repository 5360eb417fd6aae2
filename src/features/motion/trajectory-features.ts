// How the vector of a three-axis sensor travels. Directions count every step alike, however small,
// so these tell apart what hands do between the few large moves that rule a variance.
import type { FeatureWriter, Signal } from '../../numeric/kernels/signal-bank.js';
import type { Trajectories, Vectors } from '../../numeric/kernels/trajectory.js';
import { DETAIL_ASPECT } from '../extractor.js';
import { samplesIn } from './signal-features.js';

/** Changes are taken over a jolt, a stroke and a swing. */
const CHANGE_SECONDS = [0.05, 0.25, 0.8];
/** A series is compared with itself this much later. */
const SHIFT_SECONDS = [0.05, 0.1, 0.2, 0.35, 0.55, 0.8, 1.2];
/** A deviation of logarithms this small means a steady length. */
const STEADY = 0.05;

/** Places in a product of three rows of three: the squares, and one of each pair of parts. */
const SQUARES = [0, 4, 8];
const PAIRS = [1, 5, 6];
const TRIANGLE = [...SQUARES, ...PAIRS];

/** Prepares to describe three measured axes and their magnitude. */
export function trajectoryDescriber(
  trajectories: Trajectories,
  writer: FeatureWriter,
  { length, rateHz }: { length: number; rateHz: number },
  orientationFree: boolean,
): (axes: Signal[], magnitude: Signal) => void {
  const { standardized, directions, logLengths, products, autocovariances, time } = trajectories;
  const write = (value: number): void => writer.write(DETAIL_ASPECT, value);
  const inSamples = (seconds: number): number => Math.min(length, samplesIn(seconds, rateHz));
  const [[jolt, stroke, swing], shifts] = [CHANGE_SECONDS, SHIFT_SECONDS].map((it) =>
    it.map(inSamples),
  );

  /** How long the changes are and how evenly, and along which axes. Returns their log lengths. */
  function describeChanges(changes: Vectors): ReturnType<typeof logLengths> {
    const lengths = logLengths();
    write(lengths.level);
    write(lengths.spread);
    if (orientationFree) return lengths;
    const moments = products(changes, changes, 0);
    for (const place of TRIANGLE) write(moments[place]);
    return lengths;
  }

  /** When a direction comes back or reverses, and which way it turns within `shift`. */
  function describeTurning(changes: Vectors, shift: number): void {
    for (const later of shifts) {
      const parts = autocovariances(changes, later);
      write(parts[0] + parts[1] + parts[2]);
    }
    if (orientationFree) return;
    const moments = products(changes, changes, shift);
    for (let i = 0; i < 9; i++) write(moments[i]);
  }

  /** The rhythm of each axis, and where it stands when the force and the jolts come, and over time. */
  function describeCourse(axes: Vectors, effort: Vectors): void {
    for (let s = 1; s < shifts.length; s++) {
      const parts = autocovariances(axes, shifts[s]);
      for (let i = 0; i < 3; i++) write(parts[i]);
    }
    const together = products(axes, effort, 0);
    for (let i = 0; i < 9; i++) write(together[i]);
    const before = products(effort, axes, shifts[1]).slice(0, 6);
    const after = products(axes, effort, shifts[1]);
    for (let i = 0; i < 6; i++) write(after[3 * (i % 3) + Math.floor(i / 3)] - before[i]);
  }

  return (axes, magnitude) => {
    const { noise } = magnitude;
    describeChanges(directions(axes, swing, noise));
    const strokes = directions(axes, stroke, noise);
    describeChanges(strokes);
    describeTurning(strokes, shifts[2]);
    const jolts = directions(axes, jolt, noise);
    const joltLengths = describeChanges(jolts);
    describeTurning(jolts, jolt);

    joltLengths.spread += STEADY;
    const effort = standardized(1, [magnitude, joltLengths, time], jolts.count);
    for (const shift of shifts) write(autocovariances(effort, shift)[1]);
    const moments = products(effort, effort, 0);
    for (const place of PAIRS) write(moments[place]);
    if (!orientationFree) describeCourse(standardized(0, axes, length), effort);
  };
}
