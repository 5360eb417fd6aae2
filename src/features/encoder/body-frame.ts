import { sum } from 'd3-array';
import { GRAVITY } from '../../signal/units.js';

/** The rate at which the encoder sees a window. */
export const ENCODER_HZ = 20;

/** How many values {@link toBodyFrame} gives for each sample. */
export const BODY_CHANNELS = 12;

type Vector = [number, number, number];

/** The weight of each new sample in the smoothed direction of gravity, which lags by 0.15 s. */
const SMOOTHING = 0.25;

/** How many samples a window has at {@link ENCODER_HZ}. */
export function encodedLength(samples: number, rateHz: number): number {
  return Math.max(1, Math.round((samples * ENCODER_HZ) / rateHz));
}

/**
 * A window of an accelerometer, in m/s², as channels that stay the same however the device is
 * turned, sample after sample at {@link ENCODER_HZ}:
 *
 * - 0 to 3: acceleration along the window's mean, along its two principal axes across that, and its
 *   magnitude;
 * - 4 to 7: the changes of the first three from sample to sample, and the size of that change;
 * - 8 to 11: acceleration along `upright`, the smoothed angle to it, that angle's logarithm, and 1.
 *   All four are 0 when `upright` is zeros.
 */
export function toBodyFrame(
  axes: readonly Float32Array[],
  rateHz: number,
  upright: ArrayLike<number>,
): Float32Array {
  const [x, y, z] = axes.map((axis) => atEncoderRate(axis, rateHz));
  const along = ([a, b, c]: Vector): Float64Array =>
    x.map((_, i) => a * x[i] + b * y[i] + c * z[i]);
  const up = unit([sum(x), sum(y), sum(z)]);
  const vertical = along(up);
  const [major, minor] = principalAxes(acrossOf(up).map(along));
  const isKnown = upright[0] !== 0 || upright[1] !== 0 || upright[2] !== 0;

  const channels = new Float32Array(x.length * BODY_CHANNELS);
  let [sx, sy, sz] = [x[0], y[0], z[0]];
  for (let i = 0, at = 0; i < x.length; i++, at += BODY_CHANNELS) {
    const before = Math.max(0, i - 1);
    const rise = vertical[i] - vertical[before];
    const push = major[i] - major[before];
    const slip = minor[i] - minor[before];
    channels[at] = compress(4 * (vertical[i] - 1));
    channels[at + 1] = compress(4 * major[i]);
    channels[at + 2] = compress(4 * minor[i]);
    channels[at + 3] = compress(4 * (norm(x[i], y[i], z[i]) - 1));
    channels[at + 4] = compress(30 * rise) / 2;
    channels[at + 5] = compress(30 * push) / 2;
    channels[at + 6] = compress(30 * slip) / 2;
    channels[at + 7] = Math.log(0.1 + 20 * norm(rise, push, slip)) / 2;
    if (!isKnown) continue;
    sx += SMOOTHING * (x[i] - sx);
    sy += SMOOTHING * (y[i] - sy);
    sz += SMOOTHING * (z[i] - sz);
    const cosine = (sx * upright[0] + sy * upright[1] + sz * upright[2]) / (norm(sx, sy, sz) || 1);
    const angle = Math.acos(Math.max(-1, Math.min(1, cosine)));
    channels[at + 8] = compress(2 * (x[i] * upright[0] + y[i] * upright[1] + z[i] * upright[2]));
    channels[at + 9] = angle - 1;
    channels[at + 10] = Math.log(0.1 + angle);
    channels[at + 11] = 1;
  }
  return channels;
}

/** Linear near zero and a square root far from it, so that typing and jumping share one scale. */
function compress(value: number): number {
  return value / Math.sqrt(1 + Math.abs(value));
}

/** In g. A triangular kernel interpolates a slower signal and averages a faster one. */
function atEncoderRate(axis: Float32Array, rateHz: number): Float64Array {
  const step = rateHz / ENCODER_HZ;
  const reach = Math.max(1, 0.75 * step);
  const result = new Float64Array(encodedLength(axis.length, rateHz));
  for (let i = 0; i < result.length; i++) {
    const center = Math.min(i * step, axis.length - 1);
    const last = Math.min(axis.length - 1, center + reach);
    let [total, weights] = [0, 0];
    for (let j = Math.max(0, Math.ceil(center - reach)); j <= last; j++) {
      const weight = reach - Math.abs(j - center);
      total += weight * axis[j];
      weights += weight;
    }
    result[i] = total / weights / GRAVITY;
  }
  return result;
}

/** Two series of mean zero, turned to their principal axes, each with its heavier tail positive. */
function principalAxes([a, b]: Float64Array[]): Float64Array[] {
  let [aa, ab, bb] = [0, 0, 0];
  for (let i = 0; i < a.length; i++) {
    aa += a[i] * a[i];
    ab += a[i] * b[i];
    bb += b[i] * b[i];
  }
  const angle = Math.atan2(2 * ab, aa - bb) / 2;
  return [angle, angle + Math.PI / 2].map((turn) => {
    const [cos, sin] = [Math.cos(turn), Math.sin(turn)];
    const series = a.map((value, i) => cos * value + sin * b[i]);
    const skew = series.reduce((total, value) => total + value * value * value, 0);
    return skew < 0 ? series.map((value) => -value) : series;
  });
}

/** Two unit vectors at right angles to a unit vector and to each other. */
function acrossOf([x, y, z]: Vector): Vector[] {
  const [a, b, c] = unit(Math.abs(x) < 0.5 ? [0, z, -y] : [-z, 0, x]);
  return [
    [a, b, c],
    [y * c - z * b, z * a - x * c, x * b - y * a],
  ];
}

function unit([x, y, z]: Vector): Vector {
  const length = norm(x, y, z);
  return length > 0 ? [x / length, y / length, z / length] : [1, 0, 0];
}

function norm(x: number, y: number, z: number): number {
  return Math.sqrt(x * x + y * y + z * z);
}
