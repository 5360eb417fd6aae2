import { HarError } from '../base/error.js';
import type { Features } from '../features/extractor.js';
import { rowAt, type Rows, toRows } from '../numeric/rows.js';
import { argMax, softmax } from '../numeric/softmax.js';
import type { Candidate, Model, Scores } from '../projections/projection.js';
import type { Refusal } from './state.js';

/** What a model makes of one window. */
export interface Decision {
  /** The probability of each candidate, given that it is one of them. */
  probabilities: Float64Array;
  /** The index of the most probable candidate. */
  best: number;
  /** The probability of that candidate. */
  confidence: number;
  /** Higher the less the window looks like any candidate, where the model measures that. */
  novelty?: number;
  /** Whether the window is taken for none of the candidates. */
  refused: boolean;
}

/** Decides each row of features. */
export type DecisionRule = (features: Features) => Decision[];

/** Binds the candidates, and turns the model's scores into probabilities and refusals. */
export function createDecisionRule(
  model: Model,
  candidates: readonly Candidate[],
  refusal: Refusal,
): DecisionRule {
  const score = model.scorer(candidates);
  const limit = (refusal === true ? model.noveltyLimit : refusal) ?? false;
  return (features) => {
    const scores = score(features);
    const logits = checkedLogits(scores, features.rows, candidates, model.kind);
    if (typeof refusal === 'number' && !scores.novelty) {
      throw new HarError(
        'unsupported',
        `The refusal threshold cannot be applied: the model ${model.kind} does not measure novelty.`,
      );
    }
    return Array.from({ length: logits.rows }, (_, row) => {
      const probabilities = softmax(rowAt(logits, row));
      const best = argMax(probabilities);
      const novelty = scores.novelty?.[row];
      const refused = limit !== false && novelty !== undefined && novelty > limit;
      return { probabilities, best, confidence: probabilities[best], novelty, refused };
    });
  };
}

/** A scorer may be a user's own, so its answer is input to be checked. */
function checkedLogits(
  scores: Scores,
  windows: number,
  candidates: readonly Candidate[],
  kind: string,
): Rows {
  if (typeof scores?.logits !== 'object' || scores.logits === null) {
    const hint = scores instanceof Promise ? ' It cannot be async.' : '';
    throw new HarError(
      'input',
      `The scorer of ${kind} must return { logits }, with a row for each window.${hint}`,
    );
  }
  const logits = toRows(scores.logits);
  if (logits.rows !== windows || (windows > 0 && logits.columns !== candidates.length)) {
    throw new HarError(
      'input',
      `${kind} must score ${windows} windows against ${candidates.length} candidates, but gave ${logits.rows} by ${logits.columns}.`,
    );
  }
  for (let i = 0; i < logits.data.length; i++) {
    if (logits.data[i] < Infinity) continue;
    const { name } = candidates[i % logits.columns];
    throw new HarError('input', `${kind} scored "${name}" as ${logits.data[i]}.`);
  }
  return logits;
}
