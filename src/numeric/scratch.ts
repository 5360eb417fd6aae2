import { SPILL } from './kernels/matrix.js';
import { createWorkspace, numericBackend, type Workspace } from './workspace.js';

/** The floats in each working area of the scratch: a quarter megabyte, to stay in the CPU's cache. */
export const BLOCK = 65536;
/** Where the left operand, or an operand about to be packed, is copied to. */
export const INPUT = 0;
/** Where a right operand that is used once is packed. */
export const PACKED = 65536;
/** Where results are written. */
export const OUTPUT = 131072;

const SHELF_FLOATS = 4194304;

/** The one workspace that all short operations share. None of them yields while using it. */
export interface Scratch extends Workspace {
  /** Where constant operands stay between calls. Replaced by an empty shelf when it is full. */
  shelf: { next: number };
}

let current: Scratch | undefined;

/** The shared scratch, made on first use. */
export function scratch(): Scratch {
  if (current?.backend !== numericBackend()) {
    const shelf = emptyShelf();
    current = { ...createWorkspace(shelf.next + SHELF_FLOATS), shelf };
  }
  return current;
}

/** A place for `length` floats, which is the caller's until `space.shelf` is another object. */
export function reserveShelf(space: Scratch, length: number): number {
  if (space.shelf.next + length > space.floats.length) space.shelf = emptyShelf();
  space.shelf.next += length;
  return space.shelf.next - length;
}

/** A rectangle of a matrix's flat data. */
export interface Tile {
  /** The index of its first value. */
  start: number;
  /** Its height. */
  rows: number;
  /** Its width. */
  columns: number;
  /** The width of the whole matrix. */
  stride: number;
}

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

function emptyShelf(): Scratch['shelf'] {
  return { next: OUTPUT + BLOCK + SPILL };
}
