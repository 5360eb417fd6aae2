import binary, { type Kernels } from './generated/bytes.js';
import { createWorkspace, type Heap } from './workspace.js';

/** Rows are scanned in panels of this many. */
export const PANEL_ROWS = 32;

/** Rows of 8-bit whole numbers, in memory of their own, for scanning many rows with one query. */
interface ByteRows {
  /** Stores a row, and the factor that its dot products are multiplied by. */
  set(row: number, codes: Int16Array, scale: number): void;
  /**
   * Each row's scaled dot product with the query, which must fit in 32 bits before scaling, and the
   * largest of each panel. Rows past the last score 0. The next scan reuses both arrays.
   */
  scan(query: Int16Array): { scores: Float32Array; peaks: Float32Array };
}

const BYTE_KERNELS = {
  binary,
  plain({ floats }: Heap): Kernels {
    const bytes = new Int8Array(floats.buffer);
    return {
      /**
       * Fills `scores` and `peaks`. For each two columns in turn, a panel of `codes` holds the two
       * values of each of its rows. Places count in bytes.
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

/** Room for `rows` rows, which start as zeros. */
export function createByteRows(rows: number, columns: number): ByteRows {
  const width = Math.ceil(columns / 2) * 2;
  const panels = Math.ceil(rows / PANEL_ROWS);
  const padded = panels * PANEL_ROWS;
  const scalesAt = padded * width;
  const scoresAt = scalesAt + 4 * padded;
  const peaksAt = scoresAt + 4 * padded;
  const queryAt = peaksAt + 4 * panels;
  const workspace = createWorkspace((queryAt + 2 * width) / 4);
  const kernels = workspace.bind(BYTE_KERNELS);
  const { buffer } = workspace.floats;
  const bytes = new Int8Array(buffer);
  const shorts = new Int16Array(buffer, queryAt, width);
  const scores = new Float32Array(buffer, scoresAt, rows);
  const peaks = new Float32Array(buffer, peaksAt, panels);
  return {
    set(row, codes, scale) {
      const start = rowStart(row, width);
      for (let k = 0; k < columns; k++) bytes[start + (k & ~1) * PANEL_ROWS + (k & 1)] = codes[k];
      workspace.floats[scalesAt / 4 + row] = scale;
    },
    scan(query) {
      shorts.set(query);
      kernels.scan(queryAt, width, 0, scalesAt, panels, scoresAt, peaksAt);
      return { scores, peaks };
    },
  };
}

function rowStart(row: number, width: number): number {
  const lane = row % PANEL_ROWS;
  return (row - lane) * width + 2 * lane;
}
