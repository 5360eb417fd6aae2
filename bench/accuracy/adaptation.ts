import { scoreLabels, type Examples } from 'zeroshot-har';
import { answer, withoutLabels } from '../../src/evaluation/judging.js';
import { average } from '../../src/metrics/average.js';
import { selectRows } from '../../src/numeric/rows.js';
import { acrossDatasets, type Column } from './datasets.js';
import { fitFolds, type FittedFold } from './fitted-folds.js';
import type { Table } from './table.js';

type Keep = (row: number) => boolean;

/** Each gives the sets of test windows that are adapted to and scored, one set at a time. */
const SITUATIONS: Record<string, (test: Examples) => Keep[]> = {
  'All test windows': () => [() => true],
  "One person's windows": ({ subjects }) =>
    [...new Set(subjects)].map((person) => (row) => subjects[row] === person),
  'One activity ten times as common': ({ labels }) =>
    [...new Set(labels)].map((common) => (row) => labels[row] === common || row % 10 === 0),
  'One activity absent': ({ labels }) =>
    [...new Set(labels)].map((absent) => (row) => labels[row] !== absent),
  'Only one activity present': ({ labels }) =>
    [...new Set(labels)].map((only) => (row) => labels[row] === only),
};

function meanRecall({ model, candidates, test }: FittedFold, keep: Keep, adapt: boolean): number {
  const rows = test.labels.map((_, row) => row).filter(keep);
  const input = { ...withoutLabels(test), ...selectRows(test, rows) };
  const used = adapt ? model.adapt?.(input, candidates) : model;
  if (!used) throw new Error('The default model does not adapt.');
  const answers = answer(used, candidates, test).filter((_, row) => keep(row));
  const { classes } = scoreLabels(
    answers.map(({ truth }) => truth),
    answers.map(({ best }) => best),
  );
  return average(classes.filter(({ support }) => support > 0).map(({ recall }) => recall));
}

export default async function (): Promise<Table[]> {
  const table = await acrossDatasets('zero-shot', async (benchmark) => {
    const folds = await fitFolds(benchmark);
    const column: Column = {};
    for (const [title, sets] of Object.entries(SITUATIONS)) {
      for (const adapt of [false, true]) {
        column[`${title}, ${adapt ? 'adapted' : 'as trained'}`] = average(
          folds.map((fold) =>
            average(sets(fold.test).map((keep) => meanRecall(fold, keep, adapt))),
          ),
        );
      }
    }
    return column;
  });
  const notes = [
    "Mean recall over the activities that are present, with all the fold's activities as candidates. Each activity takes its turn as the common, absent or only one.",
  ];
  return [{ title: 'Adapting to unlabelled windows', ...table, notes }];
}
