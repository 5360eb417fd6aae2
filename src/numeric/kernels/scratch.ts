import { createWorkspace, numericBackend, type Workspace } from '../workspace.js';
import { MATRIX_KERNELS } from './matrix.js';

/** Enough for all but extreme shapes, so that the scratch is seldom made twice. */
const WORKING_FLOATS = 2097152;
const SHELF_FLOATS = 4194304;

/** The one workspace that all short operations share. None of them yields while using it. */
export interface Scratch extends Workspace {
  matrix: ReturnType<typeof MATRIX_KERNELS.plain>;
  /** Where constant operands stay between calls. Replaced by an empty shelf when it is full. */
  shelf: { first: number; next: number };
}

let current: Scratch | undefined;

/** The shared scratch. Its first `length` floats are the caller's until it is next asked for. */
export function scratch(length = WORKING_FLOATS): Scratch {
  if (current?.backend !== numericBackend() || current.shelf.first < length) {
    // Under a tight limit, the old one must be free to go before the new one can be had.
    current = undefined;
    const first = WORKING_FLOATS * Math.ceil(length / WORKING_FLOATS);
    const space = createWorkspace(first + SHELF_FLOATS);
    current = { ...space, matrix: space.bind(MATRIX_KERNELS), shelf: { first, next: first } };
  }
  return current;
}

/** A place for `length` floats, which is the caller's until `space.shelf` is another object. */
export function reserveShelf(space: Scratch, length: number): number {
  const { first, next } = space.shelf;
  if (next + length > space.floats.length) space.shelf = { first, next: first };
  space.shelf.next += length;
  return space.shelf.next - length;
}
