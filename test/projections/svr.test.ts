import { describe, expect, test } from 'vitest';
import { createContext } from '../../src/base/context.js';
import { rowAt, stackRows, toRows, transpose } from '../../src/numeric/rows.js';
import { distinctOutputs, fitSvr, loadSvr, svr } from '../../src/projections/support-vector/svr.js';
import reference from '../fixtures/svr/scikit-learn.json';
import { onPlainBackend } from '../support/backends.js';
import { largestDifference, randomRows } from '../support/rows.js';
import { clusteredExamples, describeProjection, namedCandidate } from './conformance.js';

const { inputs, targets, queries } = reference;
const [defaults] = reference.svr;

async function errorAgainst({ options, predictions }, more = {}) {
  const model = await fitSvr(inputs, targets, { ...options, ...more });
  expect(model.converged).toBe(true);
  return largestDifference(model.predict(queries).data, predictions.flat());
}

describeProjection('svr', { projection: svr(), load: loadSvr });
describeProjection('linear svr', { projection: svr({ kernel: 'linear' }), load: loadSvr });

describe('against scikit-learn’s SVR', () => {
  test.each(reference.svr.map((entry) => [JSON.stringify(entry.options), entry]))(
    'with %s',
    async (_, entry) => expect(await errorAgainst(entry)).toBeLessThan(0.005),
  );

  test('to five decimals at a tolerance of 1e-8', async () => {
    const tight = reference.svr.find(({ options }) => options.tolerance === 1e-8);
    expect(await errorAgainst(tight)).toBeLessThan(1e-5);
  });

  test('without WebAssembly', async () => {
    expect(await onPlainBackend(() => errorAgainst(defaults))).toBeLessThan(0.005);
  });

  test.each([1e-6, 0.1])(
    'with a cache of %f MB, too small for the rows',
    async (cacheMegabytes) => {
      expect(await errorAgainst(defaults, { cacheMegabytes })).toBeLessThan(0.005);
    },
  );

  test('when features are far from the origin', async () => {
    const shift = (rows) => rows.map((row) => row.map((value) => value + 1000));
    for (const { options, predictions } of [defaults, reference.svr.at(-2)]) {
      const model = await fitSvr(shift(inputs), targets, options);
      const error = largestDifference(model.predict(shift(queries)).data, predictions.flat());
      expect(error).toBeLessThan(0.005);
    }
  });
});

describe('outputs', () => {
  const column = targets.map((row) => row[0]);
  const related = toRows(column.map((y) => [y, y, 1 - y, y + 3, 7]));

  test('that repeat, mirror or shift another are solved once', () => {
    expect(distinctOutputs(related).targets).toHaveLength(2);
    expect(distinctOutputs(toRows(targets)).targets).toHaveLength(3);
  });

  test('solved once still get their own predictions', async () => {
    const expected = defaults.predictions.flatMap(([y]) => [y, y, 1 - y, y + 3, 7]);
    const model = await fitSvr(inputs, related);
    expect(largestDifference(model.predict(queries).data, expected)).toBeLessThan(0.005);
  });

  test('in their dozens come out as each does alone', async () => {
    const [x, y] = [randomRows(61, 3), randomRows(61, 70, 1)];
    const together = transpose((await fitSvr(x, y)).predict(x));
    for (const output of [0, 31, 32, 69]) {
      const alone = await fitSvr(x, { rows: 61, columns: 1, data: rowAt(transpose(y), output) });
      expect(largestDifference(alone.predict(x).data, rowAt(together, output))).toBeLessThan(0.005);
    }
  });
});

test('more examples on the edge of the tube than a working set holds are all fitted', async () => {
  const [x, y] = [randomRows(2600, 30), randomRows(2600, 1, 1)];
  const model = await fitSvr(x, y, { C: 100, epsilon: 0.01 });
  expect(model.converged).toBe(true);
  expect(largestDifference(model.predict(x).data, y.data)).toBeLessThan(0.01 + 0.0011);
});

test('equal rows with different targets are fitted to their median', async () => {
  const model = await fitSvr([[1], [1], [1]], [[0], [2], [9]], { epsilon: 0 });
  expect(model.predict([[1]]).data[0]).toBeCloseTo(2, 3);
});

test('a fit that is stopped unconverged says so, and a converged one is silent', async () => {
  const warnings = [];
  const onWarning = (message) => warnings.push(message);
  await fitSvr(inputs, targets, { onWarning });
  expect(warnings).toEqual([]);
  const model = await fitSvr(inputs, targets, { maxIterations: 20, onWarning });
  expect(model.converged).toBe(false);
  expect(warnings).toEqual([expect.stringMatching(/before it converged on 3 of 3 outputs/)]);
  const projection = svr({ maxIterations: 1 });
  const seen = ['walk', 'sit'].map(namedCandidate);
  await projection.fit(clusteredExamples(['walk', 'sit']), seen, createContext({ onWarning }));
  expect(warnings).toHaveLength(2);
});

test('a tolerance below double precision ends with a warning and a sound model', async () => {
  const model = await fitSvr(inputs, targets, { tolerance: 1e-300 });
  expect(model.converged).toBe(false);
  const error = largestDifference(model.predict(queries).data, defaults.predictions.flat());
  expect(error).toBeLessThan(0.005);
});

test('progress never falls and ends at 1', async () => {
  const fractions = [];
  await fitSvr(inputs, targets, {
    C: 1000,
    onProgress: ({ fraction }) => fractions.push(fraction),
  });
  expect(fractions).toEqual(fractions.toSorted((a, b) => a - b));
  expect(fractions[0]).toBeLessThan(1);
  expect(fractions.at(-1)).toBe(1);
});

test('a fit under way can be aborted', async () => {
  const controller = new AbortController();
  const fit = fitSvr(inputs, targets, { C: 1000, signal: controller.signal });
  controller.abort(new Error('Enough.'));
  await expect(fit).rejects.toThrow('Enough.');
});

test('fits that run at once do not disturb each other', async () => {
  const errors = await Promise.all(reference.svr.slice(0, 3).map((entry) => errorAgainst(entry)));
  expect(Math.max(...errors)).toBeLessThan(0.005);
});

test.each([
  [{ C: 0 }, /C must be a number above 0, but is 0/],
  [{ epsilon: -1 }, /epsilon/],
  [{ gamma: 'auto' }, /gamma, unless "scale", must be/],
  [{ kernel: 'poly' }, /kernel must be one of "rbf", "linear"/],
  [{ tolerance: NaN }, /tolerance/],
  [{ metric: 'hamming' }, /metric must be one of/],
])('the option %o is refused before any fitting', (options, message) => {
  expect(() => svr(options)).toThrow(message);
});

test.each([
  ['no rows', [], [], /has 0 and 0/],
  ['unequal counts', [[1], [2]], [[1]], /has 2 and 1/],
  ['a missing target', [[1], [2]], [[1], [NaN]], /Targets, row 1, column 0.*NaN/],
  ['no features', [[], []], [[1], [2]], /needs a feature/],
  ['enormous features', [[1e30], [0]], [[1], [2]], /Scale the features/],
  ['a flat list of targets', [[1], [2]], [1, 2], /Row 0: expected a list of numbers/],
])('fitSvr refuses %s', async (_, x, y, message) => {
  await expect(fitSvr(x, y)).rejects.toThrow(message);
});

test('a fit that would need gigabytes is refused at once', async () => {
  const x = stackRows(Array(100).fill(randomRows(400, 1)));
  await expect(fitSvr(x, x, { cacheMegabytes: 9000 })).rejects.toThrow(/over the limit of 2000 MB/);
});

test('tight clusters that lie far apart are each fitted to within the tube', async () => {
  const x = randomRows(200, 3);
  x.data.forEach((value, i) => (x.data[i] = value + (i < 300 ? 3000 : -3000)));
  const y = { rows: 200, columns: 1, data: randomRows(200, 1, 1).data.map((value) => value / 10) };
  const model = await fitSvr(x, y, { gamma: 50, epsilon: 0.01 });
  expect(largestDifference(model.predict(x).data, y.data)).toBeLessThan(0.01 + 0.0011);
});

test('a fit gives the same bits whatever was fitted before it', async () => {
  const fit = async () => (await fitSvr(inputs.slice(3), targets.slice(3))).predict(queries);
  const before = await fit();
  await fitSvr(randomRows(777, 9), randomRows(777, 5), { kernel: 'linear', C: 0.01 });
  expect(await fit()).toEqual(before);
});
