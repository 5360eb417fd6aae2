import { HarError } from '../../base/error.js';
import { padRows } from '../kernels/matrix.js';
import { SMO_KERNELS } from '../kernels/smo.js';
import {
  createWorkspace,
  numericBackend,
  placeAreas,
  type Heap,
  type Workspace,
} from '../workspace.js';
import {
  cacheAreas,
  createKernelCache,
  type KernelCache,
  type KernelProblem,
} from './kernel-cache.js';

/** The memory of one fit, which its outputs share. */
export interface SmoMemory extends Heap {
  kernels: ReturnType<typeof SMO_KERNELS.plain>;
  at: Record<'duals' | 'nominees' | 'moved' | 'weights' | 'charges' | SetArea, number>;
  cache: KernelCache;
  /** The number of examples, padded. */
  width: number;
  /** The most examples in a working set. */
  setSize: number;
  /** The coefficients of the working set. */
  local: Float64Array;
  /** Whether kernel rows may be summed in single precision. */
  coarse: boolean;
}

/** The working set's examples, their slopes, their kernel with themselves and with each other. */
type SetArea = 'members' | 'rises' | 'falls' | 'diagonal' | 'block' | 'gathered';

const MOST_MEMBERS = 2048;
const LEAST_SLOTS = 16;
const FLOATS_PER_MEGABYTE = 2 ** 18;
const MOST_MEGABYTES = 2000;
/** Folds differ a little in size, and pages that are never touched cost nothing. */
const ROOM = 2 ** 22;

let idle: WeakRef<Workspace> | undefined;

/**
 * Lends `work` memory of its own, since the shared scratch cannot be held across a checkpoint. The
 * next fit takes that memory over, unless the garbage collector has freed it first.
 */
export async function withSmoMemory(
  problem: KernelProblem & { outputs: number; cacheMegabytes: number },
  work: (memory: SmoMemory) => Promise<void>,
): Promise<void> {
  const { rows, columns } = problem.inputs;
  const width = padRows(rows);
  const affordable = Math.floor((problem.cacheMegabytes * FLOATS_PER_MEGABYTE) / width);
  const slots = Math.min(width, Math.max(LEAST_SLOTS, affordable));
  const setSize = Math.min(MOST_MEMBERS, slots & ~7);
  const { at, length } = placeAreas({
    duals: 6 * problem.outputs * width,
    nominees: 2 * setSize + 2,
    moved: 4,
    weights: 8,
    members: setSize,
    rises: setSize,
    falls: setSize,
    diagonal: setSize,
    gathered: setSize,
    // From here on, all is written before it is read.
    block: setSize * setSize,
    ...cacheAreas(problem.inputs, slots),
  });
  const megabytes = Math.ceil(length / FLOATS_PER_MEGABYTE);
  if (megabytes > MOST_MEGABYTES) {
    throw new HarError(
      'limit',
      `SVR on ${rows} rows of ${columns} features needs ${megabytes} MB, over the limit of ` +
        `${MOST_MEGABYTES} MB. Use fewer rows, a smaller cacheMegabytes, or ridge().`,
    );
  }
  const last = idle?.deref();
  idle = undefined;
  const fits = last?.backend === numericBackend() && last.floats.length >= length;
  const space = fits ? last : createWorkspace(Math.round(length / ROOM + 1) * ROOM);
  space.floats.fill(0, 0, at.block);
  const cache = createKernelCache(space, at, slots, problem);
  // Linear kernel values have no bound, and so neither has their rounding.
  const coarse = problem.slack >= 1 && problem.gamma !== undefined;
  const { floats, doubles, integers } = space;
  const [kernels, local] = [space.bind(SMO_KERNELS), new Float64Array(setSize)];
  const memory = { floats, doubles, integers, kernels, at, cache, width, setSize, local, coarse };
  // A literal or a spread changes its shape at the second fit, and V8 would compile the solver again.
  await work(Object.assign({}, memory));
  idle = new WeakRef(space);
}
