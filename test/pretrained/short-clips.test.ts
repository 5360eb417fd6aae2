import { expect, test } from 'vitest';
import { motionFeatures, simulateRecording, train } from 'zeroshot-har';
import { loadPretrained, suggestNames } from 'zeroshot-har/pretrained';

const clip = (activity: string, seconds: number, seed = 0) =>
  simulateRecording([{ activity, seconds }], { subject: 'ann', seed });

test.each([1.5, 2.5, 4.9])('a clip of %d s gets one window of its own length', async (seconds) => {
  const recognizer = await loadPretrained('wrist', ['clapping', 'walking', 'typing']);
  const [only, ...others] = recognizer.classify(clip('clapping', seconds));
  expect([only.label, others]).toEqual(['clapping', []]);
  expect(only.end).toBeCloseTo(seconds, 1);
  const { segments, unclassified } = recognizer.timeline(clip('clapping', seconds));
  expect([segments.map(({ label }) => label), unclassified]).toEqual([['clapping'], []]);
});

test('a clip under 1.5 s, and what is left after a whole window, get none', async () => {
  const recognizer = await loadPretrained('wrist');
  expect(recognizer.classify(clip('walking', 1.2))).toEqual([]);
  expect(recognizer.classify(clip('walking', 8))).toHaveLength(1);
  expect(() => recognizer.withExamples('wave', clip('waving', 1.2))).toThrow(/1\.5 s are needed/);
});

test('gestures are taught from a few short takes, in separate recordings or labelled in one', async () => {
  const plan = [0, 1, 2].flatMap(() => [
    { activity: 'hammering', seconds: 3 },
    { activity: 'standing', seconds: 3 },
  ]);
  const recognizer = (await loadPretrained('wrist', []))
    .withExamples(
      'waving',
      [1, 2, 3].map((seed) => clip('waving', 2, seed)),
    )
    .withExamples('hammering', simulateRecording(plan, { subject: 'ann' }));
  const labels = ['waving', 'hammering', 'walking'].map(
    (activity) => recognizer.classify(clip(activity, 2.5, 9))[0].label,
  );
  expect(labels).toEqual(['waving', 'hammering', null]);
});

test('windows may last from 1.5 to 10 s, where the features allow it', async () => {
  const recognizer = await loadPretrained('wrist');
  const labels = (seconds: number) =>
    recognizer
      .withWindow(seconds)
      .classify(clip('walking', 10))
      .map(({ label }) => label);
  expect(labels(2)).toEqual(new Array(5).fill('walking'));
  expect(labels(10)).toEqual(['walking']);
  expect(() => recognizer.withWindow(1)).toThrow(/1\.5/);
  const trained = await train([clip('walking', 20), clip('typing', 20)], {
    features: motionFeatures(),
  });
  expect(() => trained.withWindow(2)).toThrow(/5 s only/);
});

test('names are suggested from the whole lexicon, from the best', async () => {
  const names = await suggestNames('wrist', clip('bench press', 15), { upright: 'x', count: 3 });
  expect(names.map(({ name }) => name)).toContain('bench press');
  expect(names.map(({ score }) => score)).toEqual(
    names.map(({ score }) => score).sort((a, b) => b - a),
  );
  expect(names).toHaveLength(3);
  await expect(suggestNames('wrist', clip('walking', 1))).rejects.toThrow(/long enough/);
});
