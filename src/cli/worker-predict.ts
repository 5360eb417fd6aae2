// The entry point of the thread that second-thread.ts starts.
import { parentPort, workerData } from 'node:worker_threads';
import { scratch } from '../numeric/kernels/scratch.js';
import { readState } from '../recognizer/load.js';
import { createPredictor } from '../recognizer/predict.js';
import type { TimedWindows } from '../signal/windower.js';

/** Enough that it never waits while the other thread classifies a batch of its own. */
const BATCHES_IN_HAND = 4;

const { model, room } = workerData as { model: Uint8Array; room: Int32Array };
const predict = createPredictor(readState(model));
parentPort?.on('message', (windows: TimedWindows) => {
  parentPort?.postMessage(predict(windows));
  Atomics.add(room, 0, 1);
});
// On another backend its results would differ in the last bits.
if (scratch().backend === 'simd') Atomics.store(room, 0, BATCHES_IN_HAND);
