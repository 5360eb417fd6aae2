import fc from 'fast-check';
import { readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { HarError, motionFeatures } from 'zeroshot-har';
import { loadMotionFeatures } from '../../src/features/motion/motion.js';
import { createRandom } from '../../src/numeric/random.js';
import { rowAt } from '../../src/numeric/rows.js';
import { MAX_WINDOW_SAMPLES } from '../../src/signal/window-size.js';
import { onPlainBackend } from '../support/backends.js';
import { largestDifference } from '../support/rows.js';
import { ACC } from '../support/signals.js';

const triad = (name, unit) => [...'xyz'].map((axis) => ({ name: `${name}_${axis}`, unit }));
const GYRO = triad('gyro', 'rad/s');
const MAG = triad('mag', 'µT');
const HEART = { name: 'heart_rate', unit: null };
const MIXED = [...ACC, ...GYRO, HEART];
const NOISE = 0.03;
const FREE = { orientationFree: true };

/** The columns of a signal that is described in detail, and the first of an accelerometer's own. */
const [MEAN, LOW, HIGH, SPREAD, JERK, SKEW, BANDS] = [0, 1, 2, 3, 4, 5, 6];
const [ENTROPY, FREQUENCY, JERK_SKEW, KURTOSIS, PEAK, PROMINENCE] = [14, 15, 16, 17, 18, 19];
const [ALONG, ACROSS, TURNING, JOLTS_ACROSS, JOLTS_ALONG, UP] = [20, 40, 61, 62, 65, 68];

/** Windows that follow each other, of the samples `valueAt(channel, seconds)`. */
function windowsOf(channels, valueAt, { length = 200, rateHz = 50, count = 1 } = {}) {
  const signal = channels.map((_, c) =>
    new Float32Array(length * count).map((_, i) => valueAt(c, i / rateHz)),
  );
  const offsets = Int32Array.from({ length: count }, (_, w) => w * length);
  return { channels, rateHz, length, signal, offsets };
}

const extract = (windows, options?) => motionFeatures(options).extract(windows);
const wave = (hertz, seconds) => Math.sin(2 * Math.PI * hertz * seconds);

function restless(seed = 1) {
  const { normal } = createRandom(seed);
  return (c, t) => [2, -4, 8][c % 3] + 3 * wave(1.7, t + c / 7) + wave(3.4, t) + normal();
}

function only(windows, keep) {
  const kept = (_, c) => keep.includes(windows.channels[c]);
  return {
    ...windows,
    channels: windows.channels.filter(kept),
    signal: windows.signal.filter(kept),
  };
}

describe.each([
  ['SIMD', (work) => work()],
  ['plain JavaScript', onPlainBackend],
])('in %s', (_, run) => {
  const valuesOf = (windows, options?) => run(() => extract(windows, options).data);

  test('every column agrees with NumPy', async () => {
    const path = new URL('../fixtures/motion/numpy.json', import.meta.url);
    for (const { rateHz, all, orientationFree, signal } of JSON.parse(readFileSync(path, 'utf8'))) {
      const windows = {
        ...windowsOf(MIXED, () => 0, { length: signal[0].length, rateHz }),
        signal: signal.map((values) => Float32Array.from(values)),
      };
      expect(largestDifference(await valuesOf(windows), all)).toBeLessThan(2e-5);
      expect(largestDifference(await valuesOf(windows, FREE), orientationFree)).toBeLessThan(2e-5);
    }
  });

  test('a vertical sine has its textbook moments, band, frequency and period', async () => {
    const bouncing = (c, t) => (c === 2 ? 9.8 + 3 * wave(2.5, t) : 0);
    const row = await valuesOf(windowsOf(ACC, bouncing, { length: 1000, rateHz: 100 }));
    const deviation = 3 / Math.SQRT2;
    for (const at of [0, ALONG]) {
      expect(row[at + MEAN]).toBeCloseTo(9.8, 4);
      expect(row[at + LOW]).toBeCloseTo(9.8 - 3 * Math.cos(0.1 * Math.PI), 4);
      expect(row[at + HIGH]).toBeCloseTo(9.8 + 3 * Math.cos(0.1 * Math.PI), 4);
      expect(row[at + SPREAD]).toBeCloseTo(Math.log(deviation + NOISE), 4);
      const jerk = 2 * Math.sin(Math.PI * 2.5 * 0.04) * deviation * (0.05 / 0.04);
      expect(row[at + JERK]).toBeCloseTo(Math.log(jerk + NOISE), 2);
      expect(row[at + SKEW]).toBeCloseTo(0, 4);
      expect(row[at + KURTOSIS]).toBeCloseTo(Math.log1p(1.5 / (1 + NOISE / deviation) ** 4), 4);
      const shares = [...row.subarray(at + BANDS, at + BANDS + 8)].map(
        (band) => Math.exp(2 * band) / deviation ** 2,
      );
      expect(shares.map((share) => Math.round(10 * share))).toEqual([0, 0, 0, 0, 10, 0, 0, 0]);
      expect(Math.exp(row[at + FREQUENCY]) - 0.3).toBeCloseTo(2.5, 2);
      expect(row[at + PEAK]).toBeCloseTo(Math.sqrt(1 - 40 / 1000), 3);
      expect(row[at + PROMINENCE]).toBeCloseTo(row[at + PEAK] + Math.sqrt(1 - 20 / 1000), 3);
    }
    expect(row[ACROSS + MEAN]).toBeCloseTo(0, 4);
  });

  test('a still sensor has only its level, its tilt and the floor of its noise', async () => {
    const row = await valuesOf(windowsOf(ACC, (c) => [0, -6, 8][c]));
    const floor = (value) => expect.closeTo(Math.log(value), 5);
    expect([...row.subarray(0, ENTROPY)]).toEqual([
      ...[10, 10, 10, floor(NOISE), floor(NOISE), 0],
      ...Array(8).fill(floor(NOISE / Math.sqrt(3))),
    ]);
    expect([...row.subarray(JERK_SKEW, ALONG)]).toEqual([0, 0, 0, 0]);
    expect(row[TURNING]).toBeCloseTo(Math.log(2e-4), 3);
    expect([...row.subarray(JOLTS_ACROSS, UP)]).toEqual([0, 0, 0, 0, 0, 0]);
    expect(largestDifference(row.subarray(UP, UP + 6), [0, 0, -0.6, 0.6, 0.8, 0.8])).toBeLessThan(
      1e-6,
    );
  });

  test('500 zeros give the floor of the noise', async () => {
    const row = await valuesOf(windowsOf(MIXED, () => 0, { length: 500, rateHz: 100 }));
    expect(row.every(Number.isFinite)).toBe(true);
    expect([row[MEAN], row[SKEW], row[PEAK], row[UP]]).toEqual([0, 0, 0, 0]);
    expect(row[SPREAD]).toBeCloseTo(Math.log(NOISE), 5);
  });

  test('the percentiles are samples of the right rank at every length, with ties', async () => {
    const { normal } = createRandom(3);
    for (let length = 1; length < 300; length += length < 70 ? 1 : 19) {
      const windows = windowsOf([HEART], () => Math.round(40 * normal()) + 0.5, { length });
      const sorted = windows.signal[0].toSorted();
      const rank = Math.round(0.1 * (length - 1));
      const row = await valuesOf(windows);
      expect([row[LOW], row[HIGH]]).toEqual([sorted[rank], sorted.at(-1 - rank)]);
    }
  });

  test('a row is the same, bit for bit, whatever else is in the batch or came before', () =>
    run(() => {
      for (const channels of [ACC, [HEART], MIXED]) {
        const windows = windowsOf(channels, restless(), { length: 101, count: 11 });
        for (const values of windows.signal) values.fill(1e30, 303, 350);
        const features = motionFeatures();
        const batch = features.extract(windows);
        for (const picks of [[10], [4], [0], [2, 5, 6], [1, 2, 4, 7, 8, 9]]) {
          const offsets = Int32Array.from(picks, (w) => windows.offsets[w]);
          const some = features.extract({ ...windows, offsets });
          picks.forEach((w, row) => expect(rowAt(some, row)).toEqual(rowAt(batch, w)));
        }
      }
    }));

  test('values are finite at any length, rate and size of signal', async () => {
    for (const length of [1, 2, 3, 5, 16, 43, 342]) {
      for (const rateHz of [1e-5, 0.2, 1, 7.5, 100, 48_000, 1e12]) {
        for (const size of [1e-30, 1, 1e30]) {
          const valueAt = restless();
          const windows = windowsOf(MIXED, (c, t) => size * valueAt(c, t), { length, rateHz });
          const values = await valuesOf(windows);
          expect(values.every(Number.isFinite), `${length}, ${rateHz} Hz, ${size}`).toBe(true);
        }
      }
    }
  });
});

test('SIMD agrees with plain JavaScript at any length and rate', () =>
  fc.assert(
    fc.asyncProperty(
      fc.integer({ min: 1, max: 700 }),
      fc.integer({ min: 1, max: 200 }),
      async (length, rateHz) => {
        const windows = windowsOf(MIXED, restless(length), { length, rateHz, count: 3 });
        const plain = await onPlainBackend(() => extract(windows));
        expect(largestDifference(extract(windows).data, plain.data)).toBeLessThan(1e-4);
      },
    ),
    { seed: 1, numRuns: 60 },
  ));

test('the longest window allowed is described like a short one', { timeout: 60_000 }, () => {
  const shape = { length: MAX_WINDOW_SAMPLES, rateHz: 100 };
  const { data } = extract(windowsOf([ACC[0]], (_, t) => 9.8 + 3 * wave(2.5, t), shape));
  expect(data[SPREAD]).toBeCloseTo(Math.log(3 / Math.SQRT2 + NOISE), 4);
  expect(data[BANDS + 4]).toBeCloseTo(Math.log(3 / Math.SQRT2), 2);
  expect(data[HIGH]).toBeCloseTo(9.8 + 3 * Math.cos(0.1 * Math.PI), 4);
  expect(Math.exp(data[FREQUENCY]) - 0.3).toBeCloseTo(2.5, 2);
  expect(data[PEAK]).toBeCloseTo(1, 2);
});

test('noise has a higher spectral entropy and a lower autocorrelation peak than a rhythm', () => {
  const { normal } = createRandom(1);
  const [rhythm, noise] = [(_, t) => wave(2, t), normal].map(
    (valueAt) => extract(windowsOf([HEART], valueAt)).data,
  );
  expect(noise[ENTROPY]).toBeGreaterThan(rhythm[ENTROPY] + 2);
  expect(noise[PEAK]).toBeLessThan(rhythm[PEAK] - 0.5);
});

test('jolts across gravity are tied to the moment of the vertical cycle at which they come', () => {
  const timing = (phase) => {
    const shaking = (t) => (wave(2.5, t + phase) > 0.7 ? 2 * wave(25, t + 0.01) : 0);
    const valueAt = (c, t) => [shaking(t), 0, 9.8 + 3 * wave(2.5, t)][c];
    return extract(windowsOf(ACC, valueAt, { length: 400, rateHz: 100 })).data;
  };
  const [atTop, atBottom, rising] = [0, 0.2, 0.1].map(timing);
  expect(atTop[JOLTS_ACROSS + 1]).toBeGreaterThan(0.5);
  expect(atBottom[JOLTS_ACROSS + 1]).toBeLessThan(-0.5);
  expect(rising[JOLTS_ACROSS]).toBeLessThan(-0.5);
  expect(rising[JOLTS_ACROSS + 2]).toBeGreaterThan(0.5);
  expect(atTop[JOLTS_ALONG + 1]).toBeCloseTo(0, 1);
});

test('turning the device changes the full set, but no orientation-free feature', () => {
  const { normal } = createRandom(5);
  const windows = windowsOf(MIXED, restless(), { count: 3 });
  for (let turn = 0; turn < 10; turn++) {
    const quaternion = [0, 1, 2, 3].map(() => normal());
    const [w, x, y, z] = quaternion.map((part) => part / Math.hypot(...quaternion));
    const rotation = [
      [1 - 2 * (y * y + z * z), 2 * (x * y - z * w), 2 * (x * z + y * w)],
      [2 * (x * y + z * w), 1 - 2 * (x * x + z * z), 2 * (y * z - x * w)],
      [2 * (x * z - y * w), 2 * (y * z + x * w), 1 - 2 * (x * x + y * y)],
    ];
    const signal = windows.signal.map((values, c) => {
      if (c === 6) return values;
      const axes = windows.signal.slice(c - (c % 3));
      return values.map((_, i) => rotation[c % 3].reduce((sum, r, a) => sum + r * axes[a][i], 0));
    });
    const change = (options?) =>
      largestDifference(
        extract({ ...windows, signal }, options).data,
        extract(windows, options).data,
      );
    expect(change(FREE)).toBeLessThan(1e-4);
    expect(change()).toBeGreaterThan(1);
  }
});

describe('sensors', () => {
  test.each([
    ['an accelerometer', ACC, 218, 98],
    ['an accelerometer without gravity', triad('linear_acc', 'm/s²'), 164, 50],
    ['a gyroscope', GYRO, 164, 50],
    ['a magnetometer alone', MAG, 164, 50],
    ['two axes', ACC.slice(0, 2), 40, 40],
    ['a heart rate', [HEART], 20, 20],
  ])('the columns of %s are tagged, even with no window', (_, channels, all, free) => {
    const windows = windowsOf(channels, () => 0, { count: 0 });
    expect(extract(windows)).toMatchObject({ rows: 0, columns: all, frames: 1 });
    expect(extract(windows).aspects).toHaveLength(all);
    expect(extract(windows, FREE).aspects).toHaveLength(free);
  });

  test('only the columns that depend on which way is up are tagged as posture', () => {
    const windows = windowsOf(MIXED, () => 0);
    const { aspects } = extract(windows);
    expect(
      [SPREAD, SKEW, FREQUENCY, PEAK, JOLTS_ALONG, UP].map((column) => aspects[column]),
    ).toEqual(['vigor', 'asymmetry', 'tempo', 'regularity', 'asymmetry', 'posture']);
    expect(aspects.filter((aspect) => aspect === 'posture')).toHaveLength(6 + 3 * 3);
    expect(extract(windows, FREE).aspects).not.toContain('posture');
  });

  test('each is described alone, in the order of the channels', () => {
    const sensors = [
      [HEART],
      GYRO,
      ...['a', 'b', 'c', 'd', 'e'].map((at) => triad(`${at}_acc`, 'm/s²')),
    ];
    const windows = windowsOf(sensors.flat(), restless());
    const apart = sensors.flatMap((sensor) => [...extract(only(windows, sensor)).data]);
    expect([...extract(windows).data]).toEqual(apart);
  });

  test('axes are found by name, in any order', () => {
    const windows = windowsOf(ACC, restless());
    const reversed = {
      ...windows,
      channels: ACC.toReversed(),
      signal: windows.signal.toReversed(),
    };
    expect(extract(reversed)).toEqual(extract(windows));
  });

  test('two axes are two single channels', () => {
    const windows = windowsOf(ACC.slice(0, 2), restless());
    const apart = windows.channels.flatMap((axis) => [...extract(only(windows, [axis])).data]);
    expect([...extract(windows).data]).toEqual(apart);
  });

  test('a magnetometer is left out beside another sensor', () => {
    const windows = windowsOf([...MAG, ...ACC], restless());
    expect(extract(windows)).toEqual(extract(only(windows, ACC)));
  });

  test('a switch gives its share of time on, and its two states as percentiles', () => {
    const { data } = extract(windowsOf([{ name: 'door', unit: null }], (_, t) => (t < 1 ? 1 : 0)));
    expect([data[MEAN], data[LOW], data[HIGH]]).toEqual([0.25, 0, 1]);
    expect(data[SKEW]).toBeCloseTo(Math.asinh(2 / Math.sqrt(3)), 2);
  });

  test('the shape of a channel with no unit does not depend on its scale', () => {
    const [small, large] = [1, 2 ** 60].map(
      (scale) => extract(windowsOf([HEART], (_, t) => scale * (70 + 5 * wave(1, t) ** 3))).data,
    );
    expect(large[SPREAD] - small[SPREAD]).toBeCloseTo(60 * Math.LN2, 4);
    expect(largestDifference(large.subarray(ENTROPY), small.subarray(ENTROPY))).toBeLessThan(1e-4);
  });
});

test('one extractor follows a change of length, rate or channels', () => {
  const features = motionFeatures();
  for (const windows of [
    windowsOf(ACC, restless()),
    windowsOf(ACC, restless(), { length: 64 }),
    windowsOf(ACC, restless(), { length: 64, rateHz: 20 }),
    windowsOf(GYRO, restless(), { length: 64, rateHz: 20 }),
  ]) {
    expect(features.extract(windows)).toEqual(extract(windows));
  }
});

test.each([{}, FREE])('a saved extractor with the options %j gives the same rows', (options) => {
  const windows = windowsOf(MIXED, restless(), { count: 2 });
  const loaded = loadMotionFeatures(structuredClone(motionFeatures(options).save()));
  expect(loaded.extract(windows)).toEqual(extract(windows, options));
});

test('an extractor that was saved without the trajectory keeps its columns', () => {
  const windows = windowsOf(ACC, restless());
  const { data } = loadMotionFeatures({ orientationFree: false }).extract(windows);
  expect(data).toEqual(extract(windows).data.subarray(0, 119));
});

test('the trajectory tells which way round a circle goes, which no other feature does', () => {
  const [left, right] = [1, -1].map((way) =>
    extract(
      windowsOf(ACC, (c, t) => [wave(1, t + 0.25), wave(1, way * t), 9.8][c], { length: 501 }),
    ),
  );
  const ofDetails = (isDetail) =>
    largestDifference(
      ...[left, right].map(({ data, aspects }) =>
        data.filter((_, c) => (aspects[c] === 'detail') === isDetail),
      ),
    );
  expect(ofDetails(false)).toBeLessThan(0.01);
  expect(ofDetails(true)).toBeGreaterThan(0.8);
});

test('a damaged state is refused', () => {
  expect(() => loadMotionFeatures({ orientationFree: 'yes' })).toThrow(HarError);
});
