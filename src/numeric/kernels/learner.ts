import type { FitContext } from '../../base/context.js';
import { HarError } from '../../base/error.js';
import type { Random } from '../random.js';
import { rowAt, transpose, type Rows } from '../rows.js';
import { createWorkspace, placeAreas } from '../workspace.js';
import { MATRIX_KERNELS, padRows } from './matrix.js';
import { NETWORK_KERNELS } from './network.js';

/** Is added to each unit's variance before it is normalized. */
const VARIANCE_FLOOR = 1e-3;
const MOST_FLOATS = 2 ** 28;
const MEAN_DECAY = 0.9;
const SQUARE_DECAY = 0.999;

/** The width of a layer, and the largest batch: so many groups of so many rows. */
interface LayerShape {
  units: number;
  groups: number;
  groupRows: number;
}

/** A trained layer: dense, ReLU, then batch normalization. */
export interface Network {
  /** One row per unit. */
  weights: Rows;
  biases: Float32Array;
  /** Per unit, the normalization's learned values and its statistics as one gain and one shift. */
  gains: Float32Array;
  shifts: Float32Array;
}

/**
 * A {@link Network} in training. It stays in one workspace, so a step copies only the batch's
 * features. Its loss is a sum over groups of examples, each embedded and compared within itself.
 */
interface Learner<Group> {
  /** For each feature the weight of every unit; then the units' biases, gains and shifts. */
  parameters: Float32Array;
  /** The slope of the last batch's loss by each parameter. */
  gradient: Float32Array;
  /** Returns the summed loss of a batch, and sets `gradient`. */
  differentiate(batch: readonly Group[]): number;
  /** Moves the parameters one step of Adam against `gradient`. */
  step(learningRate: number): void;
  /** The network as it now is, normalized by the statistics of all the examples. */
  finish(context: FitContext): Promise<Network>;
}

/**
 * Starts from Glorot-uniform weights and neutral normalization, as Keras does. The units are rounded
 * up to a multiple of 8. `lossOf` takes the dot products among a group's embedded rows, and replaces
 * them by the weights with which a mixture of those rows is each one's slope.
 */
export function createLearner<Group extends { rows: number[] }>(
  examples: Rows,
  shape: LayerShape,
  lossOf: (products: Float32Array, group: Group) => number,
  random: Random,
): Learner<Group> {
  const units = padRows(shape.units);
  // The biases are the weights of one more input, which is always 1.
  const depth = examples.columns + 1;
  const count = (depth + 2) * units;
  const most = shape.groups * shape.groupRows;
  const { at, length } = placeAreas({
    // With the gradient, and the two running averages of Adam.
    parameters: 4 * count,
    learnedSlopes: 2 * units,
    moments: 2 * units,
    inputs: most * depth,
    transposed: most * depth,
    active: most * units,
    embedded: most * units,
    slopes: most * units,
    products: shape.groupRows ** 2,
    packed: Math.max(depth, padRows(most)) * units,
  });
  if (length > MOST_FLOATS) {
    throw new HarError(
      'limit',
      `A matching network of ${units} units on ${depth - 1} features and ${shape.groupRows} windows a person needs ` +
        `${Math.ceil(length / 2 ** 18)} MB to train, above the limit of ${MOST_FLOATS / 2 ** 18}. Use fewer units, features or shots.`,
    );
  }
  const { floats, bind } = createWorkspace(length);
  const { pack, dots, transpose: turn } = bind(MATRIX_KERNELS);
  const { packColumns, normalize, normalizeBack, adam } = bind(NETWORK_KERNELS);
  const view = (place: number, size: number): Float32Array => floats.subarray(place, place + size);
  const learned = at.parameters + depth * units;
  const [parameters, gradient] = [view(at.parameters, count), view(at.parameters + count, count)];
  const limit = Math.sqrt(6 / (examples.columns + units));
  const weights = view(at.parameters, examples.columns * units);
  for (let i = 0; i < weights.length; i++) weights[i] = limit * (2 * random.uniform() - 1);
  view(learned, units).fill(1);

  /** `a · b`, for a `b` that is `units` wide. */
  function multiply(a: number, rows: number, inner: number, b: number, out: number): void {
    packColumns(b, inner, units, at.packed);
    dots(a, rows, at.packed, units, inner, out);
  }

  function embed(rows: readonly number[]): void {
    view(at.inputs, rows.length * depth).fill(1);
    rows.forEach((row, i) => floats.set(rowAt(examples, row), at.inputs + i * depth));
    multiply(at.inputs, rows.length, depth, at.parameters, at.active);
    normalize(at.active, rows.length, units, learned, at.moments, at.embedded, VARIANCE_FLOOR);
  }

  function differentiate(batch: readonly Group[]): number {
    embed(batch.flatMap((group) => group.rows));
    let [loss, rows] = [0, 0];
    for (const group of batch) {
      const [size, embedded] = [group.rows.length, at.embedded + rows * units];
      pack(embedded, size, units, at.packed);
      dots(embedded, size, at.packed, size, units, at.products);
      loss += lossOf(view(at.products, size * size), group);
      multiply(at.products, size, size, embedded, at.slopes + rows * units);
      rows += size;
    }
    turn(at.inputs, rows, depth, at.transposed);
    normalizeBack(at.active, rows, units, learned, at.moments, at.slopes, at.learnedSlopes);
    multiply(at.transposed, depth, rows, at.slopes, at.parameters + count);
    // Only now, because a product may spill.
    gradient.set(view(at.learnedSlopes, 2 * units), depth * units);
    return loss;
  }

  // The statistics of all the examples are exact, where a running average lags behind the weights.
  async function finish(context: FitContext): Promise<Network> {
    const [means, squares] = [new Float64Array(units), new Float64Array(units)];
    for (let first = 0; first < examples.rows; first += most) {
      const size = Math.min(most, examples.rows - first);
      embed(Array.from({ length: size }, (_, i) => first + i));
      view(at.moments, units).forEach((mean, unit) => {
        means[unit] += (mean * size) / examples.rows;
        // Each batch's deviation already holds the variance floor.
        squares[unit] +=
          ((mean ** 2 + floats[at.moments + units + unit] ** 2) * size) / examples.rows;
      });
      await context.checkpoint('normalization', (first + size) / examples.rows);
    }
    const gains = view(learned, units).map(
      (gain, unit) => gain / Math.sqrt(Math.max(squares[unit] - means[unit] ** 2, VARIANCE_FLOOR)),
    );
    const shifts = gains.map((gain, unit) => floats[learned + units + unit] - gain * means[unit]);
    const byUnit = transpose({ rows: examples.columns, columns: units, data: weights });
    return { weights: byUnit, biases: floats.slice(learned - units, learned), gains, shifts };
  }

  let steps = 0;
  function step(learningRate: number): void {
    steps++;
    const rate = (learningRate * Math.sqrt(1 - SQUARE_DECAY ** steps)) / (1 - MEAN_DECAY ** steps);
    adam(at.parameters, count, rate, 1 - MEAN_DECAY, 1 - SQUARE_DECAY);
  }

  return { parameters, gradient, differentiate, step, finish };
}
