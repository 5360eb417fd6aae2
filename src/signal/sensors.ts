import type { Channel } from './recording.js';

const AXES = ['x', 'y', 'z'];

/** The three channels of a sensor. */
export function triad(sensor: string, unit: string): Channel[] {
  return AXES.map((axis) => ({ name: `${sensor}_${axis}`, unit }));
}

/** The columns of a sensor's three axes, with -1 for any that is absent. */
export function axesOf(sensor: string, channels: readonly Channel[]): number[] {
  return AXES.map((axis) => channels.findIndex(({ name }) => name === `${sensor}_${axis}`));
}

/** Whether a channel is of an accelerometer or a gyroscope, by its name or its canonical unit. */
export function isMotion({ name, unit }: Channel): boolean {
  return unit === 'm/s²' || unit === 'rad/s' || /(^|_)(acc|gyro)_[xyz]$/.test(name);
}

/** Whether a channel is an axis of a magnetometer, wherever it is worn. */
export function isMagnetometer(name: string): boolean {
  return /(^|_)mag_[xyz]$/.test(name);
}
