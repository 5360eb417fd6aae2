import { expect, test } from 'vitest';
import { cropRecording } from 'zeroshot-har';
import { readDataset } from 'zeroshot-har/node';
import { planInput } from '../../src/pipeline/input.js';
import { cutRecording } from '../../src/pipeline/intake.js';
import { dataPath, describeWithData } from '../support/real-data.js';
import { errorOf, redeclared } from '../support/simulated.js';

describeWithData('real signals', () => {
  test('each 100 s of DSADS give 20 windows of 5 s, sample for sample', async () => {
    const recordings = await readDataset('dsads', dataPath('dsads'), { subjects: ['1'] });
    const input = planInput(recordings);
    expect(recordings).toHaveLength(19);
    for (const recording of recordings) {
      const { offsets, signal } = cutRecording(input, recording, { seconds: 5, labelled: true });
      expect(offsets).toHaveLength(20);
      expect(signal[0]).toEqual(recording.values.filter((_, i) => i % 45 === 0));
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
