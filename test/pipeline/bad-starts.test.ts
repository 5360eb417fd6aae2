import { expect, test } from 'vitest';
import {
  cropRecording,
  nearestNeighbor,
  parseRecordingStream,
  simulateRecording,
  train,
} from 'zeroshot-har';

const projection = nearestNeighbor();
const record = (activities, seconds, subject = 'a') =>
  simulateRecording(
    activities.map((activity) => ({ activity, seconds })),
    { subject, rateHz: 50 },
  );

test('a file that begins in a wrong range is classified in pieces as it is whole', async () => {
  const recognizer = await train([record(['walking', 'jogging'], 30)], { projection });
  const file = record(['walking'], 90);
  for (let i = 0; i < 60 * 50 * 3; i++) file.values[i] /= 4;
  const chunks = [0, 30, 60].map((start) => cropRecording(file, start, start + 30));
  const { recorded } = await parseRecordingStream('time,x,y,z\n0,0,0,1\n0.02,0,0,1\n');
  const classify = (recorded) => {
    const session = recognizer.live({ channels: file.channels, recorded });
    const updates = [...chunks.map((chunk) => session.pushChunk(chunk)), session.end()];
    return updates.flatMap(({ predictions }) => predictions);
  };
  expect(classify(recorded).length).toBeGreaterThan(3);
  expect(classify(recorded)).toEqual(recognizer.classify(file));
  expect(() => classify(false)).toThrow(/gravity/);
});

test('a sync marker at the start of every recording does not size the window', async () => {
  const activities = ['walking', 'jogging', 'resting', 'typing', 'cycling'];
  const recordings = [...'abcdefgh'].map((subject) => {
    const recording = record(activities, 12, subject);
    const sync = { start: 0, end: 0.8, label: 'sync' };
    return { ...recording, stretches: [sync, ...recording.stretches] };
  });
  const recognizer = await train(recordings, { projection });
  expect([recognizer.window.seconds, recognizer.activities]).toEqual([5, activities]);
});
