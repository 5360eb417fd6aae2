import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { cropRecording, train } from 'zeroshot-har';
import { inChunks, restamped, without } from '../support/signals.js';
import { errorOf, people, session } from '../support/simulated.js';

const G = 9.80665;
const ACTIVITIES = ['walking', 'jogging', 'resting'];
const recognizer = await train(people(ACTIVITIES), { refusal: false });
const walk = session(['walking'], 100);

/** The recording with the samples from `start` to `end` seconds changed. */
function spoiled(recording, start, end, change) {
  const values = recording.values.slice();
  recording.times.forEach((time, i) => {
    if (time >= start && time < end) values.set(change(values.subarray(3 * i, 3 * i + 3)), 3 * i);
  });
  return { ...recording, values };
}

const sampleAt = (time) => walk.values.slice(150 * time, 150 * time + 3);
const secondsOf = (spans) => spans.reduce((sum, { start, end }) => sum + end - start, 0);

/** The time that was left out for a fault, once the timeline is seen to add up. */
function faultsOf(recording, model = recognizer) {
  const { segments, unclassified } = model.timeline(recording);
  const spans = [...segments, ...unclassified].sort((a, b) => a.start - b.start);
  spans.slice(1).forEach(({ start }, i) => expect(start).toBeCloseTo(spans[i].end, 1));
  expect(Math.abs(secondsOf(spans) - 100)).toBeLessThan(0.15);
  expect(new Set(segments.map(({ label }) => label))).toEqual(new Set(['walking']));
  return unclassified
    .filter(({ cause }) => cause !== 'too-short')
    .map(({ start, end, cause }) => [cause, Math.round(start), Math.round(end)]);
}

describe('what is no data is left out, and the rest is classified', () => {
  test.each([
    ['zeros', 0, 20, () => [0, 0, 0]],
    ['zeros', 30, 70, () => [0, 0, 0]],
    ['zeros', 90, 100, () => [0, 0, 0]],
    ['out-of-range', 30, 70, () => [-9999 * G, -9999 * G, -9999 * G]],
    ['out-of-range', 30, 70, ([x, , z]) => [x, -9999, z]],
    ['frozen', 0, 40, () => [3, 20, 1]],
    ['frozen', 30, 70, () => sampleAt(30)],
    ['implausible', 0, 8, (sample) => sample.map((value) => value / 4)],
  ])('%s from %d to %d s', (cause, start, end, change) => {
    expect(faultsOf(spoiled(walk, start, end, change))).toEqual([[cause, start, end]]);
  });

  test('missing values, and a unit that changes for good', () => {
    const missing = spoiled(walk, 30, 70, () => [NaN, NaN, NaN]);
    expect(faultsOf(missing)).toEqual([['missing-values', 30, 70]]);
    const inG = spoiled(walk, 41, 100, (sample) => sample.map((value) => value / G));
    expect(faultsOf(inG)).toEqual([['implausible', 44, 100]]);
  });

  test('a single sentinel costs no window', () => {
    const one = spoiled(walk, 50, 50.01, () => [-9999, -9999, -9999]);
    expect([faultsOf(one), recognizer.classify(one).length]).toEqual([[], 20]);
    expect(faultsOf(spoiled(walk, 0, 0.01, () => [-9999, -9999, -9999]))).toEqual([
      ['out-of-range', 0, 0],
    ]);
  });

  test('a sensor that rests or sleeps at 1 g is data', () => {
    const asleep = spoiled(walk, 30, 70, () => [0.012 * G, -0.004 * G, 1.004 * G]);
    const rest = session(['resting'], 100);
    const coarse = { ...rest, values: rest.values.map((value) => 1.5 * Math.round(value / 1.5)) };
    for (const recording of [asleep, coarse]) {
      expect(recognizer.timeline(recording).unclassified).toEqual([]);
    }
  });

  test('nothing but zeros is refused as that', () => {
    const dead = spoiled(walk, 0, 100, () => [0, 0, 0]);
    expect(errorOf(() => recognizer.classify(dead)).message).toMatch(/nothing but zeros/);
  });

  test('training leaves it out too, and says so', async () => {
    const warnings = [];
    const [first, ...others] = people(ACTIVITIES);
    const recordings = [spoiled(first, 0, 20, () => [0, 0, 0]), ...others];
    await train(recordings, { onWarning: (message) => warnings.push(message) });
    expect(warnings).toEqual([expect.stringMatching(/^20 s of labelled time .* zeros/)]);
  });
});

describe('lost samples', () => {
  test('a stall of 0.4 s every 5 s is bridged', () => {
    const stalling = without(walk, (time) => time % 5 > 3 && time % 5 < 3.4);
    expect([faultsOf(stalling), recognizer.classify(stalling).length]).toEqual([[], 20]);
  });

  test('longer stalls are gaps', () => {
    expect(faultsOf(without(walk, (time) => time > 33 && time < 36))).toEqual([['gap', 33, 36]]);
  });

  test('a rate that falls is classified while it is enough, and then accounted for', () => {
    const slowed = (every, from, to) =>
      without(walk, (t, i) => t > from && t < to && i % every > 0);
    expect(faultsOf(slowed(3, 20, 100))).toEqual([]);
    expect(faultsOf(slowed(5, 20, 100))).toEqual([['low-rate', 23, 100]]);
    expect(faultsOf(slowed(10, 0, 40))).toEqual([['low-rate', 0, 40]]);
  });

  test.each([1, 12])('the times add up at a step of %d s', (step) => {
    const broken = without(walk, (time) => time > 33 && time < 53);
    expect(faultsOf(broken, recognizer.withStep(step))).toEqual([['gap', 33, 53]]);
  });
});

describe('samples that are stamped on arrival', () => {
  const recording = session(ACTIVITIES, 30);
  const labelsOf = (it) => recognizer.classify(it).map(({ label }) => label);

  test.each([2, 5, 10, 20, 50, 250])('in packets of %d give the same labels', (size) => {
    for (const options of [{}, { jitter: 0.04 }, { jitter: 0.04, apart: 0 }]) {
      const labels = labelsOf(restamped(recording, size, options));
      expect(labels.length).toBeGreaterThanOrEqual(17);
      expect(labels).toEqual(labelsOf(recording).slice(0, labels.length));
    }
  });

  test('train a model at their own rate', async () => {
    const slow = people(ACTIVITIES, { rateHz: 20 }).map((it) =>
      restamped(it, 20, { jitter: 0.03 }),
    );
    expect((await train(slow)).rateHz).toBe(20);
  });
});

test('however faulty samples are chunked, the updates are the same, and come in order', () => {
  const time = fc.integer({ min: 0, max: 58 });
  const changes = [
    () => [0, 0, 0],
    () => [1, 2, 9],
    () => [1, -9999, 1],
    (it) => it.map((v) => v / 4),
    () => [NaN, 0, 0],
  ];
  const fault = fc.tuple(time, fc.constantFrom(0.1, 0.7, 1.5, 9), fc.constantFrom(...changes));
  const size = fc.oneof(fc.constant(1), fc.integer({ min: 1, max: 700 }));
  const faults = fc.array(fault, { maxLength: 4 });
  fc.assert(
    fc.property(
      faults,
      fc.constantFrom(1, 4, 25),
      time,
      fc.array(size, { minLength: 1 }),
      (faults, packet, lostAt, sizes) => {
        const faulty = faults.reduce(
          (it, [start, seconds, change]) => spoiled(it, start + 2, start + 2 + seconds, change),
          cropRecording(walk, 0, 60),
        );
        const arrived = restamped(faulty, packet, { jitter: 0.15 });
        const recording = without(arrived, (time) => time > lostAt + 3 && time < lostAt + 4);
        const live = recognizer.live(recording);
        const updates = [...inChunks(recording, sizes)].map((chunk) => live.pushChunk(chunk));
        updates.push(live.end());
        const { segments, unclassified } = recognizer.timeline(recording);
        expect(updates.flatMap((it) => it.segments)).toEqual(segments);
        expect(updates.flatMap((it) => it.unclassified)).toEqual(unclassified);
        const starts = updates.flatMap((it) =>
          [...it.segments, ...it.unclassified].map(({ start }) => start).sort((a, b) => a - b),
        );
        expect(starts).toEqual(starts.toSorted((a, b) => a - b));
      },
    ),
    { seed: 1, numRuns: 60 },
  );
});
