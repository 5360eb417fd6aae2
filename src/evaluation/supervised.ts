import { checkKnownOptions } from '../base/checks.js';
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
import { protocolNames, openExperiment, type SupervisedProtocol } from './protocol.js';
import { MODEL_OPTIONS, prepareStudy, type ModelOptions, type Trial } from './study.js';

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
  return runSupervised(openExperiment(recordings, protocol, options, 'supervised'));
}

/** Fits and scores one model. */
export async function runSupervised(
  trial: Trial<SupervisedProtocol>,
  getStudy = prepareStudy,
): Promise<SupervisedResult> {
  const study = await getStudy(trial);
  const folds = planFolds(trial, study, await protocolCandidates(trial));
  const [{ seen: answers }] = await runFolds(trial, study, folds);
  return {
    task: 'supervised',
    ...scoreAnswers(answers, protocolNames(trial.protocol)),
    ...measureReliability(answers),
    ...scorePeople([answers]),
    split: trial.protocol.split ?? 'by-person',
    testSubjects: study.testSubjects,
  };
}
