import { mapInTurn, subContext, type FitContext, type JobOptions } from './context.js';

/** Work that comes in independent, numbered pieces, such as the folds of an evaluation. */
export interface Job<Input, Options, Result> {
  /** What a worker thread finds the job by. */
  readonly name: string;
  /** Does one piece. It leaves `input` unchanged, and its result is plain data. */
  run(input: Input, index: number, options: Options, context: FitContext): Result | Promise<Result>;
}

/** The pieces of a job that are to be done. */
export interface Batch<Input, Options> {
  /** The stage under which progress is reported. */
  stage: string;
  /** How many pieces there are. */
  count: number;
  /** What every piece reads: plain data and typed arrays, which a thread can be sent. */
  input: Input;
  /** The caller's options that the job needs, as given: a thread rebuilds the parts among them. */
  options: Options;
}

/** Threads that share out the pieces of a job; see `withWorkers` in `zeroshot-har/node`. */
export interface Workers {
  /** Does every piece, and gives the results in order. */
  run<Input, Options extends object, Result>(
    job: Job<Input, Options, Result>,
    batch: Batch<Input, Options>,
    context: FitContext,
  ): Promise<Result[]>;
}

/** Options of a long job that can be spread over threads. */
export interface ParallelOptions extends JobOptions {
  /** The threads to use. The results are the same with and without them. */
  workers?: Workers;
}

/** Does every piece of a job, here or on `workers`. A piece's seed follows from its index. */
export async function runJobs<Input, Options extends object, Result>(
  job: Job<Input, Options, Result>,
  batch: Batch<Input, Options>,
  context: FitContext,
  workers?: Workers,
): Promise<Result[]> {
  const { stage, count, input, options } = batch;
  if (workers && count > 1) return workers.run(job, batch, context);
  return mapInTurn(context, stage, Array.from({ length: count }), (_, index) =>
    job.run(input, index, options, subContext(context, stage, index, count)),
  );
}
