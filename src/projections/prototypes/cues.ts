// The few numbers by which a window is judged against a candidate.
import { once } from '../../base/once.js';
import { mahalanobis } from '../../numeric/linear/cholesky.js';
import { centerRows } from '../../numeric/linear/covariance.js';
import {
  squaredDistances,
  squaredDistancesTo,
  type Pairing,
} from '../../numeric/linear/product.js';
import { columnMeans, createRows, rowAt, toRows, type Rows } from '../../numeric/rows.js';
import { argMax, logSumExp } from '../../numeric/softmax.js';
import { dot } from '../../numeric/vectors.js';
import { CONSTANTS } from './constants.js';
import type { Kind, Predictive, Prototype } from './predictive.js';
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

/** For each kind of candidate, the weights of the cues that it is judged by. */
export type Weights = Record<Kind, Partial<Record<Cue, number>>>;

/** Each cue of one prototype, as a function of a window's index. */
type Cues = Record<Cue, (window: number) => number>;

/** How the known activities explain some windows. */
interface Background {
  /** One activity's share of the sum of their densities at a window. */
  shareOf(window: number, activity: number): number;
}

/** The degrees of freedom of Student's t: real windows stray much more often than a Gaussian's. */
const FREEDOM = 4;

/**
 * Binds candidates, each as its prototypes. The result gives one row of cues for every window and
 * candidate, window by window. A cue that `weights` leaves out is 0, and is never worked out.
 */
export function measurer(
  predictive: Predictive,
  candidates: readonly Prototype[][],
  weights: Weights,
): (windows: Points) => Rows & Background {
  const cuesFor = prototypeCues(predictive, candidates.flat());
  const used = candidates.map(([{ kind }]) =>
    [...CUES.keys()].filter((c) => CUES[c] in weights[kind]),
  );
  return (windows) => {
    const { all, shareOf } = cuesFor(windows);
    const result = createRows(windows.coordinates.rows * candidates.length, CUES.length);
    const { data } = result;
    candidates.forEach(({ length }, candidate) => {
      const cues = poolSites(all.splice(0, length), windows.coordinates.rows);
      for (const c of used[candidate]) {
        const [cue, step] = [cues[CUES[c]], candidates.length * CUES.length];
        for (let w = 0, at = candidate * CUES.length + c; at < data.length; w++, at += step) {
          data[at] = cue(w);
        }
      }
    });
    return { ...result, shareOf };
  };
}

/** The cues of each prototype. What several of them share is worked out when one first needs it. */
function prototypeCues(
  predictive: Predictive,
  prototypes: readonly Prototype[],
): (windows: Points) => { all: Cues[] } & Background {
  const { sharpness } = CONSTANTS;
  const means = toRows(prototypes.map(({ mean }) => mean));
  const perDimension = (distance: number): number => Math.log((FREEDOM + distance) / means.columns);
  const perWideDimension = (distance: number): number =>
    Math.log((FREEDOM + distance) / predictive.wide().size);
  const trained = prototypes.some(({ kind }) => kind === 'trained') ? predictive.trained() : [];
  const recorded = [...new Set([...trained, ...prototypes.filter(({ kind }) => kind !== 'named')])];
  const gaussians = recorded.map(({ mean, metric }) => ({ mean, ...metric }));
  const places = prototypes.map((prototype) => recorded.indexOf(prototype));
  const wide = once(() => viewer(predictive.wide().whiten, means, predictive.means));
  const narrow = once(() => viewer(predictive.discriminant().whiten, means, predictive.means));

  return ({ coordinates, pose }) => {
    const count = coordinates.rows;
    const [widely, narrowly] = [wide, narrow].map((view) => once(() => view()(coordinates)));
    const own = mahalanobis(coordinates, gaussians).data.map(perDimension);
    const rivals = new Float64Array(trained.length);
    const amongTrained = perWindow(count, (w) => {
      for (let a = 0; a < rivals.length; a++) {
        rivals[a] = -sharpness * (own[a * count + w] + trained[a].metric.volume);
      }
      return logSumExp(rivals);
    });
    const known = once(() => widely().toKnown());
    const nearest = perWindow(count, (w) => least(rowAt(known(), w)));
    const amongKnown = perWindow(
      count,
      (w) =>
        Math.log(meanCloseness(rowAt(known(), w), nearest(w))) -
        sharpness * perWideDimension(nearest(w)),
    );

    const shareOf = (w: number, a: number): number => {
      const { data, columns } = known();
      const distance = perWideDimension(data[w * columns + a]);
      return Math.exp(-sharpness * distance - amongKnown(w)) / columns;
    };

    const all = prototypes.map(({ kind, metric, examples }, p): Cues => {
      const view = kind === 'named' ? widely : narrowly;
      const wideDistance = (w: number): number => perWideDimension(widely().distance(w, p));
      const distance = kind === 'named' ? wideDistance : (w: number) => own[places[p] * count + w];
      const poses = examples && pose.columns > 0 && squaredDistances(pose, examples.pose);
      return {
        margin: (w) =>
          kind === 'trained'
            ? sharpness * (distance(w) + metric.volume) + amongTrained(w)
            : sharpness * distance(w) + amongKnown(w),
        excess: (w) => sharpness * (wideDistance(w) - perWideDimension(nearest(w))),
        distance,
        discriminant: (w) =>
          Math.log(
            Math.exp(distance(w)) + narrowly().distance(w, p) / predictive.discriminant().freedom,
          ),
        angle: (w) => view().angle(w, p),
        pose: (w) => (poses ? Math.log1p(least(rowAt(poses, w))) : 0),
        scarcity: () => (examples ? 1 / examples.count : 0),
        bias: () => 1,
      };
    });
    return { all, shareOf };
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
  const center = whiten(toRows([columnMeans(activities)])).data;
  const place = (rows: Rows, room?: Float32Array): Rows => {
    const whitened = whiten(rows, room);
    return centerRows(whitened, center, whitened);
  };
  const squaredLengths = (rows: Rows): ((row: number) => number) =>
    perWindow(rows.rows, (r) => dot(rowAt(rows, r), rowAt(rows, r)));
  const means = place(prototypes);
  const [toMeans, meanLength] = [squaredDistancesTo(means), squaredLengths(means)];
  const toKnown = once(() => squaredDistancesTo(place(activities)));
  // A view lasts until the next, so that a live window makes no new arrays.
  let room = new Float32Array(0);
  return (coordinates) => {
    const needed = coordinates.rows * (coordinates.columns + activities.rows);
    if (room.length < needed) room = new Float32Array(needed);
    const windows = place(coordinates, room);
    const [distances, length] = [toMeans(windows).data, squaredLengths(windows)];
    const distance: View['distance'] = (w, p) => distances[w * means.rows + p];
    return {
      distance,
      angle(w, p) {
        const product = (length(w) + meanLength(p) - distance(w, p)) / 2;
        const cosine = product / (Math.sqrt(length(w) * meanLength(p)) + 1e-6);
        return Math.log(1.01 - Math.min(1, cosine));
      },
      toKnown: () => toKnown()(windows, room.subarray(windows.data.length)),
    };
  };
}

/** The cues of the nearest site, with the margin of an even mixture of them all. */
function poolSites(sites: Cues[], count: number): Cues {
  if (sites.length === 1) return sites[0];
  const [nearest, dilution] = [new Int32Array(count), new Float64Array(count)];
  const scores = new Float64Array(sites.length);
  for (let w = 0; w < count; w++) {
    for (let s = 0; s < sites.length; s++) scores[s] = -sites[s].margin(w);
    nearest[w] = argMax(scores);
    dilution[w] = scores[nearest[w]] - logSumExp(scores) + Math.log(sites.length);
  }
  const pooled = CUES.map((cue) => {
    const share = cue === 'margin' || cue === 'excess' ? 1 : 0;
    return [cue, (w: number) => sites[nearest[w]][cue](w) + share * dilution[w]];
  });
  return Object.fromEntries(pooled) as Cues;
}

/** Works out a value for each of `count` windows, when one is first asked for. */
function perWindow(count: number, valueOf: (window: number) => number): (window: number) => number {
  let values: Float64Array | undefined;
  return (window) => (values ??= new Float64Array(count).map((_, w) => valueOf(w)))[window];
}

/** The mean of the densities at some squared distances, as a share of that at the `nearest`. */
function meanCloseness(distances: Float32Array, nearest: number): number {
  const { sharpness } = CONSTANTS;
  let sum = 0;
  for (let i = 0; i < distances.length; i++) {
    let share = (FREEDOM + nearest) / (FREEDOM + distances[i]);
    for (let power = 1; power < sharpness; power *= 2) share *= share;
    sum += share;
  }
  return sum / distances.length;
}

function least(values: Float32Array): number {
  let result = Infinity;
  for (let i = 0; i < values.length; i++) if (values[i] < result) result = values[i];
  return result;
}
