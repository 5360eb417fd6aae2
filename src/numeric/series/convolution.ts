import { CONVOLUTION_KERNELS } from '../kernels/convolution.js';
import { reserveShelf, scratch, type Scratch } from '../kernels/scratch.js';
import { rowAt, type Rows } from '../rows.js';
import { placeAreas } from '../workspace.js';

/** A layer whose output `o` has the weights `scales[o]` times row `o` of `weights`, tap by tap. */
export interface QuantizedLayer {
  weights: Int8Array<ArrayBuffer>;
  scales: Float32Array;
  biases: Float32Array;
}

/**
 * Applies a layer to `count` equally long series, whose samples are the rows of `input`. The result
 * is a view of the scratch: good as the next layer's input, and until the scratch is next used.
 */
export type Convolution = (input: Rows, count: number) => Rows;

/**
 * A convolution over time with zeros past a series' ends, whose outputs are at least `floor`. With
 * a width of 1 it is a dense layer. It needs a multiple of 4 inputs and of 8 outputs.
 *
 * Each series is rounded to 16 bits on a scale of its own and the sums are exact, so a result
 * depends on its series alone, to the last bit.
 */
export function convolution(
  { weights, scales, biases }: QuantizedLayer,
  { width = 1, stride = 1, floor = -Infinity }: { width?: number; stride?: number; floor?: number },
): Convolution {
  const units = biases.length;
  const depth = weights.length / units;
  const most = Math.min(2 ** 15 - 1, Math.floor(2 ** 24 / depth) - 1);
  let kept: { shelf: Scratch['shelf']; place: number } | undefined;

  /** Packs the layer unless it is on the shelf, by way of the floats from `spare` on. */
  function pack(space: Scratch, spare: number): number {
    if (kept?.shelf === space.shelf) return kept.place;
    const place = reserveShelf(space, weights.length / 2 + 2 * units);
    new Int16Array(space.floats.buffer).set(weights, 2 * spare);
    space.matrix.pack(spare, units, depth / 2, place);
    space.floats.set(scales, place + weights.length / 2);
    space.floats.set(biases, place + weights.length / 2 + units);
    kept = { shelf: space.shelf, place };
    return place;
  }

  return ({ rows: samples, columns, data }, count) => {
    const size = data.length / count;
    const margin = ((width - 1) / 2) * columns;
    const places = Math.ceil(samples / count / stride);
    const rows = count * places;
    const { at, length } = placeAreas({
      floats: Math.max(data.length, (rows + 3) * units),
      shorts: (count * (size + margin) + margin) / 2,
      starts: rows,
      steps: rows,
    });
    const space = scratch(length + weights.length / 2);
    const { floats, integers } = space;
    const { quantize, layer } = space.bind(CONVOLUTION_KERNELS);
    if (data.buffer !== floats.buffer) floats.set(data);
    floats.fill(0, at.shorts, length);
    for (let series = 0, row = 0; series < count; series++) {
      const first = 2 * at.shorts + series * (size + margin);
      const step = quantize(series * size, size, most, first + margin);
      for (let place = 0; place < places; place++, row++) {
        integers[at.starts + row] = first + place * stride * columns;
        floats[at.steps + row] = step;
      }
    }
    layer(at.starts, at.steps, rows, pack(space, length), depth, units, floor, 0);
    return { rows, columns: units, data: floats.subarray(0, rows * units) };
  };
}

/**
 * Writes each series' means and then its maxima over time into its row of `pooled`, from column
 * `first` on. `map` must be the latest result of a {@link Convolution}, and stays good.
 */
export function poolOverTime(map: Rows, pooled: Rows, first: number): void {
  const { rows, columns, data } = map;
  const { floats, bind } = scratch();
  const length = rows / pooled.rows;
  for (let series = 0; series < pooled.rows; series++) {
    bind(CONVOLUTION_KERNELS).pool(series * length * columns, length, columns, data.length);
    rowAt(pooled, series).set(floats.subarray(data.length, data.length + 2 * columns), first);
  }
}
