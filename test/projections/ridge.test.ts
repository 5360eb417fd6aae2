import { expect, test } from 'vitest';
import { createContext } from '../../src/base/context.js';
import { stackRows, toRows } from '../../src/numeric/rows.js';
import { predictorOf } from '../../src/projections/regressor.js';
import { loadRidge, regressByRidge, ridge } from '../../src/projections/ridge.js';
import reference from '../fixtures/svr/scikit-learn.json';
import { largestDifference } from '../support/rows.js';
import { describeProjection } from './conformance.js';

describeProjection('ridge', { projection: ridge(), load: loadRidge });

test.each([1, 12])(
  'predictions agree with scikit-learn, on %i copies of the rows',
  async (copies) => {
    const repeat = (rows) => stackRows(Array(copies).fill(toRows(rows)));
    const { inputs, targets, queries, ridge: expected } = reference;
    const alpha = copies * expected.alpha;
    const regressor = await regressByRidge(repeat(inputs), repeat(targets), alpha, createContext());
    const { data } = predictorOf(regressor)(toRows(queries));
    expect(largestDifference(data, expected.predictions.flat())).toBeLessThan(1e-5);
  },
);

test('details get no weight, unless there is nothing else', async () => {
  const inputs = toRows([
    [0, 1],
    [1, 0],
    [2, 5],
  ]);
  const weightsWith = async (aspects) =>
    (await regressByRidge({ ...inputs, aspects }, toRows([[0], [1], [3]]), 1, createContext()))
      .weights.data;
  expect([...(await weightsWith(['level', 'detail']))].map(Boolean)).toEqual([true, false]);
  expect([...(await weightsWith(['detail', 'detail']))].map(Boolean)).toEqual([true, true]);
});

test('a penalty of zero is refused', () => {
  expect(() => ridge({ alpha: 0 })).toThrow(/alpha must be a number above 0/);
});
