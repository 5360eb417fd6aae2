import {
  evaluatePretrained,
  loadEncoder,
  loadRecognizer,
  resample,
  type Recognizer,
  type PretrainedProtocol,
} from 'zeroshot-har';
import { loadActivitySpace } from 'zeroshot-har/english';
import { loadPretrained } from 'zeroshot-har/pretrained';
import { loadDataset, tabulate } from './datasets.js';
import type { Table } from './table.js';

const DATASETS = ['selfback', 'hasc', 'hapt', 'ulift', 'paal', 'ha24', 'swimming'];

/** The same recognizer with an encoder that never learns which way is up. */
async function blind(recognizer: Recognizer): Promise<Recognizer> {
  const encoder = { ...(await loadEncoder()), followUpright: undefined };
  const space = await loadActivitySpace({ text: false });
  return loadRecognizer(recognizer.save(), { space, loaders: { [encoder.kind]: () => encoder } });
}

/** The shipped models given only names, on recordings as they are or as a slower sensor gives them. */
export async function pretrained({ rateHz = 0, withoutUpright = false } = {}): Promise<Table[]> {
  const table = await tabulate(DATASETS, async (name) => {
    const { recordings, placement, activities } = await loadDataset(name);
    const window = { seconds: 5, stepSeconds: 5 };
    const protocol: PretrainedProtocol = { task: 'pretrained', placement, activities, window };
    const shipped = await loadPretrained(placement);
    const recognizer = withoutUpright ? await blind(shipped) : shipped;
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
  const slow = rateHz ? `, recorded at ${rateHz} Hz` : '';
  const title = `No training data${slow}${withoutUpright ? ', without the upright' : ''}`;
  return [{ title, ...table, notes }];
}
