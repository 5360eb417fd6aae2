import { readFileSync } from 'node:fs';
import { beforeAll, expect, test } from 'vitest';
import { evaluateFewShot } from '../../src/evaluation/few-shot.js';
import { dctFeatures } from '../../src/features/dct.js';
import { readDataset } from '../../src/node/datasets/read-dataset.js';
import { nearestNeighbor } from '../../src/projections/nearest-neighbor.js';
import { preset } from '../../src/papers/presets.js';
import { dataPath, describeWithData } from '../support/real-data.js';

const protocol = JSON.parse(
  readFileSync(new URL('../../protocols/few-shot-selfback.json', import.meta.url), 'utf8'),
);

describeWithData('few-shot on SelfBACK', () => {
  let recordings;
  beforeAll(async () => {
    recordings = await readDataset('selfback', dataPath('selfback'), {
      activities: protocol.activities,
    });
  });

  test('nearest neighbor on the DCT features scores as it does in NumPy', async () => {
    const options = { features: dctFeatures(), projection: nearestNeighbor(), shots: [1] };
    const [one, five] = (await evaluateFewShot(recordings, protocol, options)).byShots;
    expect(Math.abs(five.newActivityF1 - 0.79)).toBeLessThan(0.02);
    expect(Math.abs(one.newActivityF1 - 0.55)).toBeLessThan(0.02);
  });

  test('the matching network scores as it does in NumPy, with stairs worst', async () => {
    const { byShots } = await evaluateFewShot(recordings, protocol, {
      ...preset('wijekoon'),
      shots: [1],
    });
    const [one, five] = byShots;
    expect(Math.abs(five.newActivityF1 - 0.73)).toBeLessThan(0.05);
    expect(Math.abs(one.newActivityF1 - 0.59)).toBeLessThan(0.05);
    const worst = five.activities.toSorted((a, b) => a.newActivityF1 - b.newActivityF1).slice(0, 2);
    expect(worst.map(({ label }) => label).sort()).toEqual([
      'walking downstairs',
      'walking upstairs',
    ]);
  });
});
