import { checkKnownOptions } from '../../base/checks.js';
import type { Job } from '../../base/jobs.js';
import { average } from '../../metrics/average.js';
import { interpolatedQuantile } from '../../numeric/series/quantile.js';
import type { Recording } from '../../signal/recording.js';
import { leaveEachOut, fitWithout, type FewShotInput } from '../../evaluation/few-shot-fold.js';
import { MODEL_OPTIONS, type ModelOptions, type Parts } from '../../evaluation/study.js';
import { openExperiment, type FewShotProtocol } from '../../evaluation/protocol.js';

/** Accuracy over the support sets that lack one activity, and so are as long as in training. */
export interface FixedLengthAccuracy {
  /** The worst: 0, from the set that lacks the left-out activity itself. */
  min: number;
  /** The best. */
  max: number;
  /** The mean. */
  mean: number;
  /** The median. */
  median: number;
  /** Each set's accuracy, with the activity that it lacks. */
  sets: {
    /** The activity that is not in the set. */
    without: string;
    /** The accuracy with that set. */
    accuracy: number;
  }[];
}

/** The accuracy on one activity that was left out of training: a row of the paper's Table 1. */
export interface SupportSetScores {
  /** The activity. */
  label: string;
  /** With support sets as long as in training. */
  fixedLength: FixedLengthAccuracy;
  /** With every activity in the support set. */
  variableLength: number;
}

/**
 * The experiment of Wijekoon et al.: each activity is left out of training in turn, then recognized
 * from each test person's fixed-length support sets and from their variable-length one.
 *
 * @example
 * const rows = await evaluateSupportSets(recordings, protocol, preset('wijekoon'));
 */
export async function evaluateSupportSets(
  recordings: readonly Recording[],
  protocol: FewShotProtocol,
  options: ModelOptions = {},
): Promise<SupportSetScores[]> {
  checkKnownOptions('evaluateSupportSets', options, MODEL_OPTIONS);
  const trial = openExperiment(recordings, protocol, options, 'few-shot');
  return (await leaveEachOut(trial, [trial.protocol.shots], supportSetJob)).outcomes;
}

/** Trains once without one activity, and queries it against every support set. */
export const supportSetJob: Job<FewShotInput, Parts, SupportSetScores> = {
  name: 'support-sets',
  async run(input, index, parts, context) {
    const { label, enroll, ask } = await fitWithout(input, index, parts, context);
    const accuracyWithout = async (absent?: string): Promise<number> =>
      (await ask((own) => enroll(own, 0).filter(({ name }) => name !== absent), label)).accuracy;
    const sets = [];
    for (const without of input.activities) {
      sets.push({ without, accuracy: await accuracyWithout(without) });
    }
    const sorted = sets.map(({ accuracy }) => accuracy).sort((a, b) => a - b);
    const [min, median, max] = [0, 0.5, 1].map((share) => interpolatedQuantile(sorted, share));
    const fixedLength = { min, max, mean: average(sorted), median, sets };
    return { label, fixedLength, variableLength: await accuracyWithout() };
  },
};
