import type { Features } from '../features/extractor.js';
import { calibration, type CalibrationBin } from '../metrics/calibration.js';
import { scoreLabels, type LabelScores } from '../metrics/classification.js';
import type { Candidate, Examples, Model } from '../projections/projection.js';
import { createDecisionRule } from '../recognizer/decision.js';

/** What a recognizer makes of one labelled window. */
export interface Answer {
  /** The window's own activity. */
  truth: string;
  /** The best candidate, which is the label with refusal off. */
  best: string;
  confidence: number;
  /** How unlike every candidate it is, from a model that tells. */
  novelty?: number;
  /** Whether it gets `label: null` by default, from a model that ever refuses. */
  refused?: boolean;
}

/** How far an app can trust the answers on windows of activities that it declared. */
export interface Reliability {
  /** Expected calibration error: the mean gap between confidence and accuracy, in 10 bins. */
  calibrationError: number;
  /** Those bins, for a reliability diagram. */
  calibration: CalibrationBin[];
  /** The share that gets `label: null` by default; `null` for a model that never refuses. */
  refusedShare: number | null;
}

/** The features alone, for a model that must not be able to read the answers. */
export function withoutLabels({ rows, columns, data, frames, aspects }: Features): Features {
  return { rows, columns, data, frames, ...(aspects && { aspects }) };
}

/** Classifies labelled feature rows as a recognizer holding `candidates` would. */
export function answer(model: Model, candidates: readonly Candidate[], test: Examples): Answer[] {
  const decisions = createDecisionRule(model, candidates, true)(withoutLabels(test));
  return decisions.map(({ best, confidence, novelty, refused }, row) => ({
    truth: test.labels[row],
    best: candidates[best].name,
    confidence,
    novelty,
    refused: model.noveltyLimit === undefined ? undefined : refused,
  }));
}

/** Scores the best candidates, listing classes as in `order`. */
export function scoreAnswers(answers: readonly Answer[], order?: readonly string[]): LabelScores {
  return scoreLabels(
    answers.map(({ truth }) => truth),
    answers.map(({ best }) => best),
    order,
  );
}

/** The calibration of these answers' confidence, and how many are refused. */
export function measureReliability(answers: readonly Answer[]): Reliability {
  const { error, bins } = calibration(
    answers.map(({ truth, best }) => best === truth),
    answers.map(({ confidence }) => Math.min(1, confidence)),
  );
  return { calibrationError: error, calibration: bins, refusedShare: refusedShare(answers) };
}

/** The share of these windows that would be refused, if the model ever refuses. */
export function refusedShare(answers: readonly Answer[]): number | null {
  const refused = answers.flatMap((it) => it.refused ?? []);
  return refused.length === 0 ? null : refused.filter(Boolean).length / refused.length;
}

/** The best candidate of each row. */
export function judge(
  model: Model,
  candidates: readonly Candidate[],
  input: Features,
): { labels: string[] } {
  const decisions = createDecisionRule(model, candidates, false)(withoutLabels(input));
  return { labels: decisions.map(({ best }) => candidates[best].name) };
}
