import { expect, test } from 'vitest';
import { createContext } from '../../src/base/context.js';
import { rbfWith } from '../../src/numeric/linear/product.js';
import { toRows } from '../../src/numeric/rows.js';
import { trainPair } from '../../src/projections/support-vector/ml-svm-adapter.js';
import { loadSvm, svm } from '../../src/projections/support-vector/svm.js';
import reference from '../fixtures/svr/scikit-learn.json';
import { randomRows } from '../support/rows.js';
import {
  accuracyOf,
  clusteredExamples,
  describeProjection,
  namedCandidate,
} from './conformance.js';

describeProjection('svm', { projection: svm(), load: loadSvm });

test.each(['rbf', 'linear'])('the %s kernel labels rows as scikit-learn does', async (kernel) => {
  const { inputs, queries, classes } = reference;
  const seen = ['0', '1', '2', '3'].map((name) => ({ name }));
  const labels = classes.map(String);
  const examples = { ...toRows(inputs), frames: 1, labels, subjects: labels };
  const model = await svm({ kernel }).fit(examples, seen, createContext());
  const expected = {
    ...toRows([...inputs, ...queries]),
    labels: reference.svm[kernel].map(String),
  };
  expect(accuracyOf(model, seen, expected)).toBeGreaterThan(0.98);
});

test('it takes no new activity, even one with a meaning', async () => {
  const seen = ['walk', 'sit'].map(namedCandidate);
  const model = await svm().fit(clusteredExamples(['walk', 'sit']), seen, createContext());
  expect(svm().addsBy).toEqual([]);
  expect(() => model.scorer([namedCandidate('row')])).toThrow(/knows only .*"walk", "sit".*"row"/);
});

test('a pair of activities with too many windows is refused before any is fitted', async () => {
  const examples = clusteredExamples(['walk', 'sit'], { count: 1001 });
  const fit = svm().fit(examples, [{ name: 'walk' }, { name: 'sit' }], createContext());
  await expect(fit).rejects.toThrow(/"walk" and "sit" have 6006 windows.*at most 6000/);
});

test.each([0, 1, 2])(
  'overlapping classes leave every coefficient within C (seed %i)',
  async (seed) => {
    const vectors = randomRows(300, 2, seed);
    const signs = Array.from({ length: 300 }, (_, row) => (row % 3 === 0 ? 1 : -1));
    const kernel = rbfWith(vectors, 0.5)(vectors).data;
    const { coefficients } = await trainPair(kernel, signs, 1, seed);
    const alphas = coefficients.map((value, row) => value * signs[row]);
    expect(Math.min(...alphas)).toBeGreaterThanOrEqual(0);
    expect(Math.max(...alphas)).toBeCloseTo(1, 9);
    expect(coefficients.reduce((a, b) => a + b)).toBeCloseTo(0, 4);
  },
);

test('a machine that does not converge is kept, with a warning that names its pair', async () => {
  const labels = Array.from({ length: 150 }, (_, row) => (row % 2 ? 'walk' : 'sit'));
  const examples = { ...randomRows(150, 2), frames: 1, labels, subjects: labels };
  const seen = [{ name: 'walk' }, { name: 'sit' }];
  const warnings = [];
  const context = createContext({ onWarning: (message) => warnings.push(message) });
  const model = await svm({ C: 1e6 }).fit(examples, seen, context);
  expect(warnings).toEqual([expect.stringMatching(/"walk" against "sit" stopped before/)]);
  expect(accuracyOf(model, seen, examples)).toBeGreaterThan(0.6);
});
