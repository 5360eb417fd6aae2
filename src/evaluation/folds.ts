import { quoteAll } from '../base/checks.js';
import { HarError } from '../base/error.js';
import { runJobs, type Job } from '../base/jobs.js';
import { indicesBelow } from '../numeric/indices.js';
import { projectOnce } from '../projections/nearest-class.js';
import type { Candidate } from '../projections/projection.js';
import { prototypes } from '../projections/prototypes/prototypes.js';
import { seenCandidates } from '../recognizer/candidates.js';
import { answer, withoutLabels, type Answer } from './judging.js';
import { refuseSharedClasses } from './leakage.js';
import { protocolNames } from './protocol.js';
import {
  activitiesIn,
  windowsOf,
  prepareTraining,
  selectExamples,
  type Parts,
  type Study,
  type Trial,
} from './study.js';

/** The activities of one fold. */
export interface Fold {
  /** Those that are trained on. */
  seen: Candidate[];
  /** Those that are to be recognized by name, in a zero-shot protocol. */
  unseen?: Candidate[];
}

/** The answers for a fold's test windows, by what was declared. A list may be empty. */
export type FoldAnswers = Record<'seen' | 'unseen' | 'adapted' | 'all', Answer[]>;

/** A protocol's activities with their meanings, which a zero-shot protocol needs of every one. */
export async function protocolCandidates(trial: Trial): Promise<Candidate[]> {
  const { protocol, options, context } = trial;
  const { space, projection = prototypes() } = options;
  const names = protocolNames(protocol);
  await space?.prepare?.(names);
  return seenCandidates(names, space, protocol.folds ? { addsBy: ['name'] } : projection, context);
}

/**
 * The folds that can be scored; a protocol without any has one, in which every activity is seen.
 * With test windows of one activity alone, a model that always named it would score 1.
 */
export function planFolds(trial: Trial, study: Study, candidates: readonly Candidate[]): Fold[] {
  const { protocol, context } = trial;
  const { folds, allowLeaks } = protocol;
  const [trainable, testable] = (['train', 'test'] as const).map((side) => {
    const windows = study.splits.flatMap((split) => split[side]);
    const found = activitiesIn(study, windows, candidates);
    const absent = namesOf(candidates.filter((it) => !found.includes(it)));
    if (absent.length > 0) context.warn(`There is no window of ${quoteAll(absent)} to ${side} on.`);
    return found;
  });
  if (!folds && testable.length > 1) return [{ seen: trainable }];
  const scorable = (folds ?? []).flatMap((names, index) => {
    const seen = trainable.filter(({ name }) => !names.includes(name));
    if (!allowLeaks?.includes('classes')) refuseSharedClasses(namesOf(seen), names);
    const unseen = names.flatMap((name) => candidates.filter((it) => it.name === name));
    if (unseen.filter((it) => testable.includes(it)).length > 1) return [{ seen, unseen }];
    context.warn(`Fold ${index + 1} is left out: fewer than 2 of its activities can be tested.`);
    return [];
  });
  if (scorable.length > 0) return scorable;
  throw new HarError(
    'input',
    `A figure needs test windows of at least 2 activities${folds ? ' of one fold' : ''}, but there are windows of ${quoteAll(namesOf(testable)) || 'none'}. Choose other testSubjects or a shorter window.`,
  );
}

/** Trains and tests each fold on each of the study's splits, whose answers are pooled. */
export async function runFolds(trial: Trial, study: Study, folds: Fold[]): Promise<FoldAnswers[]> {
  const { features, projection, workers } = trial.options;
  const turns = study.splits.length;
  const input = { study, folds };
  const options = { features, projection };
  const batch = { stage: 'folds', count: folds.length * turns, input, options };
  const outcomes = await runJobs(foldJob, batch, trial.context, workers);
  return folds.map((_, fold) => poolAnswers(outcomes.slice(fold * turns, (fold + 1) * turns)));
}

/** Several folds' answers as one. */
export function poolAnswers(parts: readonly FoldAnswers[]): FoldAnswers {
  const pool = (kind: keyof FoldAnswers): Answer[] => parts.flatMap((part) => part[kind]);
  return { seen: pool('seen'), unseen: pool('unseen'), adapted: pool('adapted'), all: pool('all') };
}

/** Trains and tests one fold on one split. */
export const foldJob: Job<{ study: Study; folds: readonly Fold[] }, Parts, FoldAnswers> = {
  name: 'folds',
  async run({ study, folds }, index, parts, context) {
    const { splits, testSubjects } = study;
    const { train, test } = splits[index % splits.length];
    const fold = folds[Math.floor(index / splits.length)];
    const training = await prepareTraining(study, train, fold.seen, parts, context);
    const { seen, examples, examplesAt } = training;
    const fitted = await (parts.projection ?? prototypes()).fit(examples, seen, context);
    const answers = poolAnswers([]);
    const { unseen } = fold;
    if (!unseen) return { ...answers, seen: answer(fitted, seen, examplesAt(test)) };

    // With nobody held out, the seen activities have no windows that were not trained on.
    const all = testSubjects.length > 0 ? [...seen, ...unseen] : unseen;
    const [model, every] = projectOnce(fitted, examplesAt(windowsOf(study, test, all)));
    const own = selectExamples(every, windowsOf(every, indicesBelow(every.rows), unseen));
    answers.unseen = answer(model, unseen, own);
    const adapted = own.rows > 0 && model.adapt?.(withoutLabels(own), unseen);
    if (adapted) answers.adapted = answer(adapted, unseen, own);
    if (all === unseen) return answers;
    return { ...answers, seen: answer(model, seen, every), all: answer(model, all, every) };
  },
};

/** The names of some activities. */
export function namesOf(candidates: readonly Candidate[]): string[] {
  return candidates.map(({ name }) => name);
}
