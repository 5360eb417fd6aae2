import { describe, expect, test } from 'vitest';
import {
  buildAttributeSpace,
  evaluate,
  evaluateZeroShot,
  ridge,
  statisticalFeatures,
  toRows,
} from 'zeroshot-har';
import { levelOptions, people, steady, zeroShot } from './small-world.js';

const distinct = (values) => [...new Set(values)].sort();

describe('the figures', () => {
  // Cy walks at 26, which is nearer to jogging, and jogs at 36, far from everything.
  const run = () =>
    evaluateZeroShot(people({ sit: 1, stand: 11, walk: 26, jog: 36 }), zeroShot, levelOptions());

  test("macro-F1 is the mean over folds, each with only the fold's activities as candidates", async () => {
    const result = await run();
    expect(result.folds).toMatchObject([
      { activities: ['walk', 'jog'], macroF1: 1 / 3 },
      { activities: ['sit', 'stand'], macroF1: 1 },
    ]);
    expect(result.macroF1).toBeCloseTo(2 / 3, 12);
    expect(result.guessing.macroF1).toBe(0.5);
    expect(result.classes.map(({ f1 }) => f1)).toEqual([1, 1, 0, 2 / 3]);
    expect(result.confusion.counts[2]).toEqual([0, 0, 0, 10]);
  });

  test("adapting sees the fold's test windows", async () => {
    expect((await run()).adaptedF1).toBe(1);
  });

  test('the harmonic mean joins seen and unseen recall with every activity declared', async () => {
    const { folds, harmonicMean } = await run();
    expect(folds[0]).toMatchObject({ seenRecall: 1, unseenRecall: 0.5 });
    expect(folds[1]).toMatchObject({ seenRecall: 0.5, unseenRecall: 1 });
    expect(harmonicMean).toBeCloseTo(2 / 3, 12);
  });

  test('the unknown AUC ranks unseen above seen windows with only the seen declared', async () => {
    expect((await run()).unknownAuc).toBe(1);
    // Jogging at 45 is further from the seen levels than standing is, though not than sitting.
    const far = people({ sit: 1, stand: 11, walk: 21, jog: 45 });
    expect((await evaluateZeroShot(far, zeroShot, levelOptions())).folds[1].unknownAuc).toBe(0.75);
  });

  test('calibration and refusal are measured for each set of declared activities', async () => {
    const { declared, unknownRefusedShare } = await run();
    expect(declared.all.calibrationError).toBeCloseTo(0.25, 6);
    expect(declared.all.refusedShare).toBe(0.5);
    expect(declared.seen.calibration).toMatchObject([{ accuracy: 0.75, count: 40 }]);
    expect(unknownRefusedShare).toBe(1);
  });

  test('a figure that the model cannot give is null, and the result is plain JSON', async () => {
    const scorer = (candidates) => (input) => ({
      logits: toRows(Array.from({ length: input.rows }, () => candidates.map(() => 0))),
    });
    const projection = { addsBy: ['name'], fit: () => ({ kind: 'test/flat@1', scorer }) };
    const result = await evaluate(people(), zeroShot, { ...levelOptions(), projection });
    expect(result).toMatchObject({ adaptedF1: null, unknownAuc: null, unknownRefusedShare: null });
    expect(JSON.parse(JSON.stringify(result))).toEqual(result);
  });
});

describe('nothing leaks', () => {
  test('neither test people nor unseen activities reach fitting', async () => {
    const options = levelOptions();
    await evaluateZeroShot(people(), zeroShot, options);
    const [{ examples, seen }] = options.projection.fitted;
    expect(distinct(examples.subjects)).toEqual(['ann', 'bo']);
    expect(distinct(examples.labels)).toEqual(['sit', 'stand']);
    expect(seen.map(({ name }) => name)).toEqual(['sit', 'stand']);
    expect(distinct(examples.data)).toEqual([0.25, 0.5, 10.25, 10.5]);
  });

  test("scaling is fitted on each fold's training windows alone", async () => {
    const options = { ...levelOptions(), scaleChannels: 'min-max' };
    await evaluateZeroShot(
      people({ sit: -500, stand: 500, walk: -400, jog: 400 }),
      zeroShot,
      options,
    );
    expect(options.projection.fitted).toHaveLength(2);
    for (const { examples } of options.projection.fitted) {
      expect(Math.min(...examples.data)).toBeCloseTo(0, 6);
      expect(Math.max(...examples.data)).toBeCloseTo(1, 6);
    }
  });

  test('a model is never handed the labels of test windows', async () => {
    const options = levelOptions();
    const keys = [];
    const fit = (...given) => {
      const model = options.projection.fit(...given);
      const spy = (input) => (keys.push(...Object.keys(input)), input);
      return {
        ...model,
        scorer: (candidates) => (input) => model.scorer(candidates)(spy(input)),
        adapt: (input, candidates) => model.adapt(spy(input), candidates),
      };
    };
    await evaluateZeroShot(people(), zeroShot, {
      ...options,
      projection: { addsBy: ['name'], fit },
    });
    expect(distinct(keys)).toEqual(['columns', 'data', 'frames', 'rows']);
  });

  test('with no test people named, some are still held out', async () => {
    const options = levelOptions();
    const result = await evaluateZeroShot(
      people(),
      { ...zeroShot, testSubjects: undefined },
      options,
    );
    expect(result.testSubjects).toHaveLength(1);
    expect(options.projection.fitted[0].examples.subjects).not.toContain(result.testSubjects[0]);
  });

  test('a copy of a training recording under a test person is refused unless allowed by name', async () => {
    const recordings = people({ sit: 0.25, stand: 11, walk: 21, jog: 31 });
    await expect(evaluateZeroShot(recordings, zeroShot, levelOptions())).rejects.toThrow(
      'a recording of "cy" has the same samples as a recording of "ann"',
    );
    const allowed = { ...zeroShot, allowLeaks: ['samples'] };
    expect((await evaluateZeroShot(recordings, allowed, levelOptions())).macroF1).toBe(1);
  });

  test('an unseen activity that is a seen one respelt is refused unless allowed by name', async () => {
    const protocol = { ...zeroShot, activities: { ...zeroShot.activities, again: 'Walk' } };
    const recordings = [...people(), steady('again', 'ann', 19), steady('again', 'cy', 18)];
    await expect(evaluateZeroShot(recordings, protocol, levelOptions())).rejects.toThrow(
      '"walk" is the seen activity "Walk"',
    );
    const allowed = { ...protocol, allowLeaks: ['classes'] };
    expect((await evaluateZeroShot(recordings, allowed, levelOptions())).macroF1).toBe(1);
  });

  const samePeople = { ...zeroShot, testSubjects: undefined, split: 'same-people' };

  test('with the same people on both sides, no figure uses windows that were trained on', async () => {
    const result = await evaluateZeroShot(people(), samePeople, levelOptions());
    expect(result).toMatchObject({ macroF1: 1, harmonicMean: null, unknownAuc: null });
    expect(result.classes[0].support).toBe(30);
  });

  test('with the same people, samples labelled both seen and unseen are refused', async () => {
    const stretches = [
      { start: 0, end: 6, label: 'stand' },
      { start: 4, end: 10, label: 'walk' },
    ];
    const recordings = [...people(), { ...steady('walk', 'di', 15), stretches }];
    await expect(evaluateZeroShot(recordings, samePeople, levelOptions())).rejects.toThrow(
      'the samples at 4 s are both "walk" (unseen) and "stand" (seen)',
    );
  });
});

describe('the run', () => {
  test('each window is described once, however many folds there are', async () => {
    const options = levelOptions();
    let described = 0;
    const extract = (windows) => {
      described += windows.offsets.length;
      return options.features.extract(windows);
    };
    await evaluateZeroShot(people(), zeroShot, {
      ...options,
      features: { ...options.features, extract },
    });
    expect(described).toBe(120);
  });

  test("the protocol's window overrides the options', and seeds follow the folds", async () => {
    const options = { ...levelOptions(), window: { seconds: 5 }, seed: 7 };
    await evaluateZeroShot(people(), zeroShot, options);
    expect(options.projection.fitted.map(({ examples, seed }) => [examples.rows, seed])).toEqual([
      [40, 7],
      [40, 8],
    ]);
  });

  test("the data's own ids are renamed, merged, or left out as the protocol says", async () => {
    const ids = { sit: '1', stand: '2', walk: '10', jog: '__proto__' };
    const recordings = people().map((it) => ({
      ...it,
      stretches: it.stretches.map((stretch) => ({ ...stretch, label: ids[stretch.label] })),
    }));
    const entries = [...Object.entries(ids).map(([name, id]) => [id, name]), ['11', 'walk']];
    const protocol = { ...zeroShot, activities: Object.fromEntries(entries) };
    const extra = [steady('11', 'cy', 22), steady('other', 'cy', 23)];
    const { classes } = await evaluateZeroShot([...recordings, ...extra], protocol, levelOptions());
    expect(classes.map(({ label, support }) => `${label} ${support}`).sort()).toEqual([
      'jog 10',
      'sit 10',
      'stand 10',
      'walk 20',
    ]);
  });

  test('a fold with test windows of one activity alone is left out', async () => {
    const warnings = [];
    const options = { ...levelOptions(), onWarning: (message) => warnings.push(message) };
    const recordings = people({ sit: 9, stand: 11, walk: 21, jog: 31 }).slice(0, -1);
    const result = await evaluateZeroShot(recordings, zeroShot, options);
    expect(result.folds.map(({ activities }) => activities)).toEqual([['sit', 'stand']]);
    expect([result.macroF1, result.guessing.macroF1]).toEqual([1 / 3, 1 / 2]);
    expect(warnings).toEqual([
      'There is no window of "jog" to test on.',
      expect.stringContaining('Fold 1 is left out'),
    ]);
  });

  test('progress is reported, and an abort stops the folds', async () => {
    const controller = new AbortController();
    const options = levelOptions();
    const onProgress = ({ stage }) => stage === 'folds' && controller.abort(new Error('enough'));
    await expect(
      evaluateZeroShot(people(), zeroShot, { ...options, onProgress, signal: controller.signal }),
    ).rejects.toThrow('enough');
    expect(options.projection.fitted).toEqual([]);
  });

  const nameless = people().map((recording) => ({ ...recording, subject: undefined }));
  test.each([
    ['needs the option `space`', people(), { space: undefined }],
    ['cannot add an activity by name', people(), { projection: { addsBy: ['examples'] } }],
    ['"stand"', people(), { space: buildAttributeSpace({ sit: { a: 1 }, walk: { a: 0 } }) }],
    ['The protocol lists "jog", which the data lacks', people().slice(0, 9), {}],
    ['has no subject', nameless, {}],
  ])('a run that cannot be made says why: %s', async (message, recordings, options) => {
    await expect(evaluate(recordings, zeroShot, { ...levelOptions(), ...options })).rejects.toThrow(
      message,
    );
  });
});

test("a regression's points are scored as its scorer would, and a wrapped scorer is used", async () => {
  const run = (projection) =>
    evaluateZeroShot(people(), zeroShot, { ...levelOptions(), projection });
  const wrapped = (wrap) => ({
    ...ridge(),
    async fit(...given) {
      const model = await ridge().fit(...given);
      return { ...model, scorer: (candidates) => model.scorer(wrap(candidates)) };
    },
  });
  const plain = await run(ridge());
  expect(await run(wrapped((candidates) => candidates))).toEqual(plain);
  expect(plain.macroF1).toBe(1);
  expect((await run(wrapped((candidates) => candidates.toReversed()))).macroF1).toBe(0);
});

test('folds share features only while their scaling is the same', async () => {
  const options = { ...levelOptions(), scaleChannels: 'min-max' };
  const folds = [
    ['stand', 'walk'],
    ['walk', 'stand'],
    ['sit', 'stand'],
  ];
  await evaluateZeroShot(people(), { ...zeroShot, folds }, options);
  expect(options.projection.fitted).toHaveLength(3);
  for (const { examples } of options.projection.fitted) {
    expect(Math.min(...examples.data)).toBe(0);
    expect(Math.max(...examples.data)).toBeCloseTo(1, 6);
  }
});

test("min-max scaling spans the training windows' extreme samples", async () => {
  const wavy = people().map((it) => ({
    ...it,
    values: it.values.map((x, i) => x + Math.sin(i * i)),
  }));
  const fitted = [];
  const fit = (examples, ...rest) => (fitted.push(examples), ridge().fit(examples, ...rest));
  const features = statisticalFeatures(['min', 'max']);
  const options = { ...levelOptions(), features, projection: { ...ridge(), fit } };
  await evaluateZeroShot(wavy, zeroShot, { ...options, scaleChannels: 'min-max' });
  expect(fitted.map(({ data }) => Math.min(...data))).toEqual([0, 0]);
  for (const { data } of fitted) expect(Math.max(...data)).toBeCloseTo(1, 6);
});
