import { HarError } from '../base/error.js';
import { describeWindows } from '../pipeline/pipeline.js';
import type { TimedWindows } from '../signal/windower.js';
import { asTrained } from './candidates.js';
import { createDecisionRule } from './decision.js';
import type { RecognizerState } from './state.js';

/** What one window was taken for. */
export interface Prediction {
  /** When the window starts, in seconds on the recording's clock. */
  start: number;
  /** When it ends. */
  end: number;
  /** The most probable activity, or `null` when none fits. */
  label: string | null;
  /** The probability that the most probable activity is right. The default model allows for "something else". */
  confidence: number;
  /** The probability of each activity, given that it is one of them. They sum to 1. */
  scores: Record<string, number>;
  /** Higher the less the window looks like any activity, where the model measures that. */
  novelty?: number;
  /** The log-odds by which the default model clears its refusal limit: negative if it refuses. */
  evidence?: number;
}

/** Classifies windows that were cut for its recognizer. */
export type Predictor = (windows: TimedWindows) => Prediction[];

/** Binds a recognizer's candidates, and turns scores into probabilities and refusals. */
export function createPredictor(state: RecognizerState): Predictor {
  const { pipeline, model, refusal } = state;
  const names = state.candidates.map(({ name }) => name);
  if (names.length === 0) return refuseEmpty;
  const decide = createDecisionRule(model, asTrained(state), refusal, state.ignored);
  // Copying own properties keeps a name like "__proto__" an ordinary key.
  const blank = Object.fromEntries(names.map((name) => [name, 0]));
  return (windows) => {
    const seconds = windows.length / windows.rateHz;
    return decide(describeWindows(pipeline, windows)).map((decision, w) => {
      const { probabilities, best, confidence, novelty, evidence, refused } = decision;
      const start = windows.starts[w];
      const scores = { ...blank };
      for (let k = 0; k < names.length; k++) scores[names[k]] = probabilities[k];
      const label = refused ? null : names[best];
      const prediction: Prediction = { start, end: start + seconds, label, confidence, scores };
      if (novelty !== undefined) prediction.novelty = novelty;
      if (evidence !== undefined) prediction.evidence = evidence;
      return prediction;
    });
  };
}

function refuseEmpty(): never {
  throw new HarError(
    'input',
    'The recognizer has no activities. Add some with withActivity or withExamples.',
  );
}
