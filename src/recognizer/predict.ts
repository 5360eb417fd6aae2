import { HarError } from '../base/error.js';
import { rowAt } from '../numeric/rows.js';
import { argMax, softmax } from '../numeric/softmax.js';
import type { Scores } from '../projections/projection.js';
import type { TimedWindows } from '../signal/windower.js';
import { asTrained } from './candidates.js';
import { describeWindows } from '../pipeline/pipeline.js';
import type { RecognizerState } from './state.js';

/** What one window was taken for. */
export interface Prediction {
  /** When the window starts, in seconds on the recording's clock. */
  start: number;
  /** When it ends. */
  end: number;
  /** The most probable activity, or `null` when none fits. */
  label: string | null;
  /** The probability of the most probable activity. */
  confidence: number;
  /** The probability of each activity, given that it is one of them. They sum to 1. */
  scores: Record<string, number>;
  /** Higher the less the window looks like any activity, where the model measures that. */
  novelty?: number;
}

/** Classifies windows that were cut for its recognizer. */
export type Predictor = (windows: TimedWindows) => Prediction[];

/** Binds a recognizer's candidates, and turns scores into probabilities and refusals. */
export function createPredictor(state: RecognizerState): Predictor {
  const { pipeline, model, refusal } = state;
  const names = state.candidates.map(({ name }) => name);
  if (names.length === 0) return refuseEmpty;
  const score = model.scorer(asTrained(state));
  const limit = (refusal === true ? model.noveltyLimit : refusal) ?? false;
  // Copying own properties keeps a name like "__proto__" an ordinary key.
  const blank = Object.fromEntries(names.map((name) => [name, 0]));
  return (windows) => {
    const count = windows.offsets.length;
    if (count === 0) return [];
    const scored = score(describeWindows(pipeline, windows));
    checkScores(scored, count, state);
    const { logits, novelty } = scored;
    const seconds = windows.length / windows.rateHz;
    return Array.from(windows.starts, (start, w) => {
      const probabilities = softmax(rowAt(logits, w));
      const best = argMax(probabilities);
      const scores = { ...blank };
      for (let k = 0; k < names.length; k++) scores[names[k]] = probabilities[k];
      const refused = limit !== false && novelty !== undefined && novelty[w] > limit;
      const label = refused ? null : names[best];
      const confidence = probabilities[best];
      const prediction: Prediction = { start, end: start + seconds, label, confidence, scores };
      if (novelty) prediction.novelty = novelty[w];
      return prediction;
    });
  };
}

function refuseEmpty(): never {
  throw new HarError(
    'input',
    'The recognizer has no activities. Add some with withActivity or withExamples.',
  );
}

function checkScores(scores: Scores, count: number, state: RecognizerState): void {
  const { model, candidates, refusal } = state;
  if (!scores?.logits?.data) {
    const hint = scores instanceof Promise ? ' It cannot be async.' : '';
    throw new HarError(
      'input',
      `The scorer of ${model.kind} must return { logits }, with rows as toRows makes them.${hint}`,
    );
  }
  const { logits, novelty } = scores;
  if (logits.rows !== count || logits.columns !== candidates.length) {
    throw new HarError(
      'input',
      `${model.kind} must score ${count} windows against ${candidates.length} candidates, but gave ${logits.rows} by ${logits.columns}.`,
    );
  }
  for (let i = 0; i < logits.data.length; i++) {
    if (logits.data[i] < Infinity) continue;
    const { name } = candidates[i % logits.columns];
    throw new HarError('input', `${model.kind} scored "${name}" as ${logits.data[i]}.`);
  }
  if (typeof refusal === 'number' && !novelty) {
    throw new HarError(
      'unsupported',
      `The refusal threshold cannot be applied: the model ${model.kind} does not measure novelty.`,
    );
  }
}
