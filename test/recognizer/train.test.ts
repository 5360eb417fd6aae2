import { describe, expect, test } from 'vitest';
import {
  buildAttributeSpace,
  createRecording,
  cropRecording,
  customFeatures,
  extractExamples,
  loadRecognizer,
  preset,
  ridge,
  statisticalFeatures,
  train,
} from 'zeroshot-har';
import { loadEnglishVectors } from 'zeroshot-har/english';
import { people, redeclared, session } from '../support/simulated.js';
import { evenTimes, trace } from '../support/signals.js';

const ACTIVITIES = ['walking', 'jogging', 'resting'];
const recordings = people(ACTIVITIES);
const truth = ACTIVITIES.flatMap((name) => new Array(4).fill(name));
const labelsOf = (recognizer) =>
  recognizer
    .withRefusal(false)
    .classify(session(ACTIVITIES, 20))
    .map(({ label }) => label);

describe('with no options', () => {
  test('windows are 5 s at 25 Hz, and a new person is recognized', async () => {
    const recognizer = await train(recordings);
    expect(recognizer).toMatchObject({
      activities: ACTIVITIES,
      rateHz: 25,
      window: { seconds: 5, stepSeconds: 5 },
    });
    expect(labelsOf(recognizer)).toEqual(truth);
  });

  test('one person is enough, named or not', async () => {
    for (const subject of ['tester', undefined]) {
      const own = { ...session(ACTIVITIES, 40, { seed: 1 }), subject };
      expect(labelsOf(await train([own]))).toEqual(truth);
    }
  });

  test('windows are shorter where the stretches are', async () => {
    const brief = session([...ACTIVITIES, ...ACTIVITIES, ...ACTIVITIES], 2.5);
    expect((await train([brief])).window.seconds).toBe(2);
  });

  test.each([
    [12.5, undefined, 12.5],
    [19.93, undefined, 20],
    [99.73, statisticalFeatures(), 100],
  ])('data at %d Hz keeps its nominal rate', async (rateHz, features, expected) => {
    const times = evenTimes(30 * Math.ceil(rateHz), rateHz * 1.0003);
    const stretches = [{ start: 0, end: 30, label: 'waving' }];
    const recording = { ...trace(times, Math.sin), stretches };
    expect((await train([recording], { features })).rateHz).toBe(expected);
  });

  test.each([
    [2, 0.5],
    [2.56, 1.28],
    [1, 0.25],
  ])('a window of %d s and a step of %d s are kept exactly', async (seconds, stepSeconds) => {
    const window = { seconds, stepSeconds };
    expect((await train(recordings.slice(0, 1), { window })).window).toEqual(window);
  });

  test('a channel that some recordings lack is left out, with a warning', async () => {
    const [first, ...others] = recordings;
    const wider = createRecording({
      ...first,
      channels: [...first.channels, { name: 'heart_rate', unit: 'bpm' }],
      samples: Array.from(first.times, (_, i) => [...first.values.subarray(3 * i, 3 * i + 3), 70]),
    });
    const warnings = [];
    const { channels } = await train([wider, ...others], { onWarning: (it) => warnings.push(it) });
    expect(channels).toEqual(first.channels);
    expect(warnings).toEqual([expect.stringContaining('"heart_rate"')]);
  });
});

describe('data that cannot be learned from', () => {
  const clap = session(['clapping'], 3);

  test.each([
    ['no recording', [], {}, /at least one recording/],
    ['something else', [{ x: [1] }], {}, /createRecording/],
    ['no label', [{ ...clap, stretches: [] }], {}, /No recording says which activity/],
    [
      'an activity with no whole window',
      [...recordings, clap],
      { window: { seconds: 5 } },
      /no whole window of 5 s for "clapping". The longest stretch lasts 3 s/,
    ],
    [
      'labels on another clock',
      [{ ...recordings[0], stretches: [{ start: 1e9, end: 2e9, label: 'walking' }] }],
      {},
      /on the samples' clock/,
    ],
    [
      'one recording in a wrong unit',
      [...recordings, redeclared(recordings[0], 'g')],
      {},
      /Recording 5: .* unit is probably wrong/,
    ],
    [
      'times in milliseconds',
      [{ ...clap, times: clap.times.map((time) => 1000 * time) }],
      {},
      /one sample in 20 s.*times in seconds/,
    ],
    ['a space that was not awaited', recordings, { space: Promise.resolve() }, /await it/],
    [
      'features that are not finite',
      recordings,
      { features: customFeatures('acme/bad@1', () => NaN) },
      /acme\/bad@1, row 0, column 0/,
    ],
  ])('%s is a clear error', async (_, data, options, message) => {
    await expect(train(data, options)).rejects.toThrow(message);
  });
});

describe('a label that the space does not know', () => {
  const space = buildAttributeSpace({ walking: { speed: 0.5 }, jogging: { speed: 1 } });

  test('is learned from its recordings, with a warning, where the model can', async () => {
    const warnings = [];
    const recognizer = await train(recordings, { space, onWarning: (it) => warnings.push(it) });
    expect(warnings.filter((it) => it.includes('"resting" is learned from its'))).toHaveLength(1);
    expect(recognizer.meaningOf('resting')).toBeUndefined();
    expect(labelsOf(recognizer)).toEqual(truth);
  });

  test('is an error where the model needs every meaning', async () => {
    const training = train(recordings, { space, projection: ridge() });
    await expect(training).rejects.toMatchObject({ code: 'unknown-name' });
  });
});

test('training reports progress and can be aborted', async () => {
  const controller = new AbortController();
  const stages = new Set();
  const onProgress = ({ stage }) => stages.add(stage).has('features') && controller.abort('enough');
  await expect(train(recordings, { onProgress, signal: controller.signal })).rejects.toBe('enough');
  expect([...stages]).toEqual(['windows', 'features']);
});

test('channel scaling is fitted on the labelled windows alone', async () => {
  const stretches = [{ start: 10, end: 20, label: 'ramp' }];
  const examples = await extractExamples(
    [{ ...trace(evenTimes(30, 1)), stretches, subject: 'a' }],
    {
      window: { samples: 10 },
      scaleChannels: 'min-max',
      features: statisticalFeatures(['min', 'max']),
    },
  );
  expect([...examples.data, ...examples.starts]).toEqual([0, 1, 10]);
  expect(examples).toMatchObject({ labels: ['ramp'], subjects: ['a'] });
});

describe('presets', () => {
  test.each([
    ['matsuki', 12, 77],
    ['matsuki-pamap2', 6, 35],
    ['matsuki-opportunity', 6, 79],
    ['wijekoon', 180, 8],
  ])('%s gives %d features for each of %d windows in 40 s', async (name, columns, rows) => {
    expect(await extractExamples([session(['walking'], 40)], preset(name))).toMatchObject({
      columns,
      rows,
    });
  });

  test('matsuki reduces word vectors to one dimension per class, and names a new one', async () => {
    const words = { vectors: await loadEnglishVectors(), activities: [...ACTIVITIES, 'running'] };
    const recognizer = await train(recordings, preset('matsuki', { ...words, k: 5 }));
    const { vectors } = recognizer.withActivity('running').meaningOf('running');
    expect(vectors).toMatchObject({ rows: 6, columns: 4 });
  });

  test('an unknown one lists the others', () => {
    expect(() => preset('matsuky')).toThrow(/"matsuki", .* "clarkson"/);
  });
});

describe('a slip', () => {
  const own = (model) => ({ projection: { addsBy: [], fit: () => model } });
  const scoring = (score) => own({ kind: 'acme/slip@1', save: () => null, scorer: () => score });

  test.each([
    [{ preset: 'matsuki' }, /\.\.\.preset\('name'\)/],
    [{ window: { seconds: 2, step: 1 } }, /no option "step".*stepSeconds/],
    [{ projection: { addsBy: ['name'], fit() {} } }, /Pass a space/],
    [own(undefined), /fit must return a model/],
    [scoring(() => [[0, 0, 0]]), /acme\/slip@1 must return \{ logits \}/],
    [scoring(async () => ({})), /cannot be async/],
  ])('in the options is named, not ignored: %#', async (options, message) => {
    await expect(train(recordings, options).then(labelsOf)).rejects.toThrow(message);
  });
});

describe('defaults', () => {
  test('a stray short label does not size the window, and is left out with a warning', async () => {
    const [first, ...others] = people(['walking', 'jogging']);
    const stretches = [...first.stretches, { start: 3, end: 3.8, label: 'sync' }];
    const warnings = [];
    const onWarning = (message) => warnings.push(message);
    const recognizer = await train([{ ...first, stretches }, ...others], { onWarning });
    expect([recognizer.window.seconds, recognizer.activities]).toEqual([5, ['walking', 'jogging']]);
    expect(warnings).toEqual([expect.stringMatching(/no whole window of 5 s for "sync"/)]);
  });

  test('examples come from labelled time alone, under whatever name', async () => {
    const recognizer = await train(people(['walking', 'jogging']));
    const stretches = [{ start: 20, end: 40, label: 'drill' }];
    const file = { ...session(['walking', 'boxing', 'jogging'], 20), stretches };
    expect(recognizer.withExamples('my drill', file).save()).toEqual(
      recognizer.withExamples('my drill', cropRecording(file, 20, 40)).save(),
    );
  });

  test('an unknown option is refused, but a preset may hold those of a detector', async () => {
    const recordings = people(['walking', 'jogging']);
    await expect(train(recordings, { windowSeconds: 2 })).rejects.toThrow(/the window option/);
    await expect(train(recordings, 2)).rejects.toThrow(/takes options like/);
    await expect(extractExamples(recordings, { rate: 20 })).rejects.toThrow(/no option "rate"/);
    const recognizer = await train(recordings, { ...preset('clarkson'), seed: 1 });
    expect(() => loadRecognizer(recognizer.save(), { spaces: [] })).toThrow(/no option "spaces"/);
    const [recording] = recordings;
    expect(() => recognizer.live(recording, { typicalSeconds: 5 })).toThrow(/no option "typical/);
    expect(() => recognizer.timeline(recording, { smoothing: {} })).toThrow(/no option "smoothing/);
    expect(() => createRecording({ ...recording, samples: [], rate: 5 })).toThrow(
      /no option "rate/,
    );
  });
});
