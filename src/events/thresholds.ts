import type { FitContext } from '../base/context.js';
import { HarError } from '../base/error.js';
import { bestF1, crossValidate, equalError, runTrials, type Task, type Trial } from './held-out.js';
import type { Cell } from './model.js';

/** The threshold with no evidence. It is under a half, since few examples make for low scores. */
const USUAL_THRESHOLD = 0.3;
/** How many held-out events weigh as much as that usual value. */
const USUAL_WEIGHT = 10;
const POOR_F1 = 0.5;

/** Each kind's threshold, from the scores of training data that the models did not see. */
export async function learnThresholds(
  task: Task,
  cells: readonly Cell[],
  labels: readonly string[],
  context: FitContext,
): Promise<number[]> {
  const scores = await crossValidate(task, cells, context);
  const { criterion, hmm } = task.method;
  if (criterion === 'equal-error') {
    return labels.map((label, kind) => equalError(task, scores, kind)?.threshold ?? refuse(label));
  }
  const trials = runTrials(task, cells, scores);
  trials.forEach((trial, kind) => warnIfPoor(trial, labels[kind], context));
  if (hmm) return trials.map((trial, kind) => bestF1(trial)?.threshold ?? refuse(labels[kind]));
  const shared = sharedThreshold(trials);
  return labels.map(() => shared);
}

/** The kernel model's kinds share a scale, so all their events can settle one threshold. */
function sharedThreshold(trials: readonly Trial[]): number {
  const peaks = trials.flatMap((trial) => trial.peaks).sort((a, b) => b.score - a.score);
  const events = trials.reduce((sum, trial) => sum + trial.events, 0);
  const best = bestF1({ peaks, events });
  if (!best) return USUAL_THRESHOLD;
  const weight = events * best.quality;
  return (weight * best.threshold + USUAL_WEIGHT * USUAL_THRESHOLD) / (weight + USUAL_WEIGHT);
}

function warnIfPoor(trial: Trial, label: string, { warn }: FitContext): void {
  const name = JSON.stringify(label);
  const f1 = bestF1(trial)?.quality ?? 0;
  if (trial.events === 0) {
    warn(`${name} has too few examples to check how well it is detected. Label more of them.`);
  } else if (f1 < POOR_F1) {
    warn(
      `${name} is hard to detect: its F1 on held-out training data is ${f1.toFixed(2)}. ` +
        'Label more examples, and check that every occurrence has a label.',
    );
  }
}

function refuse(label: string): never {
  throw new HarError(
    'input',
    `No threshold could be set for ${JSON.stringify(label)}. That takes at least 2 examples, one ` +
      'of which is found when held out, and some time far from any. Label more, or use the default detector.',
  );
}
