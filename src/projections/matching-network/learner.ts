import type { FitContext } from '../../base/context.js';
import { HarError } from '../../base/error.js';
import { padRows, withSpill } from '../../numeric/kernels/matrix.js';
import { NETWORK_KERNELS } from '../../numeric/kernels/network.js';
import type { Random } from '../../numeric/random.js';
import { rowAt, sliceRows, transpose, type Rows } from '../../numeric/rows.js';
import { createWorkspace, placeAreas } from '../../numeric/workspace.js';
import { attend } from './attention.js';
import type { EpisodeGroup } from './episodes.js';
import type { Network } from './network.js';

const VARIANCE_FLOOR = 1e-3;
const MEAN_DECAY = 0.9;
const SQUARE_DECAY = 0.999;
const MOST_FLOATS = 2 ** 28;

/** A network in training. It stays in one workspace, so a step copies only the batch's features. */
export interface Learner {
  /** For each feature the weight of every unit; then the units' biases, gains and shifts. */
  parameters: Float32Array;
  /** The slope of the last batch's loss by each parameter. */
  gradient: Float32Array;
  /** Returns the summed loss of a batch, and sets `gradient`. */
  differentiate(batch: readonly EpisodeGroup[], temperature: number): number;
  /** Moves the parameters one step of Adam against `gradient`. */
  step(learningRate: number): void;
  /** The network as it now is, normalized by the statistics of all the examples. */
  finish(context: FitContext): Promise<Network>;
}

/** The width of the embedding, and the largest batch: so many groups of so many rows. */
interface Shape {
  units: number;
  groups: number;
  groupRows: number;
}

/** Starts from Glorot-uniform weights and neutral normalization, as Keras does. */
export function createLearner(examples: Rows, shape: Shape, random: Random): Learner {
  const units = padRows(shape.units);
  // The biases are the weights of one more input, which is always 1.
  const depth = examples.columns + 1;
  const count = (depth + 2) * units;
  const { at, length } = layOut(depth, { ...shape, units });
  const { floats, matrix, bind } = createWorkspace(length);
  const kernels = bind(NETWORK_KERNELS);
  const learned = at.parameters + depth * units;
  const parameters = floats.subarray(at.parameters, at.parameters + count);
  const limit = Math.sqrt(6 / (examples.columns + units));
  for (let i = 0; i < examples.columns * units; i++)
    parameters[i] = limit * (2 * random.uniform() - 1);
  floats.fill(1, learned, learned + units);
  let steps = 0;

  /** `a · b`, for a `b` that is `units` wide. */
  function multiply(a: number, rows: number, inner: number, b: number, out: number): void {
    kernels.packColumns(b, inner, units, at.packed);
    matrix.dots(a, rows, at.packed, units, inner, out);
  }

  function embed(rows: readonly number[]): void {
    floats.fill(1, at.inputs, at.inputs + rows.length * depth);
    rows.forEach((row, i) => floats.set(rowAt(examples, row), at.inputs + i * depth));
    multiply(at.inputs, rows.length, depth, at.parameters, at.active);
    kernels.normalize(
      at.active,
      rows.length,
      units,
      learned,
      at.moments,
      at.embedded,
      VARIANCE_FLOOR,
    );
  }

  function differentiate(batch: readonly EpisodeGroup[], temperature: number): number {
    const rows = batch.flatMap((group) => group.rows);
    embed(rows);
    let [loss, offset] = [0, 0];
    for (const group of batch) {
      const size = group.rows.length;
      matrix.pack(at.embedded + offset, size, units, at.packed);
      matrix.dots(at.embedded + offset, size, at.packed, size, units, at.products);
      loss += attend(
        floats.subarray(at.products, at.products + size * size),
        group.sizes,
        temperature,
      );
      multiply(at.products, size, size, at.embedded + offset, at.slopes + offset);
      offset += size * units;
    }
    matrix.transpose(at.inputs, rows.length, depth, at.transposed);
    kernels.normalizeBack(
      at.active,
      rows.length,
      units,
      learned,
      at.moments,
      at.slopes,
      at.learnedSlopes,
    );
    multiply(at.transposed, depth, rows.length, at.slopes, at.parameters + count);
    // Only now, because a product may write a little past its end.
    floats.copyWithin(learned + count, at.learnedSlopes, at.learnedSlopes + 2 * units);
    return loss;
  }

  function step(learningRate: number): void {
    steps++;
    const unbiasing = Math.sqrt(1 - SQUARE_DECAY ** steps) / (1 - MEAN_DECAY ** steps);
    kernels.adam(at.parameters, count, learningRate * unbiasing, MEAN_DECAY, SQUARE_DECAY);
  }

  // The statistics of all the examples are exact, where a running average lags behind the weights.
  async function finish(context: FitContext): Promise<Network> {
    const [means, squares] = [new Float64Array(units), new Float64Array(units)];
    const most = shape.groups * shape.groupRows;
    for (let first = 0; first < examples.rows; first += most) {
      const size = Math.min(most, examples.rows - first);
      embed(Array.from({ length: size }, (_, i) => first + i));
      for (let unit = 0; unit < units; unit++) {
        const [mean, deviation] = [floats[at.moments + unit], floats[at.moments + units + unit]];
        means[unit] += (mean * size) / examples.rows;
        squares[unit] += ((mean ** 2 + deviation ** 2) * size) / examples.rows;
      }
      await context.checkpoint('normalization', (first + size) / examples.rows);
    }
    return toNetwork({ rows: depth + 2, columns: units, data: parameters }, means, squares);
  }

  const gradient = floats.subarray(at.parameters + count, at.parameters + 2 * count);
  return { parameters, gradient, differentiate, step, finish };
}

type Area =
  | 'parameters'
  | 'learnedSlopes'
  | 'moments'
  | 'inputs'
  | 'transposed'
  | 'active'
  | 'embedded'
  | 'slopes'
  | 'products'
  | 'packed';

function layOut(
  depth: number,
  { units, groups, groupRows }: Shape,
): { at: Record<Area, number>; length: number } {
  const rows = groups * groupRows;
  const sizes = {
    parameters: 4 * (depth + 2) * units,
    learnedSlopes: 2 * units,
    moments: 2 * units,
    inputs: rows * depth,
    transposed: rows * depth,
    active: rows * units,
    embedded: rows * units,
    slopes: rows * units,
    products: groupRows ** 2,
    packed: Math.max(depth, padRows(rows)) * units,
  };
  const { at, length } = placeAreas(sizes, withSpill);
  if (length <= MOST_FLOATS) return { at, length };
  throw new HarError(
    'limit',
    `A matching network of ${units} units on ${depth - 1} features and ${groupRows} windows a person needs ` +
      `${Math.ceil(length / 2 ** 18)} MB to train, above the limit of ${MOST_FLOATS / 2 ** 18}. Use fewer units, features or shots.`,
  );
}

/** `squares` already holds the variance floor, by way of each batch's deviation. */
function toNetwork(parameters: Rows, means: Float64Array, squares: Float64Array): Network {
  const inputs = parameters.rows - 3;
  const gains = rowAt(parameters, inputs + 1).map(
    (gain, unit) => gain / Math.sqrt(Math.max(squares[unit] - means[unit] ** 2, VARIANCE_FLOOR)),
  );
  return {
    weights: transpose(sliceRows(parameters, 0, inputs)),
    biases: rowAt(parameters, inputs).slice(),
    gains,
    shifts: rowAt(parameters, inputs + 2).map((shift, unit) => shift - gains[unit] * means[unit]),
  };
}
