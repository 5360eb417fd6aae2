import { GAUSSIAN_KERNELS, type GaussianKernels } from '../numeric/kernels/gaussian.js';
import { MARKOV_KERNELS, type MarkovKernels } from '../numeric/kernels/markov.js';
import {
  createWorkspace,
  numericBackend,
  placeAreas,
  type Workspace,
} from '../numeric/workspace.js';

/** Frames go through the kernels this many at a time, which bounds their memory. */
export const FRAMES_PER_BLOCK = 256;

/** Scratch memory with the HMM's kernels. What it holds lasts only until it is next asked for. */
export interface Room extends Workspace {
  gaussian: GaussianKernels;
  /** Absent without WebAssembly. */
  markov?: MarkovKernels;
}

let room: Room | undefined;

/** The shared room, and the place in its `doubles` of each of some tables of the given sizes. */
export function reserve<Name extends string>(
  sizes: Record<Name, number>,
): [Room, Record<Name, number>] {
  // Kernels may write a little past a table, and read pairs fastest from even places.
  const { at, length } = placeAreas(sizes, (size) => 2 * Math.ceil(size / 2) + 4);
  if (room?.backend !== numericBackend() || room.doubles.length < length) {
    const space = createWorkspace(4 * length);
    room = { ...space, gaussian: space.bind(GAUSSIAN_KERNELS), markov: space.bind(MARKOV_KERNELS) };
  }
  return [room, at];
}
