import type { Job } from '../base/jobs.js';
import { average, harmonicMean } from '../metrics/average.js';
import { rocCurve } from '../metrics/roc.js';
import type { Candidate, Examples, Model } from '../projections/projection.js';
import type { FoldScores } from './fold-scores.js';
import { fitFold, windowsOf, type FoldParts } from './fold.js';
import { answer, scoreAnswers, withoutLabels, type Answer } from './judging.js';
import type { Sides } from './sides.js';
import type { Study } from './study.js';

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

/** What a fold gives: its figures, and answers that are pooled over folds. */
export interface FoldOutcome {
  /** The fold's own figures. */
  figures: ZeroShotFold;
  /** By which activities were declared; `unknown` is the unseen windows when the seen ones were. */
  answers: { unseen: Answer[]; all?: Answer[]; seen?: Answer[]; unknown?: Answer[] };
}

interface FoldsInput {
  study: Study;
  sides: Sides[];
  candidates: Candidate[];
}

/** Trains on one fold's seen activities and tests on its unseen ones. */
export const zeroShotJob: Job<FoldsInput, FoldParts, FoldOutcome> = {
  name: 'zero-shot',
  async run({ study, sides, candidates }, index, parts, context) {
    const { seen: seenNames, tested: activities } = sides[index];
    const [seen, unseen] = [seenNames, activities].map((names) =>
      names.flatMap((name) => candidates.filter((candidate) => candidate.name === name)),
    );
    const { model, examplesAt } = await fitFold(study, seen, parts, context);

    const test = examplesAt(windowsOf(study, 'test', activities));
    const answers = answer(model, unseen, test);
    // With nobody held out, the seen activities have no windows that were not trained on.
    const held = study.testSubjects.length > 0 ? windowsOf(study, 'test', seenNames) : [];
    const everything = windowsOf(study, 'test', [...seenNames, ...activities]);
    const open = held.length > 0 ? openSet(model, seen, unseen, examplesAt(everything)) : undefined;
    return {
      figures: {
        activities,
        ...scoreAnswers(answers, activities),
        adaptedF1: adaptedF1(model, unseen, test),
        harmonicMean: null,
        seenRecall: null,
        unseenRecall: null,
        unknownAuc: null,
        ...open?.figures,
      },
      answers: { unseen: answers, ...open?.answers },
    };
  },
};

function adaptedF1(model: Model, unseen: Candidate[], test: Examples): number | null {
  const adapted = model.adapt?.(withoutLabels(test), unseen);
  return adapted ? scoreAnswers(answer(adapted, unseen, test)).macroF1 : null;
}

function openSet(
  model: Model,
  seen: Candidate[],
  unseen: Candidate[],
  test: Examples,
): { figures: Omit<OpenSetFigures, 'adaptedF1'>; answers: Omit<FoldOutcome['answers'], 'unseen'> } {
  const isUnseen = (label: string): boolean => unseen.some(({ name }) => name === label);
  const isSeen = (label: string): boolean => !isUnseen(label);
  const withAll = answer(model, [...seen, ...unseen], test);
  const withSeen = answer(model, seen, test);
  const { classes } = scoreAnswers(withAll);
  const [seenRecall, unseenRecall] = [isSeen, isUnseen].map((belongs) =>
    average(classes.filter((c) => c.support > 0 && belongs(c.label)).map((c) => c.recall)),
  );
  const novelty = withSeen.flatMap((it) => it.novelty ?? []);
  return {
    figures: {
      harmonicMean: harmonicMean(seenRecall, unseenRecall),
      seenRecall,
      unseenRecall,
      unknownAuc: novelty.length > 0 ? rocCurve(test.labels.map(isUnseen), novelty).auc : null,
    },
    answers: {
      all: withAll,
      seen: withSeen.filter(({ truth }) => isSeen(truth)),
      unknown: withSeen.filter(({ truth }) => isUnseen(truth)),
    },
  };
}
