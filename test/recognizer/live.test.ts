import fc from 'fast-check';
import { setFlagsFromString } from 'node:v8';
import { runInNewContext } from 'node:vm';
import { expect, test } from 'vitest';
import { createRecording, train } from 'zeroshot-har';
import { createRandom } from '../../src/numeric/random.js';
import { ACC, inChunks } from '../support/signals.js';
import { people, session } from '../support/simulated.js';

const ACTIVITIES = ['walking', 'jogging', 'resting'];
const recognizer = (await train(people(ACTIVITIES), { refusal: false })).withStep(1);
const recording = session(ACTIVITIES, 30, { rateHz: 60 });

/** The recording with jitter, lost samples, null axes, a gap and a clock that jumps back. */
function troubled(seed) {
  const random = createRandom(seed);
  const [gapAt, jumpAt] = [90 * random.uniform(), 90 * random.uniform()];
  const kept = [...recording.times.keys()].filter(() => random.uniform() > 0.02);
  const timeOf = (time) => time + (time > gapAt ? 7 : 0) - (time > jumpAt ? 500 : 0);
  return createRecording({
    channels: ACC,
    times: kept.map((i) => timeOf(recording.times[i]) + 0.02 * random.uniform()),
    samples: kept.map((i) =>
      [0, 1, 2].map((c) => (random.uniform() < 0.01 ? null : recording.values[3 * i + c])),
    ),
  });
}

test('live results equal the batch ones exactly, however the samples come', () => {
  const size = fc.oneof(fc.constant(1), fc.integer({ min: 1, max: 700 }));
  fc.assert(
    fc.property(fc.nat(), fc.array(size, { minLength: 1 }), (seed, sizes) => {
      const samples = troubled(seed);
      const live = recognizer.live(samples);
      const updates = [...inChunks(samples, sizes)].map((chunk) =>
        chunk.times.length === 1 ? live.push(chunk.times[0], chunk.values) : live.pushChunk(chunk),
      );
      updates.push(live.end());
      const predictions = updates.flatMap((update) => update.predictions);
      expect(predictions.length).toBeGreaterThan(70);
      expect(predictions).toEqual(recognizer.classify(samples));
      expect({
        segments: updates.flatMap((update) => update.segments),
        totals: live.totals(),
        unclassified: updates.flatMap((update) => update.unclassified),
        repetitions: updates.flatMap((update) => update.repetitions),
        steps: updates.flatMap((update) => update.steps),
      }).toEqual(recognizer.timeline(samples));
    }),
    { seed: 1, numRuns: 25, examples: [[0, [1]]] },
  );
});

test.each([
  [25, 0],
  [60, 0.5],
])('at %d Hz a prediction comes within %d s of its last sample', (rateHz, most) => {
  const live = recognizer.live({ channels: ACC });
  const delays = [];
  const { times, values } = session(ACTIVITIES, 10, { rateHz });
  // The clock jumps back on the way.
  for (const origin of [1000, 0]) {
    times.forEach((time, i) => {
      const { predictions } = live.push(origin + time, values.subarray(3 * i, 3 * i + 3));
      delays.push(...predictions.map(({ end }) => origin + time - end));
    });
  }
  expect(delays.length).toBeGreaterThan(50);
  expect(Math.max(...delays)).toBeLessThanOrEqual(most);
});

test('a timeline gives each segment its duration and cadence, and totals per activity', () => {
  const { segments, totals } = recognizer.timeline(session([...ACTIVITIES, 'walking'], 30));
  expect(segments.map(({ label }) => label)).toEqual([...ACTIVITIES, 'walking']);
  for (const { durationSeconds } of segments)
    expect(Math.abs(durationSeconds - 30)).toBeLessThan(5);
  expect(Math.abs(segments[0].cadence - 111)).toBeLessThan(15);
  expect(Math.abs(segments[1].cadence - 159)).toBeLessThan(20);
  expect(segments[2].cadence).toBeNull();
  expect(totals[0]).toEqual({
    label: 'walking',
    seconds: expect.closeTo(segments[0].durationSeconds + segments[3].durationSeconds),
  });
});

test('every update tells the segment under way', () => {
  const live = recognizer.live(recording);
  live.pushChunk(session(['jogging'], 20));
  expect(live.push(20, [0, 9, 0])).toMatchObject({
    predictions: [],
    current: { label: 'jogging' },
  });
});

test('a stream that reuses its arrays gives the batch predictions', async () => {
  async function* chunks() {
    const reused = { times: new Float64Array(100), values: new Float32Array(300) };
    for (const { times, values } of inChunks(recording, [100])) {
      reused.times.set(times);
      reused.values.set(values);
      yield reused;
    }
  }
  const predictions = [];
  for await (const update of recognizer.stream({ channels: ACC, chunks: chunks() })) {
    predictions.push(...update.predictions);
  }
  expect(predictions).toEqual(recognizer.classify(recording));
});

test('a malformed sample is refused and the session goes on, until it ends', () => {
  const live = recognizer.live({ channels: ACC, source: 'The watch' });
  expect(() => live.push(NaN, [0, 0, 9])).toThrow(/The watch: a time must be a number/);
  expect(() => live.push(0, [0, 9])).toThrow(/array of 3 values, one per channel, but got \[0,9\]/);
  expect(() => live.pushChunk([[0, 0, 9]])).toThrow(/needs the arrays times and values/);
  const plain = { times: [...recording.times], values: [...recording.values] };
  const predictions = [...live.pushChunk(plain).predictions, ...live.end().predictions];
  expect(predictions).toEqual(recognizer.classify(recording));
  expect(() => live.push(99, [0, 0, 9])).toThrow(/has ended/);
});

test('a day of samples leaves no more behind than an hour', () => {
  setFlagsFromString('--expose-gc');
  const collect = runInNewContext('gc');
  const live = recognizer.withStep(60).live(recording);
  const heldAfter = (fromHour, toHour) => {
    for (let start = 3600 * fromHour; start < 3600 * toHour; start += 90) {
      live.pushChunk({ ...recording, times: recording.times.map((time) => start + time) });
    }
    collect();
    collect();
    const { heapUsed, arrayBuffers } = process.memoryUsage();
    return heapUsed + arrayBuffers;
  };
  const hour = heldAfter(0, 1);
  // The day's samples take 100 MB, and 26 MB once resampled.
  expect(heldAfter(1, 24) - hour).toBeLessThan(4e6);
});
