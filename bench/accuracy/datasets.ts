import { join } from 'node:path';
import type { Recording, SupervisedProtocol, ZeroShotProtocol } from 'zeroshot-har';
import { readLabelledData } from 'zeroshot-har/node';
import type { Placement } from 'zeroshot-har/pretrained';
import { average } from '../../src/metrics/average.js';
import { labelsOf } from '../../src/signal/labels.js';
import { cached, loadBenchmark, type Benchmark, type Table } from './table.js';

/** One dataset's figures, each under the title of its row. */
export type Column = Record<string, number | string | null | undefined>;

export const TITLES: Record<string, string> = {
  hasc: 'HASC',
  selfback: 'SelfBACK',
  dsads: 'DSADS',
  'wisdm2019-watch': 'WISDM',
  hapt: 'HAPT',
  ulift: 'uLift',
  swimming: 'Swimming',
  ha24: 'HA24',
  paal: 'PAAL',
  bangle: 'Bangle',
};

export const ZERO_SHOT_DATASETS = ['hasc', 'selfback', 'dsads', 'wisdm2019-watch'];

/** The datasets of the open-world and trained tables. */
export const SIX_DATASETS = ['selfback', 'ulift', 'swimming', 'ha24', 'paal', 'hapt'];

/** A dataset, with what every protocol on it says. */
export interface Dataset {
  recordings: Recording[];
  placement: Placement;
  activities: Record<string, string>;
}

/** Reads a dataset that has a pretrained protocol, or else HAR_DATA/test-only/<name>-wrist. */
export async function loadDataset(name: string): Promise<Dataset> {
  if (['selfback', 'hasc', 'hapt'].includes(name)) {
    const { protocol, recordings } = await loadBenchmark('pretrained', name);
    return { recordings, placement: protocol.placement, activities: protocol.activities };
  }
  const folder = join(process.env.HAR_DATA ?? '', 'test-only', `${name}-wrist`);
  const recordings = await cached(name, () => readLabelledData(folder));
  const names = labelsOf(recordings).sort();
  const activities = Object.fromEntries(names.map((label) => [label, label]));
  return { recordings, placement: 'wrist', activities };
}

/** The split of the trained tables: every third person, and up to 300 windows an activity. */
export function everyThirdPerson({ recordings, activities }: Dataset): SupervisedProtocol {
  const people = [...new Set(recordings.map(({ subject }) => subject as string))].sort();
  return {
    task: 'supervised',
    activities,
    window: { seconds: 5, stepSeconds: 5 },
    testSubjects: people.filter((_, index) => index % 3 === 1),
    maxWindowsPerActivity: 300,
  };
}

/** Whether a dataset is to be measured: all are, unless the command line names some. */
export function isChosen(dataset: string): boolean {
  const named = process.argv.slice(2).filter((name) => name in TITLES);
  return named.length === 0 || named.includes(dataset);
}

/** A table with one column for each dataset's protocol, and their mean. */
export function acrossDatasets<Task extends 'zero-shot' | 'pretrained'>(
  task: Task,
  measure: (benchmark: Benchmark<Task>) => Promise<Column>,
  datasets = ZERO_SHOT_DATASETS,
): Promise<Pick<Table, 'columns' | 'rows'>> {
  return tabulate(datasets, async (dataset) => measure(await loadBenchmark(task, dataset)));
}

/** A table with one column for each chosen dataset, and their mean. */
export async function tabulate(
  all: readonly string[],
  measure: (dataset: string) => Promise<Column>,
): Promise<Pick<Table, 'columns' | 'rows'>> {
  const datasets = all.filter(isChosen);
  const columns: Column[] = [];
  for (const dataset of datasets) columns.push(await measure(dataset));
  const rows = Object.keys(columns[0] ?? {}).map((title) => {
    const cells = columns.map((column) => column[title] ?? undefined);
    const complete = cells.every((cell): cell is number => typeof cell === 'number');
    return [title, ...cells, complete ? average(cells) : undefined];
  });
  return { columns: ['', ...datasets.map((dataset) => TITLES[dataset]), 'Mean'], rows };
}

/** The same people, windows and activities, with none of the activities held out. */
export function allSeen(protocol: ZeroShotProtocol): SupervisedProtocol {
  const { rateHz, window, activities, testSubjects } = protocol;
  return { task: 'supervised', rateHz, window, activities, testSubjects };
}

/** Each model's macro-F1 under its name. */
export function byName(results: readonly { name: string; macroF1: number }[]): Column {
  return Object.fromEntries(results.map(({ name, macroF1 }) => [name, macroF1]));
}
