import { cholesky } from '../numeric/linear/cholesky.js';
import { centerRows } from '../numeric/linear/covariance.js';
import { symmetricEigen } from '../numeric/linear/eigen.js';
import {
  diagonalDensities,
  FRAMES_PER_BLOCK,
  weightedMoments,
} from '../numeric/kernels/gaussian.js';
import { dotProductsWith } from '../numeric/linear/product.js';
import type { Random } from '../numeric/random.js';
import { rowAt, sliceRows, stackRows, type Rows } from '../numeric/rows.js';
import { sumOf } from '../numeric/vectors.js';
import { flatten, isFull, type HmmParameters } from './parameters.js';

/** The states' Gaussians. */
export type Gaussians = Pick<HmmParameters, 'means' | 'covariances'>;

/** Gives each state's log-density of each frame, frame after frame, in `into` or a new array. */
type Emitter = (frames: Rows, into?: Float64Array) => Float64Array;

/** Prepares the states' Gaussians. A frame's densities depend on that frame alone. */
export function createEmitter({ means, covariances }: Gaussians): Emitter {
  const states = means.length;
  const peakOf = (variances: number[]): number =>
    logPeak(variances.length, sumOf(variances.map(Math.log)));
  const emit = isFull(covariances)
    ? fullDensities(means, covariances)
    : diagonalDensities(means, covariances, covariances.map(peakOf));
  return (frames, into = new Float64Array(frames.rows * states)) => {
    for (let first = 0; first < frames.rows; first += FRAMES_PER_BLOCK) {
      const end = Math.min(frames.rows, first + FRAMES_PER_BLOCK);
      emit(sliceRows(frames, first, end), into.subarray(first * states, end * states));
    }
    return into;
  };
}

function logPeak(columns: number, logDeterminant: number): number {
  return -0.5 * (columns * Math.log(2 * Math.PI) + logDeterminant);
}

function fullDensities(
  means: number[][],
  covariances: number[][][],
): (block: Rows, into: Float64Array) => void {
  const states = means.length;
  const columns = means[0].length;
  const center = means[0].map((_, c) => sumOf(means.map((mean) => mean[c])) / states);
  const factors = covariances.map((matrix) => cholesky(flatten(matrix)));
  const peaks = factors.map(({ logDeterminant }) => logPeak(columns, logDeterminant));
  const whitening = stackRows(factors.map((factor) => factor.inverseFactor()));
  const whiteMeans = Float64Array.from({ length: states * columns }, (_, k) => {
    const mean = means[Math.floor(k / columns)];
    return sumOf(rowAt(whitening, k), (weight, c) => weight * (mean[c] - center[c]));
  });
  const whiten = dotProductsWith(whitening);
  return (frames, into) => {
    const white = whiten(centerRows(frames, center)).data;
    for (let t = 0, at = 0; t < frames.rows; t++) {
      for (let j = 0, k = 0; j < states; j++) {
        let distance = 0;
        for (let c = 0; c < columns; c++) {
          const difference = white[at++] - whiteMeans[k++];
          distance += difference * difference;
        }
        // A frame too far out for single precision gives NaN; its density is as good as zero.
        into[t * states + j] = distance >= 0 ? peaks[j] - distance / 2 : -Infinity;
      }
    }
  };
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
  const estimates = weightedMoments(frames, shares, previous.means, full).map((moments, state) => {
    const { weight, sums, product } = moments;
    const origin = previous.means[state];
    if (weight === 0) return { mean: origin, covariance: previous.covariances[state] };
    const shift = origin.map((_, c) => sums[c] / weight);
    const between = (a: number, b: number): number => product(a, b) / weight - shift[a] * shift[b];
    const rowOf = (a: number): number[] => shift.map((_, b) => between(a, b));
    return {
      mean: origin.map((value, c) => value + shift[c]),
      covariance: full
        ? raiseToFloors([...shift.keys()].map(rowOf), floors)
        : floors.map((floor, c) => Math.max(floor, between(c, c))),
    };
  });
  return {
    means: estimates.map(({ mean }) => mean),
    covariances: estimates.map(({ covariance }) => covariance) as Gaussians['covariances'],
  };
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

/** Prepares to draw frames from the states: the mean, plus a normal share of each principal axis. */
export function createSampler(
  { means, covariances }: Gaussians,
  random: Random,
): (state: number, frame: Float32Array) => void {
  const axes = isFull(covariances)
    ? covariances.map(principalAxes)
    : covariances.map((variances) => diagonal(variances.map(Math.sqrt)));
  return (state, frame) => {
    frame.set(means[state]);
    for (const axis of axes[state]) {
      const draw = random.normal();
      for (let c = 0; c < frame.length; c++) frame[c] += draw * axis[c];
    }
  };
}

/** Each is as long as the standard deviation along it. */
function principalAxes(covariance: number[][]): Float32Array[] {
  const { values, vectors } = symmetricEigen(flatten(covariance));
  return Array.from(values, (variance, i) =>
    rowAt(vectors, i).map((value) => value * Math.sqrt(Math.max(0, variance))),
  );
}

/** The square matrix with these values on its diagonal. */
export function diagonal(values: number[]): number[][] {
  return values.map((value, a) => values.map((_, b) => (a === b ? value : 0)));
}
