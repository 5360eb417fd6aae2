import { expect, test } from 'vitest';
import * as har from 'zeroshot-har';

const rows = [[0], [1]];

test.each([
  ['svr', (options) => har.svr(options)],
  ['ridge', (options) => har.ridge(options)],
  ['svm', (options) => har.svm(options)],
  ['matchingNetwork', (options) => har.matchingNetwork(options)],
  ['hmmClassifier', (options) => har.hmmClassifier(options)],
  ['dctFeatures', (options) => har.dctFeatures(options)],
  ['fitSvr', (options) => har.fitSvr(rows, rows, options)],
  ['fitHmm', (options) => har.fitHmm([rows], options)],
  ['trainDetector', (options) => har.trainDetector([], options)],
  ['loadDetector', (options) => har.loadDetector(new Uint8Array(), options)],
])('%s refuses an unknown option, and a bare value', async (name, call) => {
  await expect(async () => call({ degree: 3 })).rejects.toThrow(`${name} has no option "degree"`);
  await expect(async () => call(3)).rejects.toThrow(`${name} takes`);
});

test('nearestNeighbor has no options to take', () => {
  expect(() => har.nearestNeighbor({ k: 3 })).toThrow(/takes no options/);
});

test("a detector's hmm option is checked too", async () => {
  const recording = har.simulateRecording([{ activity: 'walking', seconds: 5 }]);
  const training = har.trainDetector([recording], { hmm: { state: 3 } });
  await expect(training).rejects.toThrow(/no option "state"/);
});

test('the clarkson preset serves train and trainDetector, also spread', async () => {
  const plan = ['standing', 'sitting', 'standing', 'sitting', 'standing', 'sitting'].map(
    (activity) => ({ activity, seconds: 15 }),
  );
  const recordings = ['a', 'b'].map((subject) => har.simulateRecording(plan, { subject }));
  const preset = har.preset('clarkson');
  const hmm = { ...preset.hmm, states: 2 };
  const detector = await har.trainDetector(recordings, { ...preset, windowSeconds: 2, hmm });
  expect(detector.kinds).toMatchObject([{ states: 2 }, { states: 2 }]);
  expect((await har.train(recordings, preset)).activities).toHaveLength(2);
});
