import { HarError } from '../../base/error.js';
import { rowAt, type Rows } from '../rows.js';
import { createWorkspace, placeAreas } from '../workspace.js';
import { MATRIX_KERNELS, padRows } from './matrix.js';
import { NETWORK_KERNELS } from './network.js';

/** Is added to each unit's variance before it is normalized. */
export const VARIANCE_FLOOR = 1e-3;
const MOST_FLOATS = 2 ** 28;

/** The width of a layer, and the largest batch: so many groups of so many rows. */
export interface LayerShape {
  units: number;
  groups: number;
  groupRows: number;
}

/**
 * A dense layer with ReLU and batch normalization, in training. It stays in one workspace, so a step
 * copies only the batch's features.
 */
export interface DenseLayer {
  /** One column per unit. A row of weights for each feature; then the biases, gains and shifts. */
  parameters: Rows;
  /** The slope of the last batch's loss by each parameter. */
  gradient: Float32Array;
  /** Each unit's mean over the last batch, and its standard deviation. */
  means: Float32Array;
  deviations: Float32Array;
  /** Embeds a batch of the examples. */
  forward(batch: readonly number[]): void;
  /** The dot products among `size` embedded rows of the batch, from `first` on. */
  products(first: number, size: number): Float32Array;
  /** Sets those rows' slopes to mixtures of them, by weights that have replaced their products. */
  mixSlopes(first: number, size: number): void;
  /** Carries the slopes of a batch of `rows` back to `gradient`. */
  backward(rows: number): void;
}

/** A layer of zeros, whose units are rounded up to a multiple of 8. */
export function createDenseLayer(examples: Rows, shape: LayerShape): DenseLayer {
  const units = padRows(shape.units);
  // The biases are the weights of one more input, which is always 1.
  const depth = examples.columns + 1;
  const count = (depth + 2) * units;
  const most = shape.groups * shape.groupRows;
  const { at, length } = placeAreas({
    parameters: count,
    gradient: count,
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
  const { pack, dots, transpose } = bind(MATRIX_KERNELS);
  const { packColumns, normalize, normalizeBack } = bind(NETWORK_KERNELS);
  const view = (place: number, size: number): Float32Array => floats.subarray(place, place + size);
  const learned = at.parameters + depth * units;

  /** `a · b`, for a `b` that is `units` wide. */
  function multiply(a: number, rows: number, inner: number, b: number, out: number): void {
    packColumns(b, inner, units, at.packed);
    dots(a, rows, at.packed, units, inner, out);
  }

  return {
    parameters: { rows: depth + 2, columns: units, data: view(at.parameters, count) },
    gradient: view(at.gradient, count),
    means: view(at.moments, units),
    deviations: view(at.moments + units, units),
    forward(batch) {
      view(at.inputs, batch.length * depth).fill(1);
      batch.forEach((row, i) => floats.set(rowAt(examples, row), at.inputs + i * depth));
      multiply(at.inputs, batch.length, depth, at.parameters, at.active);
      normalize(at.active, batch.length, units, learned, at.moments, at.embedded, VARIANCE_FLOOR);
    },
    products(first, size) {
      pack(at.embedded + first * units, size, units, at.packed);
      dots(at.embedded + first * units, size, at.packed, size, units, at.products);
      return view(at.products, size * size);
    },
    mixSlopes(first, size) {
      multiply(at.products, size, size, at.embedded + first * units, at.slopes + first * units);
    },
    backward(rows) {
      transpose(at.inputs, rows, depth, at.transposed);
      normalizeBack(at.active, rows, units, learned, at.moments, at.slopes, at.learnedSlopes);
      multiply(at.transposed, depth, rows, at.slopes, at.gradient);
      // Only now, because a product may spill.
      floats.set(view(at.learnedSlopes, 2 * units), at.gradient + depth * units);
    },
  };
}
