import { Matrix } from 'ml-matrix';
import { describe, expect, test } from 'vitest';
import {
  createRecording,
  customFeatures,
  fitScaler,
  joinFeatures,
  scaleRows,
  slidingWindows,
  statisticalFeatures,
  toRows,
} from 'zeroshot-har';
import { createRandom } from '../../src/numeric/random.js';
import { selectWindows } from '../../src/signal/sliding-windows.js';
import { ACC, evenTimes, trace } from '../support/signals.js';

const windowOf = (values) =>
  slidingWindows(
    trace(evenTimes(values.length, 10), (_, i) => values[i]),
    { rateHz: 10, samples: values.length },
  );

// From NumPy and scipy.stats, for the samples 2, -1, 4, 4, 0, 9, 3.
const EXPECTED = {
  mean: 3,
  variance: 9.142857,
  std: 3.023716,
  min: -1,
  max: 9,
  range: 10,
  energy: 18.142857,
  rms: 4.259443,
  mad: 2.285714,
  skewness: 0.651101,
  kurtosis: -0.204102,
  median: 3,
  iqr: 3,
  meanCrossings: 4 / 6,
};
const ALL = Object.keys(EXPECTED);

const random = createRandom(1);
const samples = Array.from({ length: 900 }, () => random.normal());
const noise = slidingWindows(createRecording({ channels: ACC, rateHz: 10, samples }), {
  rateHz: 10,
  samples: 50,
  stepSamples: 7,
});

describe('statistical features', () => {
  test.each(Object.entries(EXPECTED))('%s agrees with NumPy', (name, expected) => {
    const { data } = statisticalFeatures([name]).extract(windowOf([2, -1, 4, 4, 0, 9, 3]));
    expect(data[0]).toBeCloseTo(expected, 4);
  });

  test('500 zeros give zeros', () => {
    const { data } = statisticalFeatures(ALL).extract(windowOf(new Array(500).fill(0)));
    expect([...data]).toEqual(ALL.map(() => 0));
  });

  test('the variance of 1000 plus noise of 0.01 is that of the noise', () => {
    const values = Array.from({ length: 500 }, (_, i) => 1000 + (i % 2 ? 0.01 : -0.01));
    const { data } = statisticalFeatures(['variance']).extract(windowOf(values));
    expect(data[0] / 1e-4).toBeCloseTo(1, 2);
  });

  test('a row holds the statistics of one channel, then of the next', () => {
    const recording = createRecording({ channels: ACC, rateHz: 1, samples: [1, 2, 3, 5, 7, 9] });
    const windows = slidingWindows(recording, { rateHz: 1, samples: 2 });
    const { data } = statisticalFeatures(['max', 'range']).extract(windows);
    expect([...data]).toEqual([5, 4, 7, 5, 9, 6]);
  });

  test('a row depends on its own window alone, to the last bit', () => {
    const extractor = statisticalFeatures(ALL);
    const { data, columns } = extractor.extract(noise);
    const alone = extractor.extract(selectWindows(noise, (index) => index === 13));
    expect(alone.data).toEqual(data.slice(13 * columns, 14 * columns));
  });

  test('an unknown statistic is an error that lists the known ones', () => {
    expect(() => statisticalFeatures(['average'])).toThrow(/"mean".*but is "average"/);
  });
});

describe("features of one's own", () => {
  const ends = customFeatures('acme/ends@1', (values) => [values.sort()[0], values.at(-1)]);

  test('are taken of each channel, and cannot disturb other windows', () => {
    expect(ends.extract(noise)).toEqual(statisticalFeatures(['min', 'max']).extract(noise));
  });

  test('have their width with no window at all', () => {
    expect(ends.extract(selectWindows(noise, () => false))).toMatchObject({ rows: 0, columns: 6 });
  });

  test('must always be equally many', () => {
    const uneven = customFeatures('acme/positive@1', (values) => values.filter((it) => it > 0));
    expect(() => uneven.extract(noise)).toThrow(/equally many numbers/);
  });

  test('join others side by side', () => {
    const joined = joinFeatures([statisticalFeatures(['mean']), ends]);
    expect([...joined.extract(windowOf([1, 8, 3])).data]).toEqual([4, 1, 8]);
  });

  test('join frame by frame', () => {
    const framed = (...row) => ({ extract: () => ({ ...toRows([row]), frames: 2 }) });
    const one = windowOf([1, 8, 3]);
    const joined = joinFeatures([framed(1, 2), framed(10, 11, 20, 21)]).extract(one);
    expect([...joined.data]).toEqual([1, 10, 11, 2, 20, 21]);
    expect(() => joinFeatures([framed(1, 2), ends]).extract(one)).toThrow(/equally many frames/);
  });

  test.each([
    ['nested arrays', (rows) => rows],
    ['a Matrix', (rows) => new Matrix(rows)],
  ])('may be %s, also with no window', (_, wrap) => {
    const own = {
      kind: 'acme/first@1',
      extract: ({ signal, offsets }) => wrap(Array.from(offsets, (at) => [signal[0][at], 7])),
    };
    const joined = joinFeatures([statisticalFeatures(['mean']), own]);
    const one = windowOf([1, 8, 3]);
    expect([...joined.extract(one).data]).toEqual([4, 1, 7]);
    expect(joined.extract({ ...one, offsets: new Int32Array() }).columns).toBe(3);
    const short = joinFeatures([{ ...own, extract: () => wrap([[1]]) }]);
    expect(() => short.extract(noise)).toThrow(/acme.first@1 must give one row per window/);
  });
});

describe('scaling', () => {
  const training = toRows([
    [1, 9.81],
    [5, 9.81],
  ]);

  test.each([
    ['standard', [-1, 0, 1, 0], 3],
    ['min-max', [0, 0, 1, 0], 2],
  ])('%s is fitted once, and makes a constant column 0', (method, expected, beyond) => {
    const scaler = fitScaler(training, method);
    expect([...scaleRows(training, scaler).data]).toEqual(expected);
    expect([...scaleRows(toRows([[9, 9.81]]), scaler).data]).toEqual([beyond, 0]);
  });

  test('refuses missing values and rows of another width', () => {
    expect(() => fitScaler(toRows([[1], [NaN]]), 'min-max')).toThrow(/Column 0/);
    expect(() => scaleRows(toRows([[1]]), fitScaler(training, 'standard'))).toThrow(/2 columns/);
  });
});
