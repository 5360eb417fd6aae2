import { checkKnownOptions, quoteAll } from '../base/checks.js';
import { HarError } from '../base/error.js';
import { scoreLabels, summarizeFolds, type FoldsSummary } from '../metrics/classification.js';
import { groupIndices } from '../numeric/indices.js';
import { rowAt, toRows, type RowsLike } from '../numeric/rows.js';
import { argMax } from '../numeric/softmax.js';
import type { Candidate, Examples } from '../projections/projection.js';
import type { Recording } from '../signal/recording.js';
import { namesOf, planFolds, protocolCandidates } from './folds.js';
import { openExperiment, type SupervisedProtocol, type ZeroShotProtocol } from './protocol.js';
import {
  MODEL_OPTIONS,
  prepareStudy,
  windowsOf,
  prepareTraining,
  type ModelOptions,
} from './study.js';

/** Everything that a model elsewhere needs to take part in one fold. */
export interface ExportedFold {
  /** The windows to learn from. */
  train: Examples;
  /** The activities among them, with their meanings if a space was given. */
  seen: Candidate[];
  /** The windows to classify. Their labels are for scoring only. */
  test: Examples;
  /** The activities that a test window may be given. */
  candidates: Candidate[];
  /** Which of the protocol's folds it is. The turns of a cross-validation share one. */
  classFold?: number;
}

/**
 * The features and folds that the evaluators use, for a model that is async or lives in another
 * language. A supervised protocol has one fold, or one for each turn of a cross-validation.
 *
 * @example
 * const folds = await exportFolds(recordings, protocol, { space });
 * const { macroF1 } = scorePredictions(folds, await Promise.all(folds.map(myModel)));
 */
export async function exportFolds(
  recordings: readonly Recording[],
  protocol: ZeroShotProtocol | SupervisedProtocol,
  options: Omit<ModelOptions, 'projection'> = {},
): Promise<ExportedFold[]> {
  checkKnownOptions('exportFolds', options, MODEL_OPTIONS);
  const trial = openExperiment(recordings, protocol, options, 'zero-shot', 'supervised');
  const study = await prepareStudy(trial);
  const plan = planFolds(trial, study, await protocolCandidates(trial));
  const folds: ExportedFold[] = [];
  for (const [classFold, { seen: activities, unseen }] of plan.entries()) {
    for (const split of study.splits) {
      const training = await prepareTraining(
        study,
        split.train,
        activities,
        options,
        trial.context,
      );
      const { examples: train, seen, examplesAt } = training;
      const test = examplesAt(unseen ? windowsOf(study, split.test, unseen) : split.test);
      folds.push({ train, seen, test, candidates: unseen ?? seen, classFold });
    }
  }
  return folds;
}

/**
 * Scores predictions made elsewhere as the evaluators score their own. Each fold has a list with a
 * candidate's name, or `null` for a miss, for each test window; or rows of scores, such as a
 * `Matrix`, with a column for each candidate, of which the highest wins.
 *
 * @example
 * const { macroF1, guessing } = scorePredictions(folds, JSON.parse(outputOfPython));
 */
export function scorePredictions(
  folds: readonly ExportedFold[],
  predictions: readonly (readonly (string | null)[] | RowsLike)[],
): FoldsSummary {
  if (predictions.length !== folds.length || folds.length === 0) {
    throw new HarError(
      'input',
      `Expected one list of predictions for each of ${folds.length} folds, but found ${predictions.length}.`,
    );
  }
  const predicted = folds.map((fold, i) => labelsIn(predictions[i], fold, `Fold ${i + 1}`));
  const scores = groupIndices(folds.keys(), (i) => folds[i].classFold ?? i).map((turns) => {
    const activities = [...new Set(turns.flatMap((i) => namesOf(folds[i].candidates)))];
    const truth = turns.flatMap((i) => folds[i].test.labels);
    const labels = turns.flatMap((i) => predicted[i]);
    return { activities, ...scoreLabels(truth, labels, activities) };
  });
  return summarizeFolds(scores, [...new Set(scores.flatMap(({ confusion }) => confusion.labels))]);
}

function labelsIn(
  given: readonly (string | null)[] | RowsLike,
  { test, candidates }: ExportedFold,
  place: string,
): readonly (string | null)[] {
  const names = namesOf(candidates);
  const isList = Array.isArray(given) && given.every((it) => it === null || typeof it !== 'object');
  const labels: readonly (string | null)[] = isList
    ? given
    : highest(given as RowsLike, names, place);
  if (labels.length !== test.rows) {
    throw new HarError(
      'input',
      `${place}: expected ${test.rows} predictions, one per test window, but found ${labels.length}.`,
    );
  }
  const stranger = labels.findIndex((label) => label !== null && !names.includes(label));
  if (stranger < 0) return labels;
  throw new HarError(
    'input',
    `${place}, prediction ${stranger + 1}: ${JSON.stringify(labels[stranger])} is none of the candidates ${quoteAll(names)}.`,
  );
}

function highest(given: RowsLike, names: readonly string[], place: string): string[] {
  const scores = toRows(given);
  if (scores.columns !== names.length) {
    throw new HarError(
      'input',
      `${place}: expected a column of scores for each of ${quoteAll(names)}, but found ${scores.columns}.`,
    );
  }
  if (scores.data.some(Number.isNaN)) throw new HarError('input', `${place}: a score is NaN.`);
  return Array.from({ length: scores.rows }, (_, row) => names[argMax(rowAt(scores, row))]);
}
