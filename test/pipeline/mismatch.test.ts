import { describe, expect, test } from 'vitest';
import { createRecording, cropRecording, selectChannels, train, trainDetector } from 'zeroshot-har';
import { rhythms } from '../../src/simulation/activities.js';
import { ACC, evenTimes, inChunks } from '../support/signals.js';
import { errorOf, people, redeclared, session } from '../support/simulated.js';

const G = 9.80665;
const ACTIVITIES = ['walking', 'jogging', 'resting'];
const recognizer = await train(people(ACTIVITIES), { refusal: false });
const recording = session(ACTIVITIES, 20);
const expected = recognizer.classify(recording);
const labelsOf = (predictions) => predictions.map(({ label }) => label);

function withoutGravity(original) {
  const means = [0, 0, 0];
  original.values.forEach((value, i) => (means[i % 3] += value / original.times.length));
  return redeclared(original, 'm/s²', (value, i) => value - means[i % 3]);
}

/** The message of a mismatch, which must be the same in batch and sample by sample. */
function mismatch(bad, model = recognizer) {
  const error = errorOf(() => model.classify(bad));
  const live = errorOf(() => {
    const session = model.live(bad);
    for (const { times, values } of inChunks(bad, [1])) session.push(times[0], values);
    session.end();
  });
  expect([error.code, live.message]).toEqual(['mismatch', error.message]);
  return error.message;
}

describe('a recording that fits', () => {
  test('may have more channels, in any order, even empty ones', () => {
    const { times, values } = recording;
    const wider = createRecording({
      channels: [ACC[2], { name: 'light', unit: null }, ACC[0], ACC[1]],
      times,
      samples: Array.from(times, (_, i) =>
        [2, -1, 0, 1].map((c) => (c < 0 ? null : values[3 * i + c])),
      ),
    });
    expect(recognizer.classify(wider)).toEqual(expected);
  });

  test.each([
    ['g', G],
    ['-g', -G],
    ['mg', G / 1000],
  ])('may be in %s, converted or not', (unit, factor) => {
    const converted = redeclared(recording, unit, (value) => value / factor);
    const channels = ACC.map(({ name }) => ({ name, unit }));
    const raw = { ...recording, channels, values: recording.values.map((it) => it / factor) };
    expect(labelsOf(recognizer.classify(converted))).toEqual(labelsOf(expected));
    expect(recognizer.classify(raw)).toEqual(recognizer.classify(converted));
  });

  test.each([12.5, 20, 97.3, 400])('may be sampled at %d Hz', (rateHz) => {
    const other = session(ACTIVITIES, 20, { rateHz });
    expect(labelsOf(recognizer.classify(other))).toEqual(labelsOf(expected));
  });

  test.each(['wrist', 'body'])('may be of any vigorous activity on the %s', (placement) => {
    for (const activity of Object.keys(rhythms())) {
      expect(recognizer.classify(session([activity], 15, { placement }))).toHaveLength(3);
    }
  });

  test('may be of a sensor that tumbles', () => {
    const times = evenTimes(1500, 50);
    const samples = times.map((t) => [G * Math.cos(6.3 * t), G * Math.sin(6.3 * t), 0]);
    expect(recognizer.classify(createRecording({ channels: ACC, times, samples }))).toHaveLength(6);
  });

  test('has no windows where it slows down too far', () => {
    const kept = [...recording.times.keys()].filter((i) => i < 1000 || i >= 2000 || i % 25 === 0);
    const throttled = createRecording({
      channels: ACC,
      times: kept.map((i) => recording.times[i]),
      samples: kept.map((i) => recording.values.subarray(3 * i, 3 * i + 3)),
    });
    const starts = recognizer.classify(throttled).map(({ start }) => start);
    expect(starts.filter((start) => start > 15 && start < 40)).toEqual([]);
    expect(starts.length).toBeGreaterThanOrEqual(7);
  });
});

describe('a mismatch, alike in batch and live', () => {
  test('a channel is absent', () => {
    expect(mismatch(selectChannels(recording, ['acc_x', 'acc_y']))).toMatch(/channel "acc_z"/);
  });

  test('the channels are of linear acceleration', () => {
    const channels = ACC.map(({ name, unit }) => ({ name: `linear_${name}`, unit }));
    expect(mismatch({ ...recording, channels })).toMatch(/Gravity was removed/);
  });

  test('the unit is not known, or measures something else', () => {
    expect(mismatch(redeclared(recording, null))).toMatch(/"acc_x" is not known.*units option/);
    expect(mismatch(redeclared(recording, 'deg/s'))).toMatch(/cannot be converted/);
  });

  test.each(['resting', 'walking', 'running', 'boxing'])(
    '%s is in a wrong unit or has no gravity, and not one label gets out',
    (activity) => {
      const real = session([activity], 30);
      const inG = redeclared(real, 'm/s²', (value) => value / G);
      expect(mismatch(inG)).toMatch(/units/);
      expect(mismatch(redeclared(real, 'g'))).toMatch(/unit is probably wrong/);
      expect(mismatch(withoutGravity(real))).toMatch(/Gravity seems to have been removed/);
      // A few seconds of vigorous motion could be of a raised arm that waves.
      const seconds = ['resting', 'walking'].includes(activity) ? 5 : 12;
      expect(mismatch(cropRecording(withoutGravity(real), 0, seconds))).toMatch(/Gravity/);
      expect(() => recognizer.live(inG).pushChunk(cropRecording(inG, 0, 4))).toThrow(/gravity/);
    },
  );

  test.each([
    ['m/s² declared as g', (it) => redeclared(it, 'g')],
    ['g declared as m/s²', (it) => redeclared(it, 'm/s²', (value) => value / G)],
    ['mg declared as g', (it) => redeclared(it, 'g', (value) => (1000 * value) / G)],
  ])('training refuses %s', async (_, spoil) => {
    const spoiled = people(ACTIVITIES).map((it) => ({
      ...spoil(it),
      events: [{ time: 40, label: 'a' }],
    }));
    for (const fit of [train, trainDetector]) {
      await expect(fit(spoiled)).rejects.toMatchObject({ code: 'mismatch', option: 'units' });
    }
  });

  test('training does without one misfit among many recordings, and says so', async () => {
    const many = Array.from({ length: 60 }, (_, seed) =>
      session([ACTIVITIES[seed % 3]], 10, { seed }),
    );
    const slow = session(['walking'], 20, { rateHz: 5 });
    const warnings = [];
    await train([...many, slow], { onWarning: (message) => warnings.push(message) });
    expect(warnings).toEqual([expect.stringMatching(/left out.*about 5 Hz/)]);
    await expect(train([...many.slice(0, 9), slow])).rejects.toThrow(/about 5 Hz/);
  });

  test('the rate is far too low, or the times are not in seconds', () => {
    expect(mismatch(session(ACTIVITIES, 20, { rateHz: 5 }))).toMatch(/about 5 Hz.*least 12.5 Hz/);
    const times = recording.times.map((time) => 1000 * time);
    expect(mismatch({ ...recording, times })).toMatch(/times in seconds/);
  });

  test('gravity is there, but the model was trained without', async () => {
    const linear = await train(ACTIVITIES.map((name) => withoutGravity(session([name], 40))));
    expect(linear.classify(withoutGravity(session(['jogging'], 10)))).toHaveLength(2);
    expect(mismatch(recording, linear)).toMatch(/includes gravity/);
  });

  test('a model of unknown unit meets values of another size, or of a known unit', async () => {
    const inG = (original) => redeclared(original, null, (value) => value / G);
    const unitless = await train(people(ACTIVITIES).map(inG), { refusal: false });
    expect(labelsOf(unitless.classify(inG(recording)))).toEqual(labelsOf(expected));
    expect(mismatch(redeclared(recording, null), unitless)).toMatch(/unit is probably wrong/);
    expect(mismatch(recording, unitless)).toMatch(/trained on values of unknown unit/);
  });
});
