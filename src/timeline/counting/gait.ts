import { autocorrelator } from '../../numeric/autocorrelation.js';
import { refinePeak } from '../../numeric/peaks.js';
import { RATE_HZ, type Track } from './track.js';

/** A peak in the size of the acceleration, which may be a step. */
export interface Jolt {
  /** Seconds, on the recording's clock. */
  time: number;
  /** In m/s². */
  height: number;
  /** What the motion around it is like. */
  gait: Gait;
}

/** The stride that a few seconds of motion would have, if they were of a gait. */
export interface Gait {
  /** Two steps, in samples. */
  stride: number;
  /** How well the motion repeats after one stride, up to 1. */
  regularity: number;
  /** The mean acceleration, which tells how the device is held. */
  posture: Float32Array;
  /** Picks out the frequency of the steps. */
  filter: Float32Array;
}

/** Each second takes its gait from the 3.2 s around it. */
const WINDOW = 64;
/** From 218 steps a minute down to 65. */
const STRIDES = { shortest: 11, longest: 37 };
/** In m/s², as the standard deviation of the acceleration's size and as a peak's height. */
const LEAST = { deviation: 0.25, height: 0.1 };
/** From this regularity on, the stride is measured; below it, it is guessed from the vigor. */
export const REGULAR = 0.4;
/** In m/s². A gait that moves the device this hard is a run. */
const RUNNING = 15;
const EVEN = 0.6;
const SIZE = 3;

/** Finds the jolts of a track as it grows, with a delay of about three seconds. */
export function createJoltFinder(
  track: Track,
  take: (jolt: Jolt) => void,
): (ended: boolean) => number {
  const { series, correlate } = autocorrelator(WINDOW, STRIDES.longest + 1);
  /** The acceleration's size from a window before the sample `next` to a window after it. */
  const sizes = new Float32Array(2 * WINDOW);
  /** The last two filtered values, and then those of the second that starts at `next`. */
  const filtered = new Float32Array(2 + RATE_HZ);
  let next = 0;
  let lastGait: Gait | undefined;
  let held: Jolt | undefined;

  function offer(jolt: Jolt): void {
    const isEcho = held && (jolt.time - held.time) * RATE_HZ < 0.325 * jolt.gait.stride;
    if (held && !isEcho) take(held);
    if (!held || !isEcho || jolt.height > held.height) held = jolt;
  }

  function readSecond(): Gait | undefined {
    const from = Math.min(Math.max(next + (RATE_HZ - WINDOW) / 2, 0), track.length - WINDOW);
    const motion = track.view(from, track.length);
    sizes.copyWithin(0, RATE_HZ);
    for (let i = next === 0 ? 0 : sizes.length - RATE_HZ; i < sizes.length; i++) {
      const at = 3 * (Math.min(Math.max(next - WINDOW + i, 0), track.length - 1) - from);
      sizes[i] = Math.sqrt(motion[at] ** 2 + motion[at + 1] ** 2 + motion[at + 2] ** 2);
    }
    const { variance } = smooth(sizes, from - next + WINDOW, 1, series, SIZE);
    const deviation = Math.sqrt(variance);
    return deviation < LEAST.deviation
      ? undefined
      : measureGait(motion, deviation, series, correlate);
  }

  function filterSecond(gait: Gait | undefined): void {
    filtered.copyWithin(0, RATE_HZ).fill(0, 2);
    for (let i = 0; gait && i < RATE_HZ; i++) {
      const { filter } = gait;
      const from = WINDOW + i - (filter.length >> 1);
      let sum = 0;
      for (let tap = 0; tap < filter.length; tap++) sum += filter[tap] * sizes[from + tap];
      filtered[2 + i] = sum;
    }
    for (let i = 1; i <= Math.min(RATE_HZ, track.length - next); i++) {
      const height = filtered[i];
      if (height <= LEAST.height || height <= filtered[i - 1] || height < filtered[i + 1]) continue;
      const { shift } = refinePeak(filtered[i - 1], height, filtered[i + 1]);
      const time = track.timeAt(next + i - 2 + shift);
      offer({ time, height, gait: (i > 1 ? gait : lastGait) as Gait });
    }
    lastGait = gait;
  }

  /** Goes as far as the track allows, and returns the time up to which all jolts are handed over. */
  return (ended) => {
    const needed = ended ? 1 : WINDOW;
    for (; track.length >= WINDOW && next + needed <= track.length; next += RATE_HZ) {
      filterSecond(readSecond());
    }
    if (held && (ended || held.time < track.timeAt(next) - 1)) {
      take(held);
      held = undefined;
    }
    return held?.time ?? track.timeAt(next - 1);
  };
}

/** Nothing for a rhythm that no gait has. The series of the size is already written. */
function measureGait(
  motion: Float32Array,
  deviation: number,
  series: Float32Array,
  correlate: () => Float32Array,
): Gait | undefined {
  const axes = [0, 1, 2].map((axis) => smooth(motion, axis, 3, series, axis));
  const vigor = Math.sqrt(axes[0].variance + axes[1].variance + axes[2].variance);
  const products = correlate();
  const [ofAxes, ofSize] = [
    correlations(products, series, 0, SIZE),
    correlations(products, series, SIZE, 4),
  ];

  // A step, a stride and two strides all repeat. The harder the motion, the faster the gait, which
  // tells them apart: jogging's stride is about as long as a slow walk's step.
  const expected = Math.min(Math.max(33 * vigor ** -0.3, 15), 32);
  let [stride, regularity, stepwise, best] = [0, 0, 0, -Infinity];
  for (let lag = STRIDES.shortest; lag <= STRIDES.longest; lag++) {
    // Three or four even steps are no stride, however faint they are.
    if (lag >= 24 && ofSize[Math.round(lag / 3)] > EVEN) continue;
    if (lag >= 30 && ofSize[Math.round(lag / 4)] > EVEN) continue;
    const whole = (2 * ofAxes[lag] + ofSize[lag]) / 3;
    const half = (ofSize[lag >> 1] + ofSize[(lag + 1) >> 1]) / 2;
    const score = whole + half / 10 - 2 * Math.log(lag / expected) ** 2;
    if (score <= best) continue;
    stride = lag;
    regularity = whole;
    stepwise = half;
    best = score;
  }
  // A swinging arm can hide every other step, but only in a brisk gait.
  const hidesSteps = stepwise < 0;
  const slowest = vigor > RUNNING ? 17 : Math.min(1.4 * expected, hidesSteps ? 26 : Infinity);
  if (regularity > 0.5 && stride > slowest) return undefined;
  const posture = Float32Array.of(axes[0].mean, axes[1].mean, axes[2].mean);
  if (regularity > REGULAR) {
    return { stride, regularity, posture, filter: stepFilter(stride, hidesSteps ? 4 : 3) };
  }
  stride = Math.round(Math.min(Math.max(31 * deviation ** -0.25, 15), 32));
  return { stride, regularity, posture, filter: stepFilter(stride, 2) };
}

/** Writes one of the series to correlate: some values, lightly smoothed and less their mean. */
function smooth(
  values: Float32Array,
  first: number,
  width: number,
  series: Float32Array,
  lane: number,
): { mean: number; variance: number } {
  let mean = 0;
  let variance = 0;
  for (let i = 0, before = values[first]; i < WINDOW; i++) {
    const here = values[first + i * width];
    const after = values[first + Math.min(i + 1, WINDOW - 1) * width];
    mean += (series[4 * i + lane] = (before + 2 * here + after) / 4) / WINDOW;
    before = here;
  }
  for (let at = lane; at < series.length; at += 4) variance += (series[at] -= mean) ** 2 / WINDOW;
  return { mean, variance };
}

/** Each lag's products are divided by the energy of the samples in them, so that no lag is favored. */
function correlations(
  products: Float32Array,
  series: Float32Array,
  first: number,
  end: number,
): number[] {
  const result: number[] = [];
  let energy = 0;
  for (let lane = first; lane < end; lane++) energy += products[lane];
  for (let at = 0; at < products.length; at += 4) {
    let sum = 0;
    let leaving = 0;
    for (let lane = first; lane < end; lane++) {
      sum += products[at + lane];
      leaving += series[at + lane] ** 2 + series[series.length - 4 - at + lane] ** 2;
    }
    result.push(sum / energy);
    energy -= leaving / 2;
  }
  return result;
}

const filters: Float32Array[] = [];

/** A cosine of the step's period under a Hann window of some steps. One of four rejects the stride. */
function stepFilter(stride: number, steps: number): Float32Array {
  const key = 5 * stride + steps;
  if (filters[key]) return filters[key];
  const reach = (steps * stride) / 4;
  const lags = Array.from({ length: 2 * Math.floor(reach) + 1 }, (_, i) => i - Math.floor(reach));
  const window = lags.map((lag) => 1 + Math.cos((Math.PI * lag) / reach));
  const wave = lags.map((lag) => Math.cos((4 * Math.PI * lag) / stride));
  const total = window.reduce((sum, weight) => sum + weight);
  const mean = wave.reduce((sum, value, i) => sum + value * window[i], 0) / total;
  return (filters[key] = Float32Array.from(
    wave,
    (value, i) => (2 * window[i] * (value - mean)) / total,
  ));
}
