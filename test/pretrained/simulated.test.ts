import { describe, expect, test } from 'vitest';
import { loadRecognizer, simulateRecording } from 'zeroshot-har';
import { loadPretrained } from 'zeroshot-har/pretrained';
import { recognizedShares } from '../../bench/accuracy/simulated-names.js';
import { SIMULATED } from '../../examples/demo/simulated-motion.js';
import { average } from '../../src/metrics/average.js';

test.each([
  ['wrist', ['walking', 'jogging', 'resting']],
  ['body', ['walking', 'jogging', 'resting']],
  ['wrist', ['walking', 'typing', 'brushing teeth']],
])('the simulator is real enough for the %s model to tell %j apart', async (placement, names) => {
  const recognizer = await loadPretrained(placement, names);
  const plan = names.map((activity) => ({ activity, seconds: 30 }));
  for (const subject of [undefined, 'a', 'b', 'c']) {
    const { segments } = recognizer.timeline(simulateRecording(plan, { placement, subject }));
    expect(segments.map(({ label }) => label)).toEqual(names);
  }
});

const windowsOf = (recognizer, activity: string, placement = 'wrist') =>
  ['ann', 'bo', 'cy'].flatMap((subject) =>
    recognizer.classify(simulateRecording([{ activity, seconds: 10.5 }], { placement, subject })),
  );
const labelsOf = (...given: Parameters<typeof windowsOf>) => [
  ...new Set(windowsOf(...given).map(({ label }) => label)),
];

const shareCalled = (name: string, ...given: Parameters<typeof windowsOf>) =>
  average(windowsOf(...given).map(({ label }) => Number(label === name)));

describe.each(['wrist', 'body'] as const)('by name, at the %s', (placement) => {
  test.each([
    ['sitting', 'resting'],
    ['standing', 'resting'],
    ['lying', 'resting'],
    ['running', 'jogging'],
  ])('%s is %s under the default names, with the upright or without', async (activity, label) => {
    for (const upright of ['walking', 'x'] as const) {
      const recognizer = await loadPretrained(placement, undefined, { upright });
      expect(labelsOf(recognizer, activity, placement)).toEqual([label]);
    }
  });

  test('a kind that is declared gets its own name, not the general one', async () => {
    const names = ['resting', 'standing', 'jogging', 'running'];
    const recognizer = await loadPretrained(placement, names, { upright: 'x' });
    expect(shareCalled('standing', recognizer, 'standing', placement)).toBeGreaterThan(0.8);
    expect(labelsOf(recognizer, 'lying', placement)).toEqual(['resting']);
  });

  test('each activity that the demo simulates is recognized once named', async () => {
    const shares = await recognizedShares(placement, 'walking', SIMULATED[placement]);
    expect([...shares].filter(([, share]) => share < 0.8)).toEqual([]);
  });

  test('nearly every simulated activity is recognized once named', async () => {
    const shares = [...(await recognizedShares(placement, 'x')).values()];
    expect(average(shares)).toBeGreaterThan(placement === 'wrist' ? 0.93 : 0.75);
  });
});

test.each([
  ['swimming', 'backstroke'],
  ['weightlifting', 'bench press'],
  ['playing tennis', 'forehand'],
  ['housework', 'ironing'],
])('%s covers %s', async (name, kind) => {
  const recognizer = await loadPretrained('wrist', [name, 'walking'], { upright: 'x' });
  expect(labelsOf(recognizer, kind)).not.toContain('walking');
  expect(shareCalled(name, recognizer, kind)).toBeGreaterThan(0.6);
});

test('what no default name covers is still refused', async () => {
  const recognizer = await loadPretrained('wrist');
  for (const activity of ['brushing teeth', 'clapping', 'bicep curls', 'rowing', 'waving']) {
    expect(labelsOf(recognizer, activity), activity).toEqual([null]);
  }
});

test('on the body, exercise that bends the trunk is not resting', async () => {
  const recognizer = await loadPretrained('body');
  for (const activity of ['kettlebell swing', 'squats']) {
    expect(labelsOf(recognizer, activity, 'body'), activity).toEqual([null]);
  }
});

test('a saved recognizer covers the same kinds, even without its space', async () => {
  const recognizer = await loadPretrained('wrist');
  const loaded = loadRecognizer(recognizer.save());
  expect(windowsOf(loaded, 'standing')).toEqual(windowsOf(recognizer, 'standing'));
});

test('a taught or ignored kind wins over the general name', async () => {
  const example = simulateRecording([{ activity: 'running', seconds: 15 }], { subject: 'ann' });
  const again = simulateRecording([{ activity: 'running', seconds: 10 }], {
    subject: 'ann',
    seed: 1,
  });
  const recognizer = await loadPretrained('wrist');
  const labels = (it) => it.classify(again).map(({ label }) => label);
  expect(labels(recognizer.withExamples('tempo', example))).toEqual(['tempo', 'tempo']);
  expect(labels(recognizer.withIgnored(example))).toEqual([null, null]);
});
