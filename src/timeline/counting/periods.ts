import { temporary } from '../../numeric/temporary.js';
import { movingAverage, RATE_HZ, runningSums, varianceOf, type Motion } from './track.js';

/** A period at which motion resembles itself. Lengths and positions are in samples. */
export interface Period {
  length: number;
  /** Where two cycles start that are most alike, and have like neighbors. */
  seed: number;
  /** The likeness of each moment to the one a period later, from 0 to 1, summed over time. */
  strength: number;
  /** The mean of that likeness within a span. */
  regularity(from: number, to: number): number;
}

/** Motion in frames of `step` samples, with its running sums and room to work. */
interface Octave {
  step: number;
  frames: Motion;
  sums: Float64Array;
  distances: Float64Array;
}

const SHORTEST = 0.2 * RATE_HZ;
export const LONGEST_PERIOD_SECONDS = 12;
/** Each octave of periods is searched at its own rate, at which they last this many frames or more. */
const OCTAVE = 8;
/** In (m/s²)². Motion this small is a sensor's noise or a pulse. */
const NOISE_VARIANCE = 0.02;
const MOST_PERIODS = 3;
/** Likeness changes slowly, so every fourth moment is enough to rank the periods. */
const SKIM = 4;

/**
 * The likeliest periods of some motion, strongest first. Likeness is an autocorrelation that is
 * normalized over two cycles at a time, so a large movement before or after a set does not drown it.
 */
export function findPeriods(motion: Motion, leastStrength = 0): Period[] {
  const sums = runningSums(motion);
  const longest = Math.min(LONGEST_PERIOD_SECONDS * RATE_HZ, motion.length / 8);
  if (isStill(sums)) return [];
  const distances = temporary(Float64Array, sums.length / 4);
  const curve: { octave: Octave; lag: number; strength: number }[] = [];
  // Any slow motion is like itself a moment later, so the first lag only shows where the curve falls.
  for (let step = 1, lag = SHORTEST - 1; lag * step <= longest; step *= 2, lag = OCTAVE) {
    const frames = movingAverage(sums, step, Math.max(step, 2));
    const octave = { step, frames, sums: runningSums(frames), distances };
    for (; lag < 2 * OCTAVE && lag * step <= longest; lag++) {
      curve.push({ octave, lag, strength: measureLikeness(octave, lag) });
    }
  }
  const at = (i: number): number => curve[i]?.strength ?? 0;
  return curve
    .filter(({ strength }, i) => i > 0 && strength >= at(i - 1) && strength > at(i + 1))
    .filter(({ strength }) => strength > leastStrength)
    .sort((a, b) => b.strength - a.strength)
    .filter(({ strength }, i, [best]) => i < MOST_PERIODS && strength > best.strength / 10)
    .map(({ octave, lag }) => describePeriod(octave, lag));
}

/** Whether no span of the longest period holds a movement that could be counted. */
function isStill(sums: Float64Array): boolean {
  const [length, span] = [sums.length / 4 - 1, LONGEST_PERIOD_SECONDS * RATE_HZ];
  for (let from = 0; from < length; from += span / 2) {
    if (varianceOf(sums, from, Math.min(from + span, length)) > NOISE_VARIANCE / 2) return false;
  }
  return true;
}

/** Short cycles are alike by chance, so at least a second of them is compared. */
function widthOf({ step }: Octave, lag: number): number {
  return Math.max(lag, Math.round(RATE_HZ / step));
}

/** The strength of a period. Given room for the likeness of each moment, it skips none. */
function measureLikeness(octave: Octave, lag: number, likeness?: Float32Array): number {
  const { frames, sums, distances } = octave;
  const every = likeness ? 1 : SKIM;
  const width = widthOf(octave, lag);
  for (let i = 1, a = 0, b = 4 * lag, sum = 0; b < frames.length; i++, a += 4, b += 4) {
    const x = frames[a] - frames[b];
    const y = frames[a + 1] - frames[b + 1];
    const z = frames[a + 2] - frames[b + 2];
    distances[i] = sum += x * x + y * y + z * z;
  }
  let strength = 0;
  for (let i = 0, count = frames.length / 4 - lag - width + 1; i < count; i += every) {
    const variance = varianceOf(sums, i, i + width + lag);
    const covariance = variance - (distances[i + width] - distances[i]) / (2 * width);
    const value = covariance > 0 ? (covariance / (variance + NOISE_VARIANCE)) ** 2 : 0;
    if (likeness) likeness[i] = value;
    strength += value * (count - i < every ? count - i : every);
  }
  return strength * octave.step;
}

function describePeriod(octave: Octave, lag: number): Period {
  const { step, frames } = octave;
  const width = widthOf(octave, lag);
  const count = frames.length / 4 - lag - width + 1;
  const likeness = temporary(Float32Array, count + 4 * lag);
  const strength = measureLikeness(octave, lag, likeness.subarray(2 * lag));
  let [seed, best] = [0, 0];
  for (let i = 0; i < count; i++) {
    const near = likeness[i + lag] + likeness[i + 3 * lag];
    const score = 3 * likeness[i + 2 * lag] + 2 * near + likeness[i] + likeness[i + 4 * lag];
    if (score <= best) continue;
    best = score;
    seed = i;
  }
  const regularity = (from: number, to: number): number => {
    const first = Math.max(0, Math.min(Math.round(from / step), count - 1));
    const last = Math.max(first, Math.min(Math.round(to / step) - lag - width, count - 1));
    let sum = 0;
    for (let i = first; i <= last; i++) sum += likeness[i + 2 * lag];
    return sum / (last + 1 - first);
  };
  return { length: lag * step, seed: seed * step, strength, regularity };
}
