import { evaluateSupervised, joinFeatures, loadEncoder, motionFeatures } from 'zeroshot-har';
import { everyThirdPerson, loadDataset, SIX_DATASETS, tabulate } from './datasets.js';
import type { Table } from './table.js';

export default async function (): Promise<Table[]> {
  const features = joinFeatures([motionFeatures(), await loadEncoder()]);
  const table = await tabulate(SIX_DATASETS, async (name) => {
    const dataset = await loadDataset(name);
    const protocol = { ...everyThirdPerson(dataset), rateHz: 20 };
    const result = await evaluateSupervised(dataset.recordings, protocol);
    const joined = await evaluateSupervised(dataset.recordings, protocol, { features });
    return {
      Guessing: result.guessing.macroF1,
      'Macro-F1': result.macroF1,
      'Macro-F1 with the encoder': joined.macroF1,
      'Calibration error': result.calibrationError,
      'Refused share': result.refusedShare,
    };
  });
  const notes = ['Every third person is tested; up to 300 windows an activity, at 20 Hz.'];
  return [{ title: 'Every activity trained', ...table, notes }];
}
