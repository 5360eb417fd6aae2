import { expect, test } from 'vitest';
import { evaluateZeroShot, exportFolds, scorePredictions } from 'zeroshot-har';
import { LEVELS, levelOptions, people, supervised, zeroShot } from './small-world.js';

const recordings = people({ sit: 1, stand: 11, walk: 26, jog: 36 });

const nearestLevel = ({ test, candidates }) =>
  Array.from(test.data, (value) =>
    candidates
      .map(({ name }) => name)
      .reduce((a, b) => (Math.abs(LEVELS[a] - value) < Math.abs(LEVELS[b] - value) ? a : b)),
  );

test('the same model scores the same inside and outside the evaluator', async () => {
  const options = levelOptions();
  const inside = await evaluateZeroShot(recordings, zeroShot, options);
  const folds = await exportFolds(recordings, zeroShot, options);
  const outside = scorePredictions(folds, folds.map(nearestLevel));
  expect(outside.macroF1).toBe(inside.macroF1);
  expect(inside.folds).toMatchObject(outside.folds);
  expect(folds.map(({ train, seen }) => ({ examples: train, seen }))).toEqual(
    options.projection.fitted.map(({ examples, seen }) => ({ examples, seen })),
  );
});

test('a supervised protocol is one fold with every activity on both sides', async () => {
  const folds = await exportFolds(recordings, supervised, { features: levelOptions().features });
  expect(folds).toMatchObject([{ train: { rows: 80 }, test: { rows: 40 } }]);
  expect(folds[0].candidates).toEqual(Object.keys(LEVELS).map((name) => ({ name })));
  expect(scorePredictions(folds, folds.map(nearestLevel)).accuracy).toBe(0.75);
});

test('predictions that do not fit the folds are refused with their place', async () => {
  const folds = await exportFolds(recordings, zeroShot, levelOptions());
  const [first, second] = folds.map(nearestLevel);
  expect(() => scorePredictions(folds, [first])).toThrow('each of 2 folds, but found 1');
  expect(() => scorePredictions(folds, [first, second.slice(1)])).toThrow(
    'Fold 2: expected 20 predictions',
  );
  expect(() => scorePredictions(folds, [second, first])).toThrow(
    'Fold 1, prediction 1: "sit" is none of the candidates "walk", "jog"',
  );
});
