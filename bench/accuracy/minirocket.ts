import {
  exportFolds,
  scorePredictions,
  type ExportedFold,
  type FeatureExtractor,
} from 'zeroshot-har';
import { createRows } from '../../src/numeric/rows.js';
import { everyThirdPerson, loadDataset, SIX_DATASETS, tabulate } from './datasets.js';
import { predictInPython } from './peer.js';
import type { Table } from './table.js';

/** A window's samples as they are, axis after axis. */
const features: FeatureExtractor = {
  kind: 'bench/samples@1',
  save: () => null,
  extract({ signal, offsets, length }) {
    const rows = createRows(offsets.length, signal.length * length);
    offsets.forEach((offset, w) =>
      signal.forEach((axis, c) =>
        rows.data.set(axis.subarray(offset, offset + length), w * rows.columns + c * length),
      ),
    );
    return { ...rows, frames: 1 };
  },
};

/** The windows of the table `trained`, as the samples of their accelerometer. */
export async function sampleFolds(name: string): Promise<ExportedFold[]> {
  const dataset = await loadDataset(name);
  const protocol = { ...everyThirdPerson(dataset), rateHz: 20 };
  const channels = ['acc_x', 'acc_y', 'acc_z'];
  return exportFolds(dataset.recordings, protocol, { features, channels });
}

export default async function (): Promise<Table[]> {
  const table = await tabulate(SIX_DATASETS, async (name) => {
    const folds = await sampleFolds(name);
    const labels = predictInPython('minirocket', folds[0]);
    return { 'Macro-F1': labels ? scorePredictions(folds, [labels]).macroF1 : 'missing' };
  });
  const notes = ['The windows of the table `trained`. HAR_PYTHON names a Python that has aeon.'];
  return [{ title: "Every activity trained: aeon's MiniRocket", ...table, notes }];
}
