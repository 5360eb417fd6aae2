import { centerRows, columnMoments } from '../numeric/linear/covariance.js';
import { indicesBelow } from '../numeric/indices.js';
import { createRandom } from '../numeric/random.js';
import type { Rows } from '../numeric/rows.js';
import { diagonal, estimateGaussians, type Gaussians } from './gaussians.js';
import { kMeans } from './k-means.js';
import type { HmmShape, HmmParameters } from './parameters.js';

/** Where Baum-Welch starts: from k-means clusters or, left to right, from equal spans of time. */
export function firstGuess(
  frames: Rows,
  lengths: number[],
  { states, covariance, topology }: HmmShape,
  floors: readonly number[],
  seed: number,
): HmmParameters {
  const { means: mean, variances } = columnMoments(frames);
  const spread = Array.from(variances, (variance, c) => Math.max(variance, floors[c]));
  const equalSpans = (length: number): number[] =>
    Array.from({ length }, (_, t) => Math.floor((t * states) / length));
  const path =
    topology === 'ergodic'
      ? kMeans(standardize(frames, mean, spread), states, createRandom(seed))
      : lengths.flatMap(equalSpans);
  const shares = new Float64Array(frames.rows * states);
  path.forEach((state, t) => (shares[t * states + state] = 1));

  const each = <T>(make: (state: number) => T): T[] => indicesBelow(states).map(make);
  const overall: Gaussians = {
    means: each(() => [...mean]),
    covariances: covariance === 'full' ? each(() => diagonal(spread)) : each(() => spread),
  };
  const gaussians = estimateGaussians(frames, shares, overall, floors);
  if (topology === 'ergodic') {
    const uniform = each(() => 1 / states);
    return { start: uniform, transitions: each(() => uniform), ...gaussians };
  }
  const leave = Math.min(0.5, (states * lengths.length) / frames.rows);
  const onward = (i: number): number => (i === states - 1 ? 0 : leave);
  return {
    start: each((i) => (i === 0 ? 1 : 0)),
    transitions: each((i) => each((j) => (j === i ? 1 - onward(i) : j === i + 1 ? onward(i) : 0))),
    ...gaussians,
    endsInLastState: true,
  };
}

function standardize(frames: Rows, mean: Float32Array, variances: number[]): Rows {
  const { rows, columns, data } = centerRows(frames, mean);
  const scales = variances.map((variance) => variance ** -0.5);
  for (let at = 0; at < data.length;) for (let c = 0; c < columns; c++) data[at++] *= scales[c];
  return { rows, columns, data };
}
