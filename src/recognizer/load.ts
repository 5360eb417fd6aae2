import * as v from 'valibot';
import { checkKnownOptions } from '../base/checks.js';
import { HarError } from '../base/error.js';
import {
  countSchema,
  finiteSchema,
  parseState,
  positiveSchema,
  type Loaders,
} from '../base/part.js';
import type { Features } from '../features/extractor.js';
import type { Rows } from '../numeric/rows.js';
import { scalerSchema } from '../features/scaling.js';
import { rowsSchema } from '../numeric/rows-schema.js';
import type { Candidate } from '../projections/projection.js';
import { MAX_WINDOW_SAMPLES } from '../signal/window-size.js';
import type { SemanticSpace } from '../spaces/space.js';
import { SHAPE_LENGTH } from '../timeline/counting/shapes.js';
import { inputSchema } from '../pipeline/input.js';
import { decodeModelFile } from '../model-file/container.js';
import { loadFeatures, loadModel } from '../model-file/parts.js';
import { describeWindows, noWindows } from '../pipeline/pipeline.js';
import { UPRIGHTS } from '../pipeline/upright.js';
import { createRecognizer, type Recognizer } from './recognizer.js';
import type { RecognizerState } from './state.js';

/** What a model file does not hold. */
export interface LoadRecognizerOptions {
  /** The space that it was trained with. Needed only to add more activities by name. */
  space?: SemanticSpace;
  /** Rebuild your own features or model from their saved state, by `kind`. */
  loaders?: Loaders;
}

/**
 * Reads a saved recognizer, which names the activities that it named before. The file is
 * checked and nothing in it is run; one that is cut, edited or too new is a `model-file` error.
 *
 * @example
 * const recognizer = loadRecognizer(bytes, { space: await loadActivitySpace() });
 */
export function loadRecognizer(
  bytes: Uint8Array | ArrayBuffer,
  options: LoadRecognizerOptions = {},
): Recognizer {
  checkKnownOptions('loadRecognizer', options, { space: true, loaders: true });
  const state = readState(bytes, options);
  try {
    checkShapes(state);
    return createRecognizer(state);
  } catch (cause) {
    const reason = cause instanceof HarError ? cause.cause : cause;
    if (reason instanceof RangeError && /alloc|memory/i.test(reason.message)) throw cause;
    const problem = cause instanceof Error ? cause.message : String(cause);
    const message = `The saved model is damaged, for its parts do not fit together: ${problem}`;
    throw new HarError('model-file', message, { cause });
  }
}

/** The parts in a model file, each of them checked alone. */
export function readState(
  bytes: Uint8Array | ArrayBuffer,
  { space, loaders }: LoadRecognizerOptions = {},
): RecognizerState {
  const saved = parseState('recognizer', schema(), decodeModelFile(bytes, 'recognizer'));
  const { input, window, scaler, upright, features, model, ...rest } = saved;
  if (space && saved.spaceId !== undefined && space.id !== saved.spaceId) {
    const isLexiconAlone = space.id.startsWith(`${saved.spaceId}+`);
    const hint = isLexiconAlone ? ' Pass loadActivitySpace({ text: false }).' : '';
    throw new HarError(
      'mismatch',
      `The model was trained with the space "${saved.spaceId}", but was given "${space.id}", whose vectors mean something else.${hint}`,
    );
  }
  return {
    ...rest,
    pipeline: { input, window, scaler, upright, features: loadFeatures(features, loaders) },
    model: loadModel(model, loaders),
    space: saved.spaceId === undefined ? undefined : space,
  };
}

type Saved = Omit<RecognizerState, 'pipeline' | 'model' | 'space'> &
  Omit<RecognizerState['pipeline'], 'features'> & { features: unknown; model: unknown };

function schema(): v.GenericSchema<unknown, Saved> {
  const samples = countSchema(1, MAX_WINDOW_SAMPLES);
  const stepSamples = v.pipe(v.number(), v.minValue(1), v.maxValue(MAX_WINDOW_SAMPLES));
  return v.object({
    input: inputSchema(),
    window: v.object({ samples, stepSamples }),
    scaler: v.optional(scalerSchema()),
    upright: v.optional(v.picklist(UPRIGHTS)),
    features: v.unknown(),
    model: v.unknown(),
    addsBy: v.array(v.picklist(['name', 'examples'])),
    shownOverlap: positiveSchema(),
    refusal: v.union([v.boolean(), finiteSchema()]),
    spaceId: v.optional(v.string()),
    trained: candidatesSchema(),
    candidates: candidatesSchema(),
    ignored: v.optional(v.array(shownSchema()), []),
  });
}

function filledSchema(): v.GenericSchema<Rows> {
  return v.pipe(
    rowsSchema(),
    v.check(({ data }) => data.length > 0, 'a matrix is empty'),
  );
}

function shownSchema(): v.GenericSchema<Features> {
  return v.intersect([filledSchema(), v.object({ frames: countSchema(1) })]);
}

function candidatesSchema(): v.GenericSchema<Candidate[]> {
  const meaning = v.object({
    vectors: filledSchema(),
    terms: v.array(v.string()),
    attributeColumns: v.optional(countSchema()),
    kinds: v.optional(filledSchema()),
  });
  const set = v.object({
    seconds: positiveSchema(),
    perCycle: v.pipe(positiveSchema(), v.maxValue(1000)),
    shape: v.pipe(v.array(finiteSchema()), v.length(SHAPE_LENGTH)),
  });
  return v.pipe(
    v.array(
      v.object({
        name: v.string(),
        meaning: v.optional(meaning),
        shown: v.optional(shownSchema()),
        set: v.optional(set),
      }),
    ),
    v.check((all) => new Set(all.map(({ name }) => name)).size === all.length, 'a name repeats'),
  );
}

function checkShapes({ pipeline, trained, candidates, ignored }: RecognizerState): void {
  const all = [...trained, ...candidates];
  const { scaler, input } = pipeline;
  const { columns, frames } = describeWindows(pipeline, noWindows(pipeline));
  const widths = new Set(all.flatMap(({ meaning }) => (meaning ? [meaning.vectors.columns] : [])));
  if (widths.size > 1) throw new Error('its meanings differ in length.');
  if (scaler && scaler.offsets.length !== input.channels.length) {
    throw new Error('its scaling is for other channels.');
  }
  const examples = [...ignored, ...all.flatMap(({ shown }) => shown ?? [])];
  if (examples.some((shown) => shown.columns !== columns || shown.frames !== frames)) {
    throw new Error('its examples have other features.');
  }
}
