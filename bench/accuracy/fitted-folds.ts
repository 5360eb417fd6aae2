import { createContext, exportFolds, type ExportedFold, type Model } from 'zeroshot-har';
import { loadActivitySpace } from 'zeroshot-har/english';
import { prototypes } from '../../src/projections/prototypes/prototypes.js';
import type { Benchmark } from './table.js';

export interface FittedFold extends ExportedFold {
  model: Model;
}

/** Each zero-shot fold with the default model fitted on it. */
export async function fitFolds({
  protocol,
  recordings,
}: Benchmark<'zero-shot'>): Promise<FittedFold[]> {
  const folds = await exportFolds(recordings, protocol, { space: await loadActivitySpace() });
  const fitted = [];
  for (const [seed, fold] of folds.entries()) {
    const model = await prototypes().fit(fold.train, fold.seen, createContext({ seed }));
    fitted.push({ ...fold, model });
  }
  return fitted;
}
