import { evaluateOpenWorld, type OpenWorldProtocol } from 'zeroshot-har';
import { loadPretrained } from 'zeroshot-har/pretrained';
import { everyThirdPerson, loadDataset, SIX_DATASETS, tabulate } from './datasets.js';
import type { Table } from './table.js';

/** The open-world table for one way of declaring activities. */
export async function openWorld(declared: OpenWorldProtocol['declared']): Promise<Table[]> {
  const table = await tabulate(SIX_DATASETS, async (name) => {
    const dataset = await loadDataset(name);
    const { recordings, placement, activities } = dataset;
    const isTrained = declared === 'trained';
    const fields = isTrained ? everyThirdPerson(dataset) : { activities };
    const { openScore, right, refused, closed, calibrationError } = await evaluateOpenWorld(
      recordings,
      { ...fields, task: 'open-world', declared },
      isTrained ? {} : { recognizer: await loadPretrained(placement) },
    );
    return { openScore, right, refused, closed, calibrationError };
  });
  return [{ title: `Open world, ${declared}`, ...table }];
}
