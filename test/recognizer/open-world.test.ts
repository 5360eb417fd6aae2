import { beforeAll, describe, expect, test } from 'vitest';
import {
  createRecording,
  loadRecognizer,
  nearestNeighbor,
  simulateRecording,
  smoothWindows,
  svm,
  train,
} from 'zeroshot-har';
import { loadPretrained } from 'zeroshot-har/pretrained';
import { createRandom } from '../../src/numeric/random.js';
import { people } from '../support/simulated.js';

const take = (activities, seconds = 30, options = {}) =>
  simulateRecording(
    [activities].flat().map((activity) => ({ activity, seconds })),
    { subject: 'me', seed: 5, ...options },
  );
const shown = (activity, options = {}) => take(activity, 15, { seed: 1, ...options });
const unlabelled = (recording) => ({ ...recording, stretches: [] });
const shareOf = (recognizer, recording, label) => {
  const predictions = recognizer.classify(recording);
  return predictions.filter((it) => it.label === label).length / predictions.length;
};

/** A minute of gravity plus `shake(time, axis)`, in m/s². */
function shaken(shake) {
  const samples = Array.from({ length: 3000 }, (_, i) =>
    [2, 3, 9.1].map((gravity, axis) => gravity + shake(i / 50, axis)),
  );
  const channels = ['x', 'y', 'z'].map((axis) => ({ name: `acc_${axis}`, unit: 'm/s²' }));
  return createRecording({ channels, rateHz: 50, samples });
}
const { normal } = createRandom(1);
const engine = (time, axis) => Math.sin(2 * Math.PI * 8.3 * time + axis) + 0.3 * normal();
const NOT_MOVEMENT = {
  'faint noise': shaken(() => 0.5 * normal()),
  noise: shaken(() => 2 * normal()),
  'loud noise': shaken(() => 6 * normal()),
  "an engine's vibration": shaken(engine),
  "a rough road's vibration": shaken((time, axis) => 2.5 * engine(time, axis)),
};

const recognizers = {};
beforeAll(async () => {
  const blank = await loadPretrained('wrist', []);
  recognizers.wrist = await loadPretrained('wrist');
  recognizers.body = await loadPretrained('body');
  recognizers.taught = blank.withExamples('swing', shown('kettlebell swing'));
  recognizers.trained = await train(people(['walking', 'jogging', 'sitting', 'typing']));
  recognizers['one person'] = await train([take(['walking', 'sitting'], 60)]);
});

describe.each(['wrist', 'body', 'taught', 'trained', 'one person'])('the %s recognizer', (name) => {
  test.each(Object.keys(NOT_MOVEMENT))('gives no label to %s', (kind) => {
    // Simulated typing is little more than faint noise, so single windows lie near the limit.
    const least = name === 'trained' && kind === 'faint noise' ? 0.7 : 0.8;
    expect(shareOf(recognizers[name], NOT_MOVEMENT[kind], null)).toBeGreaterThan(least);
  });
});

test('a lone candidate is found, but is never certain, and other things are not it', () => {
  const { taught } = recognizers;
  expect(shareOf(taught, take('kettlebell swing'), 'swing')).toBe(1);
  for (const { confidence, scores } of taught.classify(take('kettlebell swing'))) {
    expect(scores).toEqual({ swing: 1 });
    expect(confidence).toBeLessThan(1);
  }
  for (const { label, confidence } of taught.classify(take(['sitting', 'walking', 'typing']))) {
    expect(label).toBeNull();
    expect(confidence).toBeLessThan(0.2);
  }
});

test('walking is not cycling for want of a better name', () => {
  const named = recognizers.wrist.withActivities(['cycling', 'resting']);
  expect(shareOf(named, take('walking'), null)).toBe(1);
});

test('novelty is 0 at the default limit, and withRefusal moves that limit', () => {
  const recording = take(['kettlebell swing', 'boxing', 'sitting']);
  for (const limit of [true, -1, 3]) {
    for (const it of recognizers.taught.withRefusal(limit).classify(recording)) {
      expect(it.evidence).toBeCloseTo((limit === true ? 0 : limit) - it.novelty, 5);
      expect(it.label).toBe(it.evidence < 0 ? null : 'swing');
    }
  }
  expect(shareOf(recognizers.taught.withRefusal(false), recording, 'swing')).toBe(1);
});

test('a timeline is what smoothing makes of the predictions, and as unsure as they are', () => {
  const recording = take(['kettlebell swing', 'sitting', 'kettlebell swing']);
  const { segments } = recognizers.taught.timeline(recording);
  const smoothed = smoothWindows(recognizers.taught.classify(recording)).segments;
  expect(segments.map(({ label }) => label)).toEqual(['swing', null, 'swing']);
  expect(smoothed.map(({ label }) => label)).toEqual(['swing', null, 'swing']);
  expect(segments[0].confidence).toBeLessThan(1);
});

test('a phone that is put back upside down keeps what it was taught', async () => {
  const body = { placement: 'body' };
  const taught = (await loadPretrained('body', [])).withExamples('hop', shown('jumping', body));
  const upright = take('jumping', 30, body);
  const turned = { ...upright, values: upright.values.map((it, i) => (i % 3 < 2 ? -it : it)) };
  expect(shareOf(taught, upright, 'hop')).toBe(1);
  expect(shareOf(taught, turned, 'hop')).toBe(1);
});

describe('showing what to ignore', () => {
  const stairs = ['walking upstairs', 'walking downstairs'];
  const notThis = unlabelled(take([...stairs, 'clapping'], 30, { seed: 2 }));

  test('makes each thing in the recording null, and leaves the activities alone', () => {
    const before = recognizers.wrist.withActivities([...stairs, 'jogging']);
    const after = before.withIgnored(notThis);
    expect(after.activities).toEqual(before.activities);
    expect(shareOf(before, take(stairs), null)).toBeLessThan(0.5);
    expect(shareOf(after, take(stairs), null)).toBeGreaterThan(0.9);
    expect(shareOf(after, take('jogging'), 'jogging')).toBe(1);
    const [{ scores, confidence }] = after.classify(take(stairs));
    expect(Object.keys(scores)).toEqual([...stairs, 'jogging']);
    expect(confidence).toBeLessThan(before.classify(take(stairs))[0].confidence / 2);
  });

  test('is saved, adds up, and is forgotten with an empty list', () => {
    const { wrist } = recognizers;
    const twice = stairs.reduce((it, name) => it.withIgnored(unlabelled(shown(name))), wrist);
    const recording = take(stairs);
    expect(shareOf(twice, recording, null)).toBeGreaterThan(0.9);
    expect(loadRecognizer(twice.save()).classify(recording)).toEqual(twice.classify(recording));
    expect(twice.withIgnored([]).classify(recording)).toEqual(wrist.classify(recording));
    expect(shareOf(twice.withRefusal(false), recording, null)).toBe(0);
  });

  test('works with any model that learns from examples, and no other', async () => {
    const recordings = people(['walking', 'sitting']);
    const nearest = await train(recordings, { projection: nearestNeighbor(), refusal: 1e9 });
    const boxing = take('boxing');
    expect(shareOf(nearest, boxing, null)).toBe(0);
    const ignoring = nearest.withRefusal(true).withIgnored(shown('boxing'));
    expect(shareOf(ignoring, boxing, null)).toBe(1);
    expect(shareOf(ignoring, take('sitting'), 'sitting')).toBe(1);
    const other = await train(recordings, { projection: svm() });
    expect(() => other.withIgnored(boxing)).toThrow(/does not learn from examples/);
  });

  test('takes only the labelled time of a recording that has labels', () => {
    const file = take(['jogging', 'boxing']);
    const stretches = file.stretches.filter(({ label }) => label === 'boxing');
    const ignoring = recognizers.wrist.withIgnored({ ...file, stretches });
    expect(shareOf(ignoring, take('jogging'), 'jogging')).toBe(1);
    expect(shareOf(ignoring, take('boxing'), null)).toBe(1);
  });

  test('refuses a recording that is labelled with one of the activities', () => {
    expect(() => recognizers.wrist.withIgnored(take(['boxing', 'walking']))).toThrow(
      /labelled "walking", which is one of the activities/,
    );
  });
});
