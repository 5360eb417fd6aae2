import { expect, test } from 'vitest';
import {
  evaluateFewShot,
  evaluatePretrained,
  evaluateSupervised,
  evaluateZeroShot,
} from 'zeroshot-har';
import { loadActivitySpace } from 'zeroshot-har/english';
import { loadPretrained } from 'zeroshot-har/pretrained';
import { allSeen } from '../../bench/accuracy/datasets.js';
import { loadBenchmark } from '../../bench/accuracy/table.js';
import trainedTables from '../../bench/accuracy/trained.js';
import { describeWithData } from '../support/real-data.js';

// The figures of docs/accuracy.md. A change may raise them, or lower them by this much.
const SLACK = 0.015;

function expectAtLeast(result, figures) {
  for (const [name, figure] of Object.entries(figures)) {
    expect(result[name], name).toBeGreaterThan(figure - SLACK);
  }
}

describeWithData('the default model on real recordings', () => {
  test.each([
    ['hasc', { macroF1: 0.85, adaptedF1: 0.854, harmonicMean: 0.754, unknownAuc: 0.92 }, 0.979],
    [
      'selfback',
      { macroF1: 0.783, adaptedF1: 0.827, harmonicMean: 0.631, unknownAuc: 0.737 },
      0.787,
    ],
    ['dsads', { macroF1: 0.869, adaptedF1: 0.872, harmonicMean: 0.776, unknownAuc: 0.845 }, 0.935],
    [
      'wisdm2019-watch',
      { macroF1: 0.743, adaptedF1: 0.772, harmonicMean: 0.595, unknownAuc: 0.723 },
      0.705,
    ],
  ])('holds its figures by name and with all seen on %s', async (dataset, figures, allSeenF1) => {
    const { protocol, recordings } = await loadBenchmark('zero-shot', dataset);
    const result = await evaluateZeroShot(recordings, protocol, {
      space: await loadActivitySpace(),
    });
    expectAtLeast(result, figures);
    const { unseen, seen, all } = result.declared;
    for (const { calibrationError } of [unseen, seen, all]) {
      expect(calibrationError).toBeLessThanOrEqual(0.1);
    }
    expectAtLeast(await evaluateSupervised(recordings, allSeen(protocol)), { macroF1: allSeenF1 });
  });

  test('reaches a mean macro-F1 of 0.8 on six datasets, with every activity trained', async () => {
    const [{ rows }] = await trainedTables();
    expect(rows.find(([title]) => title === 'Macro-F1').at(-1)).toBeGreaterThan(0.8);
  });

  test.each([
    ['selfback', { newActivityF1: 0.917, onlyNewF1: 0.826 }, 0.749],
    ['wisdm2019-watch', { newActivityF1: 0.875, onlyNewF1: 0.73 }, 0.63],
  ])('holds its few-shot figures on %s', async (dataset, figures, oneShotF1) => {
    const { protocol, recordings } = await loadBenchmark('few-shot', dataset);
    const result = await evaluateFewShot(recordings, protocol, { shots: [1] });
    expectAtLeast(result, figures);
    expectAtLeast(result.byShots[0], { newActivityF1: oneShotF1 });
    expect(result.othersAccuracyBefore - result.othersAccuracyAfter).toBeLessThanOrEqual(0.02);
  });

  test.each([
    ['selfback', 0.634],
    ['hasc', 0.871],
    ['hapt', 0.784],
  ])('holds its figure with no training data on %s', async (dataset, macroF1) => {
    const { protocol, recordings } = await loadBenchmark('pretrained', dataset);
    const recognizer = await loadPretrained(protocol.placement);
    const result = await evaluatePretrained(recordings, protocol, { recognizer });
    expectAtLeast(result, { macroF1 });
    expect(result.refusedShare).toBeLessThanOrEqual(0.12);
  });
});
