import { refinePeak } from '../../numeric/series/peaks.js';
import { autocorrelators } from '../../numeric/series/rhythm.js';
import { RATE_HZ, type Motion, type Track } from './track.js';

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
  /** The direction of the mean acceleration, which tells how the device is held. */
  posture: number[];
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
/** Two seconds in a row with no gait, or with one stride and this regularity, speak for a third. */
const STEADY = 0.7;
const LOGS = Float64Array.from({ length: STRIDES.longest + 1 }, (_, lag) => Math.log(lag));
const filters: Float32Array[] = [];
const autocorrelator = autocorrelators(WINDOW, LOGS.length);

/** Finds the jolts of a track as it grows, with a delay of about three seconds. */
export function createJoltFinder(
  track: Track,
  take: (jolt: Jolt) => void,
): (ended: boolean) => number {
  /** The last two filtered values, and then those of the second that starts at `next`. */
  const filtered = new Float32Array(2 + RATE_HZ);
  let next = 0;
  let gait: Gait | undefined;
  let isSteady = false;
  let held: Jolt | undefined;

  function offer(jolt: Jolt): void {
    const isEcho = held && (jolt.time - held.time) * RATE_HZ < 0.325 * jolt.gait.stride;
    if (held && !isEcho) take(held);
    if (!held || !isEcho || jolt.height > held.height) held = jolt;
  }

  function readSecond(): void {
    const last = gait;
    const from = Math.min(Math.max(next + (RATE_HZ - WINDOW) / 2, 0), track.length - WINDOW);
    if (!isSteady) gait = measureGait(track.view(from, from + WINDOW));
    isSteady = !isSteady && gait?.filter === last?.filter && (!gait || gait.regularity > STEADY);
    if (!gait && !last) return;
    filtered[0] = filtered[RATE_HZ];
    filtered[1] = filtered[RATE_HZ + 1];
    if (gait) filterSecond(gait.filter);
    else filtered.fill(0, 2);
    for (let i = 1, end = Math.min(RATE_HZ, track.length - next); i <= end; i++) {
      const height = filtered[i];
      if (height <= LEAST.height || height <= filtered[i - 1] || height < filtered[i + 1]) continue;
      const { shift } = refinePeak(filtered[i - 1], height, filtered[i + 1]);
      const time = track.timeAt(next + i - 2 + shift);
      offer({ time, height, gait: (i > 1 ? gait : last) as Gait });
    }
  }

  function filterSecond(taps: Float32Array): void {
    const { sizes, filter } = autocorrelator();
    track.copySizes(next - taps.length / 2, RATE_HZ + taps.length, sizes);
    // The taps sum to 0, and the kernel gives the middle one what they lack of 1.
    const result = filter(taps, RATE_HZ);
    for (let i = 0; i < RATE_HZ; i++) filtered[2 + i] = result[i] - sizes[taps.length / 2 + i];
  }

  /** Goes as far as the track allows, and returns the time up to which all jolts are handed over. */
  return (ended) => {
    const needed = ended ? 1 : WINDOW;
    for (; track.length >= WINDOW && next + needed <= track.length; next += RATE_HZ) readSecond();
    if (held && (ended || held.time < track.timeAt(next) - 1)) {
      take(held);
      held = undefined;
    }
    return held?.time ?? track.timeAt(next - 1);
  };
}

/** Nothing for stillness, or for a rhythm that no gait has. */
function measureGait(window: Motion): Gait | undefined {
  const { load, correlate } = autocorrelator();
  const moments = load(window);
  const deviation = Math.sqrt(moments[7]);
  if (!(deviation >= LEAST.deviation)) return undefined;
  const vigor = Math.sqrt(moments[4] + moments[5] + moments[6]);
  const correlations = correlate();
  const ofSize = (lag: number): number => correlations[2 * lag + 1];

  // A step, a stride and two strides all repeat. The harder the motion, the faster the gait, which
  // tells them apart: jogging's stride is about as long as a slow walk's step.
  const expected = Math.min(Math.max(33 * vigor ** -0.3, 15), 32);
  const logExpected = Math.log(expected);
  let [stride, regularity, stepwise, best] = [0, 0, 0, -Infinity];
  for (let lag = STRIDES.shortest; lag <= STRIDES.longest; lag++) {
    // Three or four even steps are no stride, however faint they are.
    if (lag >= 24 && ofSize(Math.round(lag / 3)) > EVEN) continue;
    if (lag >= 30 && ofSize(Math.round(lag / 4)) > EVEN) continue;
    const whole = (2 * correlations[2 * lag] + ofSize(lag)) / 3;
    const half = (ofSize(lag >> 1) + ofSize((lag + 1) >> 1)) / 2;
    const score = whole + half / 10 - 2 * (LOGS[lag] - logExpected) ** 2;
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
  const size = Math.sqrt(moments[0] ** 2 + moments[1] ** 2 + moments[2] ** 2);
  const posture = [moments[0] / size, moments[1] / size, moments[2] / size];
  const steps = regularity > REGULAR ? (hidesSteps ? 4 : 3) : 2;
  if (steps === 2) stride = Math.round(Math.min(Math.max(31 * deviation ** -0.25, 15), 32));
  const filter = (filters[3 * stride + steps] ??= stepFilter(stride, steps));
  return { stride, regularity, posture, filter };
}

/** A cosine of the step's period under a Hann window of some steps. One of four rejects the stride. */
function stepFilter(stride: number, steps: number): Float32Array {
  const reach = (steps * stride) / 4;
  const padded = 4 * Math.ceil(Math.floor(reach) / 4);
  const lags = Array.from({ length: 2 * padded + 1 }, (_, i) => i - padded);
  const window = lags.map((lag) => 1 + Math.cos(Math.PI * Math.min(Math.abs(lag) / reach, 1)));
  const wave = lags.map((lag) => Math.cos((4 * Math.PI * lag) / stride));
  const total = window.reduce((sum, weight) => sum + weight);
  const mean = wave.reduce((sum, value, i) => sum + value * window[i], 0) / total;
  const taps = Float32Array.from(wave, (value, i) => (2 * window[i] * (value - mean)) / total);
  return taps.filter((_, i) => i !== padded);
}
