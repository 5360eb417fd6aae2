import { checkKnownOptions } from '../base/checks.js';
import { PIPELINE_OPTIONS, type PipelineOptions } from '../pipeline/pipeline.js';
import type { Recording } from '../signal/recording.js';
import { openExperiment, type SupervisedProtocol, type ZeroShotProtocol } from './protocol.js';
import { MODEL_OPTIONS, prepareStudy, type ModelOptions, type Study, type Trial } from './study.js';
import { runSupervised, type SupervisedResult } from './supervised.js';
import { runZeroShot, type ZeroShotResult } from './zero-shot.js';

/** One model of a comparison: its name, and the options in which it differs from the others. */
export interface Contender extends Omit<ModelOptions, 'seed' | 'signal' | `on${string}`> {
  /** What its result is called. */
  name: string;
}

/** The result of one model in a comparison. */
export type Compared<Given extends ZeroShotProtocol | SupervisedProtocol> = {
  /** The model's name. */
  name: string;
} & (Given extends ZeroShotProtocol ? ZeroShotResult : SupervisedResult);

/**
 * Evaluates several models on the same split. Neighbors in the list that differ only in projection
 * or space share their windows and features.
 *
 * @example
 * const results = await compareModels(recordings, protocol, [
 *   { name: 'default' },
 *   { name: 'SVM', projection: svm() },
 * ]);
 */
export async function compareModels<Given extends ZeroShotProtocol | SupervisedProtocol>(
  recordings: readonly Recording[],
  protocol: Given,
  models: readonly Contender[],
  common: ModelOptions = {},
): Promise<Compared<Given>[]> {
  checkKnownOptions('compareModels', common, MODEL_OPTIONS);
  const known = { name: true, space: true, projection: true, ...PIPELINE_OPTIONS, workers: true };
  for (const model of models) checkKnownOptions('A model to compare', model, known);
  const shared = openExperiment(recordings, protocol, common, 'zero-shot', 'supervised');
  const shaping = Object.keys(PIPELINE_OPTIONS) as (keyof PipelineOptions)[];
  let last: { options: ModelOptions; study: Study } | undefined;
  async function getStudy(trial: Trial): Promise<Study> {
    const { options } = trial;
    if (!last || shaping.some((name) => last?.options[name] !== options[name])) {
      last = { options, study: await prepareStudy(trial) };
    }
    return last.study;
  }
  const results: unknown[] = [];
  for (const { name, ...own } of models) {
    const { protocol, ...trial } = { ...shared, options: { ...common, ...own } };
    const result =
      protocol.task === 'zero-shot'
        ? await runZeroShot({ ...trial, protocol }, getStudy)
        : await runSupervised({ ...trial, protocol }, getStudy);
    results.push({ name, ...result });
  }
  return results as Compared<Given>[];
}
