// The few numbers by which a window is judged against a candidate.
import { centerRows } from '../../numeric/covariance.js';
import { squaredDistances, squaredDistancesTo, type Pairing } from '../../numeric/product.js';
import { columnMeans, createRows, rowAt, toRows, type Rows } from '../../numeric/rows.js';
import { argMax, logSumExp } from '../../numeric/softmax.js';
import { dot } from '../../numeric/vectors.js';
import { CONSTANTS } from './constants.js';
import type { Predictive, Prototype } from './predictive.js';
import type { Points } from './standardization.js';

/** The cues, in the order of a row. All but the last two are logarithms. */
export const CUES = [
  /** How much worse the candidate explains the window than the known activities do. */
  'margin',
  /** How much farther it is than the nearest known activity, under the metric of names. */
  'excess',
  /** The squared Mahalanobis distance from the candidate's mean, per dimension. */
  'distance',
  /** The same, plus that along the directions in which activities differ. */
  'discriminant',
  /** The cosine distance, seen from the center of the known activities. */
  'angle',
  /** The squared distance to the nearest shown window, in the device's own axes. */
  'pose',
  /** One over the number of windows that were shown. */
  'scarcity',
  'bias',
] as const;

/** The name of a cue. */
export type Cue = (typeof CUES)[number];

/** The degrees of freedom of Student's t: real windows stray much more often than a Gaussian's. */
const FREEDOM = 4;

/**
 * Binds candidates, each as its prototypes. The result gives one row of cues for every window and
 * candidate, window by window.
 */
export function measurer(
  predictive: Predictive,
  candidates: readonly Prototype[][],
): (windows: Points) => Rows {
  const { sharpness } = CONSTANTS;
  const prototypes = candidates.flat();
  const means = toRows(prototypes.map(({ mean }) => mean));
  const perDimension = (distance: number): number => Math.log((FREEDOM + distance) / means.columns);
  const recorded = prototypes.filter(({ kind }) => kind !== 'named');
  const trained = recorded.some(({ kind }) => kind === 'trained') ? predictive.trained() : [];
  const ownMetrics = [...new Set([...trained, ...recorded])].map((prototype) => {
    const { whiten } = prototype.metric;
    return { prototype, whiten, toMean: squaredDistancesTo(whiten(toRows([prototype.mean]))) };
  });
  const isMixed = prototypes.some(({ kind }) => kind !== 'trained');
  const wide = isMixed ? viewer(predictive.wide().whiten, means, predictive.means) : undefined;
  const discriminant = recorded.length > 0 ? predictive.discriminant() : undefined;
  const narrow = discriminant && viewer(discriminant.whiten, means, predictive.means);

  return ({ coordinates, pose }) => {
    // Each prototype whitens the windows anew; an array for each would keep the collector busy.
    const room = new Float32Array(coordinates.data.length);
    const distances = new Map(
      ownMetrics.map(({ prototype, whiten, toMean }) => [
        prototype,
        toMean(whiten(coordinates, room)).data.map(perDimension),
      ]),
    );
    const [widely, narrowly] = [wide?.(coordinates), narrow?.(coordinates)] as View[];
    const byWindow = (value: (w: number) => number): Float32Array =>
      new Float32Array(coordinates.rows).map((_, w) => value(w));
    const rivals = trained.map((it) =>
      (distances.get(it) as Float32Array).map((d) => -sharpness * (d + it.metric.volume)),
    );
    const amongTrained = byWindow((w) => logSumExp(rivals.map((rival) => rival[w])));
    const known = isMixed ? widely.toKnown() : undefined;
    const amongKnown = byWindow((w) =>
      known ? logMeanExp(rowAt(known, w).map((d) => -sharpness * perDimension(d))) : 0,
    );

    const nearestKnown = byWindow((w) => (known ? perDimension(least(rowAt(known, w))) : 0));

    const cuesOf = prototypes.map((prototype, p) => {
      const { kind, metric, examples } = prototype;
      const [own, view] = [distances.get(prototype), kind === 'named' ? widely : narrowly];
      const poses = examples && pose.columns > 0 && squaredDistances(pose, examples.pose);
      return (w: number): number[] => {
        const wideDistance = kind === 'trained' ? 0 : perDimension(widely.distance(w, p));
        const distance = own?.[w] ?? wideDistance;
        const across = own && discriminant ? view.distance(w, p) / discriminant.freedom : 0;
        return [
          kind === 'trained'
            ? sharpness * (distance + metric.volume) + amongTrained[w]
            : sharpness * distance + amongKnown[w],
          kind === 'trained' ? 0 : sharpness * (wideDistance - nearestKnown[w]),
          distance,
          Math.log(Math.exp(distance) + across),
          view.angle(w, p),
          poses ? Math.log1p(least(rowAt(poses, w))) : 0,
          examples ? 1 / examples.count : 0,
          1,
        ];
      };
    });
    const cues = createRows(coordinates.rows * candidates.length, CUES.length);
    let first = 0;
    candidates.forEach(({ length }, c) => {
      const sites = cuesOf.slice(first, (first += length));
      for (let w = 0; w < coordinates.rows; w++) {
        const at = (w * candidates.length + c) * CUES.length;
        cues.data.set(length === 1 ? sites[0](w) : poolSites(sites.map((site) => site(w))), at);
      }
    });
    return cues;
  };
}

/** Some windows and the prototypes, under one metric that they all share. */
interface View {
  distance(window: number, prototype: number): number;
  angle(window: number, prototype: number): number;
  /** The squared distances to the known activities. */
  toKnown(): Rows;
}

function viewer(whiten: Pairing, prototypes: Rows, activities: Rows): (windows: Rows) => View {
  const center = columnMeans(activities);
  const place = (rows: Rows): Rows => whiten(centerRows(rows, center));
  const squaredLengths = (rows: Rows): number[] =>
    Array.from({ length: rows.rows }, (_, r) => dot(rowAt(rows, r), rowAt(rows, r)));
  const means = place(prototypes);
  const meanLengths = squaredLengths(means);
  const [toMeans, toKnown] = [means, place(activities)].map(squaredDistancesTo);
  return (coordinates) => {
    const windows = place(coordinates);
    const [distances, lengths] = [toMeans(windows).data, squaredLengths(windows)];
    const distance: View['distance'] = (w, p) => distances[w * means.rows + p];
    return {
      distance,
      angle(w, p) {
        const product = (lengths[w] + meanLengths[p] - distance(w, p)) / 2;
        const cosine = product / (Math.sqrt(lengths[w] * meanLengths[p]) + 1e-6);
        return Math.log(1.01 - Math.min(1, cosine));
      },
      toKnown: () => toKnown(windows),
    };
  };
}

/** The cues of the nearest site, with the margin of an even mixture of them all. */
function poolSites(sites: number[][]): number[] {
  const scores = sites.map(([margin]) => -margin);
  const nearest = sites[argMax(scores)];
  const [margin, excess, ...others] = nearest;
  const dilution = -logMeanExp(scores) - margin;
  return [margin + dilution, excess + dilution, ...others];
}

function least(values: Float32Array): number {
  return values.reduce((a, b) => Math.min(a, b));
}

function logMeanExp(values: ArrayLike<number>): number {
  return logSumExp(values) - Math.log(values.length);
}
