import type { Features } from '../features/extractor.js';
import { average } from '../metrics/average.js';
import { calibration, type CalibrationBin } from '../metrics/calibration.js';
import { scoreLabels, type LabelScores } from '../metrics/classification.js';
import { groupBy } from '../metrics/splits.js';
import type { Candidate, Examples, Model } from '../projections/projection.js';
import { createDecisionRule } from '../recognizer/decision.js';

/** What a recognizer makes of one labelled window. */
export interface Answer {
  /** The window's own activity. */
  truth: string;
  /** Its person; empty when not known. */
  subject: string;
  /** The best candidate, which is the label with refusal off. */
  best: string;
  /** Its probability, given that the window is of some candidate. */
  score: number;
  /** Its probability, with "something else" as one more outcome. */
  confidence: number;
  /** How unlike every candidate it is, from a model that tells. */
  novelty?: number;
  /** Whether it gets `label: null` by default, from a model that ever refuses. */
  refused?: boolean;
}

/** How far an app can trust the answers on windows of activities that it declared. */
export interface Reliability {
  /** Expected calibration error: the mean gap between probability and accuracy, in 10 bins. */
  calibrationError: number;
  /** Those bins, for a reliability diagram. */
  calibration: CalibrationBin[];
  /** The share that gets `label: null` by default; `null` for a model that never refuses. */
  refusedShare: number | null;
}

/** How the test people differ. */
export interface AcrossPeople {
  /** Each one's figures, over the activities that they have windows of. */
  people: {
    /** The person. */
    subject: string;
    /** Their macro-F1, averaged over the folds. */
    macroF1: number;
    /** Their accuracy, averaged over the folds. */
    accuracy: number;
  }[];
  /** The spread of their macro-F1; `null` with fewer than two people. */
  spread: {
    /** The mean. */
    mean: number;
    /** The sample standard deviation. */
    deviation: number;
    /** The lowest. */
    min: number;
    /** The highest. */
    max: number;
  } | null;
}

/** The features alone, for a model that must not be able to read the answers. */
export function withoutLabels({ rows, columns, data, frames, aspects }: Features): Features {
  return { rows, columns, data, frames, ...(aspects && { aspects }) };
}

/** Classifies labelled feature rows as a recognizer holding `candidates` would. */
export function answer(model: Model, candidates: readonly Candidate[], test: Examples): Answer[] {
  if (test.rows === 0) return [];
  const decisions = createDecisionRule(model, candidates, true)(withoutLabels(test));
  return decisions.map(({ probabilities, best, confidence, novelty, refused }, row) => ({
    truth: test.labels[row],
    subject: test.subjects[row],
    best: candidates[best].name,
    score: probabilities[best],
    confidence,
    novelty,
    refused: model.noveltyLimit === undefined ? undefined : refused,
  }));
}

/** Scores the best candidates, listing classes as in `order`. */
export function scoreAnswers(
  answers: readonly { truth: string; best: string | null }[],
  order?: readonly string[],
): LabelScores {
  const [truths, labels] = [answers.map(({ truth }) => truth), answers.map(({ best }) => best)];
  return scoreLabels(truths, labels, order);
}

/** Scores each person's answers in each fold by themselves. */
export function scorePeople(folds: readonly (readonly Answer[])[]): AcrossPeople {
  const scored = folds.flatMap((answers) =>
    groupBy(answers, ({ subject }) => subject).map((own) => ({ ...own[0], ...scoreAnswers(own) })),
  );
  const known = scored.filter(({ subject }) => subject !== '');
  const people = groupBy(known, ({ subject }) => subject).map((own) => ({
    subject: own[0].subject,
    macroF1: average(own.map(({ macroF1 }) => macroF1)),
    accuracy: average(own.map(({ accuracy }) => accuracy)),
  }));
  people.sort((a, b) => a.subject.localeCompare(b.subject, 'en', { numeric: true }));
  if (people.length < 2) return { people, spread: null };
  const scores = people.map(({ macroF1 }) => macroF1);
  const mean = average(scores);
  const squares = scores.reduce((sum, score) => sum + (score - mean) ** 2, 0);
  const deviation = Math.sqrt(squares / (scores.length - 1));
  const spread = { mean, deviation, min: Math.min(...scores), max: Math.max(...scores) };
  return { people, spread };
}

/**
 * The calibration of these answers, and how many are refused. Where every window is of a declared
 * activity, the probability to hold them to is `score`.
 */
export function measureReliability(
  answers: readonly Answer[],
  probability: 'score' | 'confidence' = 'score',
): Reliability {
  const { error, bins } = calibration(
    answers.map(({ truth, best }) => best === truth),
    answers.map((it) => Math.min(1, it[probability])),
  );
  return { calibrationError: error, calibration: bins, refusedShare: refusedShare(answers) };
}

/** The share of these windows that would be refused, if the model ever refuses. */
export function refusedShare(answers: readonly Answer[]): number | null {
  const judged = answers.filter((it) => it.refused !== undefined);
  return judged.length === 0 ? null : judged.filter((it) => it.refused).length / judged.length;
}
