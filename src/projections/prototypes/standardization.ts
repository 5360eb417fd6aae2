import { fitScaler, scaleRows, type Scaler } from '../../features/scaling.js';
import { detailColumns } from '../../features/extractor.js';
import { POSE_ASPECT } from '../../features/pose.js';
import { columnMoments } from '../../numeric/linear/covariance.js';
import { groupIndices, indicesBelow, spreadOver } from '../../numeric/indices.js';
import { dotProducts, dotProductsWith } from '../../numeric/linear/product.js';
import { createRandom } from '../../numeric/random.js';
import {
  columnMeans,
  createRows,
  rowAt,
  stackRows,
  toRows,
  selectRows,
  transpose,
  type Rows,
} from '../../numeric/rows.js';
import { dot, lengthOf } from '../../numeric/vectors.js';
import { pickColumns } from '../../signal/channels.js';
import { checkWidth } from '../checks.js';
import type { Examples } from '../projection.js';
import { CONSTANTS } from './constants.js';

/** Takes features to the coordinates that the model works in. */
export interface Standardization {
  /** For all but the pose columns. */
  scaler: Scaler;
  /** One row for each coordinate, where those are not the features themselves. */
  basis?: Rows;
  /** The columns in the device's own axes, which are only ever compared with shown examples. */
  poseColumns: number[];
}

/** Windows as the model sees them. */
export interface Points {
  coordinates: Rows;
  pose: Rows;
}

/** These bound the size of a model, and the time to fit it. */
const MOST_DIMENSIONS = 192;
const MOST_DETAILS = 56;
/** With fewer, the directions fit the examples by chance, and every later window looks far off. */
const WINDOWS_PER_DETAIL = 20;
const ROWS_FOR_BASIS = 3000;
const BASIS_ROUNDS = 2;
/** A feature that tells no trained activities apart may still tell those that are shown later. */
const LEAST_RELEVANCE = 0.05;

/**
 * Fits the scaling and the coordinates. Those are the features, or for many the directions in which
 * they vary most, and after them `details` such directions of the features that are details.
 */
export function fitStandardization(
  examples: Examples,
  seed: number,
): { standardization: Standardization; standardized: Rows; details?: number } {
  const poseColumns = examples.aspects?.flatMap((it, c) => (it === POSE_ASPECT ? c : [])) ?? [];
  const scaler = fitScaler(
    selectColumns(examples, columnsWithout(examples.columns, poseColumns)),
    'standard',
  );
  const standardized = standardizer({ scaler, poseColumns })(examples);
  const fine = detailColumns(examples.aspects?.filter((aspect) => aspect !== POSE_ASPECT));
  const main = columnsWithout(standardized.columns, fine);
  if (fine.length === 0 && main.length <= MOST_DIMENSIONS) {
    return { standardization: { scaler, poseColumns }, standardized };
  }
  const parts = [directionsAmong(standardized, main, MOST_DIMENSIONS, seed)];
  // One person cannot show which details hold for others, or on another day.
  const supported = new Set(examples.subjects).size > 1 ? examples.rows / WINDOWS_PER_DETAIL : 0;
  const most = Math.min(MOST_DETAILS, fine.length, Math.floor(supported));
  if (most > 0) {
    const weights = relevance(selectColumns(standardized, fine), examples.labels);
    parts.push(directionsAmong(standardized, fine, most, seed, weights));
  }
  const standardization = { scaler, basis: stackRows(parts), poseColumns };
  return { standardization, standardized, details: parts[1]?.rows };
}

/** A weight for each feature, which grows with how much the activities' means differ in it. */
function relevance(standardized: Rows, labels: readonly string[]): Float64Array {
  const activities = groupIndices(labels.keys(), (row) => labels[row]);
  const means = toRows(activities.map((rows) => columnMeans(selectRows(standardized, rows))));
  const { variances } = columnMoments(means);
  const typical = variances.reduce((a, b) => a + b) / variances.length || 1;
  return variances.map((variance) => Math.sqrt(variance / typical + LEAST_RELEVANCE));
}

/** Up to `most` rows that turn some weighted columns to the directions in which they vary most. */
function directionsAmong(
  standardized: Rows,
  chosen: readonly number[],
  most: number,
  seed: number,
  weights?: Float64Array,
): Rows {
  const factors = Float32Array.from(chosen, (_, c) => weights?.[c] ?? 1);
  const sample = selectRows(standardized, spreadOver(standardized.rows, ROWS_FOR_BASIS));
  const weighted = scaleRows(selectColumns(sample, chosen), {
    offsets: factors.map(() => 0),
    factors,
  });
  const directions = chosen.length > most ? widestDirections(weighted, most, seed) : undefined;
  const basis = createRows(directions?.rows ?? chosen.length, standardized.columns);
  for (let r = 0; r < basis.rows; r++) {
    const [row, direction] = [rowAt(basis, r), directions && rowAt(directions, r)];
    chosen.forEach((column, c) => (row[column] = factors[c] * (direction?.[c] ?? Number(c === r))));
  }
  return basis;
}

/** Prepares to scale and clip the features, without those of the pose. */
function standardizer({ scaler, poseColumns }: Standardization): (features: Rows) => Rows {
  const { offsets, factors } = scaler;
  const width = offsets.length + poseColumns.length;
  const kept = Int32Array.from(columnsWithout(width, poseColumns));
  return (features) => {
    checkWidth(features, width);
    const result = createRows(features.rows, kept.length);
    const [from, to, { clip }] = [features.data, result.data, CONSTANTS];
    for (let first = 0, at = 0; at < to.length; first += width) {
      for (let c = 0; c < kept.length; c++) {
        const value = (from[first + kept[c]] - offsets[c]) * factors[c];
        to[at++] = value > clip ? clip : value < -clip ? -clip : value;
      }
    }
    return result;
  };
}

/** Standardized rows in the basis, if there is one. */
export function project(standardized: Rows, basis: Rows | undefined): Rows {
  return basis ? dotProducts(standardized, basis) : standardized;
}

/** The whole way from features to points, for repeated use. */
export function pointsUnder(
  standardization: Standardization,
): (features: Rows, standardized?: Rows) => Points {
  const { basis, poseColumns } = standardization;
  const standardize = standardizer(standardization);
  const toBasis = basis ? dotProductsWith(basis) : (rows: Rows): Rows => rows;
  return (features, standardized = standardize(features)) => ({
    coordinates: toBasis(standardized),
    pose: selectColumns(features, poseColumns),
  });
}

/** Some of the points, in the given order. */
export function selectPoints({ coordinates, pose }: Points, rows: readonly number[]): Points {
  return { coordinates: selectRows(coordinates, rows), pose: selectRows(pose, rows) };
}

function columnsWithout(width: number, omitted: readonly number[]): number[] {
  const unwanted = new Set(omitted);
  return indicesBelow(width).filter((c) => !unwanted.has(c));
}

function selectColumns({ rows, columns, data }: Rows, chosen: readonly number[]): Rows {
  return { rows, columns: chosen.length, data: pickColumns(data, columns, chosen) };
}

/** Subspace iteration: a full eigendecomposition of a thousand features takes many seconds. */
function widestDirections(rows: Rows, count: number, seed: number): Rows {
  const { normal } = createRandom(seed);
  const columns = transpose(rows);
  let basis = createRows(count, rows.columns);
  basis.data.set(basis.data.map(normal));
  for (let round = 0; round < BASIS_ROUNDS; round++) {
    basis = orthonormalized(dotProducts(dotProducts(basis, rows), columns));
  }
  return basis;
}

/** Gram-Schmidt. A row that adds no direction becomes zeros. */
function orthonormalized(matrix: Rows): Rows {
  const result = createRows(matrix.rows, matrix.columns);
  for (let r = 0; r < matrix.rows; r++) {
    const row = Float64Array.from(rowAt(matrix, r));
    const before = lengthOf(row);
    for (let earlier = 0; earlier < r; earlier++) {
      const direction = rowAt(result, earlier);
      const share = dot(row, direction);
      for (let c = 0; c < row.length; c++) row[c] -= share * direction[c];
    }
    const after = lengthOf(row);
    if (after > 1e-5 * before) rowAt(result, r).set(row.map((value) => value / after));
  }
  return result;
}
