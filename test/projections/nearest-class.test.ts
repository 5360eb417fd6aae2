import { distance, similarity } from 'ml-distance';
import { expect, test } from 'vitest';
import { createContext } from '../../src/base/context.js';
import { toRows } from '../../src/numeric/rows.js';
import { argMax } from '../../src/numeric/softmax.js';
import { forwardProjection, loadForwardModel } from '../../src/projections/nearest-class.js';

const candidate = (name, ...vectors) => ({
  name,
  meaning: { vectors: toRows(vectors), terms: vectors.map(() => name) },
});
const features = (...rows) => ({ ...toRows(rows), frames: 1 });
const axes = [candidate('a', [1, 0]), candidate('b', [0, 1])];

/** Fits a model whose prediction is the features themselves, and keeps the targets it was given. */
async function fitIdentity(seen, { labels = ['a', 'b'], metric = undefined } = {}) {
  let targets;
  const projection = forwardProjection('test/identity@1', { metric }, async (_, given) => {
    targets = given;
    const zeros = new Float32Array(2);
    return {
      basis: { center: zeros },
      weights: toRows([
        [1, 0],
        [0, 1],
      ]),
      intercepts: zeros,
    };
  });
  const examples = { ...features(...labels.map(() => [0, 0])), labels, subjects: labels };
  return { model: await projection.fit(examples, seen, createContext()), targets };
}

test("each training window takes one of its class's vectors in turn", async () => {
  const seen = [candidate('a', [1, 1], [2, 2]), candidate('b', [7, 7], [8, 8], [9, 9])];
  const { targets } = await fitIdentity(seen, { labels: [...'abababba'] });
  expect([...targets.data.filter((_, i) => i % 2)]).toEqual([1, 7, 2, 8, 1, 9, 7, 2]);
});

test('a class wins by its one nearest vector, not by its mean', async () => {
  const { model } = await fitIdentity(axes);
  const score = model.scorer([candidate('near', [3, 0]), candidate('wide', [-20, 0], [5, 0])]);
  expect(argMax(score(features([4.5, 0])).logits.data)).toBe(1);
  expect(argMax(score(features([3.5, 0])).logits.data)).toBe(0);
});

test.each([
  ['euclidean', 'between'],
  ['manhattan', 'beside'],
  ['chebyshev', 'diagonal'],
  ['cosine', 'aligned'],
])('the %s metric picks its own nearest class', async (metric, name) => {
  const candidates = [
    candidate('between', [13.5, 1.5]),
    candidate('beside', [10, 4]),
    candidate('diagonal', [13, 3]),
    candidate('aligned', [90, 0]),
  ];
  const { model } = await fitIdentity(axes, { metric });
  expect(candidates[argMax(model.scorer(candidates)(features([10, 0])).logits.data)].name).toBe(
    name,
  );
});

test('a prediction of zeros has equal, finite cosine scores', async () => {
  const { model } = await fitIdentity(axes, { metric: 'cosine' });
  expect([...model.scorer(axes)(features([0, 0])).logits.data]).toEqual([-4, -4]);
});

test('scores do not depend on the scale of the space, and novelty grows with distance', async () => {
  const wide = [candidate('a', [64, 0]), candidate('b', [0, 64])];
  const small = (await fitIdentity(axes)).model.scorer(axes)(features([1, 0], [3, 3]));
  const large = (await fitIdentity(wide)).model.scorer(wide)(features([64, 0], [192, 192]));
  expect(large).toEqual(small);
  expect(small.novelty[1]).toBeGreaterThan(small.novelty[0]);
});

test('meanings that are absent or from another space are refused by name', async () => {
  await expect(fitIdentity([{ name: 'a' }, { name: 'b' }])).rejects.toThrow(/"a" has no meaning/);
  const { model } = await fitIdentity(axes);
  expect(() => model.scorer([candidate('c', [1, 2, 3])])).toThrow(/"c" has 3 dimensions, but 2/);
});

test.each([
  [distance.lorentzian, 'lorentzian'],
  [distance.innerProduct, 'innerProduct'],
  [similarity.pearson, 'similarity.pearson'],
])('%o is saved as "%s"', async (metric, name) => {
  const { model } = await fitIdentity(axes, { metric });
  expect(model.save().metric).toBe(name);
  const [before, after] = [model, loadForwardModel(model.kind, model.save())].map((each) =>
    each.scorer(axes)(features([0.2, 0.9])),
  );
  expect(after).toEqual(before);
  expect(argMax(after.logits.data)).toBe(1);
});

test("a user's own distance scores but cannot be saved, and a similarity is not taken for one", async () => {
  const { model } = await fitIdentity(axes, { metric: (a, b) => Math.abs(a[0] - b[0]) });
  expect(argMax(model.scorer(axes)(features([0.6, 9])).logits.data)).toBe(0);
  expect(() => model.save()).toThrow(/cannot be saved, because its metric is a function/);
  const metric = (a, b) => a[0] * b[0] + a[1] * b[1];
  await expect(fitIdentity(axes, { metric })).rejects.toThrow(/If it is a similarity/);
});
