import * as v from 'valibot';
import type { FitContext } from '../base/context.js';
import { countSchema, floatsSchema, parseState } from '../base/part.js';
import { centerRows, columnMoments, type ColumnMoments } from '../numeric/linear/covariance.js';
import { groupIndices } from '../numeric/indices.js';
import { columnMeans, createRows, stackRows, toRows, type Rows } from '../numeric/rows.js';
import { predictorOf, regressorSchema, type Regressor } from '../projections/regressor.js';
import { regressBySvr } from '../projections/support-vector/svr.js';
import { eventRows, spanRows, type Span } from './corpus.js';
import { distanceToNearest } from './matching.js';
import {
  CENTERS_PER_BLOCK,
  MAX_WINDOW_FRAMES,
  type EventModel,
  type TrainingSet,
} from './model.js';

export const KERNEL_EVENTS_KIND = 'zeroshot-har/kernel-events@1';

const SVR = { C: 1, epsilon: 0.1, tolerance: 0.01, cacheMegabytes: 64 };
/** The standard deviation of the target's bump, as a share of the window. */
const BUMP_SHARE = 0.2;
/** Where the bump is sampled, in its standard deviations. */
const BUMP_SAMPLES = [0, -1, 1, -2.5, 2.5];
const MOST_EVENTS_PER_KIND = 300;
const ORDINARY_FRAMES = 1500;
const FAR_ROWS = 64;
const MOST_SEARCHED_FRAMES = 60_000;
const MOST_HARD_FRAMES = 1000;
/** Where bins end on each side of the center, as shares of the window. The last is its surroundings. */
const BIN_ENDS = [0.1, 0.3, 0.5, 1];
const BINS = 2 * BIN_ENDS.length - 1;
/** The shortest window in which every bin has a frame. */
export const LEAST_LENGTH = BIN_ENDS.length;
/** A squared effect size from `n` examples reaches about this over `n` by chance. */
const CHANCE_EFFECT = 2;
const RELEVANCE_POWER = 0.75;

interface State {
  length: number;
  weights: Float32Array;
  regressor: Regressor;
}

/**
 * The default model. A support vector regression maps a window's outline to one score per kind,
 * which it is taught as a bump of height 1 around each label. Unlike an HMM per kind, it learns what
 * tells the kinds apart, from each other and from whatever else happens.
 */
export async function fitKernelEvents(set: TrainingSet, context: FitContext): Promise<EventModel> {
  const { frames, spans, kinds, method } = set;
  const { length } = set.cell;
  const events = kinds.map((kind) => eventRows(spans, kind));
  const bump = Math.max(0.6, Math.min(BUMP_SHARE * length, method.tolerance / 2));
  const ordinary = spanRows(spans, ORDINARY_FRAMES);
  const weights = weighFeatures(frames, events, ordinary, length);
  const outline = (rows: ArrayLike<number>): Rows => outlineWindows(frames, rows, length, weights);
  const gamma = 1 / balancedSpread(outline(ordinary), outline(events.flat()));
  const chosen = new Set([...ordinary, ...rowsAroundEvents(spans, bump)]);
  const targetOf = (row: number): number[] =>
    events.map((own) => Math.exp(-0.5 * (distanceToNearest(own, row) / bump) ** 2));

  async function fit(): Promise<EventModel> {
    const rows = Int32Array.from(chosen).sort();
    const { regressor } = await regressBySvr(
      stackRows([outline(rows), farRows(BINS * frames.columns, gamma)]),
      stackRows([toRows(Array.from(rows, targetOf)), createRows(FAR_ROWS, kinds.length)]),
      { ...SVR, gamma },
      context,
    );
    return createModel({ length, weights, regressor });
  }

  // Events are rare, so what resembles them is too: a first model goes looking for it.
  const hard = await findFalseAlarms(await fit(), set, targetOf, context);
  for (const row of hard) chosen.add(row);
  return fit();
}

export function loadKernelEvents(state: unknown): EventModel {
  const schema = v.pipe(
    v.object({
      length: countSchema(LEAST_LENGTH, MAX_WINDOW_FRAMES),
      weights: floatsSchema(),
      regressor: regressorSchema(),
    }),
    v.check(
      ({ weights, regressor: { basis } }) =>
        'vectors' in basis && basis.vectors.columns === BINS * weights.length,
      'its weights do not fit its vectors',
    ),
  );
  return createModel(parseState(KERNEL_EVENTS_KIND, schema, state));
}

function createModel(state: State): EventModel {
  const { length, weights, regressor } = state;
  const predict = predictorOf(regressor);
  return {
    kind: KERNEL_EVENTS_KIND,
    save: () => state,
    length,
    columns: weights.length,
    outputs: regressor.intercepts.length,
    score: (frames, centers) => predict(outlineWindows(frames, centers, length, weights)),
  };
}

/** Events of every kind count, since those that the model is not to score are its likeliest mistakes. */
function rowsAroundEvents(spans: readonly Span[], bump: number): number[] {
  const shifts = BUMP_SAMPLES.map((at) => Math.sign(at) * Math.round(Math.abs(at) * bump));
  const events = spans.flatMap(({ first, end, marks }) =>
    marks.map(({ row, kind }) => ({
      kind,
      near: shifts.map((shift) => row + shift).filter((near) => near >= first && near < end),
    })),
  );
  return groupIndices(events.keys(), (i) => events[i].kind).flatMap((own) => {
    const stride = Math.ceil(own.length / MOST_EVENTS_PER_KIND);
    return own.flatMap((i, index) => (index % stride === 0 ? events[i].near : []));
  });
}

/**
 * Motion unlike any in training scores the regression's intercept. Rows far from the data and from
 * each other, taught as no event, hold that near 0.
 */
function farRows(columns: number, gamma: number): Rows {
  const rows = createRows(FAR_ROWS, columns);
  for (let i = 0; i < FAR_ROWS; i++) rows.data[i * columns] = (3 * (i + 10)) / Math.sqrt(gamma);
  return rows;
}

/** The rows that a model scores furthest above their targets. */
async function findFalseAlarms(
  model: EventModel,
  { frames, spans }: TrainingSet,
  targetOf: (row: number) => number[],
  context: FitContext,
): Promise<number[]> {
  const stride = Math.max(2, BUMP_SHARE * model.length);
  const count = Math.min(MOST_SEARCHED_FRAMES, Math.ceil(spanRows(spans).length / stride));
  const searched = spanRows(spans, count);
  const found: { row: number; excess: number }[] = [];
  for (let first = 0; first < searched.length; first += CENTERS_PER_BLOCK) {
    await context.checkpoint('false alarms', first / searched.length);
    const rows = searched.subarray(first, first + CENTERS_PER_BLOCK);
    const { data, columns } = model.score(frames, rows);
    rows.forEach((row, i) => {
      const excess = Math.max(...targetOf(row).map((target, k) => data[i * columns + k] - target));
      if (excess > 1.5 * SVR.epsilon) found.push({ row, excess });
    });
  }
  found.sort((a, b) => b.excess - a.excess);
  return found.slice(0, MOST_HARD_FRAMES).map(({ row }) => row);
}

/**
 * The mean squared distance from the ordinary mean, with events counting as much as all else. By
 * their share of the time, rare events would each be an island that no new one comes near.
 */
function balancedSpread(ordinary: Rows, events: Rows): number {
  const center = columnMeans(ordinary);
  const spread = (rows: Rows): number =>
    centerRows(rows, center).data.reduce((sum, value) => sum + value * value, 0) / rows.rows;
  return Math.max(1e-6, (spread(ordinary) + spread(events)) / 2);
}

/**
 * The outline of the window around each center: every feature's weighted mean in five bins across
 * the window, and in one before and one after it.
 */
function outlineWindows(
  { columns, data }: Rows,
  centers: ArrayLike<number>,
  length: number,
  weights: Float32Array,
): Rows {
  let last = 0;
  const ends = BIN_ENDS.map((share) => (last = Math.max(last + 1, Math.round(share * length))));
  const edges = [...ends.map((end) => 1 - end).reverse(), ...ends];
  const result = createRows(centers.length, BINS * columns);
  const out = result.data;
  for (let i = 0, at = 0; i < centers.length; i++) {
    for (let bin = 0; bin < BINS; bin++) {
      const from = (centers[i] + edges[bin]) * columns;
      const to = (centers[i] + edges[bin + 1]) * columns;
      const share = columns / (to - from);
      for (let c = 0; c < columns; c++) {
        let sum = 0;
        for (let k = from + c; k < to; k += columns) sum += data[k];
        out[at++] = weights[c] * share * sum;
      }
    }
  }
  return result;
}

/**
 * Weighs each feature, from 0 to 1, by how differently it changes around some kind of event than
 * elsewhere. Levels are left out, since a channel that merely drifts would earn weight by chance.
 */
function weighFeatures(
  frames: Rows,
  events: readonly (readonly number[])[],
  elsewhere: ArrayLike<number>,
  length: number,
): Float32Array {
  const ones = new Float32Array(frames.columns).fill(1);
  const measure = (centers: ArrayLike<number>): ColumnMoments =>
    columnMoments(changesOf(outlineWindows(frames, centers, length, ones)));
  const usual = measure(elsewhere);
  const effects = new Float32Array(frames.columns);
  for (const centers of events) {
    const own = measure(centers);
    own.means.forEach((mean, i) => {
      const effect = (mean - usual.means[i]) ** 2 / (own.variances[i] + usual.variances[i] + 1e-9);
      const c = i % frames.columns;
      effects[c] = Math.max(effects[c], effect - CHANCE_EFFECT / centers.length);
    });
  }
  const strengths = effects.map((effect) => effect / (1 + effect) + 1e-3);
  const top = strengths.reduce((a, b) => Math.max(a, b));
  return strengths.map((strength) => (strength / top) ** RELEVANCE_POWER);
}

/** For each feature: after less before, at each distance, and the center less its surroundings. */
function changesOf({ rows, columns, data }: Rows): Rows {
  const [width, middle, last] = [columns / BINS, BINS >> 1, BINS - 1];
  const changes = createRows(rows, (middle + 1) * width);
  for (let i = 0; i < changes.data.length; i++) {
    const at = Math.floor(i / changes.columns) * columns + (i % width);
    const bin = Math.floor(i / width) % (middle + 1);
    changes.data[i] =
      bin < middle
        ? data[at + (last - bin) * width] - data[at + bin * width]
        : data[at + middle * width] - (data[at] + data[at + last * width]) / 2;
  }
  return changes;
}
