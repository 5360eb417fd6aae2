import { SMO_KERNELS, type SmoKernels } from '../../numeric/kernels/smo.js';
import { createWorkspace, numericBackend, type Workspace } from '../../numeric/workspace.js';
import type { KernelCache } from './kernel-cache.js';
import type { Layout } from './layout.js';

/** A workspace with the solver's inner loops bound to it. */
export interface SmoWorkspace extends Workspace {
  /** The inner loops. */
  smo: SmoKernels;
}

/** What all the outputs of one fit share. */
export interface Solver {
  /** The fit's own memory. */
  space: SmoWorkspace;
  /** Where things lie in it. */
  layout: Layout;
  /** The kernel rows. */
  cache: KernelCache;
  /** The update of the residuals, in the precision that the fit needs. */
  subtractRows: SmoKernels['subtractRows'];
}

/** Folds differ a little in size, and pages that are never touched cost nothing. */
const ROOM = 2 ** 22;

let idle: WeakRef<SmoWorkspace> | undefined;

/**
 * Lends `work` memory of its own, since the shared scratch cannot be held across a checkpoint. The
 * next fit takes that memory over, unless the garbage collector has freed it first.
 */
export async function withWorkspace<Result>(
  layout: Layout,
  work: (space: SmoWorkspace) => Promise<Result>,
): Promise<Result> {
  let space = idle?.deref();
  idle = undefined;
  if (space?.backend === numericBackend() && space.floats.length >= layout.length) {
    // The block and the cache, which come last, are always written before they are read.
    space.floats.fill(0, 0, layout.block);
  } else {
    const fresh = createWorkspace(Math.ceil(layout.length / ROOM) * ROOM);
    space = { ...fresh, smo: fresh.bind(SMO_KERNELS) };
  }
  const result = await work(space);
  idle = new WeakRef(space);
  return result;
}
