import { createByteRows, PANEL_ROWS } from '../numeric/byte-rows.js';
import { selectRank } from '../numeric/quantile.js';
import { rowAt, type Rows } from '../numeric/rows.js';
import { cosine } from '../numeric/vectors.js';

/** Finds the `count` rows most similar to a vector, nearest first and earlier rows first on a tie. */
type CosineSearch = (query: Float32Array, count: number) => { row: number; similarity: number }[];

const LARGEST_CODE = 127;
const LARGEST_SHORT = 32767;

/**
 * An exact search by cosine. A scan is bound by the memory it reads, so it reads an 8-bit copy of
 * the rows, made on first use, and only rows that rounding could have misplaced are compared in full.
 */
export function createCosineSearch(vectors: Rows): CosineSearch {
  let shortlist: ReturnType<typeof createShortlist> | undefined;
  return (query, count) => {
    if (count === 0) return [];
    shortlist ??= createShortlist(vectors);
    return shortlist(query, count)
      .map((row) => ({ row, similarity: cosine(query, rowAt(vectors, row)) }))
      .sort((a, b) => b.similarity - a.similarity)
      .slice(0, count);
  };
}

/** Gives the rows that may be among the `count` nearest. */
function createShortlist(vectors: Rows): (query: Float32Array, count: number) => number[] {
  const { rows, columns } = vectors;
  const bytes = createByteRows(rows, columns);
  const codes = new Int16Array(columns);
  let coarsest = 0;
  for (let row = 0; row < rows; row++) {
    const step = quantize(rowAt(vectors, row), LARGEST_CODE, codes);
    bytes.set(row, codes, step);
    coarsest = Math.max(coarsest, step);
  }
  const largest = Math.min(LARGEST_SHORT, Math.floor((2 ** 31 - 1) / LARGEST_CODE / columns));
  return (query, count) => {
    quantize(query, largest, codes);
    const { scores, peaks } = bytes.scan(codes);
    // Rounding a row moves its product by at most half the sum of the query's codes, and rounding
    // the query by at most half the sum of the row's. One row may gain that much and another lose it.
    const margin =
      coarsest * codes.reduce((sum, code) => sum + Math.abs(code), LARGEST_CODE * columns);
    // At least `count` rows reach the peak of this rank. The last panel's peak may be its padding.
    const rank = peaks.length - 1 - count;
    const bar = rank < 0 ? -Infinity : selectRank(peaks.slice(0, -1), rank) - margin;
    const kept: number[] = [];
    for (let panel = 0; panel < peaks.length; panel++) {
      if (peaks[panel] < bar) continue;
      const end = Math.min(rows, (panel + 1) * PANEL_ROWS);
      for (let row = panel * PANEL_ROWS; row < end; row++) if (scores[row] >= bar) kept.push(row);
    }
    return kept;
  };
}

/** Writes whole numbers up to `largest`, and returns the step that makes them a unit vector. */
function quantize(values: Float32Array, largest: number, codes: Int16Array): number {
  let peak = 0;
  let squares = 0;
  for (let i = 0; i < values.length; i++) {
    const square = values[i] * values[i];
    squares += square;
    if (square > peak) peak = square;
  }
  const scale = peak && largest / Math.sqrt(peak);
  // Truncating a positive number is several times as fast as Math.round.
  for (let i = 0; i < values.length; i++) codes[i] = ((values[i] * scale + 32768.5) | 0) - 32768;
  return scale && 1 / (scale * Math.sqrt(squares));
}
