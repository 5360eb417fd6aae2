import { HarError } from '../base/error.js';
import { padRows } from './kernels/matrix.js';
import { createRows, type Rows } from './rows.js';
import {
  BLOCK,
  copyIn,
  copyOut,
  INPUT,
  OUTPUT,
  PACKED,
  reserveShelf,
  scratch,
  type Scratch,
} from './kernels/scratch.js';

/**
 * Combines every row of `a` with every row of a fixed matrix. The result is a view of `room`, if
 * that is given, which must then be long enough.
 */
export type Pairing = (a: Rows, room?: Float32Array) => Rows;

type Operation = 'dots' | 'preciseDots' | 'distances';

/** Packs the rows of `b` from `start` up to `end`, and gives their place in the scratch. */
type Placer = (space: Scratch, start: number, end: number) => number;

/** Longer rows are cut, so that a panel of 8 always fits a block. */
const MAX_DEPTH = 8192;
/** Leaves room in the output block for at least 16 rows of results. */
const MAX_BLOCK_ROWS = 4096;

/**
 * `a · bᵀ`: the dot product of every row of `a` with every row of `b`. Here and below, a value
 * depends on its two rows alone, to the last bit, so live results equal those of a batch.
 */
export function dotProducts(a: Rows, b: Rows): Rows {
  return pairing('dots', b, packEachTime)(a);
}

/** The squared Euclidean distance from every row of `a` to every row of `b`. */
export function squaredDistances(a: Rows, b: Rows): Rows {
  return pairing('distances', b, packEachTime)(a);
}

/** {@link dotProducts} with a `b` that never changes, and so stays packed between calls. */
export function dotProductsWith(b: Rows): Pairing {
  return pairing('dots', b, packOnce);
}

/** {@link dotProductsWith} with a running total in double precision, for long sums that cancel. */
export function preciseDotProductsWith(b: Rows): Pairing {
  return pairing('preciseDots', b, packOnce);
}

/** {@link squaredDistances} to a `b` that never changes, and so stays packed between calls. */
export function squaredDistancesTo(b: Rows): Pairing {
  return pairing('distances', b, packOnce);
}

/** The RBF kernel `exp(-gamma * distance²)` with a `b` that never changes, to single precision. */
export function rbfWith(b: Rows, gamma: number): Pairing {
  const distances = squaredDistancesTo(b);
  return (a, room) => {
    const result = distances(a, room);
    expInPlace(result.data, -gamma);
    return result;
  };
}

/**
 * Replaces each value `x` by `exp(scale * x)`, to single precision. Powers under -88 give 0, and
 * powers over 88 may give Infinity.
 */
export function expInPlace(values: Float32Array, scale = 1): void {
  const { floats, matrix } = scratch();
  for (let start = 0; start < values.length; start += BLOCK) {
    const part = values.subarray(start, start + BLOCK);
    floats.set(part, INPUT);
    matrix.exp(INPUT, part.length, scale, INPUT);
    part.set(floats.subarray(INPUT, INPUT + part.length));
  }
}

function pairing(operation: Operation, b: Rows, placer: (b: Rows) => Placer): Pairing {
  const parts = cutColumns(b).map((part) => ({ part, place: placer(part) }));
  return (a, room) => {
    if (a.rows === 0 || b.rows === 0) return createRows(a.rows, b.rows);
    if (a.columns !== b.columns) {
      throw new HarError('input', `Expected rows of ${b.columns} values, but found ${a.columns}.`);
    }
    return cutColumns(a)
      .map((left, i) =>
        combine(operation, left, parts[i].part, parts[i].place, i ? undefined : room),
      )
      .reduce(addInto);
  };
}

function combine(operation: Operation, a: Rows, b: Rows, place: Placer, room?: Float32Array): Rows {
  const depth = b.columns;
  if (depth === 0) return createRows(a.rows, b.rows);
  const result = room
    ? { rows: a.rows, columns: b.rows, data: room.subarray(0, a.rows * b.rows) }
    : createRows(a.rows, b.rows);
  const space = scratch();
  const kernel = space.matrix[operation];
  const bStep = Math.min(MAX_BLOCK_ROWS, (BLOCK / depth) & ~7);
  for (let j = 0; j < b.rows; j += bStep) {
    const n = Math.min(bStep, b.rows - j);
    const packed = place(space, j, j + n);
    const aStep = (BLOCK / Math.max(depth, n)) & ~3;
    for (let i = 0; i < a.rows; i += aStep) {
      const m = Math.min(aStep, a.rows - i);
      copyIn(space, a.data, { start: i * depth, rows: m, columns: depth, stride: depth });
      kernel(INPUT, m, packed, n, depth, OUTPUT);
      copyOut(space, result.data, { start: i * b.rows + j, rows: m, columns: n, stride: b.rows });
    }
  }
  return result;
}

function packEachTime(b: Rows): Placer {
  return (space, start, end) => pack(space, b, start, end, PACKED);
}

function packOnce(b: Rows): Placer {
  const kept = new Map<number, { shelf: Scratch['shelf']; place: number }>();
  return (space, start, end) => {
    const block = kept.get(start);
    if (block?.shelf === space.shelf) return block.place;
    const place = reserveShelf(space, padRows(end - start) * b.columns);
    kept.set(start, { shelf: space.shelf, place });
    return pack(space, b, start, end, place);
  };
}

function pack(space: Scratch, b: Rows, start: number, end: number, place: number): number {
  space.floats.set(b.data.subarray(start * b.columns, end * b.columns), INPUT);
  space.matrix.pack(INPUT, end - start, b.columns, place);
  return place;
}

function cutColumns(matrix: Rows): Rows[] {
  if (matrix.columns <= MAX_DEPTH) return [matrix];
  return Array.from({ length: Math.ceil(matrix.columns / MAX_DEPTH) }, (_, index) => {
    const part = createRows(matrix.rows, Math.min(MAX_DEPTH, matrix.columns - index * MAX_DEPTH));
    for (let r = 0; r < matrix.rows; r++) {
      const from = r * matrix.columns + index * MAX_DEPTH;
      part.data.set(matrix.data.subarray(from, from + part.columns), r * part.columns);
    }
    return part;
  });
}

function addInto(total: Rows, part: Rows): Rows {
  for (let i = 0; i < total.data.length; i++) total.data[i] += part.data[i];
  return total;
}
