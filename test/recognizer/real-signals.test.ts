import { cpSync, mkdtempSync, readdirSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { basename, join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { cropRecording, train } from 'zeroshot-har';
import { readDataset, readLabelledData } from 'zeroshot-har/node';
import { planInput } from '../../src/pipeline/input.js';
import { cutRecording } from '../../src/pipeline/intake.js';
import { dataPath, describeWithData } from '../support/real-data.js';
import { restamped, without } from '../support/signals.js';
import { errorOf, redeclared } from '../support/simulated.js';

describeWithData('real signals', () => {
  test('each 100 s of DSADS give 20 windows of 5 s, sample for sample', async () => {
    const recordings = await readDataset('dsads', dataPath('dsads'), { subjects: ['1'] });
    const input = planInput(recordings);
    expect(recordings).toHaveLength(19);
    for (const recording of recordings) {
      const { offsets, signal } = cutRecording(input, recording, { seconds: 5, labelled: true });
      expect(offsets).toHaveLength(20);
      // In some recordings of stairs, the last second of every five is zeros.
      const given = recording.values.filter((_, i) => i % 45 === 0);
      const isKept = (_, i) => recording.values[45 * i + 1] !== 0;
      expect(signal[0].filter(isKept)).toEqual(given.filter(isKept));
      expect(signal[0].filter((_, i) => !isKept(_, i))).not.toContain(0);
    }
  });

  test.each([
    ['hasc', 'hasc'],
    ['wisdm2019-watch', 'wisdm2019'],
  ])('%s loses no window to its clock, and only a wrong unit is refused', async (name, folder) => {
    const recordings = await readDataset(name, dataPath(folder));
    const input = planInput(recordings, { rateHz: 20 });
    const cut = (recording) => cutRecording(input, recording, { seconds: 5, labelled: true });
    let [found, possible] = [0, 0];
    for (const recording of recordings) {
      found += cut(recording).offsets.length;
      for (const { start, end } of recording.stretches) {
        possible += Math.floor((end - start) / 5);
        if (end - start < 35) continue;
        // A session may start in the middle of any activity, dribbling and jogging included.
        const part = cropRecording(recording, start + 20, start + 35);
        expect(cut(part).offsets.length).toBeGreaterThan(0);
        expect(errorOf(() => cut(redeclared(part, 'g'))).code).toBe('mismatch');
        expect(errorOf(() => cut(redeclared(part, 'm/s²', (it) => it / 9.81))).code).toBe(
          'mismatch',
        );
      }
    }
    expect(found / possible).toBeGreaterThan(0.999);
  });
});

describeWithData('the converted datasets', () => {
  const sets = ['open', 'test-only'].flatMap((group) =>
    (process.env.HAR_DATA ? readdirSync(dataPath(group)) : [])
      .filter((name) => !name.endsWith('.csv'))
      .map((name) => join(group, name)),
  );

  test.each(sets)('%s trains and classifies, on its first four people', async (set) => {
    const files = readdirSync(dataPath(set), { recursive: true })
      .filter((file) => file.endsWith('.csv'))
      .sort();
    const personOf = (file) => basename(file).split('_')[0];
    const people = [...new Set(files.map(personOf))].sort().slice(0, 4);
    const chosen = files.filter((file) => people.includes(personOf(file)));
    const folder = mkdtempSync(join(tmpdir(), 'har-'));
    onTestFinished(() => rmSync(folder, { recursive: true }));
    for (const file of chosen) cpSync(dataPath(set, file), join(folder, file));
    const recordings = await readLabelledData(folder);
    const recognizer = await train(recordings);
    const timelines = recordings.map((recording) => recognizer.timeline(recording));
    const secondsOf = (spans) => spans.reduce((sum, { start, end }) => sum + end - start, 0);
    const faults = timelines
      .flatMap(({ unclassified }) => unclassified)
      .filter(({ cause }) => cause !== 'too-short' && cause !== 'gap');
    const classified = secondsOf(timelines.flatMap(({ segments }) => segments));
    // In one set, a device takes some seconds to settle on its range.
    expect(secondsOf(faults) / classified).toBeLessThan(
      set.endsWith('umafall-chest') ? 0.05 : 0.005,
    );
  });
});

describeWithData('real recordings with a bad clock', () => {
  test('lose no accuracy to packets, jitter, lost packets or short stalls', async () => {
    const subjects = ['1', '2', '3', '4', '5', '6', '7', '8'];
    const all = (await readDataset('hapt', dataPath('hapt'), { subjects })).map((it) => ({
      ...it,
      stretches: it.stretches.filter(({ end, start }) => end - start > 10),
    }));
    const isTested = ({ subject }) => Number(subject) > 5;
    const trained = await train(
      all.filter((it) => !isTested(it)),
      { refusal: false },
    );
    const recognizer = trained.withStep(2);
    const hits = (spoil) =>
      all.filter(isTested).flatMap((recording) =>
        recognizer.classify(spoil(recording)).flatMap(({ start, end, label }) => {
          const truth = recording.stretches.find((it) => it.start <= start && end <= it.end);
          return truth ? [Number(truth.label === label)] : [];
        }),
      );
    const mean = (values) => values.reduce((sum, value) => sum + value) / values.length;
    const clean = hits((it) => it);
    const spoilers = {
      ...Object.fromEntries(
        [2, 10, 20, 100].map((size) => [size, (it) => restamped(it, size, { jitter: 0.05 })]),
      ),
      lost: (it) => without(restamped(it, 10, { jitter: 0.03 }), (_, i) => i % 500 >= 490),
      stalls: (it) => without(it, (time) => time % 5 > 3 && time % 5 < 3.4),
    };
    for (const [name, spoil] of Object.entries(spoilers)) {
      const found = hits(spoil);
      expect.soft(found.length / clean.length, name).toBeGreaterThan(0.95);
      expect.soft(mean(found), name).toBeGreaterThan(mean(clean) - 0.03);
    }
  });
});
