import { checkInteger, checkRange, checkPaired } from '../base/checks.js';

/** The predictions whose confidence lies in one range. */
export interface CalibrationBin {
  /** Their mean confidence. */
  confidence: number;
  /** The share of them that were right. */
  accuracy: number;
  /** How many there are. */
  count: number;
}

/** Whether confidences mean what they say. */
export interface Calibration {
  /** Expected calibration error: the mean gap between confidence and accuracy, by count. */
  error: number;
  /** The bins that hold any prediction, least confident first. */
  bins: CalibrationBin[];
}

/**
 * Compares confidence with accuracy in equally wide bins, 10 unless told.
 *
 * @example
 * calibration([true, false], [0.9, 0.9]).error; // 0.4
 */
export function calibration(
  isRight: ArrayLike<boolean | number>,
  confidences: ArrayLike<number>,
  binCount = 10,
): Calibration {
  checkPaired('isRight', isRight, 'confidences', confidences);
  checkInteger('The number of bins', binCount, 1, 1000);
  const sums = Array.from({ length: binCount }, () => ({ confidence: 0, right: 0, count: 0 }));
  for (let i = 0; i < confidences.length; i++) {
    checkRange('A confidence', confidences[i], 0, 1);
    const sum = sums[Math.min(binCount - 1, Math.floor(confidences[i] * binCount))];
    sum.confidence += confidences[i];
    sum.right += isRight[i] ? 1 : 0;
    sum.count++;
  }
  const gaps = sums.reduce((total, sum) => total + Math.abs(sum.confidence - sum.right), 0);
  return {
    error: gaps / confidences.length,
    bins: sums
      .filter(({ count }) => count > 0)
      .map(({ confidence, right, count }) => ({
        confidence: confidence / count,
        accuracy: right / count,
        count,
      })),
  };
}
