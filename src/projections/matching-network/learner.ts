import type { FitContext } from '../../base/context.js';
import {
  createDenseLayer,
  VARIANCE_FLOOR,
  type LayerShape,
} from '../../numeric/kernels/dense-layer.js';
import type { Random } from '../../numeric/random.js';
import { rowAt, sliceRows, transpose, type Rows } from '../../numeric/rows.js';
import { attend } from './attention.js';
import type { EpisodeGroup } from './episodes.js';
import type { Network } from './model.js';

const MEAN_DECAY = 0.9;
const SQUARE_DECAY = 0.999;

/** A network in training. */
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

/** Starts from Glorot-uniform weights and neutral normalization, as Keras does. */
export function createLearner(examples: Rows, shape: LayerShape, random: Random): Learner {
  const layer = createDenseLayer(examples, shape);
  const { data: parameters, columns: units } = layer.parameters;
  const limit = Math.sqrt(6 / (examples.columns + units));
  for (let i = 0; i < examples.columns * units; i++) {
    parameters[i] = limit * (2 * random.uniform() - 1);
  }
  rowAt(layer.parameters, examples.columns + 1).fill(1);

  function differentiate(batch: readonly EpisodeGroup[], temperature: number): number {
    layer.forward(batch.flatMap((group) => group.rows));
    let [loss, first] = [0, 0];
    for (const { rows, sizes } of batch) {
      loss += attend(layer.products(first, rows.length), sizes, temperature);
      layer.mixSlopes(first, rows.length);
      first += rows.length;
    }
    layer.backward(first);
    return loss;
  }

  // The statistics of all the examples are exact, where a running average lags behind the weights.
  async function finish(context: FitContext): Promise<Network> {
    const [means, squares] = [new Float64Array(units), new Float64Array(units)];
    const most = shape.groups * shape.groupRows;
    for (let first = 0; first < examples.rows; first += most) {
      const size = Math.min(most, examples.rows - first);
      layer.forward(Array.from({ length: size }, (_, i) => first + i));
      layer.means.forEach((mean, unit) => {
        means[unit] += (mean * size) / examples.rows;
        squares[unit] += ((mean ** 2 + layer.deviations[unit] ** 2) * size) / examples.rows;
      });
      await context.checkpoint('normalization', (first + size) / examples.rows);
    }
    return toNetwork(layer.parameters, means, squares);
  }

  const { gradient } = layer;
  return { parameters, gradient, differentiate, step: createAdam(parameters, gradient), finish };
}

function createAdam(parameters: Float32Array, gradient: Float32Array): Learner['step'] {
  const means = new Float32Array(gradient.length);
  const squares = new Float32Array(gradient.length);
  let steps = 0;
  return (learningRate) => {
    steps++;
    const rate = (learningRate * Math.sqrt(1 - SQUARE_DECAY ** steps)) / (1 - MEAN_DECAY ** steps);
    for (let i = 0; i < gradient.length; i++) {
      const mean = (means[i] += (gradient[i] - means[i]) * (1 - MEAN_DECAY));
      const square = (squares[i] += (gradient[i] * gradient[i] - squares[i]) * (1 - SQUARE_DECAY));
      parameters[i] -= (rate * mean) / (Math.sqrt(square) + 1e-7);
    }
  };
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
