import { createWorkspace, numericBackend, SPILL, type Workspace } from '../workspace.js';
import { MATRIX_KERNELS } from './matrix.js';

/** The floats in each working area of the scratch: a quarter megabyte, to stay in the CPU's cache. */
export const BLOCK = 65536;
/** Where the left operand, or an operand about to be packed, is copied to. */
export const INPUT = 0;
/** Where a right operand that is used once is packed. */
export const PACKED = 65536;
/** Where results are written. */
export const OUTPUT = 131072;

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
export function scratch(length = OUTPUT + BLOCK + SPILL): Scratch {
  if (current?.backend !== numericBackend() || current.shelf.first < length) {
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

/** A rectangle of a matrix that is `stride` wide, from index `start` of its flat data. */
type Tile = Record<'start' | 'rows' | 'columns' | 'stride', number>;

/** Copies a tile of `data` to {@link INPUT}. */
export function copyIn({ floats }: Scratch, data: Float32Array, tile: Tile): void {
  const length = tile.rows * tile.columns;
  if (length === data.length) return floats.set(data, INPUT);
  const run = tile.columns === tile.stride ? length : tile.columns;
  for (let at = 0, from = tile.start; at < length; at += run, from += tile.stride) {
    floats.set(data.subarray(from, from + run), INPUT + at);
  }
}

/** Copies {@link OUTPUT} to a tile of `data`. */
export function copyOut({ floats }: Scratch, data: Float32Array, tile: Tile): void {
  const length = tile.rows * tile.columns;
  const run = tile.columns === tile.stride ? length : tile.columns;
  for (let at = 0, to = tile.start; at < length; at += run, to += tile.stride) {
    data.set(floats.subarray(OUTPUT + at, OUTPUT + at + run), to);
  }
}
