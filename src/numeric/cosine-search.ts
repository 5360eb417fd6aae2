import binary, { type Kernels } from './generated/bytes.js';
import { selectRank } from './series/quantile.js';
import { rowAt, type Rows } from './rows.js';
import { cosine } from './vectors.js';
import { createWorkspace, placeAreas, type Heap } from './workspace.js';

/** Finds the `count` rows most similar to a vector, nearest first and earlier rows first on a tie. */
type CosineSearch = (query: Float32Array, count: number) => { row: number; similarity: number }[];

/** Rows are scanned in panels of this many. */
const PANEL_ROWS = 32;
const LARGEST_CODE = 127;
const LARGEST_SHORT = 32767;

const BYTE_KERNELS = {
  binary,
  plain({ floats }: Heap): Kernels {
    const bytes = new Int8Array(floats.buffer);
    return {
      /**
       * Writes each row's scaled dot product with the query, and the largest of each panel. For
       * each two columns in turn, a panel of `codes` holds the two values of each of its rows.
       * Places count in bytes.
       */
      scan(query, width, codes, scales, panels, scores, peaks) {
        const shorts = new Int16Array(floats.buffer, query, width);
        floats.fill(-Infinity, peaks / 4, peaks / 4 + panels);
        for (let row = 0; row < panels * PANEL_ROWS; row++) {
          let sum = 0;
          let at = codes + rowStart(row, width);
          for (let k = 0; k < width; k += 2, at += 2 * PANEL_ROWS) {
            sum += bytes[at] * shorts[k] + bytes[at + 1] * shorts[k + 1];
          }
          const score = (floats[scores / 4 + row] = sum * floats[scales / 4 + row]);
          const peak = peaks / 4 + Math.floor(row / PANEL_ROWS);
          floats[peak] = Math.max(floats[peak], score);
        }
      },
    };
  },
};

/**
 * An exact search by cosine. A scan is bound by the memory it reads, so it reads an 8-bit copy of
 * the rows, and only rows that rounding could have misplaced are compared in full.
 */
export function createCosineSearch(vectors: Rows): CosineSearch {
  const { rows, columns } = vectors;
  const width = Math.ceil(columns / 2) * 2;
  const panels = Math.ceil(rows / PANEL_ROWS);
  const padded = panels * PANEL_ROWS;
  const { at, length } = placeAreas({
    codes: (padded * width) / 4,
    scales: padded,
    scores: padded,
    peaks: panels,
    query: width / 2,
  });
  const { floats, bind } = createWorkspace(length);
  const { scan } = bind(BYTE_KERNELS);
  const bytes = new Int8Array(floats.buffer);
  const codes = new Int16Array(floats.buffer, 4 * at.query, columns);
  const peaks = floats.subarray(at.peaks, at.peaks + panels);
  let coarsest = 0;
  for (let row = 0; row < rows; row++) {
    const step = (floats[at.scales + row] = quantize(rowAt(vectors, row), LARGEST_CODE, codes));
    const start = rowStart(row, width);
    for (let k = 0; k < columns; k++) bytes[start + (k & ~1) * PANEL_ROWS + (k & 1)] = codes[k];
    coarsest = Math.max(coarsest, step);
  }
  // A dot product must fit in 32 bits.
  const largest = Math.min(LARGEST_SHORT, Math.floor((2 ** 31 - 1) / LARGEST_CODE / columns));
  return (query, count) => {
    quantize(query, largest, codes);
    scan(4 * at.query, width, 0, 4 * at.scales, panels, 4 * at.scores, 4 * at.peaks);
    // Rounding a row moves its product by at most half the sum of the query's codes, and rounding
    // the query by at most half the sum of the row's. One row may gain that much and another lose it.
    const margin =
      coarsest * codes.reduce((sum, code) => sum + Math.abs(code), LARGEST_CODE * columns);
    // At least `count` rows reach the peak of this rank. The last panel's peak may be its padding.
    const rank = panels - 1 - count;
    const bar = rank < 0 ? -Infinity : selectRank(peaks.slice(0, -1), rank) - margin;
    const kept: ReturnType<CosineSearch> = [];
    for (let panel = 0; panel < panels; panel++) {
      if (peaks[panel] < bar) continue;
      for (let row = panel * PANEL_ROWS; row < Math.min(rows, (panel + 1) * PANEL_ROWS); row++) {
        if (floats[at.scores + row] < bar) continue;
        kept.push({ row, similarity: cosine(query, rowAt(vectors, row)) });
      }
    }
    return kept.sort((a, b) => b.similarity - a.similarity).slice(0, count);
  };
}

function rowStart(row: number, width: number): number {
  const lane = row % PANEL_ROWS;
  return (row - lane) * width + 2 * lane;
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
