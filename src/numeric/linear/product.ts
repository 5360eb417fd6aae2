import { HarError } from '../../base/error.js';
import { indicesBelow } from '../indices.js';
import { padRows } from '../kernels/matrix.js';
import { reserveShelf, scratch, type Scratch } from '../kernels/scratch.js';
import { createRows, rowAt, sliceRows, toRows, type Rows } from '../rows.js';
import { weightedSum } from './weighted-sum.js';

/**
 * Combines every row of `a` with every row of a fixed matrix. The result may be a view of `room`, if
 * that is given, which must then be long enough.
 */
export type Pairing = (a: Rows, room?: Float32Array) => Rows;

type Operation = 'dots' | 'preciseDots' | 'distances';

/** The floats in each working area of the scratch: a quarter megabyte, to stay in the CPU's cache. */
const BLOCK = 65536;
/** The first block takes operands. The next is for a `b` that is used once, and the last for results. */
const PACKED = 65536;
const OUTPUT = 131072;
/** Longer rows are cut, so that a panel of 8 always fits a block. */
const MAX_DEPTH = 8192;
/** Leaves room in the output block for at least 16 rows of results. */
const MAX_BLOCK_ROWS = 4096;

/**
 * `a · bᵀ`: the dot product of every row of `a` with every row of `b`. Here and below, a value
 * depends on its two rows alone, to the last bit, so live results equal those of a batch.
 */
export function dotProducts(a: Rows, b: Rows): Rows {
  return pairing('dots', b, false)(a);
}

/** The squared Euclidean distance from every row of `a` to every row of `b`. */
export function squaredDistances(a: Rows, b: Rows): Rows {
  return pairing('distances', b, false)(a);
}

/** {@link dotProducts} with a `b` that never changes, and so stays packed between calls. */
export function dotProductsWith(b: Rows): Pairing {
  return pairing('dots', b, true);
}

/** {@link dotProductsWith} with a running total in double precision, for long sums that cancel. */
export function preciseDotProductsWith(b: Rows): Pairing {
  return pairing('preciseDots', b, true);
}

/** {@link squaredDistances} to a `b` that never changes, and so stays packed between calls. */
export function squaredDistancesTo(b: Rows): Pairing {
  return pairing('distances', b, true);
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
    floats.set(part);
    matrix.exp(0, part.length, scale, 0);
    part.set(floats.subarray(0, part.length));
  }
}

function pairing(operation: Operation, b: Rows, isFixed: boolean): Pairing {
  const multiply = (b.columns > MAX_DEPTH ? pairInHalves : pairInBlocks)(operation, b, isFixed);
  return (a, room) => {
    if (a.rows > 0 && b.rows > 0 && a.columns !== b.columns) {
      throw new HarError('input', `Expected rows of ${b.columns} values, but found ${a.columns}.`);
    }
    return a.data.length > 0 && b.rows > 0 ? multiply(a, room) : createRows(a.rows, b.rows);
  };
}

function pairInHalves(operation: Operation, b: Rows, isFixed: boolean): Pairing {
  const half = (matrix: Rows, from: number, to?: number): Rows =>
    toRows(indicesBelow(matrix.rows).map((r) => rowAt(matrix, r).subarray(from, to)));
  const middle = b.columns >> 1;
  const left = pairing(operation, half(b, 0, middle), isFixed);
  const right = pairing(operation, half(b, middle), isFixed);
  return (a) => weightedSum([1, left(half(a, 0, middle))], [1, right(half(a, middle))]);
}

function pairInBlocks(operation: Operation, b: Rows, isFixed: boolean): Pairing {
  const depth = b.columns;
  const bStep = Math.min(MAX_BLOCK_ROWS, (BLOCK / depth) & ~7);
  const kept = new Map<number, { shelf: Scratch['shelf']; place: number }>();

  /** Packs `count` rows of `b` from `start`, unless they are on the shelf, and gives their place. */
  function pack(space: Scratch, start: number, count: number): number {
    const block = kept.get(start);
    if (block?.shelf === space.shelf) return block.place;
    const place = isFixed ? reserveShelf(space, padRows(count) * depth) : PACKED;
    if (isFixed) kept.set(start, { shelf: space.shelf, place });
    space.floats.set(sliceRows(b, start, start + count).data);
    space.matrix.pack(0, count, depth, place);
    return place;
  }

  return (a, room) => {
    const data = room?.subarray(0, a.rows * b.rows) ?? new Float32Array(a.rows * b.rows);
    const space = scratch();
    const { floats } = space;
    for (let j = 0; j < b.rows; j += bStep) {
      const n = Math.min(bStep, b.rows - j);
      const packed = pack(space, j, n);
      const aStep = (BLOCK / Math.max(depth, n)) & ~3;
      for (let i = 0; i < a.rows; i += aStep) {
        const m = Math.min(aStep, a.rows - i);
        floats.set(m * depth === a.data.length ? a.data : sliceRows(a, i, i + m).data);
        space.matrix[operation](0, m, packed, n, depth, OUTPUT);
        // Whole rows of results are copied in one piece.
        const run = n === b.rows ? m * n : n;
        for (let at = OUTPUT, to = i * b.rows + j; at < OUTPUT + m * n; at += run, to += b.rows) {
          data.set(floats.subarray(at, at + run), to);
        }
      }
    }
    return { rows: a.rows, columns: b.rows, data };
  };
}
