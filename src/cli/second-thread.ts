import { statSync } from 'node:fs';
import { availableParallelism } from 'node:os';
import type { Worker } from 'node:worker_threads';
import { scratch } from '../numeric/kernels/scratch.js';
import type { SharedStream } from '../recognizer/live.js';
import type { Prediction } from '../recognizer/predict.js';
import type { Recognizer } from '../recognizer/recognizer.js';
import type { SampleStream } from '../signal/recording.js';

/** Smaller files are done before a thread has started. */
const LEAST_BYTES = 2 ** 23;

/**
 * Starts a thread that classifies windows whenever it has room for more, if the files are long and
 * there is a core for it. Whatever it does not take or finish is done on this thread, to the same bits.
 * The result lends the thread to a stream.
 */
export function startSecondThread(
  model: Recognizer,
  files: string[],
): (stream: SampleStream) => SharedStream {
  const bytes = files.reduce((sum, file) => sum + sizeOf(file), 0);
  // The plain backend is a sign of a memory limit, under which starting a thread can be fatal.
  if (bytes < LEAST_BYTES || availableParallelism() < 2 || scratch().backend !== 'simd') {
    return (stream) => stream;
  }
  /** How many more batches the thread will take. */
  const room = new Int32Array(new SharedArrayBuffer(4));
  const awaited: ((predictions?: Prediction[]) => void)[] = [];
  const worker = startWorker({ model: model.save(), room });
  if (!worker) return (stream) => stream;
  worker
    .on('message', (predictions: Prediction[]) => {
      awaited.shift()?.(predictions);
      if (awaited.length === 0) worker.unref();
    })
    .on('error', () => {})
    .on('exit', () => {
      room[0] = 0;
      for (const giveUp of awaited.splice(0)) giveUp();
    })
    .unref();
  const share: SharedStream['share'] = (windows) => {
    if (Atomics.load(room, 0) === 0) return undefined;
    Atomics.sub(room, 0, 1);
    worker.ref();
    worker.postMessage(windows);
    return new Promise((resolve) => awaited.push(resolve));
  };
  return (stream) => ({ ...stream, share });
}

/** Node's permissions or a limit on processes may refuse a thread. */
function startWorker(workerData: object): Worker | undefined {
  const { Worker } = process.getBuiltinModule('node:worker_threads');
  const url = new URL('./worker-predict.js', import.meta.url);
  try {
    return new Worker(url, { workerData, resourceLimits: { codeRangeSizeMb: 32 } });
  } catch {
    return undefined;
  }
}

/** A file that cannot be looked at is reported when it is read. */
function sizeOf(file: string): number {
  try {
    return statSync(file).size;
  } catch {
    return 0;
  }
}
