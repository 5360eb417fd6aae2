import { centerRows } from '../../numeric/covariance.js';
import { columnMeans, createRows, rowAt, type Rows } from '../../numeric/rows.js';
import type { Workspace } from '../../numeric/workspace.js';
import type { Kernel } from '../kernel.js';
import type { Layout } from './layout.js';

/** Writes the kernel rows of at most a batch of examples to the given places in the workspace. */
export type RowWriter = (examples: readonly number[], places: readonly number[]) => void;

/**
 * Packs the examples into the workspace, ready to compute their kernel rows. `slack` is how many
 * roundings' worth of error a kernel value may have.
 */
export function createRowWriter(
  { floats, matrix }: Workspace,
  { width, batch, packed, batchIn, batchOut }: Layout,
  { inputs, gamma }: Kernel,
  slack: number,
): RowWriter {
  const lifted = gamma === undefined ? undefined : lift(inputs, slack / gamma);
  const source = lifted ?? inputs;
  const { rows, columns, data } = source;
  const pairs = lifted || gamma === undefined ? matrix.dots : matrix.distances;

  for (let start = 0; start < rows; start += batch) {
    const count = Math.min(batch, rows - start);
    floats.set(data.subarray(start * columns, (start + count) * columns), batchIn);
    matrix.pack(batchIn, count, columns, packed + start * columns);
  }

  return (examples, places) => {
    for (let i = 0, end = batchIn + columns; i < examples.length; i++, end += columns) {
      floats.set(rowAt(source, examples[i]), end - columns);
      if (!lifted) continue;
      floats[end - 2] = floats[end - 1];
      floats[end - 1] = 1;
    }
    pairs(batchIn, examples.length, packed, width, columns, batchOut);
    for (let i = 0, from = batchOut; i < examples.length; i++, from += width) {
      if (gamma === undefined) floats.copyWithin(places[i], from, from + width);
      else matrix.exp(from, width, lifted ? 2 * gamma : -gamma, places[i]);
    }
  };
}

/**
 * Extends each centered row `x` by `1` and `-|x|²/2`. Its dot product with another, whose last two
 * values are exchanged, is then `-distance²/2`, for two thirds of the work. That rounds in
 * proportion to `|x|²`, so there is no result when one is over `most`.
 */
function lift(inputs: Rows, most: number): Rows | undefined {
  const { rows, columns, data } = centerRows(inputs, columnMeans(inputs));
  const lifted = createRows(rows, columns + 2);
  for (let r = 0, from = 0, to = 0; r < rows; r++) {
    let square = 0;
    for (let c = 0; c < columns; c++, from++) {
      lifted.data[to++] = data[from];
      square += data[from] * data[from];
    }
    if (square > most) return undefined;
    lifted.data[to++] = 1;
    lifted.data[to++] = -square / 2;
  }
  return lifted;
}
