import fc from 'fast-check';
import { expect, test } from 'vitest';
import { createRandom } from '../../src/numeric/random.js';
import { filterAt, slidingMoments } from '../../src/numeric/sliding.js';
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

test.each([
  [200, 1],
  [37, 3],
  [1001, 2],
  [20_000, 100],
])(
  'a window of %i samples among others %i apart has the bits that it has alone',
  (length, step) => {
    const signal = [samples, samples.toReversed()];
    const offsets = Int32Array.from(
      { length: 20_000 / step },
      (_, w) => 5 + Math.floor(w * step * 1.01),
    );
    const together = slidingMoments(signal, offsets, length).data;
    const alone = [...offsets].flatMap((offset) => {
      const own = signal.map((channel) => channel.subarray(offset, offset + length));
      return [...slidingMoments(own, Int32Array.of(0), length).data];
    });
    expect(worst(together, alone)).toBe(0);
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
