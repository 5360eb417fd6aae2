import { checkInteger, checkKnownOptions } from '../base/checks.js';
import { createContext } from '../base/context.js';
import { HarError } from '../base/error.js';
import { runJobs } from '../base/jobs.js';
import { averageFigures } from '../metrics/average.js';
import {
  poolConfusions,
  type ClassScore,
  type Confusion,
  type LabelScores,
} from '../metrics/classification.js';
import { prototypes } from '../projections/prototypes/prototypes.js';
import type { Recording } from '../signal/recording.js';
import { fewShotJob, prepareFewShot, type FewShotOutcome } from './few-shot-fold.js';
import { protocolCandidates } from './folds.js';
import { checkProtocol, type FewShotProtocol } from './protocol.js';
import { MODEL_OPTIONS, type ModelOptions } from './study.js';

/** Options of {@link evaluateFewShot}. */
export interface FewShotOptions extends ModelOptions {
  /** More numbers of shots to score beside the protocol's, at no cost in training. */
  shots?: readonly number[];
}

/** How well an activity that was left out of training is recognized once it is shown. */
export interface FewShotFigures {
  /** Its F1 when each test person shows every activity, pooled over the people. */
  newActivityF1: number;
  /** The mean F1 of all the activities in that same test. */
  macroF1: number;
  /** Its F1 when nothing else is shown, so that it competes with the trained activities. */
  onlyNewF1: number;
  /** Accuracy on the other activities before it is added; `null` when none is queried. */
  othersAccuracyBefore: number | null;
  /** Accuracy on the other activities after it alone is added; `null` when none is queried. */
  othersAccuracyAfter: number | null;
}

/** The figures with one activity left out. */
export interface FewShotActivity extends FewShotFigures {
  /** The activity. */
  label: string;
  /** How many of its windows were queried. */
  queries: number;
}

/** The figures for one number of shots, averaged over the left-out activities. */
export interface ShotScores extends FewShotFigures {
  /** How many windows of an activity a person showed. */
  shots: number;
  /** Each left-out activity's own figures. */
  activities: FewShotActivity[];
  /** What each activity was taken for when it was the left-out one and all were shown. */
  confusion: Confusion;
}

/** What {@link evaluateFewShot} measured. The figures at the top are for the protocol's shots. */
export interface FewShotResult extends ShotScores {
  /** The kind of protocol. */
  task: 'few-shot';
  /** What ignoring the input scores; its `macroF1` is the level for every F1 here. */
  guessing: LabelScores['guessing'];
  /** The people who were held out. */
  testSubjects: string[];
  /** The figures for every number of shots, fewest first. */
  byShots: ShotScores[];
}

/**
 * Leaves each activity out of training in turn. Each test person then shows the first windows of
 * their activities, and is queried on those after the reserved ones. No shown sample is in a query,
 * but both usually come from one recording, so the figures are optimistic. With a `space`, the new
 * activity is named as well as shown.
 *
 * @example
 * const { newActivityF1, onlyNewF1 } = await evaluateFewShot(recordings, protocol, { shots: [1] });
 */
export async function evaluateFewShot(
  recordings: readonly Recording[],
  protocol: FewShotProtocol,
  options: FewShotOptions = {},
): Promise<FewShotResult> {
  checkKnownOptions('A few-shot evaluation', options, { shots: true, ...MODEL_OPTIONS });
  const checked = checkProtocol(protocol, 'few-shot');
  const shots = [...new Set([checked.shots, ...(options.shots ?? [])])].sort((a, b) => a - b);
  for (const count of shots)
    checkInteger('shots (at most reservedWindows)', count, 1, checked.reservedWindows);
  const { activities, outcomes, testSubjects } = await leaveEachOut(recordings, checked, options, {
    shots,
  });
  if (activities.length < 2) {
    throw new HarError(
      'input',
      `A figure needs queries of at least 2 activities, but there are only those of "${activities[0]}".`,
    );
  }
  const byShots = shots.map((count, index) => ({
    shots: count,
    ...summarize(activities, outcomes, index),
  }));
  const { guessing } = outcomes[0].byShots[0].allShown;
  return {
    task: 'few-shot',
    ...byShots[shots.indexOf(checked.shots)],
    guessing,
    testSubjects,
    byShots,
  };
}

/** Runs one fold for each activity that the test people are queried on. */
export async function leaveEachOut(
  recordings: readonly Recording[],
  protocol: FewShotProtocol,
  options: ModelOptions,
  { shots = [protocol.shots], fixedLength = false }: { shots?: number[]; fixedLength?: boolean },
): Promise<{ activities: string[]; outcomes: FewShotOutcome[]; testSubjects: string[] }> {
  const { features, projection, workers } = options;
  const learner = projection ?? prototypes();
  if (!learner.addsBy.includes('examples')) {
    throw new HarError(
      'unsupported',
      'This projection cannot add an activity by examples, which a few-shot protocol needs.',
    );
  }
  const context = createContext(options);
  const candidates = await protocolCandidates(protocol, options, context);
  const { shownOverlap } = learner;
  const prepared = await prepareFewShot(
    recordings,
    protocol,
    shots,
    { ...options, shownOverlap },
    context,
  );
  const { activities, study } = prepared;
  const input = { ...prepared, candidates, fixedLength };
  const batch = {
    stage: 'folds',
    count: activities.length,
    input,
    options: { features, projection },
  };
  const outcomes = await runJobs(fewShotJob, batch, context, workers);
  return { activities, outcomes, testSubjects: study.testSubjects };
}

/** The figures of a class that was queried. */
export function classOf({ classes }: LabelScores, name: string): ClassScore {
  return classes.find(({ label }) => label === name) as ClassScore;
}

function summarize(
  labels: string[],
  outcomes: readonly FewShotOutcome[],
  shots: number,
): Omit<ShotScores, 'shots'> {
  const figures = labels.map((label, fold): FewShotFigures => {
    const { before, byShots } = outcomes[fold];
    const { allShown, onlyNew } = byShots[shots];
    return {
      newActivityF1: classOf(allShown, label).f1,
      macroF1: allShown.macroF1,
      onlyNewF1: classOf(onlyNew, label).f1,
      othersAccuracyBefore: accuracyOfOthers(before, label),
      othersAccuracyAfter: accuracyOfOthers(onlyNew, label),
    };
  });
  const allShown = outcomes.map(({ byShots }) => byShots[shots].allShown);
  const activities = labels.map((label, fold) => ({
    label,
    ...figures[fold],
    queries: classOf(allShown[fold], label).support,
  }));
  const rows = labels.map((label, fold) => onlyRow(allShown[fold].confusion, label));
  return { ...averageFigures(figures), activities, confusion: poolConfusions(rows, labels) };
}

function accuracyOfOthers({ classes }: LabelScores, fresh: string): number | null {
  const others = classes.filter(({ label }) => label !== fresh);
  const queries = others.reduce((sum, { support }) => sum + support, 0);
  if (queries === 0) return null;
  return others.reduce((sum, { recall, support }) => sum + recall * support, 0) / queries;
}

function onlyRow(confusion: Confusion, label: string): Confusion {
  const counts = confusion.counts.map((row, i) =>
    confusion.labels[i] === label ? row : row.map(() => 0),
  );
  return { ...confusion, counts };
}
