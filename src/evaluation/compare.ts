import { checkKnownOptions } from '../base/checks.js';
import { createContext } from '../base/context.js';
import { PIPELINE_OPTIONS, type PipelineOptions } from '../pipeline/pipeline.js';
import type { Recording } from '../signal/recording.js';
import { checkSplitProtocol, type SupervisedProtocol, type ZeroShotProtocol } from './protocol.js';
import { MODEL_OPTIONS, prepareStudy, type ModelOptions, type Study } from './study.js';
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
  const checked = checkSplitProtocol(protocol);
  const context = createContext(common);
  let last: { options: ModelOptions; study: Study } | undefined;
  const results: unknown[] = [];
  for (const { name, ...own } of models) {
    const options = { ...common, ...own };
    const study = async (): Promise<Study> => {
      if (!last || !sharePipeline(last.options, options)) {
        last = { options, study: await prepareStudy(recordings, checked, options, context) };
      }
      return last.study;
    };
    const result =
      checked.task === 'zero-shot'
        ? await runZeroShot(study, checked, options, context)
        : await runSupervised(await study(), checked, options, context);
    results.push({ name, ...result });
  }
  return results as Compared<Given>[];
}

function sharePipeline(a: PipelineOptions, b: PipelineOptions): boolean {
  const names = Object.keys(PIPELINE_OPTIONS) as (keyof PipelineOptions)[];
  return names.every((name) => a[name] === b[name]);
}
