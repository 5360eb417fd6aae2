import { autocorrelator } from '../numeric/autocorrelation.js';
import { LANES } from '../numeric/kernels/lane.js';
import type { Channel } from '../signal/recording.js';
import { axesOf } from '../signal/sensors.js';
import type { Windows } from '../signal/windows.js';

/** Faster signals are averaged down to about this rate, which also quiets the jolt of a step. */
const WORKING_RATE_HZ = 20;
const SHORTEST_PERIOD_SECONDS = 0.18;
const LONGEST_PERIOD_SECONDS = 4;
/** A period is sought only up to this share of the window, so that it is seen to repeat. */
const LONGEST_PERIOD_SHARE = 0.62;
/** In (m/s²)². A sensor at rest stays under it. */
const LEAST_VARIANCE = 0.05;
const LEAST_CORRELATION = 0.5;
/** A cycle as long as a walking stride is halved on any sign of two steps in it. */
const STRIDE_SECONDS = [0.85, 1.6];
/** Any other is halved when its half has this share of the best correlation. */
const SUBHARMONIC_SHARE = 0.3;
/** Under this share of the variance, motion is across gravity and its magnitude repeats twice a cycle. */
const LEAST_VERTICAL_SHARE = 0.15;
/** The series that follows the three axes. */
const VERTICAL = 3;

/**
 * Repetitions per minute in each window, from the first accelerometer: steps, for a gait. NaN where
 * there is no rhythm or no accelerometer.
 */
export function windowCadences({
  channels,
  rateHz,
  length,
  signal,
  offsets,
}: Windows): Float32Array {
  const cadences = new Float32Array(offsets.length).fill(NaN);
  const axes = findAxes(channels).map((index) => signal[index]);
  if (axes.length === 0 || offsets.length === 0) return cadences;
  const stride = Math.max(1, Math.floor(rateHz / WORKING_RATE_HZ));
  const count = Math.floor(length / stride);
  const rate = rateHz / stride;
  const longest = Math.floor(Math.min(LONGEST_PERIOD_SECONDS * rate, LONGEST_PERIOD_SHARE * count));
  const sums = new Float64Array(longest + 2);
  const { series, correlate } = autocorrelator(count, sums.length);
  series.fill(0);
  offsets.forEach((offset, w) => {
    const means = axes.map((axis, a) => averageDown(axis, offset, stride, series, a));
    const { energy, verticalEnergy } = project(series, means);
    if (!(energy > LEAST_VARIANCE * count)) return;
    const isVertical = verticalEnergy > LEAST_VERTICAL_SHARE * energy;
    const [first, end] = isVertical ? [VERTICAL, LANES] : [0, VERTICAL];
    normalize(correlate(), series, first, end, sums);
    cadences[w] = (60 * rate) / findPeriod(sums, rate);
  });
  return cadences;
}

function findAxes(channels: readonly Channel[]): number[] {
  const first = channels.find(({ name }) => /(^|_)acc_[xyz]$/.test(name));
  return first ? axesOf(first.name.slice(0, -'_x'.length), channels).filter((at) => at >= 0) : [];
}

/** Fills one series with the means of consecutive samples, less their own mean, which it returns. */
function averageDown(
  axis: Float32Array,
  offset: number,
  stride: number,
  series: Float32Array,
  lane: number,
): number {
  let total = 0;
  for (let to = lane, at = offset; to < series.length; to += LANES) {
    let sum = 0;
    for (let k = 0; k < stride; k++) sum += axis[at++];
    total += series[to] = sum / stride;
  }
  const mean = total / (series.length / LANES);
  for (let to = lane; to < series.length; to += LANES) series[to] -= mean;
  return mean;
}

/** Fills the last series with the motion along the mean acceleration, and sums the squares. */
function project(
  series: Float32Array,
  means: number[],
): { energy: number; verticalEnergy: number } {
  const norm = Math.hypot(...means) || 1;
  const [upX, upY = 0, upZ = 0] = means.map((mean) => mean / norm);
  let energy = 0;
  let verticalEnergy = 0;
  for (let at = 0; at < series.length; at += LANES) {
    const x = series[at];
    const y = series[at + 1];
    const z = series[at + 2];
    const vertical = (series[at + VERTICAL] = upX * x + upY * y + upZ * z);
    energy += x * x + y * y + z * z;
    verticalEnergy += vertical * vertical;
  }
  return { energy, verticalEnergy };
}

/**
 * Adds up the products of the series from `first` to `end`. Each lag's sum is divided by the energy
 * of the samples in it, so that few cycles bias no peak.
 */
function normalize(
  products: Float32Array,
  series: Float32Array,
  first: number,
  end: number,
  sums: Float64Array,
): void {
  let energy = 0;
  for (let lane = first; lane < end; lane++) energy += products[lane];
  for (let lag = 0, at = 0; lag < sums.length; lag++, at += LANES) {
    let sum = 0;
    let leaving = 0;
    for (let lane = first; lane < end; lane++) {
      const early = series[at + lane];
      const late = series[series.length - LANES - at + lane];
      sum += products[at + lane];
      leaving += early * early + late * late;
    }
    sums[lag] = sum / energy;
    energy -= leaving / 2;
  }
}

/** The lag of the first good peak of an autocorrelation after it has gone negative, or NaN. */
function findPeriod(sums: Float64Array, rate: number): number {
  const peaks: { lag: number; height: number }[] = [];
  let lag = 1;
  while (sums[lag] > 0) lag++;
  for (; lag < sums.length - 1; lag++) {
    const before = sums[lag - 1];
    const here = sums[lag];
    const after = sums[lag + 1];
    if (here <= before || here < after || lag + 0.5 < SHORTEST_PERIOD_SECONDS * rate) continue;
    const shift = (after - before) / (2 * (2 * here - before - after));
    peaks.push({ lag: lag + shift, height: here + (shift * (after - before)) / 4 });
  }
  const best = Math.max(...peaks.map(({ height }) => height));
  if (best < LEAST_CORRELATION) return NaN;
  const cycle = peaks.find(({ height }) => height >= 0.8 * best)?.lag ?? NaN;
  // Left and right steps differ, so a stride repeats better than a step but gives its length.
  const couldBeStride = cycle >= STRIDE_SECONDS[0] * rate && cycle <= STRIDE_SECONDS[1] * rate;
  const least = couldBeStride ? -1 : SUBHARMONIC_SHARE * best;
  const halves = peaks.some(
    ({ lag, height }) => height >= least && Math.abs(lag / cycle - 0.5) < 0.1,
  );
  return halves ? cycle / 2 : cycle;
}
