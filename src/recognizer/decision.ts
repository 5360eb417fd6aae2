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
  /** The probability that it is right, with "something else" allowed for where the model can. */
  confidence: number;
  /** Higher the less the window looks like any candidate, where the model measures that. */
  novelty?: number;
  /** The log-odds by which it clears the refusal limit, where the model gives log-odds. */
  evidence?: number;
  /** Whether the window is taken for none of the candidates. */
  refused: boolean;
}

/** Decides each row of features. */
export type DecisionRule = (features: Features) => Decision[];

/**
 * Binds the candidates, and turns the model's scores into probabilities and refusals. Each of
 * `ignored` is scored as one more shown activity, whose windows count as "something else".
 */
export function createDecisionRule(
  model: Model,
  candidates: readonly Candidate[],
  refusal: Refusal,
  ignored: readonly Features[] = [],
): DecisionRule {
  const all = [...candidates, ...ignored.map((shown, i) => ({ name: `\0ignored ${i}`, shown }))];
  const score = model.scorer(all);
  const count = candidates.length;
  const { noveltyLimit, givesLogOdds } = model;
  const limit = (refusal === true ? noveltyLimit : refusal) ?? false;
  return (features) => {
    const scores = score(features);
    const logits = checkedLogits(scores, features.rows, all, model.kind);
    if (typeof refusal === 'number' && !scores.novelty) {
      throw new HarError(
        'unsupported',
        `The refusal threshold cannot be applied: the model ${model.kind} does not measure novelty.`,
      );
    }
    return Array.from({ length: logits.rows }, (_, row) => {
      const every = rowAt(logits, row);
      const probabilities = softmax(ignored.length > 0 ? every.subarray(0, count) : every);
      const best = argMax(probabilities);
      // The odds of "something else" against the best, and how far the best ignored one leads it.
      let otherOdds = givesLogOdds ? Math.exp(-every[best]) : 0;
      let ignoredLead = -Infinity;
      for (let k = count; k < every.length; k++) {
        otherOdds += Math.exp(every[k] - every[best]);
        ignoredLead = Math.max(ignoredLead, every[k] - every[best]);
      }
      const confidence = probabilities[best] / (1 + probabilities[best] * otherOdds);
      let novelty = scores.novelty?.[row];
      if (novelty !== undefined && ignoredLead > -Infinity && noveltyLimit !== undefined) {
        novelty = Math.max(novelty, noveltyLimit + ignoredLead);
      }
      const margin = limit === false || novelty === undefined ? undefined : limit - novelty;
      // A model with no novelty of its own refuses only what it was shown to ignore.
      const isIgnored = refusal !== false && noveltyLimit === undefined && ignoredLead > 0;
      const refused = isIgnored || (margin ?? 0) < 0;
      const evidence = givesLogOdds ? margin : undefined;
      return { probabilities, best, confidence, novelty, evidence, refused };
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
