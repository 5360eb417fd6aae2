import { LANES } from '../../numeric/kernels/lane.js';
import type { Windows } from '../../signal/windows.js';
import { createWriter, WRITER_FLOATS } from './feature-writer.js';
import { gravityDescriber, type Triad } from './gravity-features.js';
import { scalesOf } from './scales.js';
import type { Sensor } from './sensors.js';
import { createSignalBank } from './signal-bank.js';
import { signalDescriber } from './signal-features.js';

/** Describes windows of one shape. */
export interface SensorDescriber {
  /** The aspect of motion that each column measures. */
  aspects: string[];
  /** Fills `rows` with the features of every sensor, window after window. */
  describe(windows: Pick<Windows, 'signal' | 'offsets'>, rows: Float32Array): void;
}

/** One window of one sensor, waiting in the bank. A single channel lies in the slot `whole`. */
interface Entry extends Triad {
  sensor: Sensor;
}

const WHOLE = { level: 'vigor', detailed: true };
const SINGLE = { level: '', detailed: true };
const AXIS = { level: 'vigor', detailed: false };
const TILTED_AXIS = { level: 'posture', detailed: false };

/** Entries are measured this many at a time, so that their signals fill the lanes. */
const BATCH = LANES;
// The bank's slots: signals described in detail, then axes, then jolts.
const FIRST_AXIS = 3 * BATCH;
const JOLTS = 6 * BATCH;

/** Prepares to describe windows of one length and rate. */
export function sensorDescriber(
  sensors: readonly Sensor[],
  { length, rateHz }: Pick<Windows, 'length' | 'rateHz'>,
  orientationFree: boolean,
): SensorDescriber {
  const scales = scalesOf(length, rateHz);
  const bank = createSignalBank(scales, JOLTS + LANES, WRITER_FLOATS);
  const writer = createWriter(bank);
  const gravity = gravityDescriber(bank, scales, writer, JOLTS);
  const emitSignal = signalDescriber(bank, scales, writer);
  const entries = Array.from({ length: BATCH }, (): Entry => {
    return { sensor: sensors[0], whole: 0, axes: 0, up: new Float64Array(3) };
  });

  /** Puts an entry's signals in the bank, and returns how many slots it filled from `whole` on. */
  function load(entry: Entry, signal: Windows['signal'], offset: number): number {
    const { floats, series, noises, at } = bank;
    const { sensor, whole, axes } = entry;
    const { channels } = sensor;
    const first = channels.length === 1 ? whole : axes;
    for (let c = 0; c < channels.length; c++) {
      floats.set(signal[channels[c]].subarray(offset, offset + length), at(first + c));
    }
    if (channels.length === 3) series.norms(at(axes), bank.stride, at(whole));
    if (sensor.feelsGravity) gravity.split(entry);
    const wholes = sensor.feelsGravity ? 3 : 1;
    // With no unit to go by, noise is taken as a small share of the values themselves.
    const noise = sensor.noise ?? 1e-3 * Math.abs(series.mean(at(whole), length)) + 1e-6;
    for (let c = 0; c < channels.length; c++) noises[first + c] = noise;
    for (let i = 0; i < wholes; i++) noises[whole + i] = noise;
    return wholes;
  }

  function emitSensor(entry: Entry): void {
    const { sensor, whole, axes } = entry;
    if (sensor.channels.length === 1) return emitSignal(whole, SINGLE);
    emitSignal(whole, WHOLE);
    if (sensor.feelsGravity) {
      emitSignal(whole + 1, WHOLE);
      emitSignal(whole + 2, WHOLE);
      gravity.emitMotion(entry);
    }
    if (orientationFree) return;
    if (sensor.feelsGravity) gravity.emitPosture(entry);
    for (let a = 0; a < 3; a++) emitSignal(axes + a, sensor.feelsGravity ? TILTED_AXIS : AXIS);
    for (let a = 0; a < 3; a++) {
      writer.values[writer.add('')] = bank.correlation(axes + a, axes + ((a + 1) % 3));
    }
  }

  /** Describes `count` pairs of a window and a sensor, numbered in the order of the result. */
  function emitBatch(
    signal: Windows['signal'],
    offsets: Int32Array,
    first: number,
    count: number,
  ): void {
    let wholes = 0;
    let axes = FIRST_AXIS;
    for (let i = 0; i < count; i++) {
      const entry = entries[i];
      entry.sensor = sensors[(first + i) % sensors.length];
      entry.whole = wholes;
      entry.axes = axes;
      wholes += load(entry, signal, offsets[Math.floor((first + i) / sensors.length)]);
      if (entry.sensor.channels.length === 3) axes += 3;
    }
    bank.measure(0, wholes, true);
    if (!orientationFree) bank.measure(FIRST_AXIS, axes, false);
    for (let i = 0; i < count; i++) emitSensor(entries[i]);
  }

  return {
    aspects: sensors.flatMap((sensor) =>
      writer.aspectsOf(() => emitSensor({ ...entries[0], sensor })),
    ),
    describe({ signal, offsets }, rows) {
      const total = offsets.length * sensors.length;
      for (let first = 0, filled = 0; first < total; first += BATCH) {
        emitBatch(signal, offsets, first, Math.min(BATCH, total - first));
        filled += writer.flush(rows, filled);
      }
    },
  };
}
