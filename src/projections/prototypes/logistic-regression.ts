// Conditional logistic regression: each alternative's log-odds against "none" is linear in its row.
import { cholesky } from '../../numeric/linear/cholesky.js';
import type { Rows } from '../../numeric/rows.js';

/** One choice among some alternatives and "none". */
export interface Choice {
  /** Values that many choices may share. Those of a row go with a run of the weights. */
  rows: Rows;
  /** For each row, the index of the weight of its first value. */
  starts: ArrayLike<number>;
  /** The rows that are on offer. */
  offered: readonly number[];
  /** Whether the first alternative was right. If not, "none" was. */
  isFirst: boolean;
  weight: number;
}

const MOST_STEPS = 30;
const TOLERANCE = 1e-4;
/** Keeps odds, and their ratios, within the range of a number. */
const MOST_LOG_ODDS = 300;
/** An error this small moves no weight. */
const NEGLIGIBLE = 1e-6;

/**
 * Minimizes the weighted mean of the choices' negative log-likelihoods, plus `penalty / 2` times the
 * squared distance from `prior`, by Newton's method with step halving.
 */
export function fitLogistic(
  choices: readonly Choice[],
  prior: readonly number[],
  penalty: number,
): number[] {
  const size = prior.length;
  const total = choices.reduce((sum, { weight }) => sum + weight, 0);
  const mean = new Float64Array(size);
  const odds = new Float64Array(choices.reduce((most, it) => Math.max(most, it.offered.length), 0));
  let best = { weights: [...prior], loss: Infinity };
  let step = new Float32Array(size) as Float32Array;
  for (let round = 0; round < MOST_STEPS && total > 0; round++) {
    const weights = Float64Array.from(best.weights, (weight, i) => weight - step[i]);
    const gradient = Float64Array.from(
      weights,
      (weight, i) => total * penalty * (weight - prior[i]),
    );
    const hessian = new Float64Array(size * size);
    let loss = gradient.reduce((sum, slope, i) => sum + (slope * (weights[i] - prior[i])) / 2, 0);
    for (const choice of choices)
      loss += accumulate(choice, weights, gradient, hessian, mean, odds);
    if (!(loss <= best.loss)) {
      step = step.map((value) => value / 2);
      continue;
    }
    best = { weights: [...weights], loss };
    const factor = cholesky({ rows: size, columns: size, data: hessian }, total * penalty);
    step = factor.solve({ rows: 1, columns: size, data: gradient }).data;
    const expectedGain = step.reduce((sum, value, i) => sum + value * gradient[i], 0) / 2;
    if (expectedGain < TOLERANCE * total) return best.weights.map((weight, i) => weight - step[i]);
  }
  return best.weights;
}

/**
 * Adds a choice's gradient and the lower triangle of its Hessian, and returns its loss. `mean` and
 * `odds` are room to work in. Most values are 0, and are passed over.
 */
function accumulate(
  { rows: { columns, data }, starts, offered, isFirst, weight }: Choice,
  weights: Float64Array,
  gradient: Float64Array,
  hessian: Float64Array,
  mean: Float64Array,
  odds: Float64Array,
): number {
  const size = weights.length;
  let total = 1;
  for (let r = 0; r < offered.length; r++) {
    const row = offered[r];
    let sum = 0;
    for (let c = 0; c < columns; c++) sum += weights[starts[row] + c] * data[row * columns + c];
    odds[r] = Math.exp(Math.max(-MOST_LOG_ODDS, Math.min(sum, MOST_LOG_ODDS)));
    total += odds[r];
  }
  const loss = Math.log(total / (isFirst ? odds[0] : 1));
  for (let r = 0; r < offered.length && loss > NEGLIGIBLE; r++) {
    const first = offered[r] * columns;
    const start = starts[offered[r]];
    const probability = odds[r] / total;
    const error = probability - (isFirst && r === 0 ? 1 : 0);
    if (Math.abs(error) < NEGLIGIBLE && probability < NEGLIGIBLE) continue;
    for (let i = 0; i < columns; i++) {
      const value = data[first + i];
      if (value === 0) continue;
      mean[start + i] += probability * value;
      gradient[start + i] += weight * error * value;
      const scaled = weight * probability * value;
      const at = (start + i) * size + start;
      for (let j = 0; j <= i; j++) hessian[at + j] += scaled * data[first + j];
    }
  }
  for (let i = size - 1; i >= 0; i--) {
    if (mean[i] === 0) continue;
    for (let j = 0; j <= i; j++) hessian[i * size + j] -= weight * mean[i] * mean[j];
    mean[i] = 0;
  }
  return weight * loss;
}
