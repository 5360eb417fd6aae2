import type { MessagePort } from 'node:worker_threads';
import { HarError } from '../../base/error.js';
import type { Job } from '../../base/jobs.js';
import { fewShotJob } from '../../evaluation/few-shot.js';
import { featuresJob } from '../../evaluation/study.js';
import { foldJob } from '../../evaluation/folds.js';
import { heldOutJob } from '../../events/cross-validation.js';
import { searchJob } from '../../events/search.js';
import { supportSetJob } from '../../papers/wijekoon/experiments.js';
import { GIVEN_UP, loadParts, takePieces, type Failure, type Task } from './pieces.js';

const JOBS: Job<never, never, unknown>[] = [
  featuresJob,
  foldJob,
  fewShotJob,
  supportSetJob,
  searchJob,
  heldOutJob,
];

let loading: Promise<object> | undefined;

/** The entry point of a worker thread. It posts each piece as it is finished, and `null` at the end. */
export default async function work(
  task: Task & { port: MessagePort },
): Promise<Failure | undefined> {
  try {
    const job = JOBS.find(({ name }) => name === task.job) as Job<unknown, object, unknown>;
    if (!job) throw new HarError('unsupported', `Worker threads have no job "${task.job}".`);
    const loaded = Object.entries(await (loading ??= loadParts(task)));
    const options = Object.fromEntries(loaded.filter(([name]) => task.parts.includes(name)));
    const checkpoint = async (): Promise<void> => {
      if (Atomics.load(task.next, 0) >= GIVEN_UP) throw new Error('The batch was given up.');
    };
    await takePieces(job, task, options, checkpoint, (piece) => task.port.postMessage(piece));
    return undefined;
  } catch (error) {
    if (!(error instanceof HarError)) throw error;
    const { code, problem, option, message } = error;
    return { code, problem, option, advice: message.slice(problem.length + 1) };
  } finally {
    task.port.postMessage(null);
  }
}
