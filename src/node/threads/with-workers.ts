import { availableParallelism } from 'node:os';
import { setTimeout as sleep } from 'node:timers/promises';
import { pathToFileURL } from 'node:url';
import { MessageChannel, type MessagePort } from 'node:worker_threads';
import type { Tinypool } from 'tinypool';
import { checkInteger, checkKnownOptions } from '../../base/checks.js';
import type { FitContext } from '../../base/context.js';
import { HarError } from '../../base/error.js';
import type { Batch, Job, Workers } from '../../base/jobs.js';
import {
  GIVEN_UP,
  loadParts,
  takePieces,
  type Failure,
  type PartSource,
  type Piece,
  type Task,
} from './pieces.js';

/** Options of {@link withWorkers}. */
export interface ThreadOptions {
  /** How many threads work, the calling one included; at most 256. Default: one per core. */
  threads?: number;
  /**
   * A module whose default export is a function that gives the options holding parts, such as
   * `{ features, projection }`. Functions cannot be sent to a thread, so each calls it for itself.
   * The default parts need no module.
   */
  module?: URL | string;
  /** Plain data for that function. */
  argument?: unknown;
}

const POLL_MS = 30;

/**
 * Runs `work` with options that spread folds and searches over threads, and stops the threads when
 * it ends. The results are those of one thread.
 *
 * @example
 * const result = await withWorkers({ threads: 4 }, (options) =>
 *   evaluate(recordings, protocol, { ...options, space }),
 * );
 */
export async function withWorkers<Result, Parts extends object = object>(
  options: ThreadOptions,
  work: (options: Parts & { workers?: Workers }) => Promise<Result>,
): Promise<Result> {
  checkKnownOptions('withWorkers', options, { threads: true, module: true, argument: true });
  const { threads = availableParallelism(), module, argument } = options;
  checkInteger('The number of threads', threads, 1, 256);
  const source = { module: module === undefined ? module : moduleUrl(module), argument };
  const parts = (await loadParts(source)) as Parts;
  if (threads === 1) return work(parts);
  const { Tinypool } = await import('tinypool');
  const others = threads - 1;
  const filename = new URL('./worker.js', import.meta.url).href;
  const pool = new Tinypool({ filename, minThreads: others, maxThreads: others });
  const crew = { ...source, pool, loaded: parts };
  try {
    return await work({ ...parts, workers: { run: (...batch) => shareOut(crew, ...batch) } });
  } finally {
    // Not awaited: it waits for every thread to exit, which one that already has never will.
    void pool.destroy();
  }
}

function moduleUrl(module: URL | string): string {
  const text = String(module);
  return /^[a-z]{2,}:/i.test(text) ? text : pathToFileURL(text).href;
}

/** The calling thread works too, so a short job never waits for the others to start. */
async function shareOut<Input, Options extends object, Result>(
  { pool, loaded, ...source }: PartSource & { pool: Tinypool; loaded: object },
  job: Job<Input, Options, Result>,
  { stage, count, input, options }: Batch<Input, Options>,
  context: FitContext,
): Promise<Result[]> {
  const next = new Int32Array(new SharedArrayBuffer(4));
  const parts = partNames(options, loaded);
  const task = { ...source, job: job.name, parts, input, count, seed: context.seed, next };
  const pieces: Piece<Result>[] = [];
  const failures: unknown[] = [];
  let wake = (): void => {};
  const onPiece = (piece: Piece<Result>): void => {
    pieces.push(piece);
    wake();
  };
  const checkpoint = async (): Promise<void> => {
    await context.checkpoint(stage, pieces.length / count);
    if (failures.length > 0) throw failures[0];
  };
  const ports = Array.from({ length: Math.min(pool.options.maxThreads, count - 1) }, () =>
    sendTask(pool, task, onPiece, (error) => failures.push(error)),
  );
  try {
    await checkpoint();
    await takePieces(job, task, options, checkpoint, onPiece);
    while (pieces.length < count) {
      await Promise.race([sleep(POLL_MS), new Promise<void>((resolve) => (wake = resolve))]);
      await checkpoint();
    }
  } finally {
    Atomics.store(next, 0, GIVEN_UP);
    for (const port of ports) port.close();
  }
  pieces.sort((a, b) => a.index - b.index);
  for (const { warnings } of pieces) warnings.forEach((message) => context.warn(message));
  return pieces.map(({ result }) => result);
}

function sendTask<Result>(
  pool: Tinypool,
  task: Task,
  onPiece: (piece: Piece<Result>) => void,
  onFailure: (error: unknown) => void,
): MessagePort {
  const { port1: inbox, port2: port } = new MessageChannel();
  pool.run({ ...task, port }, { transferList: [port] as never }).then((failure?: Failure) => {
    if (failure) onFailure(new HarError(failure.code, failure.problem, failure));
  }, onFailure);
  // The pool does not notice a thread that exits, but its port then closes with no last message.
  const onDeath = (): void =>
    onFailure(new Error('A worker thread exited before it had finished.'));
  return inbox.on('close', onDeath).on('message', (piece: Piece<Result> | null) => {
    if (piece) onPiece(piece);
    else inbox.off('close', onDeath);
  });
}

/** A part that the other threads would not get must not be swapped for a default there. */
function partNames(options: object, loaded: object): string[] {
  const given = Object.entries(options).filter(([, part]) => part !== undefined);
  for (const [name, part] of given) {
    if (part === (loaded as Record<string, unknown>)[name]) continue;
    throw new HarError(
      'input',
      `The option "${name}" cannot be sent to a worker thread. Make it in the module given to withWorkers, and pass on the options that withWorkers gives you.`,
    );
  }
  return given.map(([name]) => name);
}
