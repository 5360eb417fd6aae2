import { Matrix } from 'ml-matrix';
import { expect, test } from 'vitest';
import {
  evaluate,
  exportFolds,
  parseProtocol,
  preset,
  renderReport,
  scorePredictions,
} from 'zeroshot-har';
import { levelOptions, people, steady, supervised, zeroShot } from './small-world.js';

/** Cy's sitting looks like standing; everything else is right. */
const recordings = people({ sit: 9, stand: 11, walk: 21, jog: 31 });
const everyone = { ...supervised, testSubjects: undefined, split: 'leave-one-person-out' };
const trainedOn = ({ projection }) =>
  projection.fitted.map(({ examples }) => [...new Set(examples.subjects)]);

test('each person is tested once, by a model trained on the others', async () => {
  const options = levelOptions();
  const result = await evaluate(recordings, everyone, options);
  expect(trainedOn(options).map(String)).toEqual(['bo,cy', 'ann,cy', 'ann,bo']);
  expect(result).toMatchObject({ testSubjects: ['ann', 'bo', 'cy'], accuracy: 11 / 12 });
  // Cy's F1 is 0 for sitting, 2/3 for standing and 1 for the other two.
  expect(result.people.map(({ macroF1 }) => macroF1)).toEqual([1, 1, expect.closeTo(2 / 3)]);
  expect(result.spread.mean).toBeCloseTo(8 / 9, 10);
  expect(result.spread.deviation).toBeCloseTo(Math.sqrt(1 / 27), 10);
  expect(renderReport({ result })).toContain('from 0.667 to 1.000');
});

test('grouped k-fold deals whole people into groups', async () => {
  const options = levelOptions();
  const more = [...recordings, steady('sit', 'di', 2), steady('jog', 'ed', 32)];
  await evaluate(more, { ...everyone, split: 'grouped-k-fold', groups: 2 }, options);
  const [first, second] = trainedOn(options);
  expect([...first, ...second].sort()).toEqual(['ann', 'bo', 'cy', 'di', 'ed']);
  expect([first.length, second.length]).toEqual([2, 3]);
  const fiveGroups = { ...everyone, split: 'grouped-k-fold' };
  await expect(evaluate(recordings, fiveGroups, options)).rejects.toThrow('at least 5 people');
});

test("a zero-shot fold pools everybody's turn", async () => {
  const options = levelOptions();
  const protocol = { ...zeroShot, testSubjects: undefined, split: 'leave-one-person-out' };
  const { folds, people: each } = await evaluate(recordings, protocol, options);
  expect(options.projection.fitted).toHaveLength(6);
  expect(folds.map(({ accuracy }) => accuracy)).toEqual([1, 5 / 6]);
  expect(each.map(({ accuracy }) => accuracy)).toEqual([1, 1, 0.75]);
});

test("a copy of one person's recording under another's name is a leak", async () => {
  const copied = [...recordings, steady('sit', 'di', 0.25)];
  await expect(evaluate(copied, everyone, levelOptions())).rejects.toThrow('same samples');
});

test('outside scores, as a Matrix or nested arrays, are pooled as our own are', async () => {
  const { space, features } = levelOptions();
  const folds = await exportFolds(recordings, everyone, { space, features });
  const scores = folds.map(({ test }) =>
    Array.from(test.data, (level) => [0, 10, 20, 30].map((it) => -Math.abs(level - it))),
  );
  const { macroF1 } = await evaluate(recordings, everyone, levelOptions());
  expect(scorePredictions(folds, scores).macroF1).toBe(macroF1);
  expect(
    scorePredictions(
      folds,
      scores.map((it) => new Matrix(it)),
    ).macroF1,
  ).toBe(macroF1);
  expect(() => scorePredictions(folds, [[[1, 2]], [], []])).toThrow('a column of scores for each');
});

test('fields of another split are refused', () => {
  expect(() => parseProtocol({ ...everyone, testSubjects: ['cy'] })).toThrow('everybody in turn');
  expect(() => parseProtocol({ ...supervised, groups: 3 })).toThrow('grouped-k-fold');
});

test('a recording of nobody stops an evaluation, which says how to tell the people', async () => {
  const unknown = [...recordings, steady('sit', undefined, 3)];
  await expect(evaluate(unknown, supervised, levelOptions())).rejects.toMatchObject({
    option: 'subject',
  });
});

test('test windows of one activity alone give no figure', async () => {
  const alone = recordings.filter((it) => it.subject !== 'cy' || it.stretches[0].label === 'jog');
  for (const protocol of [supervised, zeroShot]) {
    await expect(evaluate(alone, protocol, levelOptions())).rejects.toThrow(
      'at least 2 activities',
    );
  }
});

test('maxWindowsPerActivity holds on each side', async () => {
  const options = levelOptions();
  const { classes } = await evaluate(
    recordings,
    { ...supervised, maxWindowsPerActivity: 4 },
    options,
  );
  expect(options.projection.fitted[0].examples.rows).toBe(16);
  expect(classes.map(({ support }) => support)).toEqual([4, 4, 4, 4]);
});

test.each([
  [supervised, { windowSeconds: 2 }],
  [
    {
      task: 'events',
      events: { sit: 'sit' },
      testSubjects: ['cy'],
      frameRateHz: 5,
      toleranceSeconds: 1,
      exclusionSeconds: 1,
    },
    { space: {} },
  ],
  [supervised, { shots: [1] }],
  [zeroShot, { recognizer: {} }],
  [{ ...supervised, task: 'few-shot', shots: 1, reservedWindows: 1 }, { hmm: {} }],
  [{ ...supervised, task: 'pretrained', placement: 'wrist' }, { space: {} }],
  [{ ...supervised, task: 'open-world', declared: 'trained' }, { recognizer: {} }],
  [supervised, { ...preset('clarkson'), criterion: 'f1' }],
])("another task's option is refused (%#)", async (protocol, options) => {
  const name = Object.keys(options).length > 1 ? 'criterion' : Object.keys(options)[0];
  await expect(evaluate(recordings, protocol, options)).rejects.toThrow(`no option "${name}"`);
});

test('a preset that also serves detectors may be spread into the options', async () => {
  const options = { ...preset('clarkson'), ...levelOptions() };
  expect((await evaluate(people(), supervised, options)).macroF1).toBe(1);
});
