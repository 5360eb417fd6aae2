import { frameFeatures } from '../../features/frames.js';
import type { DetectorOptions } from '../../events/options.js';

/**
 * The detector of Clarkson et al. as options for {@link trainDetector}: one ergodic HMM per event,
 * its raw Viterbi score, a search over 1 to 10 states and 2 to 20 s, and the equal-error threshold.
 * The search is scored on held-out training data, where the paper used its test set.
 */
export function clarksonOptions(): DetectorOptions {
  const range = (first: number, last: number): number[] =>
    Array.from({ length: last - first + 1 }, (_, i) => first + i);
  return {
    features: { ...frameFeatures({ spread: 'deviation' }), wants: { channels: (all) => all } },
    windowSeconds: range(2, 20),
    criterion: 'equal-error',
    hmm: { states: range(1, 10), topology: 'ergodic', covariance: 'diagonal', backgroundStates: 0 },
  };
}
