import { evaluateSupervised, exportFolds, scorePredictions } from 'zeroshot-har';
import { loadActivitySpace } from 'zeroshot-har/english';
import { acrossDatasets, allSeen } from './datasets.js';
import { predictInPython } from './peer.js';
import type { Table } from './table.js';

export default async function (): Promise<Table[]> {
  const space = await loadActivitySpace();
  const table = await acrossDatasets('zero-shot', async ({ protocol, recordings }) => {
    const ours = await evaluateSupervised(recordings, allSeen(protocol), { space });
    const folds = await exportFolds(recordings, allSeen(protocol));
    const forest = predictInPython('forest', folds[0]);
    return {
      Guessing: ours.guessing.macroF1,
      "scikit-learn's random forest": forest
        ? scorePredictions(folds, [forest]).macroF1
        : 'missing',
      Default: ours.macroF1,
      '- its calibration error': ours.calibrationError,
      '- its refused share': ours.refusedShare,
    };
  });
  const notes = [
    "Macro-F1 on the zero-shot protocols' test people. The forest has 300 trees and the same features; HAR_PYTHON names its Python.",
  ];
  return [{ title: 'Every activity seen', ...table, notes }];
}
