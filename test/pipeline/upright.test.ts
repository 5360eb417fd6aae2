import { expect, test } from 'vitest';
import {
  loadEncoder,
  loadRecognizer,
  motionFeatures,
  simulateRecording,
  slidingWindows,
  train,
  type Recording,
} from 'zeroshot-har';
import { loadPretrained } from 'zeroshot-har/pretrained';
import { uprightMarker } from '../../src/pipeline/upright.js';

const features = await loadEncoder();
const POSTURES = ['standing', 'lying', 'walking'];

const simulate = (
  parts: [string, number][],
  subject = 'ann',
  placement: 'wrist' | 'body' = 'wrist',
) =>
  simulateRecording(
    parts.map(([activity, seconds]) => ({ activity, seconds })),
    { subject, placement },
  );

/** The upright's x at the end of each window. The simulated device's x points up the limb. */
function learned(recording: Recording, size = { seconds: 5, stepSeconds: 5 }): number[] {
  const windows = slidingWindows(recording, { rateHz: 20, ...size });
  const { upright = [] } = uprightMarker({ upright: 'walking', features })(windows);
  return Array.from(windows.starts, (_, w) => upright[3 * w]);
}

/** The device is put on the other way round at this time. */
function turnedAt(recording: Recording, time: number): Recording {
  const isTurned = (i: number) => i % 3 < 2 && recording.times[Math.floor(i / 3)] >= time;
  return { ...recording, values: recording.values.map((it, i) => (isTurned(i) ? -it : it)) };
}

test.each([
  { seconds: 5, stepSeconds: 5 },
  { seconds: 1.5, stepSeconds: 0.5 },
])('upright is unknown until the wearer walks, and outlasts the walk, in windows of %j', (size) => {
  const xs = learned(
    simulate([
      ['typing', 20],
      ['walking', 15],
      ['lying', 20],
    ]),
    size,
  );
  expect(xs[Math.floor(15 / size.stepSeconds)]).toBe(0);
  expect(xs.at(-1)).toBeGreaterThan(0.9);
});

test.each([
  'jogging',
  'brushing teeth',
  'clapping',
  'stirring',
  'bicep curls',
  'wiping',
  'swimming',
])('%s teaches no upright', (activity) => {
  expect(learned(simulate([[activity, 60]])).at(-1)).toBe(0);
});

test('a device that is put on another way is followed within half a minute of walking', () => {
  const xs = learned(turnedAt(simulate([['walking', 330]]), 300));
  expect(xs[59]).toBeGreaterThan(0.9);
  expect(xs.at(-1)).toBeLessThan(-0.9);
  expect(xs.slice(1).every((x) => Math.abs(x) > 0.9)).toBe(true);
});

test('after a walk, standing is told from lying, the same live and in batch', async () => {
  const recognizer = (await loadPretrained('body', POSTURES)).withRefusal(false).withStep(2);
  const recording = simulate(
    [
      ['walking', 20],
      ['lying', 15],
      ['standing', 15],
    ],
    'ann',
    'body',
  );
  const batch = recognizer.classify(recording);
  expect([26, 42].map((time) => batch[time / 2].label)).toEqual(['lying', 'standing']);

  const session = recognizer.live(recording);
  const live = Array.from(recording.times).flatMap(
    (time, i) => session.push(time, recording.values.subarray(3 * i, 3 * i + 3)).predictions,
  );
  expect([...live, ...session.end().predictions]).toEqual(batch);
});

test('a stated upright needs no walk, and is saved', async () => {
  const recording = turnedAt(simulate([['standing', 10]], 'ann', 'body'), 0);
  const best = async (upright: '-x' | 'y') => {
    const recognizer = await loadPretrained('body', POSTURES, { upright });
    return loadRecognizer(recognizer.withRefusal(false).save()).classify(recording)[0].label;
  };
  expect([await best('-x'), await best('y')]).toEqual(['standing', 'lying']);
});

test('an upright that is none, or that would be ignored, is refused', async () => {
  const recordings = [
    simulate([
      ['walking', 20],
      ['typing', 20],
    ]),
  ];
  await expect(loadPretrained('wrist', undefined, { upright: 'up' as 'x' })).rejects.toThrow(
    /"-z"/,
  );
  await expect(train(recordings, { features: motionFeatures(), upright: 'x' })).rejects.toThrow(
    /no use/,
  );
  const trained = await train(recordings);
  expect(() => trained.withUpright('x')).toThrow(/without an upright/);
});
