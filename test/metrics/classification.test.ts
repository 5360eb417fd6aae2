import fc from 'fast-check';
import { expect, test } from 'vitest';
import { scoreLabels } from 'zeroshot-har';
import { poolConfusions } from '../../src/metrics/classification.js';

const repeat = (label, count) => Array(count).fill(label);

test('always naming the common class has high accuracy and low macro-F1', () => {
  const scores = scoreLabels([...repeat('none', 90), ...repeat('drink', 10)], repeat('none', 100));
  expect(scores.accuracy).toBe(0.9);
  expect(scores.macroF1).toBeCloseTo(0.474, 3);
  expect(scores.guessing).toEqual({ accuracy: 0.9, macroF1: 0.5 });
});

test('per-class figures and the confusion matrix follow the given order', () => {
  const scores = scoreLabels([...'aaabbc'], [...'aabbcc'], ['c', 'b', 'a', 'unused']);
  expect(scores.confusion).toEqual({
    labels: ['c', 'b', 'a'],
    counts: [
      [1, 0, 0],
      [1, 1, 0],
      [0, 1, 2],
    ],
    refused: [0, 0, 0],
  });
  expect(scores.classes[2]).toEqual({
    label: 'a',
    precision: 1,
    recall: 2 / 3,
    f1: 0.8,
    support: 3,
  });
  expect(scores.macroPrecision).toBeCloseTo(2 / 3, 12);
  expect(scores.macroRecall).toBeCloseTo(13 / 18, 12);
  expect(scores.macroF1).toBeCloseTo((2 / 3 + 0.5 + 0.8) / 3, 12);
});

test('a refusal lowers recall but not precision', () => {
  const { classes, confusion } = scoreLabels(['a', 'a'], ['a', null]);
  expect(classes).toMatchObject([{ precision: 1, recall: 0.5, support: 2 }]);
  expect(confusion.refused).toEqual([1]);
});

test('a class with no item counts neither in macro-F1 nor in guessing', () => {
  const { macroF1, guessing } = scoreLabels(['a', 'a', 'b'], ['a', 'c', 'b']);
  expect(macroF1).toBeCloseTo((2 / 3 + 1) / 2, 12);
  expect(guessing.macroF1).toBe(1 / 2);
});

test('any text is a label', () => {
  const labels = ['__proto__', '10', 'constructor', ''];
  expect(scoreLabels(labels, labels)).toMatchObject({ macroF1: 1, confusion: { labels } });
});

test('guessing is what shuffling the true labels scores on average', () => {
  const truth = [...repeat('a', 6), ...repeat('b', 3), 'c'];
  // Pairing every label with every label is the expectation over shuffles.
  const scores = scoreLabels(
    truth.flatMap((label) => repeat(label, truth.length)),
    truth.flatMap(() => truth),
  );
  expect(scores.macroF1).toBeCloseTo(scores.guessing.macroF1, 12);
});

test('pooled confusions are those of the joined lists', () => {
  const label = fc.constantFrom(...'abcd');
  const pairs = fc.array(fc.tuple(label, fc.option(label)), { minLength: 1 });
  const confusion = (list) =>
    scoreLabels(
      list.map(([truth]) => truth),
      list.map(([, guess]) => guess),
      [...'abcd'],
    ).confusion;
  fc.assert(
    fc.property(pairs, pairs, (a, b) => {
      expect(poolConfusions([a, b].map(confusion), [...'abcd'])).toEqual(confusion([...a, ...b]));
    }),
    { seed: 1 },
  );
});

test('lists that are empty or of unequal length are refused', () => {
  expect(() => scoreLabels(['a'], [])).toThrow('truth has 1 entries but predicted has 0');
  expect(() => scoreLabels([], [])).toThrow('nothing to score');
});
