import { quoteAll } from '../base/checks.js';
import { createContext, type JobOptions } from '../base/context.js';
import { HarError } from '../base/error.js';
import { significant } from '../base/rounding.js';
import type { Examples, Projection } from '../projections/projection.js';
import type { Recording } from '../signal/recording.js';
import type { SemanticSpace } from '../spaces/space.js';
import { seenCandidates } from './candidates.js';
import { prototypes } from '../projections/prototypes/prototypes.js';
import { fitPipeline } from '../pipeline/examples.js';
import {
  checkTrainingOptions,
  isSized,
  type Pipeline,
  type PipelineOptions,
  rareLabels,
} from '../pipeline/pipeline.js';
import { checkRefusal, createRecognizer, type Recognizer } from './recognizer.js';
import type { Refusal } from './state.js';

/** How a recognizer is trained. Every option has a default. */
export interface TrainOptions extends PipelineOptions, JobOptions {
  /** What names mean. Without one, activities can be added by examples only. */
  space?: SemanticSpace;
  /** The kind of model. Default: `prototypes()`. */
  projection?: Projection;
  /** When a window gets `label: null`. Default `true`. */
  refusal?: Refusal;
}

/**
 * Learns the labelled activities of some recordings.
 *
 * @example
 * const recognizer = await train(recordings, { space: await loadActivitySpace() });
 * const predictions = recognizer.withActivity('rowing').classify(recording);
 */
export async function train(
  recordings: readonly Recording[],
  options: TrainOptions = {},
): Promise<Recognizer> {
  checkTrainingOptions('train', options);
  const { projection = prototypes(), refusal = true } = options;
  checkRefusal(refusal);
  checkParts(projection, options.space);
  const { addsBy, shownOverlap } = projection;
  const space = addsBy.includes('name') ? options.space : undefined;
  const context = createContext(options);
  const { pipeline, examples } = await fitPipeline(recordings, options, context);
  const dispensable = isSized(options.window) ? [] : rareLabels(recordings);
  checkEveryActivity(recordings, examples, pipeline, dispensable, context.warn);
  const labels = [...new Set(examples.labels)];
  await space?.prepare?.(labels);
  const seen = seenCandidates(labels, space, projection, context);
  const model = await projection.fit(examples, seen, context);
  if (typeof model?.scorer !== 'function') {
    throw new HarError('input', `A projection's fit must return a model, with a scorer method.`);
  }
  const trained = projection.transfer ? [] : seen;
  return createRecognizer({ pipeline, model, addsBy, shownOverlap, trained, space, refusal });
}

function checkParts(projection: Projection, space: SemanticSpace | undefined): void {
  if (typeof projection.fit !== 'function' || !Array.isArray(projection.addsBy)) {
    throw new HarError('input', 'A projection needs addsBy and fit, as svr() returns them.');
  }
  if (space === undefined && projection.addsBy.join() === 'name') {
    throw new HarError(
      'input',
      'This projection knows activities only by their meanings. Pass a space, such as await loadActivitySpace().',
    );
  }
  if (space !== undefined && typeof space.embed !== 'function') {
    const hint = space instanceof Promise ? ' This is a promise: await it.' : '';
    throw new HarError('input', `A space needs an id and an embed method.${hint}`);
  }
}

/** An activity with no window is an error, unless it is too rare to have had a say in their length. */
function checkEveryActivity(
  recordings: readonly Recording[],
  { labels }: Examples,
  { window, input }: Pipeline,
  dispensable: readonly string[],
  warn: (message: string) => void,
): void {
  const learned = new Set(labels);
  const lost = recordings.flatMap((it) => it.stretches).filter(({ label }) => !learned.has(label));
  if (lost.length === 0) return;
  const [needed, longest] = [
    window.samples / input.rateHz,
    lost.reduce((most, { start, end }) => Math.max(most, end - start), 0),
  ].map((seconds) => significant(seconds));
  const cause =
    longest < needed
      ? `The longest stretch lasts ${longest} s: choose a shorter window, or record more.`
      : `Check that the labels are on the samples' clock, and that gaps do not break them up (see the maxGapSeconds option).`;
  const names = [...new Set(lost.map(({ label }) => label))];
  const problem = `There is no whole window of ${needed} s for ${quoteAll(names)}`;
  if (names.every((name) => dispensable.includes(name))) {
    return warn(`${problem}, so the model does without. ${cause}`);
  }
  throw new HarError('input', `${problem}. ${cause}`);
}
