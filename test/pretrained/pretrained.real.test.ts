import { expect, test } from 'vitest';
import { cropRecording, evaluatePretrained } from 'zeroshot-har';
import { loadPretrained } from 'zeroshot-har/pretrained';
import { loadDataset } from '../../bench/accuracy/datasets.js';
import freeLiving from '../../bench/accuracy/free-living.js';
import { average } from '../../src/metrics/average.js';
import { describeWithData } from '../support/real-data.js';

const DATASETS = ['selfback', 'hasc', 'hapt', 'ulift', 'paal', 'ha24', 'swimming'];

describeWithData('the pretrained recognizers, on real recordings', () => {
  test('names alone give a mean macro-F1 of at least 0.46, for up to ten people of each set', async () => {
    const scores = [];
    for (const name of DATASETS) {
      const { recordings, placement, activities } = await loadDataset(name);
      const people = [...new Set(recordings.map(({ subject }) => subject))].slice(0, 10);
      const window = { seconds: 5, stepSeconds: 5 };
      const { macroF1 } = await evaluatePretrained(
        recordings.filter(({ subject }) => people.includes(subject)),
        { task: 'pretrained', placement, activities, window },
        { recognizer: await loadPretrained(placement) },
      );
      scores.push(macroF1);
    }
    expect(average(scores)).toBeGreaterThan(0.46);
  });

  test('under the default names walking and rest are recognized, and daily life is seldom either', async () => {
    const [{ rows }] = await freeLiving();
    const [paal, driving, desk, chores, walking, ...resting] = rows.map(
      ([, share]) => share as number,
    );
    expect(Math.max(paal, driving, desk)).toBeLessThan(0.02);
    expect(chores).toBeLessThan(0.1);
    expect(walking).toBeGreaterThan(0.9);
    expect(Math.min(...resting)).toBeGreaterThan(0.7);
  });

  test('clips of 2 s of brushing teeth are told from typing and walking', async () => {
    const { recordings } = await loadDataset('paal');
    const recognizer = await loadPretrained('wrist', ['brushing teeth', 'typing', 'walking']);
    const clips = recordings
      .filter(({ stretches: [it] }) => it.label === 'brushing teeth' && it.end - it.start > 6)
      .map((it) => cropRecording(it, it.times[0] + 3, it.times[0] + 5));
    const labels = clips.map((clip) => recognizer.classify(clip)[0].label);
    const shareOf = (wanted) => average(labels.map((label) => Number(label === wanted)));
    expect(shareOf('brushing teeth')).toBeGreaterThan(0.65);
    expect(shareOf('typing') + shareOf('walking')).toBeLessThan(0.05);
  });
});
