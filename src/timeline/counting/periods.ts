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

const SHORTEST = 0.2 * RATE_HZ;
export const LONGEST_PERIOD_SECONDS = 12;
/** Each octave of periods is searched at its own rate, at which they last this many frames or more. */
const OCTAVE = 8;
/** In (m/s²)². Motion this small is a sensor's noise or a pulse. */
const NOISE_VARIANCE = 0.02;
const MOST_PERIODS = 3;

/**
 * The likeliest periods of some motion, strongest first. Likeness is an autocorrelation that is
 * normalized over two cycles at a time, so a large movement before or after a set does not drown it.
 */
export function findPeriods(motion: Motion): Period[] {
  const sums = runningSums(motion);
  const longest = Math.min(LONGEST_PERIOD_SECONDS * RATE_HZ, motion.length / 6);
  const curve: Period[] = [];
  for (let step = 1, lag = SHORTEST; lag * step <= longest; step *= 2, lag = OCTAVE) {
    const frames = movingAverage(sums, step, Math.max(step, 2));
    const frameSums = runningSums(frames);
    for (; lag < 2 * OCTAVE && lag * step <= longest; lag++) {
      curve.push(measureLag(frames, frameSums, lag, step));
    }
  }
  const at = (i: number): number => curve[i]?.strength ?? 0;
  return curve
    .filter(({ strength }, i) => strength >= at(i - 1) && strength > at(i + 1))
    .sort((a, b) => b.strength - a.strength)
    .filter(({ strength }, i, [best]) => i < MOST_PERIODS && strength > best.strength / 10);
}

function measureLag(frames: Float32Array, sums: Float64Array, lag: number, step: number): Period {
  // Short cycles are alike by chance, so at least a second of them is compared.
  const width = Math.max(lag, Math.round(RATE_HZ / step));
  const count = Math.max(0, frames.length / 3 - lag - width + 1);
  const likeness = new Float32Array(count + 4 * lag);
  const distances = new Float64Array(count + width);
  for (let i = 1, a = 0, b = 3 * lag; count > 0 && i < distances.length; i++) {
    const x = frames[a++] - frames[b++];
    const y = frames[a++] - frames[b++];
    const z = frames[a++] - frames[b++];
    distances[i] = distances[i - 1] + x * x + y * y + z * z;
  }
  let strength = 0;
  for (let i = 0; i < count; i++) {
    const variance = varianceOf(sums, i, i + width + lag);
    const covariance = variance - (distances[i + width] - distances[i]) / (2 * width);
    if (covariance <= 0) continue;
    strength += likeness[i + 2 * lag] = (covariance / (variance + NOISE_VARIANCE)) ** 2;
  }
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
    const span = likeness.subarray(first + 2 * lag, last + 2 * lag + 1);
    return span.reduce((sum, value) => sum + value, 0) / span.length;
  };
  return { length: lag * step, seed: seed * step, strength: strength * step, regularity };
}
