import { HarError } from '../base/error.js';
import type { Detector } from '../events/detector.js';
import { loadDetector, type LoadDetectorOptions } from '../events/load-detector.js';
import { loadRecognizer, type LoadRecognizerOptions } from '../recognizer/load.js';
import { MAX_MODEL_BYTES } from '../model-file/container.js';
import type { Recognizer } from '../recognizer/recognizer.js';
import { updateFile, type FileKind } from './atomic-write.js';
import { readBytes } from './file-access.js';

/** Any saved model, by the signature in docs/model-format.md. */
export const MODEL_FILE: FileKind = { name: 'a model file', start: /^\x89HAR/ };

/**
 * Writes a recognizer or a detector to a file, which is either whole or as it was, whenever the
 * process dies. A file that is not a model is never replaced; one that is keeps its mode.
 *
 * @example
 * await saveModel('gym.har', recognizer);
 */
export async function saveModel(path: string, model: { save(): Uint8Array }): Promise<void> {
  if (typeof path !== 'string' || typeof model?.save !== 'function') {
    throw new HarError('input', 'saveModel takes a path, and then a recognizer or a detector.');
  }
  const bytes = model.save();
  await updateFile(path, () => bytes, MODEL_FILE);
}

/**
 * Reads a recognizer from a file.
 *
 * @example
 * const recognizer = await readRecognizer('gym.har', { space: await loadActivitySpace() });
 */
export function readRecognizer(path: string, options?: LoadRecognizerOptions): Promise<Recognizer> {
  return openModelFile(path, (bytes) => loadRecognizer(bytes, options));
}

/**
 * Reads an event detector from a file.
 *
 * @example
 * const detector = await readDetector('falls.har');
 */
export function readDetector(path: string, options?: LoadDetectorOptions): Promise<Detector> {
  return openModelFile(path, (bytes) => loadDetector(bytes, options));
}

/** Hands a model file's bytes to `load`, and names the file in any error about them. */
async function openModelFile<Loaded>(
  path: string,
  load: (bytes: Uint8Array) => Loaded | Promise<Loaded>,
): Promise<Loaded> {
  const bytes = readBytes(path, MAX_MODEL_BYTES);
  try {
    return await load(bytes);
  } catch (cause) {
    if (!(cause instanceof HarError)) throw cause;
    const { code, problem, option, message } = cause;
    const advice = message.slice(problem.length + 1);
    throw new HarError(code, `${path}: ${problem}`, { cause, option, advice });
  }
}
