import { expect, test } from 'vitest';
import {
  createRecording,
  joinFeatures,
  motionFeatures,
  statisticalFeatures,
  train,
  trainDetector,
} from 'zeroshot-har';
import { triad } from '../support/csv.js';
import { session } from '../support/simulated.js';

const plain = session(['walking', 'resting', 'walking', 'resting'], 10);
const namesOf = ({ channels }) => channels.map(({ name }) => name);

/** The plain recording with more channels, or with those alone. */
function withChannels(names, own = plain.channels) {
  const samples = Array.from(plain.times, (time, i) => [
    ...plain.values.subarray(3 * i, 3 * i + own.length),
    ...names.map((_, c) => Math.sin(time + c)),
  ]);
  return createRecording({
    channels: [...own, ...names.map((name) => ({ name, unit: null }))],
    times: plain.times,
    samples,
    stretches: plain.stretches,
    events: [10, 20, 30].map((time) => ({ time, label: 'change' })),
  });
}

test('a model trained on files of a logger takes plain accelerometer files', async () => {
  const warnings = [];
  const logged = withChannels([
    'light',
    'button',
    'wrist_temperature',
    'battery_voltage',
    'temp_c',
  ]);
  const recognizer = await train([logged], { onWarning: (message) => warnings.push(message) });
  expect(recognizer.classify(plain)).toEqual(recognizer.classify(logged));
  expect(warnings).toEqual([
    expect.stringMatching(/without "light", "button".*the channels option/),
  ]);
  expect(namesOf(await trainDetector([logged], { windowSeconds: 2 }))).toEqual(triad('acc'));
});

test('parts of an acceleration that is there whole are left out', async () => {
  const recording = withChannels([...triad('linear_acc'), ...triad('gyro'), ...triad('mag')]);
  expect(namesOf(await train([recording]))).toEqual([...triad('acc'), ...triad('gyro')]);
});

test.each([undefined, motionFeatures(), statisticalFeatures()])(
  'only motion sensors are inputs, whatever the features: %#',
  async (features) => {
    const names = ['heart_rate', 'orientation_z', 'pressure', 'sound_level', 'altitude'];
    expect(namesOf(await train([withChannels(names)], { features }))).toEqual(triad('acc'));
  },
);

test('naming the default features changes nothing', async () => {
  const recordings = [withChannels(['battery', 'latitude'])];
  const named = await train(recordings, { features: motionFeatures() });
  expect(named.save()).toEqual((await train(recordings)).save());
  expect(named.rateHz).toBe(25);
});

test('joined extractors get the channels and the rate that any of them wants', async () => {
  const channels = (available) => available.filter(({ name }) => name === 'heart_rate');
  const trained = (wants) =>
    train([withChannels(['heart_rate', 'battery'])], {
      features: joinFeatures([motionFeatures(), { ...statisticalFeatures(['mean']), wants }]),
    });
  const slow = await trained({ channels, rateHz: 1 });
  expect([namesOf(slow), slow.rateHz]).toEqual([[...triad('acc'), 'heart_rate'], 25]);
  expect((await trained(undefined)).rateHz).toBe(50);
});

test('light is used when it is asked for, or when there is no motion sensor', async () => {
  const channels = [...triad('acc'), 'light'];
  expect(namesOf(await train([withChannels(['light'])], { channels }))).toEqual(channels);
  expect(namesOf(await train([withChannels(['light'], [])]))).toEqual(['light']);
});
