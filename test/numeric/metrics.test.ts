import { distance, similarity } from 'ml-distance';
import { expect, test } from 'vitest';
import {
  distancesTo,
  measureDistance,
  metricNames,
  settleMetric,
} from '../../src/numeric/metrics.js';
import { rowAt, toRows } from '../../src/numeric/rows.js';

const a = toRows([[3, 0]]);
const b = toRows([
  [0, 4],
  [6, 0],
  [0, 0],
  [-1, 0],
]);

test.each([
  ['euclidean', [5, 3, 3, 4]],
  ['manhattan', [7, 3, 3, 4]],
  ['chebyshev', [4, 3, 3, 4]],
  ['cosine', [1, 0, 1, 2]],
])('%s is a distance, finite also to a vector of zeros', (metric, expected) => {
  expect([...distancesTo(b, metric)(a).data]).toEqual(expected);
  expect(expected.map((_, j) => measureDistance(metric, a.data, rowAt(b, j)))).toEqual(expected);
});

const functions = Object.entries({ distance, similarity }).flatMap(([group, members]) =>
  Object.entries(members)
    .filter(([name]) => name !== 'tree')
    .map(([name, measure]) => [`${group}.${name}`, measure]),
);

test.each(functions)('%s has a name, and puts the nearer of two vectors first', (_, measure) => {
  const name = settleMetric(measure);
  expect(metricNames()).toContain(name);
  const shares = toRows([
    [0.625, 0.25, 0.125],
    [0.125, 0.25, 0.625],
  ]);
  const [near, far] = distancesTo(shares, name)(toRows([[0.5, 0.375, 0.125]])).data;
  expect(near).toBeLessThan(far);
});

test("a distance by name is ml-distance's, and a similarity is 1 less than it", () => {
  const [x, y] = [Float32Array.of(1, 2, 4), Float32Array.of(3, 1, 2)];
  const measure = (metric) => measureDistance(settleMetric(metric), x, y);
  expect(measure('canberra')).toBe(distance.canberra(x, y));
  expect(measure('pearson')).toBe(distance.pearson(x, y));
  expect(measure(similarity.pearson)).toBe(1 - similarity.pearson(x, y));
  expect(measure('ruzicka')).toBe(1 - similarity.ruzicka(x, y));
});

test('a function from another copy of ml-distance is known, but not one that only shares a name', () => {
  const copy = { cosine: (x, y) => similarity.cosine(x, y) };
  const own = { cosine: (x, y) => 1 - similarity.cosine(x, y) };
  expect(settleMetric(copy.cosine)).toBe('cosine');
  expect(settleMetric(own.cosine)).toBe(own.cosine);
});

test.each(['canberra', 'jensenShannon', 'kullbackLeibler', 'squaredChord', 'dice'])(
  '%s takes attributes of 0, and predictions a little under',
  (metric) => {
    const attributes = toRows([
      [1, 0, 0],
      [0, 1, 0],
    ]);
    const [near, far] = distancesTo(attributes, metric)(toRows([[0.9, -0.01, 0]])).data;
    expect(near).toBeLessThan(far);
  },
);

test('a metric that has no value for the vectors says so', () => {
  expect(() => distancesTo(b, 'jensenShannon')(a)).toThrow(/"jensenShannon" gives NaN.*negative/);
  expect(() => distancesTo(b, () => undefined)(a)).toThrow(/finite number, but returned undefined/);
  expect(() => settleMetric('toString')).toThrow(/metric must be one of .*"lorentzian"/);
});

test('the Kulczynski distance never ranks by a turned sign', () => {
  const measure = (a, b) =>
    measureDistance('kulczynski', Float32Array.from(a), Float32Array.from(b));
  expect(measure([1, -0.1], [0, 1])).toBeGreaterThan(measure([1, -0.1], [1, 0]));
  expect(() => measure([1, -2], [-1, 1])).toThrow(/not negative/);
});
