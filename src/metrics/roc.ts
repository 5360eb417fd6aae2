import { HarError } from '../base/error.js';
import { checkPaired } from '../base/checks.js';
import { argMax } from '../numeric/softmax.js';
import { sumOf } from '../numeric/vectors.js';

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
  const curve = traceCurve(negatives, positives);
  const { thresholds, falsePositiveRates: xs, truePositiveRates: ys } = curve;
  const auc = sumOf(xs, (x, i) => (i === 0 ? 0 : ((x - xs[i - 1]) * (ys[i] + ys[i - 1])) / 2));
  const closest = argMax(xs.map((x, i) => (i === 0 ? -Infinity : -Math.abs(x + ys[i] - 1))));
  const equalErrorRate = (xs[closest] + 1 - ys[closest]) / 2;
  return { ...curve, auc, equalErrorRate, equalErrorThreshold: thresholds[closest] };
}

/** Lowers the threshold through the scores of both classes, which are in rising order. */
function traceCurve(
  negatives: Float64Array,
  positives: Float64Array,
): Pick<RocCurve, 'thresholds' | 'falsePositiveRates' | 'truePositiveRates'> {
  const curve = { thresholds: [Infinity], falsePositiveRates: [0], truePositiveRates: [0] };
  for (let n = negatives.length, p = positives.length; n > 0 || p > 0;) {
    const threshold = Math.max(n ? negatives[n - 1] : -Infinity, p ? positives[p - 1] : -Infinity);
    while (n > 0 && negatives[n - 1] === threshold) n--;
    while (p > 0 && positives[p - 1] === threshold) p--;
    curve.thresholds.push(threshold);
    curve.falsePositiveRates.push(1 - n / negatives.length);
    curve.truePositiveRates.push(1 - p / positives.length);
  }
  return curve;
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
