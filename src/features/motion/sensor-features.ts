import { createSignalBank, Signal } from '../../numeric/kernels/signal-bank.js';
import { createRows } from '../../numeric/rows.js';
import type { Channel } from '../../signal/recording.js';
import { axesOf, isMagnetometer } from '../../signal/sensors.js';
import type { Windows } from '../../signal/windows.js';
import type { FeatureExtractor } from '../extractor.js';
import { planSignals, samplesIn, signalDescriber } from './signal-features.js';
import { trajectoryDescriber } from './trajectory-features.js';

/** Channels that are described together. */
export interface Sensor {
  /** One channel index, or three for x, y and z. */
  channels: number[];
  /** Whether it is an accelerometer whose mean points along gravity. */
  feelsGravity: boolean;
  /** A spread this small is the sensor's own noise; `undefined` where its unit is not known. */
  noise: number | undefined;
}

/** The signals of one window of one sensor. */
interface Motion {
  /** The magnitude of three axes, or a single channel. */
  whole: Signal;
  axes?: Signal[];
  gravity?: Gravity;
}

/** An accelerometer's motion along and across gravity. */
interface Gravity {
  up: number[];
  /** The circular variance of the direction of acceleration: 0 while it holds, and at most 1. */
  turning: number;
  vertical: Signal;
  horizontal: Signal;
  /** The vertical ones, and the horizontal. */
  jolts: Signal[];
}

/** A jolt is a change over `lag`, set beside the vertical signal `shift` before and after it. */
const JOLT_SECONDS = { lag: 0.05, shift: 0.1 };
/** Sensors' windows are measured this many at a time, since the bank is quickest when it is full. */
const BATCH = 4;
const MOST_SIGNALS_OF_A_DETAIL = 5;
const NOISE_BY_UNIT = new Map([
  ['m/s²', 0.03],
  ['rad/s', 0.01],
  ['µT', 0.3],
]);

/** Which features there are. */
export interface MotionSettings {
  orientationFree: boolean;
  /** Absent from the models of version 0.1, which have no features of the trajectory. */
  trajectory?: boolean;
}

/** Prepares to describe windows of one shape. */
export function planExtraction(
  { channels, length, rateHz }: Windows,
  { orientationFree, trajectory }: MotionSettings,
): FeatureExtractor['extract'] {
  const sensors = findSensors(channels);
  const plan = planSignals(length, rateHz);
  const bank = createSignalBank(plan, MOST_SIGNALS_OF_A_DETAIL * BATCH);
  const { write, writeLog, flush, aspectsOf } = bank.writer;
  const describeSignal = signalDescriber(plan, rateHz, bank.writer);
  const describeTrajectory = trajectoryDescriber(
    bank.trajectories,
    bank.writer,
    { length, rateHz },
    orientationFree,
  );
  const joltLag = Math.min(length, samplesIn(JOLT_SECONDS.lag, rateHz));
  const joltShift = samplesIn(JOLT_SECONDS.shift, rateHz);

  function load(sensor: Sensor, signal: Windows['signal'], offset: number): Motion {
    const { channels, noise, feelsGravity } = sensor;
    const detail = channels.length === 1 ? 2 : orientationFree ? 0 : 1;
    const axes = channels.map((c) => bank.copy(signal[c], offset, detail));
    const magnitude = axes.length === 3 ? bank.magnitude(axes) : undefined;
    const whole = magnitude?.lengths ?? axes[0];
    // With no unit to go by, noise is taken as a small share of the values themselves.
    whole.noise = noise ?? 1e-3 * Math.abs(whole.mean) + 1e-6;
    if (!magnitude) return { whole };
    for (const axis of axes) axis.noise = whole.noise;
    if (!feelsGravity) return { whole, axes };
    const size = Math.sqrt(axes.reduce((sum, { mean }) => sum + mean * mean, 0)) + 1e-6;
    const up = [axes[0].mean / size, axes[1].mean / size, axes[2].mean / size];
    const { 0: vertical, 1: horizontal } = bank.split(axes, up, 0);
    vertical.noise = horizontal.noise = whole.noise;
    const jolts = bank.split(axes, up, joltLag);
    const turning = 1 - magnitude.steadiness;
    return { whole, axes, gravity: { up, turning, vertical, horizontal, jolts } };
  }

  /** Damped by the two signals' noise. */
  function correlation(a: Signal, b: Signal): number {
    return bank.covariance(a, b, 0, 0, length, 1 / a.spread) / b.spread;
  }

  /** When in the vertical cycle the jolts come: their correlations with it, before and after. */
  function describeTiming(jolts: Signal, vertical: Signal): void {
    const count = length - joltLag;
    const scale = 1 / (jolts.deviation + vertical.noise);
    for (let shift = joltLag - joltShift; shift <= joltLag + joltShift; shift += joltShift) {
      const from = Math.max(0, -shift);
      const to = Math.min(count, length - shift);
      const covariance = to > from ? bank.covariance(jolts, vertical, shift, from, to, scale) : 0;
      write('asymmetry', covariance / vertical.spread);
    }
  }

  function describeGravity({ up, turning, vertical, horizontal, jolts }: Gravity): void {
    describeSignal(vertical, 'vigor', true);
    describeSignal(horizontal, 'vigor', true);
    write('', correlation(vertical, horizontal));
    writeLog('vigor', Math.max(0, turning) + 1e-4);
    describeTiming(jolts[1], vertical);
    describeTiming(jolts[0], vertical);
    if (orientationFree) return;
    for (const part of up) {
      write('posture', part);
      // Stays the same when a watch is worn on the other wrist, or a phone upside down.
      write('posture', Math.abs(part));
    }
  }

  function describeMotion({ whole, axes, gravity }: Motion): void {
    describeSignal(whole, axes ? 'vigor' : '', true);
    if (gravity) describeGravity(gravity);
    if (!axes) return;
    if (!orientationFree) {
      for (const axis of axes) describeSignal(axis, gravity ? 'posture' : 'vigor', false);
      for (let a = 0; a < 3; a++) write('', correlation(axes[a], axes[(a + 1) % 3]));
    }
    if (trajectory) describeTrajectory(axes, whole);
  }

  const aspects = sensors.flatMap((sensor) => {
    const blank = load(sensor, Array(channels.length).fill(new Float32Array()), 0);
    bank.measure();
    return aspectsOf(() => describeMotion(blank));
  });

  return ({ signal, offsets }) => {
    const result = createRows(offsets.length, aspects.length);
    const total = offsets.length * sensors.length;
    for (let next = 0, filled = 0; next < total; filled += flush(result.data, filled)) {
      const batch: Motion[] = [];
      for (; batch.length < BATCH && next < total; next++) {
        const offset = offsets[Math.floor(next / sensors.length)];
        batch.push(load(sensors[next % sensors.length], signal, offset));
      }
      bank.measure();
      for (const motion of batch) describeMotion(motion);
    }
    return { ...result, frames: 1, aspects };
  };
}

/**
 * Groups channels into three-axis sensors and single channels. Magnetometers feel the room as much
 * as the motion, so they are left out unless there is nothing else.
 */
function findSensors(channels: readonly Channel[]): Sensor[] {
  const names = channels.map(({ name }) => name);
  const useful = channels.filter(({ name }) => !isMagnetometer(name));
  return (useful.length > 0 ? useful : channels).flatMap(({ name, unit }) => {
    const stem = /^(.*)_[xyz]$/.exec(name)?.[1];
    const axes = stem ? axesOf(stem, channels) : [-1];
    const noise = NOISE_BY_UNIT.get(unit ?? '');
    if (axes.includes(-1)) return { channels: [names.indexOf(name)], feelsGravity: false, noise };
    const feelsGravity = /(^|_)acc_x$/.test(name) && !/(^|_)linear_acc_x$/.test(name);
    return name.endsWith('_x') ? { channels: axes, feelsGravity, noise } : [];
  });
}
