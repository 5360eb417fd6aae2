import { centerRows, covariance } from './covariance.js';
import { symmetricEigen, withLargestPositive } from './eigen.js';
import { dotProducts } from './product.js';
import { columnMeans, createRows, rowAt, sliceRows, transpose, type Rows } from '../rows.js';
import { toUnitLength } from '../vectors.js';

/** Principal components. Plain data, which can be saved as it is. */
interface Pca {
  /** The mean of the fitted rows. */
  mean: Float32Array;
  /** One unit direction a row, the widest first; zeros where the data has no more directions. */
  components: Rows;
  /** The variance of the fitted rows along each direction, divided by the number of rows. */
  variances: Float32Array;
}

/** Below this share of the first variance, a direction is rounding error. */
const NEGLIGIBLE = 1e-6;

/** The first `dimensions` principal components, or as many as there are columns. */
export function fitPca(matrix: Rows, dimensions: number): Pca {
  const mean = columnMeans(matrix);
  const count = Math.min(dimensions, matrix.columns);
  if (matrix.rows < matrix.columns) return { mean, ...fromGram(centerRows(matrix, mean), count) };
  const { values, vectors } = symmetricEigen(covariance(matrix, mean));
  const components = createRows(count, matrix.columns);
  components.data.set(sliceRows(vectors, 0, count).data);
  const variances = Float32Array.from(values.subarray(0, count), (value) => Math.max(value, 0));
  return { mean, components, variances };
}

/** Each row's coordinates along the components. */
export function applyPca({ mean, components }: Omit<Pca, 'variances'>, matrix: Rows): Rows {
  return dotProducts(centerRows(matrix, mean), components);
}

/** With fewer rows than columns, the rows' own products give the same answer for far less work. */
function fromGram(centered: Rows, count: number): Omit<Pca, 'mean'> {
  const { values, vectors } = symmetricEigen(dotProducts(centered, centered));
  const directions = dotProducts(vectors, transpose(centered));
  const components = createRows(count, centered.columns);
  const variances = new Float32Array(count);
  for (let i = 0; i < count && values[i] > NEGLIGIBLE * values[0]; i++) {
    rowAt(components, i).set(withLargestPositive([...toUnitLength(rowAt(directions, i))]));
    variances[i] = values[i] / centered.rows;
  }
  return { components, variances };
}
