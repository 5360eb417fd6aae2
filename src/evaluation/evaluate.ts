import type { DetectorOptions } from '../events/options.js';
import type { Recording } from '../signal/recording.js';
import { evaluateEvents, type EventsResult } from './events.js';
import { evaluateFewShot, type FewShotOptions, type FewShotResult } from './few-shot.js';
import { evaluateOpenWorld, type OpenWorldResult } from './open-world.js';
import { evaluatePretrained, type PretrainedOptions, type PretrainedResult } from './pretrained.js';
import { parseProtocol, type Protocol } from './protocol.js';
import { evaluateSupervised, type SupervisedResult } from './supervised.js';
import { evaluateZeroShot, type ZeroShotResult } from './zero-shot.js';

/** The result of any protocol; its `task` tells which. */
export type Evaluation =
  | ZeroShotResult
  | SupervisedResult
  | FewShotResult
  | PretrainedResult
  | OpenWorldResult
  | EventsResult;

/** The options of every evaluator. Each task refuses those of the others. */
export type EvaluateOptions = FewShotOptions & DetectorOptions & Partial<PretrainedOptions>;

/**
 * Runs a protocol of any task. Zero-shot needs the option `space`, and pretrained `recognizer`.
 *
 * @example
 * const result = await evaluate(recordings, parseProtocol(text), { space });
 * if (result.task === 'zero-shot') console.log(result.macroF1, result.guessing.macroF1);
 */
export function evaluate<Given extends Protocol>(
  recordings: readonly Recording[],
  protocol: Given,
  options?: EvaluateOptions,
): Promise<Extract<Evaluation, Pick<Given, 'task'>>>;
export async function evaluate(
  recordings: readonly Recording[],
  given: Protocol,
  options: EvaluateOptions = {},
): Promise<Evaluation> {
  const protocol = parseProtocol(given);
  // Each evaluator tells a caller who left out the option that it needs.
  const all = options as Required<EvaluateOptions>;
  switch (protocol.task) {
    case 'zero-shot':
      return evaluateZeroShot(recordings, protocol, all);
    case 'supervised':
      return evaluateSupervised(recordings, protocol, all);
    case 'few-shot':
      return evaluateFewShot(recordings, protocol, all);
    case 'pretrained':
      return evaluatePretrained(recordings, protocol, all);
    case 'open-world':
      return evaluateOpenWorld(recordings, protocol, all);
    case 'events':
      return evaluateEvents(recordings, protocol, all);
  }
}
