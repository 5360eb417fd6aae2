import * as v from 'valibot';
import { checkKnownOptions } from '../base/checks.js';
import { HarError } from '../base/error.js';
import { countSchema, finiteSchema, parseState, type Loaders } from '../base/part.js';
import { extractFeatures } from '../features/extractor.js';
import { scalerSchema } from '../features/scaling.js';
import { decodeModelFile } from '../model-file/container.js';
import { loadFeatures, loadPart } from '../model-file/parts.js';
import { inputSchema } from '../pipeline/input.js';
import { openIntake } from '../pipeline/intake.js';
import { MAX_WINDOW_SAMPLES } from '../signal/window-size.js';
import { createDetector, type Detector, type DetectorState } from './detector.js';
import { HMM_EVENTS_KIND, loadHmmEvents } from './hmm-model.js';
import { KERNEL_EVENTS_KIND, loadKernelEvents } from './kernel-model.js';
import { MAX_WINDOW_FRAMES, type EventModel } from './model.js';

/** How a saved detector is loaded. */
export interface LoadDetectorOptions {
  /** Loaders for features of your own, by kind. */
  loaders?: Loaders;
}

/**
 * Reads a detector from the bytes that its `save` gave.
 *
 * @example
 * const detector = loadDetector(await readFile('transitions.har'));
 */
export function loadDetector(
  bytes: Uint8Array | ArrayBuffer,
  options: LoadDetectorOptions = {},
): Detector {
  checkKnownOptions('loadDetector', options, { loaders: true });
  const frames = v.pipe(v.number(), v.minValue(0), v.maxValue(MAX_WINDOW_FRAMES));
  const spacing = v.object({ sameKind: frames, otherKind: frames });
  const schema = v.object({
    input: inputSchema(),
    frameSamples: countSchema(1, MAX_WINDOW_SAMPLES),
    features: v.unknown(),
    scaler: scalerSchema(),
    experts: v.array(v.object({ model: v.unknown(), kinds: v.array(countSchema()) })),
    kinds: v.pipe(
      v.array(v.object({ label: v.string(), threshold: finiteSchema(), spacing })),
      v.nonEmpty(),
    ),
  });
  const saved = parseState('detector', schema, decodeModelFile(bytes, 'detector'));
  const models = { [KERNEL_EVENTS_KIND]: loadKernelEvents, [HMM_EVENTS_KIND]: loadHmmEvents };
  const loadModel = (model: unknown): EventModel => loadPart<EventModel>(model, 'score', models);
  const state = {
    ...saved,
    features: loadFeatures(saved.features, options.loaders),
    experts: saved.experts.map(({ model, kinds }) => ({ model: loadModel(model), kinds })),
  };
  if (fitsTogether(state)) return createDetector(state);
  throw new HarError('model-file', 'The saved model is damaged: its parts do not fit together.');
}

function fitsTogether(state: DetectorState): boolean {
  const { input, frameSamples, features, scaler, experts, kinds } = state;
  const noWindows = openIntake(input, input, { samples: frameSamples }).end();
  const { columns } = extractFeatures(features, noWindows);
  const scored = experts.flatMap((expert) => expert.kinds).sort((a, b) => a - b);
  return (
    scaler.offsets.length === columns &&
    scored.join() === [...kinds.keys()].join() &&
    experts.every(({ model, kinds }) => model.columns === columns && model.outputs === kinds.length)
  );
}
