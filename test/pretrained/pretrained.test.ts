import { statSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { cropRecording, loadRecognizer } from 'zeroshot-har';
import { loadActivitySpace } from 'zeroshot-har/english';
import { loadPretrained } from 'zeroshot-har/pretrained';
import { errorOf, redeclared, session } from '../support/simulated.js';

const EVERYDAY = ['resting', 'walking', 'jogging'];
const labelsOf = (recognizer, recording) => recognizer.classify(recording).map((it) => it.label);
/** Of the four windows of each activity, the two that hold no change of activity. */
const steady = (labels) => labels.filter((_, w) => w % 4 === 1 || w % 4 === 2);
const truth = EVERYDAY.flatMap((activity) => [activity, activity]);

/** The recording as a device turned about two axes would have felt it. */
function turned(recording) {
  const [c, s] = [Math.cos(1), Math.sin(1)];
  return redeclared(recording, 'm/s²', (_, i, all) => {
    const [x, y, z] = all.subarray(i - (i % 3));
    const [u, v] = [c * x - s * y, s * x + c * y];
    return [u, c * v - s * z, s * v + c * z][i % 3];
  });
}

describe.each(['wrist', 'body'])('the pretrained recognizer for the %s', (placement) => {
  const recording = session(EVERYDAY, 20, { placement });

  test('is at most 500 KB', () => {
    const asset = new URL(`../../assets/pretrained-${placement}.js`, import.meta.url);
    expect(statSync(asset).size).toBeLessThan(500_000);
  });

  test.each([12.5, 20, 50, 200])('knows everyday activities at %d Hz', async (rateHz) => {
    const recognizer = await loadPretrained(placement);
    expect(steady(labelsOf(recognizer, session(EVERYDAY, 20, { placement, rateHz })))).toEqual(
      truth,
    );
  });

  test('scores the same however the device is turned, and in any declared unit', async () => {
    const recognizer = await loadPretrained(placement, [...EVERYDAY, 'cycling']);
    const expected = recognizer.classify(recording);
    const inG = redeclared(recording, 'g', (value) => value / 9.80665);
    for (const other of [turned(recording), inG]) {
      recognizer.classify(other).forEach(({ label, confidence }, w) => {
        expect(label).toBe(expected[w].label);
        expect(confidence).toBeCloseTo(expected[w].confidence, 2);
      });
    }
  });

  test('refuses a rate that is too low', async () => {
    const recognizer = await loadPretrained(placement);
    const slow = session(EVERYDAY, 20, { placement, rateHz: 5 });
    expect(errorOf(() => recognizer.classify(slow)).code).toBe('mismatch');
  });

  test('learns one more activity from ten seconds, and keeps it through saving', async () => {
    const swings = session(['kettlebell swing'], 40, { placement });
    const wider = (await loadPretrained(placement)).withExamples(
      'mine',
      cropRecording(swings, 0, 10),
    );
    const loaded = loadRecognizer(wider.save(), {
      space: await loadActivitySpace({ text: false }),
    });
    expect(labelsOf(loaded, cropRecording(swings, 10, 40))).toEqual(Array(6).fill('mine'));
    expect(steady(labelsOf(loaded, recording))).toEqual(truth);
    expect(loaded.withActivity('rowing').activities).toEqual([...EVERYDAY, 'mine', 'rowing']);
  });
});

test('a name outside the lexicon works, and a misspelt one is an error that suggests a spelling', async () => {
  const recognizer = await loadPretrained('wrist', ['jogging', 'daydreaming']);
  expect(labelsOf(recognizer, session(['jogging'], 10))).toEqual(['jogging', 'jogging']);
  await expect(loadPretrained('wrist', ['joging'])).rejects.toThrow(/"jogging"/);
});

test('an unknown placement is an error that lists the known ones', async () => {
  await expect(loadPretrained('ankle', EVERYDAY)).rejects.toThrow(/"wrist", "body".*"ankle"/);
});
