import { checkKnownOptions } from '../base/checks.js';
import { HarError } from '../base/error.js';
import { average, averageFigures, harmonicMean } from '../metrics/average.js';
import { summarizeFolds, type FoldScores, type FoldsSummary } from '../metrics/classification.js';
import { rocCurve } from '../metrics/roc.js';
import type { Recording } from '../signal/recording.js';
import { nameWarnings, type SemanticSpace } from '../spaces/space.js';
import {
  namesOf,
  planFolds,
  poolAnswers,
  protocolCandidates,
  runFolds,
  type FoldAnswers,
} from './folds.js';
import {
  measureReliability,
  refusedShare,
  scoreAnswers,
  scorePeople,
  type AcrossPeople,
  type Answer,
  type Reliability,
} from './judging.js';
import { protocolNames, openExperiment, type ZeroShotProtocol } from './protocol.js';
import { MODEL_OPTIONS, prepareStudy, type ModelOptions, type Trial } from './study.js';

/** Zero-shot figures beyond macro-F1. One is `null` where the model or the split cannot give it. */
export interface OpenSetFigures {
  /** Macro-F1 after adapting to the fold's test windows, pooled and unlabelled. */
  adaptedF1: number | null;
  /** With all activities as candidates, the harmonic mean of the two recalls below. */
  harmonicMean: number | null;
  /** With all activities as candidates, the mean recall of the seen ones. */
  seenRecall: number | null;
  /** With all activities as candidates, the mean recall of the unseen ones. */
  unseenRecall: number | null;
  /** With only the seen activities declared, the AUC of novelty for telling the others. */
  unknownAuc: number | null;
}

/** The figures of one zero-shot fold. */
export interface ZeroShotFold extends FoldScores, OpenSetFigures {}

/** What {@link evaluateZeroShot} measured, averaged over folds. */
export interface ZeroShotResult extends FoldsSummary<ZeroShotFold>, OpenSetFigures, AcrossPeople {
  /** The kind of protocol. */
  task: 'zero-shot';
  /** How the windows were split. */
  split: NonNullable<ZeroShotProtocol['split']>;
  /** The people who were held out. */
  testSubjects: string[];
  /** Calibration and refusal on the test people, pooled over folds, by what is declared. */
  declared: {
    /** Only the fold's activities, on their windows. */
    unseen: Reliability;
    /** Only the trained activities, on their windows; `null` with nobody held out. */
    seen: Reliability | null;
    /** Every activity, on all windows; `null` with nobody held out. */
    all: Reliability | null;
  };
  /** With only the seen activities declared, the share of the others' windows that is refused. */
  unknownRefusedShare: number | null;
}

/**
 * For each fold, trains on the other activities and recognizes the fold's by name, on people who
 * were not trained on. Neither those people nor those activities reach scaling or fitting.
 *
 * @example
 * const { macroF1, guessing } = await evaluateZeroShot(recordings, protocol, { space });
 */
export async function evaluateZeroShot(
  recordings: readonly Recording[],
  protocol: ZeroShotProtocol,
  options: ModelOptions & { space: SemanticSpace },
): Promise<ZeroShotResult> {
  checkKnownOptions('A zero-shot evaluation', options, MODEL_OPTIONS);
  return runZeroShot(openExperiment(recordings, protocol, options, 'zero-shot'));
}

/** Runs the folds. The study is asked for last, so that a bad name fails before the slow part. */
export async function runZeroShot(
  trial: Trial<ZeroShotProtocol>,
  getStudy = prepareStudy,
): Promise<ZeroShotResult> {
  const { protocol, options, context } = trial;
  const { space, projection } = options;
  if (projection && !projection.addsBy.includes('name')) {
    throw new HarError(
      'unsupported',
      'This projection cannot add an activity by name, which a zero-shot protocol needs.',
    );
  }
  if (!space) throw new HarError('input', 'A zero-shot protocol needs the option `space`.');
  const candidates = await protocolCandidates(trial);
  const study = await getStudy(trial);
  const plan = planFolds(trial, study, candidates);
  const activities = plan.map(({ unseen = [] }) => namesOf(unseen));
  const warnings = plan.flatMap(({ unseen = [] }) => nameWarnings(unseen));
  for (const warning of new Set(warnings)) context.warn(warning);
  const answers = await runFolds(trial, study, plan);
  const open = answers.map((own, fold) => scoreOpenSet(own, activities[fold]));
  const folds = answers.map(({ unseen }, fold) => ({
    activities: activities[fold],
    ...scoreAnswers(unseen, activities[fold]),
    ...open[fold],
  }));
  const { macroF1, ...summary } = summarizeFolds(folds, protocolNames(protocol));
  const { unseen, all } = poolAnswers(answers);
  const [unknown, known] = [true, false].map((isUnseen) =>
    answers.flatMap(({ seen }, fold) =>
      seen.filter(({ truth }) => activities[fold].includes(truth) === isUnseen),
    ),
  );
  const reliability = (some: Answer[]): Reliability | null =>
    known.length > 0 ? measureReliability(some) : null;
  return {
    task: 'zero-shot',
    macroF1,
    ...averageFigures(open),
    declared: {
      unseen: measureReliability(unseen),
      seen: reliability(known),
      all: reliability(all),
    },
    unknownRefusedShare: refusedShare(unknown),
    split: protocol.split ?? 'by-person',
    testSubjects: study.testSubjects,
    ...scorePeople(answers.map((own) => own.unseen)),
    ...summary,
  };
}

function scoreOpenSet({ adapted, all, seen }: FoldAnswers, unseen: string[]): OpenSetFigures {
  const adaptedF1 = adapted.length > 0 ? scoreAnswers(adapted).macroF1 : null;
  if (all.every(({ truth }) => unseen.includes(truth))) {
    const none = { harmonicMean: null, seenRecall: null, unseenRecall: null, unknownAuc: null };
    return { adaptedF1, ...none };
  }
  const tested = scoreAnswers(all).classes.filter(({ support }) => support > 0);
  const [seenRecall, unseenRecall] = [false, true].map((isUnseen) =>
    average(tested.filter((it) => unseen.includes(it.label) === isUnseen).map((it) => it.recall)),
  );
  const novelty = seen.map((it) => it.novelty).filter((it) => it !== undefined);
  const isUnknown = seen.map(({ truth }) => unseen.includes(truth));
  return {
    adaptedF1,
    harmonicMean: harmonicMean(seenRecall, unseenRecall),
    seenRecall,
    unseenRecall,
    unknownAuc: novelty.length > 0 ? rocCurve(isUnknown, novelty).auc : null,
  };
}
