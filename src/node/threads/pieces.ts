import type { FitContext } from '../../base/context.js';
import { HarError } from '../../base/error.js';
import type { Job } from '../../base/jobs.js';

/** What every thread that works on a batch holds. */
export interface Task<Input = unknown> extends PartSource {
  /** The name of the job. */
  job: string;
  /** Which of the module's parts the job is given. */
  parts: string[];
  input: Input;
  count: number;
  /** The seed of piece 0. */
  seed: number;
  /** In shared memory, the index of the next piece that no thread has taken. */
  next: Int32Array;
}

/** The URL of a module whose default export makes each thread's parts, and what it is called with. */
export interface PartSource {
  module?: string;
  argument?: unknown;
}

/** A finished piece. Its warnings are held back, to reach the caller in the order of one thread. */
export interface Piece<Result> {
  index: number;
  result: Result;
  warnings: string[];
}

/** A {@link HarError} on its way between threads, which would strip all but its message. */
export type Failure = Pick<HarError, 'code' | 'problem' | 'option'> & { advice: string };

/** Past any count: stored as the next piece, it stops every thread at its next checkpoint. */
export const GIVEN_UP = 2 ** 30;

/** Calls the default export of the source's module. */
export async function loadParts({ module, argument }: PartSource): Promise<object> {
  if (module === undefined) return {};
  const { default: make } = (await import(/* @vite-ignore */ module)) as { default?: unknown };
  if (typeof make === 'function') return (await make(argument)) as object;
  throw new HarError(
    'input',
    `${module} must have a default export that is a function giving the options, such as () => ({ projection: svr() }).`,
  );
}

/** Takes and does pieces until none is left. */
export async function takePieces<Input, Options, Result>(
  job: Job<Input, Options, Result>,
  { input, count, seed, next }: Task<Input>,
  options: Options,
  checkpoint: FitContext['checkpoint'],
  onPiece: (piece: Piece<Result>) => void,
): Promise<void> {
  for (let index; (index = Atomics.add(next, 0, 1)) < count;) {
    const warnings: string[] = [];
    const warn = (message: string): void => void warnings.push(message);
    const result = await job.run(input, index, options, { seed: seed + index, checkpoint, warn });
    onPiece({ index, result, warnings });
    await checkpoint(job.name, 1);
  }
}
