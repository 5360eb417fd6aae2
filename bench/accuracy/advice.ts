import { answer } from '../../src/evaluation/judging.js';
import { argMax } from '../../src/numeric/softmax.js';
import { average } from '../../src/metrics/average.js';
import { rowAt, type Candidate } from 'zeroshot-har';
import { acrossDatasets } from './datasets.js';
import { fitFolds, type FittedFold } from './fitted-folds.js';
import type { Table } from './table.js';
import { rankCorrelation } from './rank-correlation.js';

/** For one unseen activity: the share of its windows given to each other candidate. */
interface Forecast {
  expected: number[];
  measured: number[];
}

function forecasts({ model, test, candidates }: FittedFold, beside: Candidate[]): Forecast[] {
  const all = [...candidates, ...beside];
  const outlook = model.outlook?.(all);
  if (!outlook) throw new Error('The default model gives no advice.');
  const labels = answer(model, all, test).map(({ best }) => best);
  return candidates.map(({ name }, own) => {
    const given = labels.filter((_, row) => test.labels[row] === name);
    const shares = all.map(
      (other) => given.filter((it) => it === other.name).length / given.length,
    );
    return {
      expected: [...rowAt(outlook.confusion, own)].filter((_, other) => other !== own),
      measured: shares.filter((_, other) => other !== own),
    };
  });
}

function pairCorrelation(list: Forecast[]): number {
  return rankCorrelation(
    list.flatMap(({ expected }) => expected),
    list.flatMap(({ measured }) => measured),
  );
}

export default async function (): Promise<Table[]> {
  const table = await acrossDatasets('zero-shot', async (benchmark) => {
    const folds = await fitFolds(benchmark);
    const alone = folds.flatMap((fold) => forecasts(fold, []));
    const withSeen = folds.flatMap((fold) => forecasts(fold, fold.seen));
    const sum = (shares: number[]): number => shares.reduce((a, b) => a + b);
    const errors = withSeen.map(({ measured }) => sum(measured));
    const confused = withSeen.filter((_, index) => errors[index] > 0);
    return {
      'Pairs of unseen activities: rank correlation': pairCorrelation(alone),
      'Unseen against all activities: rank correlation': pairCorrelation(withSeen),
      'The worst confusion is the one expected': average(
        confused.map(({ expected, measured }) => Number(argMax(expected) === argMax(measured))),
      ),
      '- by guessing': average(confused.map(({ expected }) => 1 / expected.length)),
      "An activity's expected against its measured error: rank correlation": rankCorrelation(
        withSeen.map(({ expected }) => sum(expected)),
        errors,
      ),
    };
  });
  const notes = ["Spearman's correlation, pooled over the folds; guessing gives 0."];
  return [{ title: 'Advice against measured confusions', ...table, notes }];
}
