import { symmetricEigen } from '../numeric/eigen.js';
import { evenWidth } from '../numeric/kernels/gaussian.js';
import { rowAt, type Rows } from '../numeric/rows.js';
import { flatten, isFull, type HmmParameters } from './parameters.js';
import { FRAMES_PER_BLOCK, reserve } from './room.js';

/** A frame counts for nothing in a state that is less probable than this, which skips most pairs. */
const SMALLEST_WEIGHT = 1e-7;

/** The states' Gaussians. */
export type Gaussians = Pick<HmmParameters, 'means' | 'covariances'>;

interface Moments {
  weight: number;
  /** Weighted sums of each frame's difference from the origin. */
  sums: Float64Array;
  /** Weighted sums of their squares or, in a lower triangle, of all their products, in rows as wide as `sums`. */
  products: Float64Array;
}

/**
 * The most likely Gaussians whose variances are at least `floors`, given each state's share of each
 * frame. A state with no share stays as it was.
 */
export function estimateGaussians(
  frames: Rows,
  shares: Float64Array,
  previous: Gaussians,
  floors: readonly number[],
): Gaussians {
  const full = isFull(previous.covariances);
  // Summing about the last mean keeps a small variance on a large offset from cancelling away.
  const moments = sumMoments(frames, shares, previous.means, full);
  const estimates = previous.means.map((origin, state) => {
    const { weight, sums, products } = moments[state];
    if (weight === 0) return { mean: origin, covariance: previous.covariances[state] };
    const shift = origin.map((_, c) => sums[c] / weight);
    const between = (a: number, b: number): number =>
      products[Math.max(a, b) * sums.length + Math.min(a, b)] / weight - shift[a] * shift[b];
    return {
      mean: origin.map((value, c) => value + shift[c]),
      covariance: full
        ? raiseToFloors(
            shift.map((_, a) => shift.map((_, b) => between(a, b))),
            floors,
          )
        : shift.map((value, c) => Math.max(floors[c], products[c] / weight - value * value)),
    };
  });
  return {
    means: estimates.map(({ mean }) => mean),
    covariances: estimates.map(({ covariance }) => covariance) as Gaussians['covariances'],
  };
}

function sumMoments(
  { rows, columns, data }: Rows,
  shares: Float64Array,
  origins: number[][],
  full: boolean,
): Moments[] {
  const states = origins.length;
  const width = evenWidth(columns);
  const productRows = full ? columns : 1;
  const size = 2 + (2 + productRows) * width;
  const [{ floats, doubles, gaussian }, at] = reserve({
    frames: (FRAMES_PER_BLOCK * columns) / 2,
    shares: FRAMES_PER_BLOCK * states,
    tallies: states * size,
    spare: 2 * width + 4,
  });
  doubles.fill(0, at.tallies, at.tallies + states * size);
  origins.forEach((origin, j) => doubles.set(origin, at.tallies + j * size + 2));
  for (let first = 0; first < rows; first += FRAMES_PER_BLOCK) {
    const end = Math.min(rows, first + FRAMES_PER_BLOCK);
    floats.set(data.subarray(first * columns, end * columns), 2 * at.frames);
    doubles.set(shares.subarray(first * states, end * states), at.shares);
    gaussian.moments(
      2 * at.frames,
      end - first,
      columns,
      states,
      at.shares,
      SMALLEST_WEIGHT,
      at.tallies,
      productRows,
      at.spare,
    );
  }
  return origins.map((_, j) => {
    const tally = doubles.slice(at.tallies + j * size, at.tallies + (j + 1) * size);
    const sums = tally.subarray(2 + width, 2 + 2 * width);
    return { weight: tally[0], sums, products: tally.subarray(2 + 2 * width) };
  });
}

/** Raises the variance in every direction, not only along the columns, so that it can be inverted. */
function raiseToFloors(matrix: number[][], floors: readonly number[]): number[][] {
  const roots = floors.map(Math.sqrt);
  const scaled = matrix.map((row, a) => row.map((value, b) => value / (roots[a] * roots[b])));
  const { values, vectors } = symmetricEigen(flatten(scaled));
  values.forEach((variance, i) => {
    if (variance >= 1) return;
    const axis = Array.from(rowAt(vectors, i), (value, c) => value * roots[c]);
    matrix.forEach((row, a) =>
      row.forEach((_, b) => (row[b] += (1 - variance) * (axis[a] * axis[b]))),
    );
  });
  matrix.forEach((row, c) => (row[c] = Math.max(row[c], floors[c])));
  return matrix;
}
