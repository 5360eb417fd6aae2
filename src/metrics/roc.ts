import { HarError } from '../base/error.js';
import { checkPaired } from '../base/checks.js';

/** A receiver operating characteristic: one point per distinct score, from (0, 0) to (1, 1). */
export interface RocCurve {
  /** Falling, from Infinity. At each point, scores at or above its threshold count as positive. */
  thresholds: number[];
  /** The share of negatives that pass each threshold. */
  falsePositiveRates: number[];
  /** The share of positives that pass each threshold. */
  truePositiveRates: number[];
  /** The area under the curve; guessing gives 0.5. */
  auc: number;
  /** Where false alarms and misses are most nearly equal, their mean rate; guessing gives 0.5. */
  equalErrorRate: number;
  /** The threshold of that point. */
  equalErrorThreshold: number;
}

/**
 * The ROC of scores that should be higher for positives, with its area and equal-error point.
 *
 * @example
 * rocCurve([0, 0, 1, 1], [0.1, 0.4, 0.35, 0.8]).auc; // 0.75
 */
export function rocCurve(
  isPositive: ArrayLike<boolean | number>,
  scores: ArrayLike<number>,
): RocCurve {
  checkPaired('isPositive', isPositive, 'scores', scores);
  const [negatives, positives] = sortedByClass(isPositive, scores);
  const thresholds = [Infinity];
  const falsePositiveRates = [0];
  const truePositiveRates = [0];
  let [n, p, auc] = [negatives.length, positives.length, 0];
  while (n > 0 || p > 0) {
    const threshold = Math.max(negatives[n - 1] ?? -Infinity, positives[p - 1] ?? -Infinity);
    while (n > 0 && negatives[n - 1] === threshold) n--;
    while (p > 0 && positives[p - 1] === threshold) p--;
    const [x, y] = [1 - n / negatives.length, 1 - p / positives.length];
    const last = thresholds.length - 1;
    auc += ((x - falsePositiveRates[last]) * (y + truePositiveRates[last])) / 2;
    thresholds.push(threshold);
    falsePositiveRates.push(x);
    truePositiveRates.push(y);
  }
  const gap = (i: number): number => Math.abs(falsePositiveRates[i] + truePositiveRates[i] - 1);
  let closest = 1;
  for (let i = 2; i < thresholds.length; i++) if (gap(i) < gap(closest)) closest = i;
  return {
    thresholds,
    falsePositiveRates,
    truePositiveRates,
    auc,
    equalErrorRate: (falsePositiveRates[closest] + 1 - truePositiveRates[closest]) / 2,
    equalErrorThreshold: thresholds[closest],
  };
}

function sortedByClass(
  isPositive: ArrayLike<boolean | number>,
  scores: ArrayLike<number>,
): Float64Array[] {
  const groups: number[][] = [[], []];
  for (let i = 0; i < scores.length; i++) {
    if (Number.isNaN(scores[i])) throw new HarError('input', `Score ${i} is NaN, not a number.`);
    groups[isPositive[i] ? 1 : 0].push(scores[i]);
  }
  if (groups.some((group) => group.length === 0)) {
    throw new HarError(
      'input',
      `An ROC needs both kinds of item, but there are ${groups[1].length} positives and ${groups[0].length} negatives.`,
    );
  }
  return groups.map((group) => Float64Array.from(group).sort());
}
