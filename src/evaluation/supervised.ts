import { createContext, type FitContext } from '../base/context.js';
import type { LabelScores } from '../metrics/classification.js';
import { prototypes } from '../projections/prototypes/prototypes.js';
import { seenCandidates } from '../recognizer/candidates.js';
import type { Recording } from '../signal/recording.js';
import { fitFold } from './fold.js';
import { answer, measureReliability, scoreAnswers, type Reliability } from './judging.js';
import type { ModelOptions } from './model-options.js';
import { checkProtocol, protocolNames, type SupervisedProtocol } from './protocol.js';
import { planSides } from './sides.js';
import { prepareStudy, type Study } from './study.js';

/** What {@link evaluateSupervised} measured. */
export interface SupervisedResult extends LabelScores, Reliability {
  /** The kind of protocol. */
  task: 'supervised';
  /** How the windows were split. */
  split: NonNullable<SupervisedProtocol['split']>;
  /** The people who were held out. */
  testSubjects: string[];
}

/**
 * Trains on every activity and tests on other people, as for an ordinary classifier.
 *
 * @example
 * const protocol = { task: 'supervised', activities: { w: 'walking', j: 'jogging' } } as const;
 * const { macroF1 } = await evaluateSupervised(recordings, protocol, { projection: svm() });
 */
export async function evaluateSupervised(
  recordings: readonly Recording[],
  protocol: SupervisedProtocol,
  options: ModelOptions = {},
): Promise<SupervisedResult> {
  const checked = checkProtocol(protocol, 'supervised');
  const context = createContext(options);
  const study = await prepareStudy(recordings, checked, options, context);
  return runSupervised(study, checked, options, context);
}

/** Fits and scores one model on a prepared study. */
export async function runSupervised(
  study: Study,
  protocol: SupervisedProtocol,
  { space, features, projection = prototypes() }: ModelOptions,
  context: FitContext,
): Promise<SupervisedResult> {
  const [{ seen }] = planSides(study, protocol, context);
  await space?.prepare?.(seen);
  const candidates = seenCandidates(seen, space, projection, context);
  const { model, examplesAt } = await fitFold(study, candidates, { features, projection }, context);
  const answers = answer(model, candidates, examplesAt(study.test));
  return {
    task: 'supervised',
    ...scoreAnswers(answers, protocolNames(protocol)),
    ...measureReliability(answers),
    split: protocol.split ?? 'by-person',
    testSubjects: study.testSubjects,
  };
}
