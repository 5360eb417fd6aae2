import { createSignalBank, type Detail, type Signal } from '../../numeric/kernels/signal-bank.js';
import type { Windows } from '../../signal/windows.js';
import type { Sensor } from './sensors.js';
import { planSignals, samplesIn, signalDescriber } from './signal-features.js';

/** Describes windows of one shape. */
export interface SensorDescriber {
  /** The aspect of motion that each column measures. */
  aspects: string[];
  /** Fills `rows` with the features of every sensor, window after window. */
  describe(windows: Pick<Windows, 'signal' | 'offsets'>, rows: Float32Array): void;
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
  verticalJolts: Signal;
  horizontalJolts: Signal;
}

/** A jolt is a change over `lag`, set beside the vertical signal `shift` before and after it. */
const JOLT_SECONDS = { lag: 0.05, shift: 0.1 };
/** Sensors' windows are measured this many at a time, since the bank is quickest when it is full. */
const BATCH = 4;
const MOST_SIGNALS_OF_A_DETAIL = 5;

/** Prepares to describe windows of one length and rate. */
export function sensorDescriber(
  sensors: readonly Sensor[],
  { length, rateHz }: Pick<Windows, 'length' | 'rateHz'>,
  orientationFree: boolean,
): SensorDescriber {
  const plan = planSignals(length, rateHz);
  const bank = createSignalBank(plan, MOST_SIGNALS_OF_A_DETAIL * BATCH);
  const { write, writeLog, flush, aspectsOf } = bank.writer;
  const describeSignal = signalDescriber(plan, rateHz, bank.writer);
  const joltLag = Math.min(length, samplesIn(JOLT_SECONDS.lag, rateHz));
  const joltShift = samplesIn(JOLT_SECONDS.shift, rateHz);
  const axisDetail = orientationFree ? 0 : 1;

  function copy(channel: Float32Array, offset: number, detail: Detail): Signal {
    const signal = bank.take(detail);
    signal.samples.set(channel.subarray(offset, offset + length));
    return signal;
  }

  function load(sensor: Sensor, signal: Windows['signal'], offset: number): Motion {
    const { channels } = sensor;
    const axes =
      channels.length === 3 ? channels.map((c) => copy(signal[c], offset, axisDetail)) : undefined;
    const whole = axes ? bank.take(2) : copy(signal[channels[0]], offset, 2);
    const turning = axes ? 1 - bank.magnitude(axes, whole) : 0;
    // With no unit to go by, noise is taken as a small share of the values themselves.
    whole.noise = sensor.noise ?? 1e-3 * Math.abs(bank.mean(whole, length)) + 1e-6;
    if (axes) for (const axis of axes) axis.noise = whole.noise;
    const gravity = axes && sensor.feelsGravity ? splitByGravity(axes, turning) : undefined;
    return { whole, axes, gravity };
  }

  function splitByGravity(axes: Signal[], turning: number): Gravity {
    const x = bank.mean(axes[0], length);
    const y = bank.mean(axes[1], length);
    const z = bank.mean(axes[2], length);
    const size = Math.sqrt(x * x + y * y + z * z) + 1e-6;
    const up = [x / size, y / size, z / size];
    const [vertical, horizontal] = [bank.take(2), bank.take(2)];
    const [verticalJolts, horizontalJolts] = [bank.take(0), bank.take(0)];
    vertical.noise = horizontal.noise = axes[0].noise;
    bank.split(axes, up, 0, vertical, horizontal);
    bank.split(axes, up, joltLag, verticalJolts, horizontalJolts);
    return { up, turning, vertical, horizontal, verticalJolts, horizontalJolts };
  }

  /** Damped by the two signals' noise. */
  function correlation(a: Signal, b: Signal): number {
    return bank.covariance(a, b, 0, 0, length, 1 / a.spread) / b.spread;
  }

  /** When in the vertical cycle the jolts come: their correlations with it, before and after. */
  function describeTiming(jolts: Signal, vertical: Signal): void {
    const count = length - joltLag;
    jolts.mean = bank.mean(jolts, count);
    const size = jolts.mean + vertical.noise;
    const variance = size * bank.covariance(jolts, jolts, 0, 0, count, 1 / size);
    const scale = 1 / (Math.sqrt(variance) + vertical.noise);
    for (let shift = joltLag - joltShift; shift <= joltLag + joltShift; shift += joltShift) {
      const from = Math.max(0, -shift);
      const to = Math.min(count, length - shift);
      const covariance = to > from ? bank.covariance(jolts, vertical, shift, from, to, scale) : 0;
      write('asymmetry', covariance / vertical.spread);
    }
  }

  function describeGravity(gravity: Gravity): void {
    const { up, turning, vertical, horizontal } = gravity;
    describeSignal(vertical, 'vigor', true);
    describeSignal(horizontal, 'vigor', true);
    write('', correlation(vertical, horizontal));
    writeLog('vigor', Math.max(0, turning) + 1e-4);
    describeTiming(gravity.horizontalJolts, vertical);
    describeTiming(gravity.verticalJolts, vertical);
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
    if (!axes || orientationFree) return;
    for (const axis of axes) describeSignal(axis, gravity ? 'posture' : 'vigor', false);
    for (let a = 0; a < 3; a++) write('', correlation(axes[a], axes[(a + 1) % 3]));
  }

  const describe: SensorDescriber['describe'] = ({ signal, offsets }, rows) => {
    const total = offsets.length * sensors.length;
    for (let next = 0, filled = 0; next < total; filled += flush(rows, filled)) {
      const batch: Motion[] = [];
      for (; batch.length < BATCH && next < total; next++) {
        const offset = offsets[Math.floor(next / sensors.length)];
        batch.push(load(sensors[next % sensors.length], signal, offset));
      }
      bank.measure();
      for (const motion of batch) describeMotion(motion);
      bank.release();
    }
  };

  const aspects = sensors.flatMap((sensor) => {
    const blank = load(
      { ...sensor, channels: sensor.channels.map(() => 0) },
      [new Float32Array()],
      0,
    );
    bank.release();
    return aspectsOf(() => describeMotion(blank));
  });
  return { aspects, describe };
}
