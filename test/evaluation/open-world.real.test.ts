import { expect, test } from 'vitest';
import { evaluateOpenWorld } from 'zeroshot-har';
import { loadPretrained } from 'zeroshot-har/pretrained';
import { everyThirdPerson, loadDataset, SIX_DATASETS } from '../../bench/accuracy/datasets.js';
import { refusalFigures, workouts } from '../../bench/accuracy/timelines.js';
import { phoneSessions, rightAfter, turnedBy } from '../../bench/accuracy/turned.js';
import { average } from '../../src/metrics/average.js';
import { describeWithData } from '../support/real-data.js';

describeWithData('the open world, on real recordings', () => {
  const datasets = new Map();

  // The mean scores of docs/accuracy.md, less what another draw of episodes may cost.
  test.each([
    ['taught', 0.805],
    ['named', 0.56],
    ['trained', 0.66],
  ])(
    '%s activities score at least %d, at a small cost and well calibrated',
    async (declared, least) => {
      const results = [];
      for (const name of SIX_DATASETS) {
        if (!datasets.has(name)) datasets.set(name, await loadDataset(name));
        const { recordings, placement, activities } = datasets.get(name);
        const [fields, options] =
          declared === 'trained'
            ? [everyThirdPerson(datasets.get(name)), {}]
            : [{ activities }, { recognizer: await loadPretrained(placement) }];
        const protocol = { ...fields, task: 'open-world', declared };
        results.push(await evaluateOpenWorld(recordings, protocol, options));
      }
      const mean = (figure) => average(results.map(figure));
      expect(mean((it) => it.openScore)).toBeGreaterThan(least);
      expect(mean((it) => it.closed - it.right)).toBeLessThanOrEqual(0.12);
      expect(mean((it) => it.calibrationError)).toBeLessThanOrEqual(0.1);
    },
  );

  test('a workout taught on another day loses little to refusal, and its rests are refused', async () => {
    const figures = refusalFigures(await workouts(1));
    expect(figures['Timeline: right']).toBeGreaterThan(0.8);
    expect(figures['Timeline: cost of refusal']).toBeLessThanOrEqual(0.06);
    expect(figures['Timeline: refused of the rest']).toBeGreaterThan(
      figures['Windows: refused of the rest'],
    );
  });

  test('a phone that is turned upside down after teaching loses at most 0.10', async () => {
    const sessions = await phoneSessions();
    expect(rightAfter(sessions)).toBeGreaterThan(0.7);
    expect(rightAfter(sessions) - rightAfter(sessions, turnedBy(180))).toBeLessThanOrEqual(0.1);
  });
});
