import { expect, test } from 'vitest';
import { createRecording, train, trainDetector } from 'zeroshot-har';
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
  expect(warnings).toEqual([expect.stringMatching(/without "light", "button".*--channels/)]);
  expect(namesOf(await trainDetector([logged], { windowSeconds: 2 }))).toEqual(triad('acc'));
});

test('parts of an acceleration that is there whole are left out', async () => {
  const recording = withChannels([...triad('linear_acc'), ...triad('gyro'), ...triad('mag')]);
  expect(namesOf(await train([recording]))).toEqual([...triad('acc'), ...triad('gyro')]);
});

test('heart rate, switches and channels of any other name are used', async () => {
  const names = ['heart_rate', 'switch', 'light_switch', 'tempo', 'emg'];
  expect(namesOf(await train([withChannels(names)]))).toEqual([...triad('acc'), ...names]);
});

test('light is used when it is asked for, or when there is no motion sensor', async () => {
  const channels = [...triad('acc'), 'light'];
  expect(namesOf(await train([withChannels(['light'])], { channels }))).toEqual(channels);
  expect(namesOf(await train([withChannels(['light'], [])]))).toEqual(['light']);
});
