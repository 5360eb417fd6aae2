import { readFileSync, statSync } from 'node:fs';
import { expect, test } from 'vitest';
import { loadEncoder, simulateRecording, slidingWindows, type Windows } from 'zeroshot-har';
import { loadEncoderState } from '../../src/features/encoder/encoder.js';
import { rowAt } from '../../src/numeric/rows.js';
import { cosine } from '../../src/numeric/vectors.js';
import { onPlainBackend } from '../support/backends.js';

const encoder = await loadEncoder();
const channels = ['acc_x', 'acc_y', 'acc_z'].map((name) => ({ name, unit: 'm/s²' }));
const cases: { axes: number[][]; upright: number[]; output: number[] }[] = JSON.parse(
  readFileSync(new URL('../fixtures/encoder.json', import.meta.url), 'utf8'),
);

function embed(axes: number[][], upright = [0, 0, 0]): Float32Array {
  const signal = axes.map((axis) => Float32Array.from(axis));
  const shape = { channels, rateHz: 20, length: axes[0].length, offsets: new Int32Array(1) };
  return encoder.extract({ ...shape, signal, upright: Float32Array.from(upright) }).data;
}

const largestDifference = (a: ArrayLike<number>, b: ArrayLike<number>) =>
  Math.max(Math.abs(a.length - b.length), ...Array.from(a, (value, i) => Math.abs(value - b[i])));

const windowsOf = (activity: string, rateHz = 20): Windows =>
  slidingWindows(simulateRecording([{ activity, seconds: 40 }], { rateHz: 100 }), {
    rateHz,
    seconds: 5,
    stepSeconds: 1,
  });

test.each([0, 1, 2])('both backends agree with PyTorch on window %i of the fixture', async (i) => {
  const { axes, upright, output } = cases[i];
  expect(largestDifference(embed(axes, upright), output)).toBeLessThan(1e-4);
  const plain = await onPlainBackend(() => embed(axes, upright));
  expect(largestDifference(plain, output)).toBeLessThan(1e-4);
});

test('the weights take under 300 KB', () => {
  expect(statSync(new URL('../../assets/encoder.js', import.meta.url)).size).toBeLessThan(300_000);
});

test('turning or mirroring the device changes nothing', () => {
  const { axes, upright } = cases[2];
  const moved = ([x, y, z]: number[]) => [0.6 * y - 0.8 * z, x, 0.8 * y + 0.6 * z];
  const samples = axes[0].map((_, i) => moved(axes.map((axis) => axis[i])));
  const turned = [0, 1, 2].map((c) => samples.map((sample) => sample[c]));
  expect(largestDifference(embed(turned, moved(upright)), embed(axes, upright))).toBeLessThan(1e-4);
});

test('a row depends on its own window alone, to the last bit', () => {
  const windows = windowsOf('boxing');
  const alone = encoder.extract({ ...windows, offsets: windows.offsets.slice(33, 34) });
  expect(alone.data).toEqual(rowAt(encoder.extract(windows), 33));
});

test.each([12.5, 25, 100])('a window at %d Hz is described as it is at 20 Hz', (rateHz) => {
  const first = (activity: string, hz: number) =>
    rowAt(encoder.extract(windowsOf(activity, hz)), 0);
  expect(cosine(first('walking', rateHz), first('walking', 20))).toBeGreaterThan(0.9);
  expect(cosine(first('rowing', rateHz), first('walking', 20))).toBeLessThan(0.6);
});

test('a sensor that reads zeros gives finite features', () => {
  expect(embed([0, 1, 2].map(() => new Array(30).fill(0))).every(Number.isFinite)).toBe(true);
});

test('channels with no accelerometer are refused', () => {
  const gyroscope = channels.map(({ name }) => ({
    name: name.replace('acc', 'gyro'),
    unit: 'rad/s',
  }));
  expect(() => encoder.extract({ ...windowsOf('walking'), channels: gyroscope })).toThrow(
    /accelerometer/,
  );
});

test('saved weights load, and layers that do not fit are refused', () => {
  const saved = encoder.save() as { hidden: object; output: object };
  const windows = windowsOf('walking');
  expect(loadEncoderState(saved).extract(windows)).toEqual(encoder.extract(windows));
  expect(() => loadEncoderState({ ...saved, hidden: saved.output })).toThrow(/do not fit/);
});

test('a window gives the same bits alone, among others and on either backend', async () => {
  const windows = windowsOf('walking', 20);
  const all = encoder.extract(windows).data;
  const last = encoder.extract({ ...windows, offsets: windows.offsets.slice(-1) }).data;
  expect(last).toEqual(all.slice(-last.length));
  const few = { ...windows, offsets: windows.offsets.slice(0, 3) };
  const plain = await onPlainBackend(() => encoder.extract(few).data);
  expect(plain).toEqual(all.slice(0, plain.length));
});

test('a value that is no number spoils its own window alone, and is not hidden', () => {
  const windows = windowsOf('walking', 20);
  windows.signal[1][windows.offsets[0] + 3] = NaN;
  const { data, columns } = encoder.extract(windows);
  expect(data.subarray(0, columns).every(Number.isNaN)).toBe(true);
  expect(data.subarray(columns).every(Number.isFinite)).toBe(true);
});
