import { createRows, sliceRows, toRows, type Rows, type RowsLike } from '../numeric/rows.js';
import type { Scores } from './projection.js';

/**
 * Scores windows a block of rows at a time, so that memory stays bounded however many windows
 * there are. `fill` writes into its block's part of the result, where novelty starts at Infinity.
 */
export function scoreInBlocks(
  given: RowsLike,
  { candidates, blockRows }: { candidates: number; blockRows: number },
  fill: (block: Rows, scores: Required<Scores>) => void,
): Required<Scores> {
  const input = toRows(given);
  const logits = createRows(input.rows, candidates);
  const novelty = new Float32Array(input.rows).fill(Infinity);
  for (let first = 0; first < input.rows; first += blockRows) {
    const end = Math.min(input.rows, first + blockRows);
    const part = { logits: sliceRows(logits, first, end), novelty: novelty.subarray(first, end) };
    fill(sliceRows(input, first, end), part);
  }
  return { logits, novelty };
}
