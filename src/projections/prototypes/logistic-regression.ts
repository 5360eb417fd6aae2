// Conditional logistic regression: each alternative's log-odds against "none" is linear in its row.
import { cholesky } from '../../numeric/cholesky.js';
import type { Rows } from '../../numeric/rows.js';
import { logSumExp } from '../../numeric/softmax.js';

/** One choice among some alternatives and "none". */
export interface Choice {
  /** One row per alternative. Its values go with a run of the weights. */
  rows: Rows;
  /** For each row, the index of the weight of its first value. */
  starts: readonly number[];
  /** Whether the first alternative was right. If not, "none" was. */
  isFirst: boolean;
  weight: number;
}

const MOST_STEPS = 30;
const TOLERANCE = 1e-5;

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
  let best = { weights: [...prior], loss: Infinity };
  let step = new Float32Array(size) as Float32Array;
  for (let round = 0; round < MOST_STEPS && total > 0; round++) {
    const weights = best.weights.map((weight, i) => weight - step[i]);
    const gradient = Float64Array.from(
      weights,
      (weight, i) => total * penalty * (weight - prior[i]),
    );
    const hessian = new Float64Array(size * size);
    let loss = gradient.reduce((sum, slope, i) => sum + (slope * (weights[i] - prior[i])) / 2, 0);
    for (const choice of choices) loss += accumulate(choice, weights, gradient, hessian);
    if (!(loss <= best.loss)) {
      step = step.map((value) => value / 2);
      continue;
    }
    best = { weights, loss };
    const factor = cholesky({ rows: size, columns: size, data: hessian }, total * penalty);
    step = factor.solve({ rows: 1, columns: size, data: gradient }).data;
    const expectedGain = step.reduce((sum, value, i) => sum + value * gradient[i], 0) / 2;
    if (expectedGain < TOLERANCE * total) return weights.map((weight, i) => weight - step[i]);
  }
  return best.weights;
}

/** Adds a choice's gradient and the lower triangle of its Hessian, and returns its loss. */
function accumulate(
  { rows: { columns, data }, starts, isFirst, weight }: Choice,
  weights: readonly number[],
  gradient: Float64Array,
  hessian: Float64Array,
): number {
  const size = weights.length;
  const logOdds = starts.map((start, r) => {
    let sum = 0;
    for (let c = 0; c < columns; c++) sum += weights[start + c] * data[r * columns + c];
    return sum;
  });
  const logTotal = logSumExp([0, ...logOdds]);
  const mean = new Array<number>(size).fill(0);
  starts.forEach((start, r) => {
    const probability = Math.exp(logOdds[r] - logTotal);
    const error = probability - (isFirst && r === 0 ? 1 : 0);
    for (let i = 0; i < columns; i++) {
      const value = data[r * columns + i];
      mean[start + i] += probability * value;
      gradient[start + i] += weight * error * value;
      const [scaled, at] = [weight * probability * value, (start + i) * size + start];
      for (let j = 0; j <= i; j++) hessian[at + j] += scaled * data[r * columns + j];
    }
  });
  for (let i = 0; i < size; i++) {
    for (let j = 0; j <= i && mean[i] !== 0; j++)
      hessian[i * size + j] -= weight * mean[i] * mean[j];
  }
  return weight * (logTotal - (isFirst ? logOdds[0] : 0));
}
