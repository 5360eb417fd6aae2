import { fitScaler, scaleRows, type Scaler } from '../../features/scaling.js';
import type { Features } from '../../features/extractor.js';
import { POSE_ASPECT } from '../../features/pose.js';
import { spreadOver } from '../../numeric/indices.js';
import { dotProducts, dotProductsWith } from '../../numeric/product.js';
import { createRandom } from '../../numeric/random.js';
import { createRows, rowAt, selectRows, transpose, type Rows } from '../../numeric/rows.js';
import { dot, lengthOf } from '../../numeric/vectors.js';
import { pickColumns } from '../../signal/channels.js';
import { checkWidth } from '../checks.js';
import { CONSTANTS } from './constants.js';

/** Takes features to the coordinates that the model works in. */
export interface Standardization {
  /** For all but the pose columns. */
  scaler: Scaler;
  /** Orthonormal rows, for features too many to keep a covariance of. */
  basis?: Rows;
  /** The columns in the device's own axes, which are only ever compared with shown examples. */
  poseColumns: number[];
}

/** Windows as the model sees them. */
export interface Points {
  coordinates: Rows;
  pose: Rows;
}

/** Bounds the size of a model, and the time to fit it. */
const MOST_DIMENSIONS = 192;
const ROWS_FOR_BASIS = 3000;
const BASIS_ROUNDS = 2;

/** Fits the scaling and, for many features, the directions in which they vary most. */
export function fitStandardization(features: Features, seed: number): Standardization {
  const poseColumns = features.aspects?.flatMap((it, c) => (it === POSE_ASPECT ? c : [])) ?? [];
  const scaler = fitScaler(withoutPose(features, poseColumns), 'standard');
  const standardization = { scaler, poseColumns };
  if (scaler.offsets.length <= MOST_DIMENSIONS) return standardization;
  const sample = selectRows(features, spreadOver(features.rows, ROWS_FOR_BASIS));
  return {
    ...standardization,
    basis: widestDirections(standardize(sample, standardization), seed),
  };
}

/** Scaled and clipped features. */
export function standardize(features: Rows, { scaler, poseColumns }: Standardization): Rows {
  checkWidth(features, scaler.offsets.length + poseColumns.length);
  const scaled = scaleRows(withoutPose(features, poseColumns), scaler);
  const [{ data }, { clip }] = [scaled, CONSTANTS];
  for (let i = 0; i < data.length; i++) {
    if (data[i] > clip) data[i] = clip;
    else if (data[i] < -clip) data[i] = -clip;
  }
  return scaled;
}

/** Standardized rows in the basis, if there is one. */
export function project(standardized: Rows, basis: Rows | undefined): Rows {
  return basis ? dotProducts(standardized, basis) : standardized;
}

/** The whole way from features to points, for repeated use. */
export function pointsUnder(standardization: Standardization): (features: Rows) => Points {
  const { basis, poseColumns } = standardization;
  const toBasis = basis ? dotProductsWith(basis) : (rows: Rows): Rows => rows;
  return (features) => ({
    coordinates: toBasis(standardize(features, standardization)),
    pose: selectColumns(features, poseColumns),
  });
}

/** Some of the points, in the given order. */
export function selectPoints({ coordinates, pose }: Points, rows: readonly number[]): Points {
  return { coordinates: selectRows(coordinates, rows), pose: selectRows(pose, rows) };
}

function withoutPose(features: Rows, poseColumns: readonly number[]): Rows {
  if (poseColumns.length === 0) return features;
  const others = [...Array(features.columns).keys()].filter((c) => !poseColumns.includes(c));
  return selectColumns(features, others);
}

function selectColumns({ rows, columns, data }: Rows, chosen: readonly number[]): Rows {
  return { rows, columns: chosen.length, data: pickColumns(data, columns, chosen) };
}

/** Subspace iteration: a full eigendecomposition of a thousand features takes many seconds. */
function widestDirections(rows: Rows, seed: number): Rows {
  const { normal } = createRandom(seed);
  const columns = transpose(rows);
  let basis = createRows(MOST_DIMENSIONS, rows.columns);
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
