import { dotProducts } from './product.js';
import { columnMeans, createRows, sliceRows, transpose, type AnyRows, type Rows } from '../rows.js';

/** Single-precision sums over more rows than this would lose digits that an inverse needs. */
const ROWS_PER_SUM = 256;

/** `matrix` with `center` taken from every row: a copy, or else `result`, which may be itself. */
export function centerRows(
  { rows, columns, data }: Rows,
  center: ArrayLike<number>,
  result = createRows(rows, columns),
): Rows {
  for (let r = 0, at = 0; r < rows; r++) {
    for (let c = 0; c < columns; c++, at++) result.data[at] = data[at] - center[c];
  }
  return result;
}

/** `aᵀ · b` in double precision, added to a `total` if there is one. */
export function columnProducts(a: Rows, b: Rows = a, total?: AnyRows): AnyRows {
  const data = total?.data ?? new Float64Array(a.columns * b.columns);
  for (let start = 0; start < a.rows; start += ROWS_PER_SUM) {
    const end = Math.min(a.rows, start + ROWS_PER_SUM);
    const left = transpose(sliceRows(a, start, end));
    const part = dotProducts(left, a === b ? left : transpose(sliceRows(b, start, end))).data;
    for (let i = 0; i < data.length; i++) data[i] += part[i];
  }
  return { rows: a.columns, columns: b.columns, data };
}

/** `aᵀ · a` in single precision, which is enough for a matrix that will be given a ridge. */
export function scatterMatrix(a: Rows): Rows {
  const columns = transpose(a);
  return dotProducts(columns, columns);
}

/** Of each column. Variances are divided by the number of rows. */
export type ColumnMoments = { means: Float32Array; variances: Float64Array };

/** The mean and variance of each column. */
export function columnMoments(matrix: Rows): ColumnMoments {
  const { rows, columns, data } = matrix;
  const means = columnMeans(matrix);
  const squares = new Float64Array(columns);
  for (let r = 0, i = 0; r < rows; r++) {
    for (let c = 0; c < columns; c++, i++) squares[c] += (data[i] - means[c]) ** 2;
  }
  return { means, variances: squares.map((sum) => sum / rows) };
}

/** The covariance of the columns about `mean`, divided by the number of rows. */
export function covariance(matrix: Rows, mean: ArrayLike<number> = columnMeans(matrix)): AnyRows {
  const result = columnProducts(centerRows(matrix, mean));
  for (let i = 0; i < result.data.length; i++) result.data[i] /= matrix.rows;
  return result;
}
