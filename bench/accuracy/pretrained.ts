import { evaluatePretrained, resample, type PretrainedProtocol } from 'zeroshot-har';
import { loadPretrained } from 'zeroshot-har/pretrained';
import { loadDataset, tabulate } from './datasets.js';
import type { Table } from './table.js';

const DATASETS = ['selfback', 'hasc', 'hapt', 'ulift', 'paal', 'ha24', 'swimming'];

/** The shipped models given only names, on recordings as they are or as a slower sensor gives them. */
export async function pretrained(rateHz?: number): Promise<Table[]> {
  const table = await tabulate(DATASETS, async (name) => {
    const { recordings, placement, activities } = await loadDataset(name);
    const window = { seconds: 5, stepSeconds: 5 };
    const protocol: PretrainedProtocol = { task: 'pretrained', placement, activities, window };
    const recognizer = await loadPretrained(placement);
    const given = rateHz ? recordings.map((it) => resample(it, { rateHz })) : recordings;
    const result = await evaluatePretrained(given, protocol, { recognizer });
    return {
      Placement: placement,
      Guessing: result.guessing.macroF1,
      'Macro-F1': result.macroF1,
      'Calibration error': result.calibrationError,
      'Refused share': result.refusedShare,
    };
  });
  const notes = [
    "The shipped models, given only the activities' names. They saw none of this data.",
  ];
  const title = rateHz ? `No training data, recorded at ${rateHz} Hz` : 'No training data';
  return [{ title, ...table, notes }];
}
