import type { OptionNames } from './checks.js';

/** How far a long job has come. */
export interface Progress {
  /** What is being done, such as `'features'` or `'folds'`. */
  stage: string;
  /** The share of that stage that is done, from 0 to 1. */
  fraction: number;
}

/** Options shared by every long job. */
export interface JobOptions {
  /** Seeds all randomness. Default 0. */
  seed?: number;
  /** Stops the job, which then rejects with the signal's reason. */
  signal?: AbortSignal;
  /** Called about every 30 ms. */
  onProgress?: (progress: Progress) => void;
  /** Told of anything that did not stop the job but may matter, such as a solver that gave up. */
  onWarning?: (message: string) => void;
}

/** For `checkKnownOptions`. */
export const JOB_OPTIONS: OptionNames<JobOptions> = {
  seed: true,
  signal: true,
  onProgress: true,
  onWarning: true,
};

/** What a part is given while it is being fitted. */
export interface FitContext {
  /** The seed for any randomness. */
  seed: number;
  /** Await it often: it passes on progress, rejects once the job is aborted, and lets other work run. */
  checkpoint(stage: string, fraction: number): Promise<void>;
  /** Passes a message to the caller's `onWarning`. */
  warn(message: string): void;
}

const YIELD_EVERY_MS = 30;

/**
 * Makes the context that `Projection.fit` needs, for using a part on its own.
 *
 * @example
 * const model = await svr().fit(examples, seen, createContext({ seed: 1 }));
 */
export function createContext(options: JobOptions = {}): FitContext {
  const { seed = 0, signal, onProgress, onWarning } = options;
  let lastYield = performance.now();
  let lastStage: string | undefined;
  return {
    seed,
    async checkpoint(stage, fraction) {
      const due = performance.now() - lastYield >= YIELD_EVERY_MS;
      if (due || stage !== lastStage || fraction >= 1) onProgress?.({ stage, fraction });
      lastStage = stage;
      if (due) {
        await nextTurn();
        lastYield = performance.now();
      }
      if (signal?.aborted) throw signal.reason ?? new Error('The job was aborted.');
    },
    warn: (message) => onWarning?.(message),
  };
}

/** A context for job `index` of `count`, whose progress is reported as part of `stage`. */
export function subContext(
  context: FitContext,
  stage: string,
  index: number,
  count: number,
): FitContext {
  return {
    seed: context.seed + index,
    checkpoint: () => context.checkpoint(stage, index / count),
    warn: context.warn,
  };
}

/** Does `work` for each item, reporting the share that is done as the progress of `stage`. */
export async function mapInTurn<Item, Result>(
  context: FitContext,
  stage: string,
  items: readonly Item[],
  work: (item: Item, index: number) => Result | Promise<Result>,
): Promise<Result[]> {
  const results: Result[] = [];
  for (const [index, item] of items.entries()) {
    await context.checkpoint(stage, index / items.length);
    results.push(await work(item, index));
  }
  await context.checkpoint(stage, 1);
  return results;
}

function nextTurn(): Promise<void> {
  // Timers cost at least a millisecond, so Node's cheaper hook is used where it exists.
  return new Promise((resolve) => (globalThis.setImmediate ?? setTimeout)(() => resolve()));
}
