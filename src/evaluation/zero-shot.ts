import { createContext, type FitContext } from '../base/context.js';
import { HarError } from '../base/error.js';
import { runJobs } from '../base/jobs.js';
import { average } from '../metrics/average.js';
import type { Recording } from '../signal/recording.js';
import type { SemanticSpace } from '../spaces/space.js';
import { summarizeFolds, type FoldsSummary } from './fold-scores.js';
import type { ModelOptions } from './model-options.js';
import { nameCandidates } from './naming.js';
import { checkProtocol, protocolNames, type ZeroShotProtocol } from './protocol.js';
import { measureReliability, refusedShare, type Answer, type Reliability } from './judging.js';
import { planSides } from './sides.js';
import { prepareStudy, type Study } from './study.js';
import {
  zeroShotJob,
  type FoldOutcome,
  type OpenSetFigures,
  type ZeroShotFold,
} from './zero-shot-fold.js';

/** What {@link evaluateZeroShot} measured, averaged over folds. */
export interface ZeroShotResult extends FoldsSummary<ZeroShotFold>, OpenSetFigures {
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
  const checked = checkProtocol(protocol, 'zero-shot');
  const context = createContext(options);
  const study = (): Promise<Study> => prepareStudy(recordings, checked, options, context);
  return runZeroShot(study, checked, options, context);
}

/** Runs the folds. The study is asked for last, so that a bad name fails before the slow part. */
export async function runZeroShot(
  getStudy: () => Promise<Study>,
  protocol: ZeroShotProtocol,
  { space, features, projection, workers }: ModelOptions,
  context: FitContext,
): Promise<ZeroShotResult> {
  if (projection && !projection.addsBy.includes('name')) {
    throw new HarError(
      'unsupported',
      'This projection cannot add an activity by name, which a zero-shot protocol needs.',
    );
  }
  if (!space) throw new HarError('input', 'A zero-shot protocol needs the option `space`.');
  const names = protocolNames(protocol);
  const candidates = await nameCandidates(names, space);
  const study = await getStudy();
  const sides = planSides(study, protocol, context);
  const input = { study, sides, candidates };
  const batch = { stage: 'folds', count: sides.length, input, options: { features, projection } };
  const outcomes = await runJobs(zeroShotJob, batch, context, workers);
  const folds = outcomes.map(({ figures }) => figures);
  const { macroF1, ...summary } = summarizeFolds(folds, names);
  return {
    task: 'zero-shot',
    macroF1,
    ...averageOpenSet(folds),
    ...poolAnswers(outcomes),
    split: protocol.split ?? 'by-person',
    testSubjects: study.testSubjects,
    ...summary,
  };
}

function averageOpenSet(folds: readonly ZeroShotFold[]): OpenSetFigures {
  const mean = (figure: keyof OpenSetFigures): number | null => {
    const values = folds.flatMap((fold) => fold[figure] ?? []);
    return values.length > 0 ? average(values) : null;
  };
  return {
    adaptedF1: mean('adaptedF1'),
    harmonicMean: mean('harmonicMean'),
    seenRecall: mean('seenRecall'),
    unseenRecall: mean('unseenRecall'),
    unknownAuc: mean('unknownAuc'),
  };
}

function poolAnswers(
  outcomes: readonly FoldOutcome[],
): Pick<ZeroShotResult, 'declared' | 'unknownRefusedShare'> {
  const pool = (kind: keyof FoldOutcome['answers']): Answer[] =>
    outcomes.flatMap(({ answers }) => answers[kind] ?? []);
  const [seen, all] = [pool('seen'), pool('all')].map((parts) =>
    parts.length > 0 ? measureReliability(parts) : null,
  );
  return {
    declared: { unseen: measureReliability(pool('unseen')), seen, all },
    unknownRefusedShare: refusedShare(pool('unknown')),
  };
}
