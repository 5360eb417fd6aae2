// The weights that turn cues into log-odds against "something else".
import type { FitContext } from '../../base/context.js';
import { groupIndices } from '../../numeric/indices.js';
import { CONSTANTS } from './constants.js';
import { CUES, type Weights } from './cues.js';
import { fitLogistic, type Choice } from './logistic-regression.js';
import type { Sample } from './population.js';
import type { Kind } from './predictive.js';
import { heldOutTrials, KINDS, otherActivities } from './trials.js';

/** How cues become log-odds. */
export interface Calibration {
  weights: Weights;
  /** The log-odds that a candidate of each kind needs to give a window its label. */
  limits: Record<Kind, number>;
}

/**
 * What a model starts from, and keeps if it has too few people or activities to hold some out.
 * scripts/fit-built-in-weights.ts fits them on public datasets.
 */
export const BUILT_IN: Weights = {
  trained: { margin: -1.04, distance: -0.28, discriminant: -0.76, bias: 1.23 },
  named: { margin: -0.65, excess: -0.25, distance: -0.65, angle: -0.13, bias: -1.18 },
  shown: { margin: -0.5, distance: 0.25, angle: -0.65, pose: 0, scarcity: 0.74, bias: 3.94 },
};

/** Fits the weights on held-out people, with held-out activities as "something else". */
export async function calibrate(sample: Sample, context: FitContext): Promise<Calibration> {
  const { subjects, activities, transfer } = sample;
  const takes = groupIndices(activities.keys(), (row) => `${activities[row]} ${subjects[row]}`);
  // The other cues of a name help on the training devices, and make it too sure on any other.
  const { margin, bias } = BUILT_IN.named;
  const prior = transfer ? { ...BUILT_IN, named: { margin, bias } } : BUILT_IN;
  const trials = await heldOutTrials(sample, prior, context);
  const weights = fitWeights(trials, prior, CONSTANTS.weightPrior / takes.length);
  if (transfer) weights.named.margin = CONSTANTS.transfer.trust * (weights.named.margin ?? 0);
  await context.checkpoint('calibrating', 1);
  return { weights, limits: limitsFor(new Set(subjects).size, transfer) };
}

/** A few people show too little of how people differ, so their models refuse less readily. */
export function limitsFor(people: number, transfer = false): Calibration['limits'] {
  const { refusalOdds } = transfer ? CONSTANTS.transfer : CONSTANTS;
  const limit = (kind: Kind): number =>
    Math.log(refusalOdds[kind] / otherActivities(kind, transfer));
  return { trained: limit('trained') - 1 / people, named: limit('named'), shown: limit('shown') };
}

/** Fits all kinds at once, since they compete. The trials must have the cues of `prior`. */
export function fitWeights(trials: readonly Choice[], prior: Weights, penalty: number): Weights {
  const start = KINDS.flatMap((kind) => CUES.map((cue) => prior[kind][cue] ?? 0));
  const fitted = fitLogistic(trials, start, penalty);
  const [trained, named, shown] = KINDS.map((kind, k) =>
    Object.fromEntries(
      CUES.flatMap((cue, c) => (cue in prior[kind] ? [[cue, fitted[k * CUES.length + c]]] : [])),
    ),
  );
  return { trained, named, shown };
}
