import { HarError } from '../base/error.js';
import type { Detector } from '../events/detector.js';
import { loadDetector, type LoadDetectorOptions } from '../events/load-detector.js';
import { loadRecognizer, type LoadRecognizerOptions } from '../recognizer/load.js';
import { MAX_MODEL_BYTES } from '../model-file/container.js';
import type { Recognizer } from '../recognizer/recognizer.js';
import { writeFileAtomically } from './atomic-write.js';
import { readBytes } from './file-access.js';

/**
 * Writes a recognizer or a detector to a file, which is either whole or as it was, whenever the
 * process dies.
 *
 * @example
 * await saveModel('gym.har', recognizer);
 */
export async function saveModel(path: string, model: { save(): Uint8Array }): Promise<void> {
  await writeFileAtomically(path, model.save());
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
