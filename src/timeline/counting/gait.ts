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

/** Finds the jolts of a track as it grows, with a delay of about two seconds. */
export function createJoltFinder(
  track: Track,
  take: (jolt: Jolt) => void,
): (ended: boolean) => number {
  const { series, correlate } = autocorrelator(WINDOW, STRIDES.longest + 1);
  const reach = STRIDES.longest;
  const sizes = new Float32Array(RATE_HZ + 2 * reach);
  let [next, earlier, last] = [0, 0, 0];
  let lastGait: Gait | undefined;
  let held: Jolt | undefined;

  function offer(jolt: Jolt): void {
    const isEcho = held && (jolt.time - held.time) * RATE_HZ < 0.325 * jolt.gait.stride;
    if (held && !isEcho) take(held);
    if (!held || !isEcho || jolt.height > held.height) held = jolt;
  }

  function filterSecond(gait: Gait | undefined): void {
    if (gait) {
      const from = Math.max(0, next - reach);
      const motion = track.view(from, track.length);
      for (let i = 0; i < sizes.length; i++) {
        const at = 3 * (Math.min(Math.max(next - reach + i, 0), track.length - 1) - from);
        sizes[i] = Math.sqrt(motion[at] ** 2 + motion[at + 1] ** 2 + motion[at + 2] ** 2);
      }
    }
    const count = gait ? Math.min(RATE_HZ, track.length - next) : 2;
    for (let i = 0; i < count; i++) {
      let value = 0;
      if (gait) {
        const { filter } = gait;
        const from = reach + i - (filter.length >> 1);
        for (let tap = 0; tap < filter.length; tap++) value += filter[tap] * sizes[from + tap];
      }
      if (lastGait && last > LEAST.height && last > earlier && last >= value) {
        const { shift } = refinePeak(earlier, last, value);
        offer({ time: track.timeAt(next + i - 1 + shift), height: last, gait: lastGait });
      }
      earlier = last;
      last = value;
      lastGait = gait;
    }
  }

  /** Goes as far as the track allows, and returns the time up to which all jolts are handed over. */
  return (ended) => {
    const needed = ended ? 1 : Math.max(RATE_HZ + reach, WINDOW - next);
    for (; track.length >= WINDOW && next + needed <= track.length; next += RATE_HZ) {
      const from = Math.min(Math.max(next + (RATE_HZ - WINDOW) / 2, 0), track.length - WINDOW);
      filterSecond(measureGait(track.view(from, from + WINDOW), series, correlate));
    }
    if (held && (ended || held.time < track.timeAt(next) - 1)) {
      take(held);
      held = undefined;
    }
    return held?.time ?? track.timeAt(next - 1);
  };
}

/** Nothing where the device is still, or moves in a rhythm that no gait has. */
function measureGait(
  motion: Float32Array,
  series: Float32Array,
  correlate: () => Float32Array,
): Gait | undefined {
  for (let from = 0, to = SIZE; from < motion.length; from += 3, to += 4) {
    series[to] = Math.sqrt(motion[from] ** 2 + motion[from + 1] ** 2 + motion[from + 2] ** 2);
  }
  const deviation = Math.sqrt(smooth(series, SIZE, 4, series, SIZE).variance);
  if (deviation < LEAST.deviation) return undefined;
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
    const [third, quarter] = [ofSize[Math.round(lag / 3)], ofSize[Math.round(lag / 4)]];
    if ((lag >= 24 && third > EVEN) || (lag >= 30 && quarter > EVEN)) continue;
    const whole = (2 * ofAxes[lag] + ofSize[lag]) / 3;
    const half = (ofSize[lag >> 1] + ofSize[(lag + 1) >> 1]) / 2;
    const score = whole + half / 10 - 2 * Math.log(lag / expected) ** 2;
    if (score > best) [stride, regularity, stepwise, best] = [lag, whole, half, score];
  }
  // A swinging arm can hide every other step, but only in a brisk gait.
  const hidesSteps = stepwise < 0;
  const slowest = vigor > RUNNING ? 17 : Math.min(1.4 * expected, hidesSteps ? 26 : Infinity);
  if (regularity > 0.5 && stride > slowest) return undefined;
  const posture = Float32Array.from(axes, ({ mean }) => mean);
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
