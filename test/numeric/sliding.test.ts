import fc from 'fast-check';
import { expect, test } from 'vitest';
import { createRandom } from '../../src/numeric/random.js';
import { filterAt, slidingMoments } from '../../src/numeric/series/sliding.js';
import { onPlainBackend } from '../support/backends.js';

const random = createRandom(1);
const samples = Float32Array.from({ length: 60_000 }, () => 10 + random.normal());
const worst = (a, b) => a.reduce((most, value, i) => Math.max(most, Math.abs(value - b[i])), 0);
const runs = { seed: 1, numRuns: 25 };

test('sliding moments agree with their plain twin', async () => {
  const sizes = [fc.integer({ min: 1, max: 300 }), fc.integer({ min: 1, max: 900 })];
  await fc.assert(
    fc.asyncProperty(...sizes, async (length, step) => {
      const count = Math.floor((samples.length - length) / step) + 1;
      const offsets = Int32Array.from({ length: count }, (_, w) => w * step);
      const run = () => slidingMoments([samples], offsets, length).data;
      expect(worst(run(), await onPlainBackend(run))).toBeLessThan(2e-6);
    }),
    runs,
  );
});

const signals = {
  noise: samples,
  'noise about zero': samples.map((value) => value - 10),
  'a few levels, with both zeros': samples.map((value) => Math.round(value - 10) / 64),
  'the last bits of a large value': samples.map((value) => 1e6 + value / 16),
  'spikes and holes': samples.map((value, i) => [1e15, NaN, -Infinity][(i % 1500) / 500] ?? value),
};

test.each(Object.keys(signals))(
  'among close windows of %s, each has the bits that it has alone',
  async (name) => {
    const check = (length, step) => {
      const signal = [signals[name], signals[name].toReversed()].map((it) => it.subarray(0, 5000));
      const count = Math.floor((5000 - length) / step) + 1;
      const offsets = Int32Array.from({ length: count }, (_, w) => w * step);
      const together = slidingMoments(signal, offsets, length).data;
      const alone = [...offsets].flatMap((offset) => [
        ...slidingMoments(signal, Int32Array.of(offset), length).data,
      ]);
      expect(alone.findIndex((value, i) => !Object.is(value, together[i]))).toBe(-1);
    };
    check(200, 1);
    check(98, 1);
    check(1001, 2.5);
    await onPlainBackend(() => check(49, 1));
  },
);

test('after a spike, close windows on a large constant have no variance', () => {
  const signal = new Float32Array(1000).fill(1e6 + 0.0625).fill(1e12, 0, 1);
  const offsets = Int32Array.from({ length: 800 }, (_, w) => w);
  const { data } = slidingMoments([signal], offsets, 200);
  expect(new Set(data.subarray(4))).toEqual(new Set([signal[1], 0]));
});

test('the filter agrees with its plain twin', async () => {
  const sizes = [fc.integer({ min: 1, max: 20 }), fc.integer({ min: 2, max: 50 })];
  await fc.assert(
    fc.asyncProperty(...sizes, async (fours, stride) => {
      const side = Array.from({ length: 4 * fours }, () => 0.1 * random.normal());
      const taps = Float32Array.from([...side, ...side.toReversed()]);
      const run = () => {
        const output = new Float32Array(Math.floor((samples.length - taps.length) / stride));
        filterAt(samples, { center: side.length, stride, taps }, output);
        return output;
      };
      expect(worst(run(), await onPlainBackend(run))).toBeLessThan(1e-5);
    }),
    runs,
  );
});
