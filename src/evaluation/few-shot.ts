import { checkInteger, checkKnownOptions } from '../base/checks.js';
import { HarError } from '../base/error.js';
import type { Job } from '../base/jobs.js';
import { averageFigures } from '../metrics/average.js';
import {
  poolConfusions,
  type ClassScore,
  type Confusion,
  type LabelScores,
} from '../metrics/classification.js';
import type { Recording } from '../signal/recording.js';
import { leaveEachOut, fitWithout, type FewShotInput } from './few-shot-fold.js';
import { openExperiment, type FewShotProtocol } from './protocol.js';
import { MODEL_OPTIONS, type ModelOptions, type Parts } from './study.js';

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
  const trial = openExperiment(recordings, protocol, options, 'few-shot');
  const { shots: asked, reservedWindows } = trial.protocol;
  const shots = [...new Set([asked, ...(options.shots ?? [])])].sort((a, b) => a - b);
  for (const it of shots) checkInteger('shots (at most reservedWindows)', it, 1, reservedWindows);
  const { outcomes, testSubjects } = await leaveEachOut(trial, shots, fewShotJob);
  if (outcomes.length < 2) {
    throw new HarError(
      'input',
      `A figure needs queries of at least 2 activities, but there are only those of "${outcomes[0].label}".`,
    );
  }
  const labels = outcomes.map(({ label }) => label);
  const byShots = shots.map((count, index): ShotScores => {
    const folds = outcomes.map((outcome) => outcome.byShots[index]);
    const rows = folds.map(({ row }) => row);
    return {
      shots: count,
      ...averageFigures(folds.map(({ figures }) => figures)),
      activities: folds.map(({ figures, queries }, i) => ({
        label: labels[i],
        ...figures,
        queries,
      })),
      confusion: poolConfusions(rows, labels),
    };
  });
  const [{ guessing }] = outcomes;
  return { task: 'few-shot', ...byShots[shots.indexOf(asked)], guessing, testSubjects, byShots };
}

/** How one left-out activity fared. `row` is what it was taken for when all were shown. */
interface Outcome extends Pick<LabelScores, 'guessing'> {
  label: string;
  byShots: { figures: FewShotFigures; queries: number; row: Confusion }[];
}

/** Trains once without one activity, and scores every way of showing it. */
export const fewShotJob: Job<FewShotInput, Parts, Outcome> = {
  name: 'few-shot',
  async run(input, index, parts, context) {
    const { label, seen, enroll, ask } = await fitWithout(input, index, parts, context);
    const scores = [];
    for (const shots of input.people[0][0].shown.keys()) {
      const allShown = await ask((own) => enroll(own, shots));
      const onlyNew = await ask((own) => {
        const fresh = own.filter(({ activity }) => activity === label);
        return [...seen, ...enroll(fresh, shots)];
      });
      scores.push({ allShown, onlyNew });
    }
    const before = await ask(() => seen);
    const byShots = scores.map(({ allShown, onlyNew }) => {
      const { f1, support: queries } = classOf(allShown, label);
      const figures = {
        newActivityF1: f1,
        macroF1: allShown.macroF1,
        onlyNewF1: classOf(onlyNew, label).f1,
        othersAccuracyBefore: accuracyOfOthers(before, label),
        othersAccuracyAfter: accuracyOfOthers(onlyNew, label),
      };
      return { figures, queries, row: onlyRow(allShown.confusion, label) };
    });
    return { label, guessing: before.guessing, byShots };
  },
};

/** The figures of a class that occurs. */
function classOf({ classes }: LabelScores, name: string): ClassScore {
  return classes.find(({ label }) => label === name) as ClassScore;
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
