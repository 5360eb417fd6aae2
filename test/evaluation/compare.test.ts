import { describe, expect, test } from 'vitest';
import {
  buildAttributeSpace,
  buildExpandedSpace,
  chooseK,
  compareModels,
  compareSpaces,
  evaluate,
  evaluateSupervised,
  frameFeatures,
  hmmClassifier,
  matchingNetwork,
  preset,
  simulateRecording,
  statisticalFeatures,
  svm,
  svr,
  toRows,
  train,
} from 'zeroshot-har';
import { loadActivitySpace, loadEnglishVectors } from 'zeroshot-har/english';
import { LEVELS, levelOptions, people, steady, supervised } from './small-world.js';

const names = ['sitting', 'walking', 'jogging', 'jumping', 'rowing'];
const activities = Object.fromEntries(names.map((name) => [name, name]));
const plan = names.map((activity) => ({ activity, seconds: 16 }));
const recordings = ['a', 'b', 'c', 'd'].map((subject) => simulateRecording(plan, { subject }));
const common = { activities, window: { seconds: 2, stepSeconds: 2 }, testSubjects: ['d'] };

describe('with every activity seen', () => {
  test('the test people are scored and never trained on', async () => {
    const options = levelOptions();
    const cy = { sit: 1, stand: 11, walk: 26, jog: 31 };
    const result = await evaluateSupervised(people(cy), supervised, options);
    expect(result).toMatchObject({ accuracy: 0.75, refusedShare: 0.25, split: 'by-person' });
    expect(new Set(options.projection.fitted[0].examples.subjects)).toEqual(new Set(['ann', 'bo']));
  });

  test('a random split of windows is there only under a name that says it leaks', async () => {
    const options = levelOptions();
    const protocol = { ...supervised, testSubjects: undefined, split: 'leaky-random-windows' };
    const { split, classes } = await evaluateSupervised(people(), protocol, options);
    expect(split).toBe('leaky-random-windows');
    expect(options.projection.fitted[0].examples.rows).toBe(84);
    expect(classes.reduce((sum, { support }) => sum + support, 0)).toBe(36);
  });

  test('no raw sample is on both sides of the default split, though windows overlap', async () => {
    // Each sample's value is its own number, so a window's min and max tell which it holds.
    const two = ['ann', 'bo'].map((subject, person) => ({
      channels: [{ name: 'count', unit: 'mm' }],
      times: Float64Array.from({ length: 1000 }, (_, i) => i / 100),
      values: Float32Array.from({ length: 1000 }, (_, i) => 1000 * person + i),
      stretches: [
        { start: 0, end: 5, label: 'sit' },
        { start: 5, end: 10, label: 'walk' },
      ],
      events: [],
      subject,
    }));
    const window = { samples: 100, stepSamples: 20 };
    const options = { ...levelOptions(), window, features: statisticalFeatures(['max']) };
    const protocol = { task: 'supervised', activities: { sit: 'sit', walk: 'walk' } };
    const { testSubjects } = await evaluateSupervised(two, protocol, options);
    const owners = new Set(
      Array.from(options.projection.fitted[0].examples.data, (max) => (max < 1000 ? 'ann' : 'bo')),
    );
    expect([...owners, ...testSubjects].sort()).toEqual(['ann', 'bo']);
  });

  test('every kind of model is evaluated side by side', async () => {
    const features = statisticalFeatures(['mean', 'variance', 'min', 'max']);
    const results = await compareModels(recordings, { task: 'supervised', ...common }, [
      { name: 'default' },
      { name: 'SVR', features, projection: svr(), space: await loadActivitySpace() },
      { name: 'SVM', features, projection: svm() },
      { name: 'matching network', features, projection: matchingNetwork({ epochs: 1 }) },
      { name: 'HMM', features: frameFeatures(), projection: hmmClassifier() },
    ]);
    expect(results.filter(({ macroF1 }) => macroF1 > 0.6).map(({ name }) => name)).toEqual([
      'default',
      'SVR',
      'SVM',
      'matching network',
      'HMM',
    ]);
  });

  test('models that differ only in projection share their features', async () => {
    const { features, projection, space } = levelOptions();
    let described = 0;
    const extract = (windows) => ((described += windows.offsets.length), features.extract(windows));
    const models = ['a', 'b'].map((name) => ({ name, projection: { ...projection } }));
    await compareModels(people(), supervised, models, {
      space,
      features: { ...features, extract },
    });
    expect(described).toBe(120);
  });
});

describe("the paper's experiments", () => {
  const folds = [
    ['sitting', 'jogging'],
    ['walking', 'jumping'],
  ];
  const protocol = { task: 'zero-shot', ...common, folds };

  test('one call compares attributes, words and three expansions under the preset', async () => {
    const vectors = await loadEnglishVectors();
    const attributes = buildAttributeSpace(
      Object.fromEntries(names.map((name, index) => [name, { effort: index / 4 }])),
    );
    const rows = await compareSpaces(recordings, protocol, { vectors, attributes });
    expect(rows.map(({ name }) => name)).toEqual([
      'attributes',
      'words',
      'k = 5',
      'k = 10',
      'k = 20',
    ]);
    const space = buildExpandedSpace(names, vectors, { k: 10, dimensions: 5 });
    const alone = await evaluate(recordings, protocol, { ...preset('matsuki'), space });
    expect(rows[3]).toEqual({ name: 'k = 10', ...alone });
  });

  test('k is the best on folds of the seen activities, and no other is looked at', async () => {
    const labels = new Set();
    // It finds the nearest level with 3 neighbor words, and the furthest with any other number.
    const fit = (examples, [{ meaning }]) => {
      for (const label of examples.labels) labels.add(label);
      const sign = meaning.vectors.rows === 4 ? -1 : 1;
      const scorer = (candidates) => (input) => ({
        logits: toRows(
          Array.from(input.data, (value) =>
            candidates.map(({ name }) => sign * Math.abs(value - LEVELS[name])),
          ),
        ),
      });
      return { kind: 'test/level@1', scorer };
    };
    const chosen = await chooseK([...people(), steady('row', 'ann', 40), steady('row', 'bo', 41)], {
      vectors: await loadEnglishVectors(),
      activities: Object.keys(LEVELS),
      ks: [2, 3, 20],
      rateHz: 10,
      scaleChannels: undefined,
      features: statisticalFeatures(['mean']),
      projection: { addsBy: ['name'], fit },
    });
    expect(labels).toEqual(new Set(Object.keys(LEVELS)));
    expect(chosen).toMatchObject({ k: 3, guessing: 0.5 });
    expect(chosen.scores.map(({ macroF1 }) => macroF1)).toEqual([0, 1, 0]);
  });
});

describe('a ready recognizer', () => {
  const protocol = { task: 'pretrained', placement: 'wrist', activities };
  const ready = async () =>
    train(recordings.slice(0, 3), { space: await loadActivitySpace(), window: { seconds: 2 } });

  test('is scored on windows inside stretches, by its best candidate even when it refuses', async () => {
    const recognizer = (await ready()).withRefusal(-1e9);
    const window = { seconds: 2, stepSeconds: 1 };
    const result = await evaluate(recordings.slice(3), { ...protocol, window }, { recognizer });
    expect(result.classes.map(({ support }) => support)).toEqual([15, 15, 15, 15, 15]);
    expect(result.refusedShare).toBe(1);
    expect(result.macroF1).toBeGreaterThan(0.8);
  });

  test("says so when its window is not the protocol's", async () => {
    const warnings = [];
    const options = { recognizer: await ready(), onWarning: (text) => warnings.push(text) };
    await evaluate(recordings, { ...protocol, window: { seconds: 5, stepSeconds: 5 } }, options);
    expect(warnings).toEqual([expect.stringContaining('trained on windows of 2 s')]);
  });

  test('must be given', async () => {
    await expect(evaluate(recordings, protocol)).rejects.toThrow('needs the option `recognizer`');
  });
});
