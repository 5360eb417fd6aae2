import { dotProducts } from '../../../src/numeric/linear/product.js';
import { createRandom } from '../../../src/numeric/random.js';
import { selectRows, sliceRows, type Rows } from '../../../src/numeric/rows.js';

/** How many traits of a movement lie behind its features. */
const TRAITS = 12;

/**
 * A problem shaped like the paper's: windows of overlapping activities, each to be mapped to its
 * activity's word vector after PCA, which has one dimension an activity. No two outputs are alike,
 * so none is solved for free. A quarter as many windows again are kept for predicting.
 */
export function svrProblem(rows: number, columns: number, outputs: number): Record<string, Rows> {
  const { normal, integer } = createRandom(rows + columns);
  const noise = (height: number, width: number, scale: number): Rows => ({
    rows: height,
    columns: width,
    data: Float32Array.from({ length: height * width }, () => scale * normal()),
  });
  const blur = (matrix: Rows, scale: number): Rows => ({
    ...matrix,
    data: matrix.data.map((value) => value + scale * normal()),
  });
  const activities = Array.from({ length: rows * 1.25 }, () => integer(outputs));
  const traits = blur(selectRows(noise(outputs, TRAITS, 1), activities), 0.6);
  const features = blur(dotProducts(traits, noise(columns, TRAITS, TRAITS ** -0.5)), 0.3);
  return {
    inputs: sliceRows(features, 0, rows),
    targets: selectRows(noise(outputs, outputs, 0.3), activities.slice(0, rows)),
    queries: sliceRows(features, rows, features.rows),
  };
}
