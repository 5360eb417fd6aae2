import { HarError } from '../../base/error.js';
import { scratch, type Scratch } from '../kernels/scratch.js';
import { substituteForward, COVARIANCE_KERNELS } from '../kernels/covariances.js';
import { createRows, sliceRows, type AnyRows, type Rows } from '../rows.js';
import { placeAreas } from '../workspace.js';

/** A factored symmetric positive-definite matrix `A`. Results are worked out in double precision. */
export interface Cholesky {
  /** The natural logarithm of the determinant of `A`. */
  logDeterminant: number;
  /** Row `i` of the result is the `x` for which `A x` is row `i` of `rightSides`. */
  solve(rightSides: AnyRows): Rows;
  /**
   * The lower-triangular `W` with `WᵀW = A⁻¹`. For a covariance, `dotProducts(x, W)` whitens the
   * rows of `x`, so that their Euclidean distances are Mahalanobis distances.
   */
  inverseFactor(): Rows;
}

/**
 * Factors a symmetric matrix plus `ridge` times the identity. Only the lower triangle is read.
 * Throws when the sum is not positive definite.
 */
export function cholesky(matrix: AnyRows, ridge = 0): Cholesky {
  const size = matrix.rows;
  const { lower: inScratch, logDeterminant } = factorInScratch(matrix, ridge);
  const lower = inScratch.slice();
  return {
    logDeterminant,
    solve(rightSides) {
      const result = createRows(rightSides.rows, size);
      const x = new Float64Array(size);
      for (let r = 0; r < rightSides.rows; r++) {
        x.set(rightSides.data.subarray(r * size, (r + 1) * size));
        substituteForward(lower, size, x, 0, size);
        substituteBackward(lower, x);
        result.data.set(x, r * size);
      }
      return result;
    },
    inverseFactor() {
      roomFor(size).doubles.set(lower);
      return invertInScratch(size);
    },
  };
}

/** What {@link cholesky} gives but `solve`, for which the factor itself would have to be kept. */
export function whitening(
  matrix: AnyRows,
  ridge = 0,
): { inverseFactor: Rows; logDeterminant: number } {
  const { logDeterminant } = factorInScratch(matrix, ridge);
  return { inverseFactor: invertInScratch(matrix.rows), logDeterminant };
}

/** The points that are measured at once: they stay in the CPU's cache for every Gaussian. */
const POINTS_AT_ONCE = 256;

/**
 * The squared Mahalanobis distances of some points, in one row for each Gaussian. A value depends
 * on its point and its Gaussian alone, to the last bit.
 */
export function mahalanobis(
  points: Rows,
  gaussians: readonly { mean: Float32Array; inverseFactor: Rows }[],
): Rows {
  const result = createRows(gaussians.length, points.rows);
  if (gaussians.length === 0) return result;
  const size = points.columns;
  const { at, length } = placeAreas({
    points: POINTS_AT_ONCE * size,
    packed: POINTS_AT_ONCE * size,
    mean: size,
    factor: (size + 3) * size,
    panel: 8 * size,
    lengths: POINTS_AT_ONCE,
  });
  const { floats, matrix, bind } = scratch(length);
  const { whitenedLengths } = bind(COVARIANCE_KERNELS);
  floats.fill(0, at.factor + size * size, at.panel);
  for (let first = 0; first < points.rows; first += POINTS_AT_ONCE) {
    const count = Math.min(POINTS_AT_ONCE, points.rows - first);
    floats.set(sliceRows(points, first, first + count).data, at.points);
    matrix.pack(at.points, count, size, at.packed);
    gaussians.forEach(({ mean, inverseFactor }, g) => {
      floats.set(mean, at.mean);
      floats.set(inverseFactor.data, at.factor);
      whitenedLengths(at.packed, count, size, at.mean, at.factor, at.panel, at.lengths);
      result.data.set(floats.subarray(at.lengths, at.lengths + count), g * points.rows + first);
    });
  }
  return result;
}

/** A factor in doubles, then the kernels' panel, and then the factor's inverse in floats. */
function roomFor(size: number): Scratch {
  return scratch(size * (3 * size + 16));
}

function factorInScratch(
  { rows: size, data }: AnyRows,
  ridge: number,
): { lower: Float64Array; logDeterminant: number } {
  const { doubles, bind } = roomFor(size);
  doubles.set(data);
  if (!bind(COVARIANCE_KERNELS).factor(0, size, ridge, size * size)) {
    throw new HarError(
      'input',
      `A ${size} × ${size} matrix of the data is not positive definite, so it cannot be inverted. ` +
        'Regularize more strongly, or remove columns that repeat others.',
    );
  }
  let logDeterminant = 0;
  for (let i = 0; i < size; i++) logDeterminant += 2 * Math.log(doubles[i * size + i]);
  return { lower: doubles.subarray(0, size * size), logDeterminant };
}

function invertInScratch(size: number): Rows {
  const { floats, bind } = roomFor(size);
  const output = 2 * size * (size + 8);
  bind(COVARIANCE_KERNELS).invert(0, size, size * size, output);
  return { rows: size, columns: size, data: floats.slice(output, output + size * size) };
}

/** Solves `Lᵀ y = x` in place. */
function substituteBackward(lower: Float64Array, x: Float64Array): void {
  const size = x.length;
  for (let i = size - 1; i >= 0; i--) {
    const value = (x[i] /= lower[i * size + i]);
    for (let k = 0; k < i; k++) x[k] -= lower[i * size + k] * value;
  }
}
