import { GRAVITY } from '../../signal/units.js';

/** The rate at which the encoder sees a window. */
export const ENCODER_HZ = 20;

/** How many values {@link toBodyFrame} gives for each sample. */
export const BODY_CHANNELS = 12;

type Vector = [number, number, number];

/** The weight of each new sample in the smoothed direction of gravity, which lags by 0.15 s. */
const SMOOTHING = 0.25;
const PER_G = 1 / GRAVITY;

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
  channels: Float32Array = new Float32Array(encodedLength(axes[0].length, rateHz) * BODY_CHANNELS),
): Float32Array {
  const [xs, ys, zs] = rateHz === ENCODER_HZ ? axes : axes.map((it) => atEncoderRate(it, rateHz));
  const [up, first, second] = principalFrame(xs, ys, zs);
  const isKnown = upright[0] !== 0 || upright[1] !== 0 || upright[2] !== 0;
  let [wasVertical, wasMajor, wasMinor] = [0, 0, 0];
  let [sx, sy, sz] = [xs[0] * PER_G, ys[0] * PER_G, zs[0] * PER_G];
  if (!isKnown) channels.fill(0);
  for (let i = 0, at = 0; i < xs.length; i++, at += BODY_CHANNELS) {
    const x = xs[i] * PER_G;
    const y = ys[i] * PER_G;
    const z = zs[i] * PER_G;
    const vertical = along(up, x, y, z);
    const major = along(first, x, y, z);
    const minor = along(second, x, y, z);
    const rise = i > 0 ? vertical - wasVertical : 0;
    const push = i > 0 ? major - wasMajor : 0;
    const slip = i > 0 ? minor - wasMinor : 0;
    wasVertical = vertical;
    wasMajor = major;
    wasMinor = minor;
    channels[at] = compress(4 * (vertical - 1));
    channels[at + 1] = compress(4 * major);
    channels[at + 2] = compress(4 * minor);
    channels[at + 3] = compress(4 * (norm(x, y, z) - 1));
    channels[at + 4] = compress(30 * rise) / 2;
    channels[at + 5] = compress(30 * push) / 2;
    channels[at + 6] = compress(30 * slip) / 2;
    channels[at + 7] = Math.log(0.1 + 20 * norm(rise, push, slip)) / 2;
    if (!isKnown) continue;
    sx += SMOOTHING * (x - sx);
    sy += SMOOTHING * (y - sy);
    sz += SMOOTHING * (z - sz);
    const cosine = (sx * upright[0] + sy * upright[1] + sz * upright[2]) / (norm(sx, sy, sz) || 1);
    const angle = Math.acos(Math.max(-1, Math.min(1, cosine)));
    channels[at + 8] = compress(2 * (x * upright[0] + y * upright[1] + z * upright[2]));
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

/** A triangular kernel interpolates a slower signal and averages a faster one. */
function atEncoderRate(axis: Float32Array, rateHz: number): Float32Array {
  const step = rateHz / ENCODER_HZ;
  const reach = Math.max(1, 0.75 * step);
  const result = new Float32Array(encodedLength(axis.length, rateHz));
  for (let i = 0; i < result.length; i++) {
    const center = Math.min(i * step, axis.length - 1);
    const last = Math.min(axis.length - 1, center + reach);
    let total = 0;
    let weights = 0;
    for (let j = Math.max(0, Math.ceil(center - reach)); j <= last; j++) {
      const weight = reach - Math.abs(j - center);
      total += weight * axis[j];
      weights += weight;
    }
    result[i] = total / weights;
  }
  return result;
}

/** The direction of the mean, and the principal axes across it, each with its heavier tail positive. */
function principalFrame(xs: Float32Array, ys: Float32Array, zs: Float32Array): Vector[] {
  const mean: Vector = [0, 0, 0];
  for (let i = 0; i < xs.length; i++) {
    mean[0] += xs[i];
    mean[1] += ys[i];
    mean[2] += zs[i];
  }
  const up = unit(mean);
  const [p, q] = acrossOf(up);
  let [pp, pq, qq] = [0, 0, 0];
  for (let i = 0; i < xs.length; i++) {
    const a = along(p, xs[i], ys[i], zs[i]);
    const b = along(q, xs[i], ys[i], zs[i]);
    pp += a * a;
    pq += a * b;
    qq += b * b;
  }
  const angle = Math.atan2(2 * pq, pp - qq) / 2;
  const across = [angle, angle + Math.PI / 2].map((turn): Vector => {
    const [cos, sin] = [Math.cos(turn), Math.sin(turn)];
    const axis: Vector = [
      cos * p[0] + sin * q[0],
      cos * p[1] + sin * q[1],
      cos * p[2] + sin * q[2],
    ];
    let skew = 0;
    for (let i = 0; i < xs.length; i++) {
      const value = along(axis, xs[i], ys[i], zs[i]);
      skew += value * value * value;
    }
    return skew < 0 ? [-axis[0], -axis[1], -axis[2]] : axis;
  });
  return [up, ...across];
}

function along(direction: Vector, x: number, y: number, z: number): number {
  return direction[0] * x + direction[1] * y + direction[2] * z;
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
