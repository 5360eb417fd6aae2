import { checkKnownOptions } from '../base/checks.js';
import { createContext, type FitContext } from '../base/context.js';
import type { LabelScores } from '../metrics/classification.js';
import type { Recording } from '../signal/recording.js';
import { planFolds, protocolCandidates, runFolds } from './folds.js';
import {
  measureReliability,
  scoreAnswers,
  scorePeople,
  type AcrossPeople,
  type Reliability,
} from './judging.js';
import { checkProtocol, protocolNames, type SupervisedProtocol } from './protocol.js';
import { MODEL_OPTIONS, prepareStudy, type ModelOptions, type Study } from './study.js';

/** What {@link evaluateSupervised} measured. */
export interface SupervisedResult extends LabelScores, Reliability, AcrossPeople {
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
  checkKnownOptions('A supervised evaluation', options, MODEL_OPTIONS);
  const checked = checkProtocol(protocol, 'supervised');
  const context = createContext(options);
  const study = await prepareStudy(recordings, checked, options, context);
  return runSupervised(study, checked, options, context);
}

/** Fits and scores one model on a prepared study. */
export async function runSupervised(
  study: Study,
  protocol: SupervisedProtocol,
  options: ModelOptions,
  context: FitContext,
): Promise<SupervisedResult> {
  const candidates = await protocolCandidates(protocol, options, context);
  const folds = planFolds(study, protocol, candidates, context);
  const [{ seen: answers }] = await runFolds(study, folds, options, context);
  return {
    task: 'supervised',
    ...scoreAnswers(answers, protocolNames(protocol)),
    ...measureReliability(answers),
    ...scorePeople([answers]),
    split: protocol.split ?? 'by-person',
    testSubjects: study.testSubjects,
  };
}
