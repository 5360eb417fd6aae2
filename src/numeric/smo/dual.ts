/** Stands for a move that a bound forbids. It is finite so that the SIMD searches can tag it. */
export const BLOCKED = 1e30;

/**
 * One output's dual problem: maximize `yᵀβ - ε Σ|β| - βᵀKβ / 2`, with `Σβ = 0` and `|β| ≤ C`.
 * A coefficient β is α - α* of the usual form, of which at most one is ever above zero. The
 * residuals are `y - Kβ`.
 */
export interface Dual {
  /** The bound C on each coefficient. */
  cost: number;
  /** Half the width of the tube. */
  epsilon: number;
  /** The gap at which it is solved. */
  tolerance: number;
  /** β, per example. */
  coefficients: Float64Array;
  /** These three lie in the workspace, one after another. */
  residuals: Float64Array;
  riseOffsets: Float64Array;
  fallOffsets: Float64Array;
}

/** The objective's gain per unit that a coefficient rises, less its residual. */
export function riseOffset(coefficient: number, cost: number, epsilon: number): number {
  return coefficient < 0 ? epsilon : coefficient < cost ? -epsilon : -BLOCKED;
}

/** The objective's loss per unit that a coefficient falls, less its residual. */
export function fallOffset(coefficient: number, cost: number, epsilon: number): number {
  return coefficient > 0 ? -epsilon : coefficient > -cost ? epsilon : BLOCKED;
}

/** Whether a coefficient is neither zero nor at a bound, which puts its example on the tube's edge. */
export function isFree(coefficient: number, cost: number): boolean {
  return coefficient !== 0 && Math.abs(coefficient) < cost;
}

/** The level of the examples on the tube's edge or, with none there, the `middle` of its range. */
export function interceptOf(dual: Dual, middle: number): number {
  const { cost, coefficients, residuals, riseOffsets } = dual;
  let [sum, free] = [0, 0];
  for (let i = 0; i < coefficients.length; i++) {
    if (!isFree(coefficients[i], cost)) continue;
    sum += residuals[i] + riseOffsets[i];
    free++;
  }
  return free > 0 ? sum / free : middle;
}
