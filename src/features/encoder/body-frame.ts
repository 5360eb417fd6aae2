import { sumOf } from '../../numeric/vectors.js';
import { GRAVITY } from '../../signal/units.js';

/** The rate at which the encoder sees a window. */
export const ENCODER_HZ = 20;

/** How many values {@link toBodyFrame} gives for each sample. */
export const BODY_CHANNELS = 12;

/** Typed, since a list changes its type with its numbers, and the loops would be compiled anew. */
type Vector = Float64Array;

interface Axes {
  xs: Float32Array;
  ys: Float32Array;
  zs: Float32Array;
}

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
  const even = rateHz === ENCODER_HZ ? axes : axes.map((axis) => atEncoderRate(axis, rateHz));
  const samples = { xs: even[0], ys: even[1], zs: even[2] };
  const up = unit(sumOf(even[0]), sumOf(even[1]), sumOf(even[2]));
  const across = Math.abs(up[0]) < 0.5 ? unit(0, up[2], -up[1]) : unit(-up[2], 0, up[0]);
  const aside = cross(up, across);
  const angle = principalAngle(samples, across, aside);
  const major = across.map((value, c) => Math.cos(angle) * value + Math.sin(angle) * aside[c]);
  const minor = cross(up, major);
  writeMotion(samples, up, bySkew(samples, major), bySkew(samples, minor), channels.fill(0));
  if (upright[0] !== 0 || upright[1] !== 0 || upright[2] !== 0) {
    writePosture(samples, Float64Array.of(upright[0], upright[1], upright[2]), channels);
  }
  return channels;
}

function writeMotion(
  { xs, ys, zs }: Axes,
  up: Vector,
  major: Vector,
  minor: Vector,
  channels: Float32Array,
): void {
  for (let i = 0, at = 0; i < xs.length; i++, at += BODY_CHANNELS) {
    const before = Math.max(0, i - 1);
    const x = xs[i] * PER_G;
    const y = ys[i] * PER_G;
    const z = zs[i] * PER_G;
    const dx = x - xs[before] * PER_G;
    const dy = y - ys[before] * PER_G;
    const dz = z - zs[before] * PER_G;
    channels[at] = compress(4 * (along(up, x, y, z) - 1));
    channels[at + 1] = compress(4 * along(major, x, y, z));
    channels[at + 2] = compress(4 * along(minor, x, y, z));
    channels[at + 3] = compress(4 * (norm(x, y, z) - 1));
    channels[at + 4] = compress(30 * along(up, dx, dy, dz)) / 2;
    channels[at + 5] = compress(30 * along(major, dx, dy, dz)) / 2;
    channels[at + 6] = compress(30 * along(minor, dx, dy, dz)) / 2;
    channels[at + 7] = Math.log(0.1 + 20 * norm(dx, dy, dz)) / 2;
  }
}

function writePosture({ xs, ys, zs }: Axes, upright: Vector, channels: Float32Array): void {
  let x = xs[0];
  let y = ys[0];
  let z = zs[0];
  for (let i = 0, at = 0; i < xs.length; i++, at += BODY_CHANNELS) {
    x += SMOOTHING * (xs[i] - x);
    y += SMOOTHING * (ys[i] - y);
    z += SMOOTHING * (zs[i] - z);
    const cosine = along(upright, x, y, z) / (norm(x, y, z) || 1);
    const angle = Math.acos(Math.max(-1, Math.min(1, cosine)));
    channels[at + 8] = compress(2 * PER_G * along(upright, xs[i], ys[i], zs[i]));
    channels[at + 9] = angle - 1;
    channels[at + 10] = Math.log(0.1 + angle);
    channels[at + 11] = 1;
  }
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

/** The angle from `p` toward `q` of the direction along which the samples vary most. */
function principalAngle({ xs, ys, zs }: Axes, p: Vector, q: Vector): number {
  let products = 0;
  let squares = 0;
  for (let i = 0; i < xs.length; i++) {
    const a = along(p, xs[i], ys[i], zs[i]);
    const b = along(q, xs[i], ys[i], zs[i]);
    products += a * b;
    squares += a * a - b * b;
  }
  return Math.atan2(2 * products, squares) / 2;
}

/** The direction or its opposite, whichever has the samples' heavier tail. */
function bySkew({ xs, ys, zs }: Axes, direction: Vector): Vector {
  let skew = 0;
  for (let i = 0; i < xs.length; i++) {
    const value = along(direction, xs[i], ys[i], zs[i]);
    skew += value * value * value;
  }
  return skew < 0 ? direction.map((value) => -value) : direction;
}

function along(direction: Vector, x: number, y: number, z: number): number {
  return direction[0] * x + direction[1] * y + direction[2] * z;
}

function cross(a: Vector, b: Vector): Vector {
  return unit(a[1] * b[2] - a[2] * b[1], a[2] * b[0] - a[0] * b[2], a[0] * b[1] - a[1] * b[0]);
}

function unit(x: number, y: number, z: number): Vector {
  const length = norm(x, y, z);
  return length > 0
    ? Float64Array.of(x / length, y / length, z / length)
    : Float64Array.of(1, 0, 0);
}

function norm(x: number, y: number, z: number): number {
  return Math.sqrt(x * x + y * y + z * z);
}
