import { Matrix } from 'ml-matrix';
import { HarError } from '../base/error.js';
import { firstNotFinite } from './vectors.js';

/** A matrix in one flat array, row after row. */
export interface Rows {
  /** The number of rows. */
  rows: number;
  /** The length of each row. */
  columns: number;
  /** The value at row `r` and column `c` is `data[r * columns + c]`. */
  data: Float32Array;
}

/** A matrix in either precision. */
export interface AnyRows {
  /** The number of rows. */
  rows: number;
  /** The length of each row. */
  columns: number;
  /** The values, row after row. */
  data: Float32Array | Float64Array;
}

/** Anything that {@link toRows} converts, such as nested arrays or ml-matrix's `Matrix`. */
export type RowsLike =
  | Rows
  | readonly ArrayLike<number>[]
  | {
      /** The rows as nested arrays. */
      to2DArray(): number[][];
    };

/** A matrix of zeros. */
export function createRows(rows: number, columns: number): Rows {
  return { rows, columns, data: new Float32Array(rows * columns) };
}

/**
 * Converts nested arrays or an ml-matrix `Matrix` to {@link Rows}. Rows pass through uncopied.
 *
 * @example
 * toRows([[1, 2], [3, 4]]); // { rows: 2, columns: 2, data: Float32Array [1, 2, 3, 4] }
 */
export function toRows(input: RowsLike): Rows {
  if (Array.isArray(input)) return joinRows(input);
  if (typeof (input as Matrix)?.to2DArray === 'function') {
    return joinRows((input as Matrix).to2DArray(), (input as Matrix).columns);
  }
  const { rows, columns, data } = (input ?? {}) as Partial<Rows>;
  if (rows === undefined || columns === undefined || data?.length === undefined) {
    const found = ArrayBuffer.isView(input) ? 'a flat array' : describe(input);
    throw new HarError(
      'input',
      `Expected rows of numbers, like [[1, 2], [3, 4]] or a Matrix, but found ${found}.`,
    );
  }
  if (data.length !== rows * columns) {
    throw new HarError(
      'input',
      `${rows} rows of ${columns} columns need ${rows * columns} values, but there are ${data.length}.`,
    );
  }
  return data instanceof Float32Array
    ? (input as Rows)
    : { rows, columns, data: Float32Array.from(data) };
}

function joinRows(rows: readonly ArrayLike<number>[], columns = rows[0]?.length ?? 0): Rows {
  const result = createRows(rows.length, columns);
  for (let r = 0; r < rows.length; r++) copyRow(rows[r], r, columns, result.data, r * columns);
  return result;
}

function copyRow(
  row: ArrayLike<number>,
  index: number,
  columns: number,
  into: Float32Array,
  at: number,
): void {
  if (typeof row !== 'object' || row?.length === undefined) {
    refuseRow(index, `a list of numbers, but found ${describe(row)}`);
  }
  if (row.length !== columns) {
    refuseRow(index, `${columns} values like the first row, but found ${row.length}`);
  }
  if (ArrayBuffer.isView(row)) return into.set(row, at);
  for (let c = 0; c < columns; c++) {
    // A null or an empty string would silently become 0.
    if (typeof row[c] !== 'number')
      refuseRow(index, `a number in column ${c}, but found ${describe(row[c])}`);
    into[at + c] = row[c];
  }
}

function refuseRow(index: number, expected: string): never {
  throw new HarError('input', `Row ${index}: expected ${expected}.`);
}

function describe(value: unknown): string {
  if (typeof value === 'object' && value !== null) return 'an object';
  return typeof value === 'string' ? JSON.stringify(value.slice(0, 40)) : String(value);
}

/**
 * Copies rows into an ml-matrix `Matrix`.
 *
 * @example
 * toMatrix(hmm.posteriors(frames)).mean('column');
 */
export function toMatrix(input: RowsLike): Matrix {
  const { rows, columns, data } = toRows(input);
  return Matrix.from1DArray(rows, columns, data);
}

/**
 * One row. Of {@link Rows} it is a view, so writing to it changes them.
 *
 * @example
 * rowAt(toRows([[1, 2], [3, 4]]), 1); // Float32Array [3, 4]
 */
export function rowAt(matrix: RowsLike, index: number): Float32Array {
  const { columns, data } = matrix as Rows;
  if (data instanceof Float32Array) return data.subarray(index * columns, (index + 1) * columns);
  // Converting the whole would make a loop over the rows quadratic.
  const row = Array.isArray(matrix) ? matrix[index] : (matrix as Matrix).getRow?.(index);
  if (row === undefined) return rowAt(toRows(matrix), index);
  const copy = new Float32Array(row?.length ?? 0);
  copyRow(row, index, copy.length, copy, 0);
  return copy;
}

/** A view of the rows from `start` up to, but not including, `end`. */
export function sliceRows({ columns, data }: Rows, start: number, end: number): Rows {
  return { rows: end - start, columns, data: data.subarray(start * columns, end * columns) };
}

/** A copy of the given rows, in the given order. */
export function selectRows({ columns, data }: Rows, indices: ArrayLike<number>): Rows {
  const result = createRows(indices.length, columns);
  // Neighbors are copied together.
  for (let from = 0, to = 1; from < indices.length; from = to++) {
    while (to < indices.length && indices[to] === indices[to - 1] + 1) to++;
    const run = data.subarray(indices[from] * columns, (indices[to - 1] + 1) * columns);
    result.data.set(run, from * columns);
  }
  return result;
}

/** Matrices of equal width, one below the other. */
export function stackRows(parts: readonly Rows[]): Rows {
  const rows = parts.reduce((sum, part) => sum + part.rows, 0);
  const result = createRows(rows, parts[0]?.columns ?? 0);
  let offset = 0;
  for (const part of parts) {
    result.data.set(part.data, offset);
    offset += part.data.length;
  }
  return result;
}

/** A copy with rows and columns exchanged. */
export function transpose({ rows, columns, data }: Rows): Rows {
  const result = createRows(columns, rows);
  const turned = result.data;
  // A few rows at a time keeps both sides in the processor's cache.
  for (let first = 0; first < rows; first += 16) {
    const end = Math.min(rows, first + 16);
    for (let c = 0; c < columns; c++) {
      for (let r = first; r < end; r++) turned[c * rows + r] = data[r * columns + c];
    }
  }
  return result;
}

/** The mean of each column. */
export function columnMeans({ rows, columns, data }: Rows): Float32Array {
  const sums = new Float64Array(columns);
  for (let r = 0; r < rows; r++) {
    for (let c = 0; c < columns; c++) sums[c] += data[r * columns + c];
  }
  return new Float32Array(sums.map((sum) => sum / rows));
}

/** Refuses a matrix that holds NaN or an infinity. `name` begins the message. */
export function checkFinite(name: string, { columns, data }: Rows): void {
  const i = firstNotFinite(data);
  if (i < 0) return;
  const place = `row ${Math.floor(i / columns)}, column ${i % columns}`;
  throw new HarError('input', `${name}, ${place}: expected a finite number, but found ${data[i]}.`);
}
