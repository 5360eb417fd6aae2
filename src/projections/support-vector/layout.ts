import { HarError } from '../../base/error.js';
import { padRows, withSpill } from '../../numeric/kernels/matrix.js';
import type { Rows } from '../../numeric/rows.js';
import { placeAreas } from '../../numeric/workspace.js';

/** Where each array of one fit lies in its workspace, counted in floats, and how large they are. */
export interface Layout {
  /** The length of a kernel row: the number of examples, padded. */
  width: number;
  /** How many kernel rows the cache holds. */
  slots: number;
  /** How many kernel rows are computed together. */
  batch: number;
  /** The most examples in a working set. */
  setSize: number;
  /** How many outputs are solved side by side. */
  lanes: number;
  /** The packed examples, with room for two more columns. */
  packed: number;
  /** One batch of examples. */
  batchIn: number;
  /** Their kernel rows. */
  batchOut: number;
  /** Each lane's residuals, rise offsets and fall offsets, which are doubles. */
  slopes: number;
  /** Per example, a double: 1 when its kernel row is not cached, and otherwise 0. */
  charges: number;
  /** The examples that a survey puts forward. */
  nominees: number;
  /** The places of four kernel rows to subtract from the residuals. */
  moved: number;
  /** Their weights, which are doubles. */
  weights: number;
  /** The examples in the working set. */
  members: number;
  /** What each member gains per unit that its coefficient rises. */
  rises: number;
  /** What each member loses per unit that its coefficient falls. */
  falls: number;
  /** Each member's kernel with itself. */
  diagonal: number;
  /** The kernel among the members. */
  block: number;
  /** The cached kernel rows. */
  cache: number;
  /** The size of the workspace. */
  length: number;
}

const MOST_MEMBERS = 2048;
const LEAST_SLOTS = 16;
const MOST_LANES = 32;
const MOST_BATCH = 32;
const FLOATS_PER_MEGABYTE = 2 ** 18;
const MOST_MEGABYTES = 2000;

/** Plans the memory for fitting `outputs` columns, and refuses a fit that needs too much. */
export function planLayout(
  { rows, columns }: Rows,
  outputs: number,
  cacheMegabytes: number,
): Layout {
  const width = padRows(rows);
  const affordable = Math.floor((cacheMegabytes * FLOATS_PER_MEGABYTE) / width);
  const slots = Math.min(width, Math.max(LEAST_SLOTS, affordable));
  const setSize = Math.min(MOST_MEMBERS, slots & ~7);
  const batch = Math.min(MOST_BATCH, setSize);
  const lanes = Math.min(MOST_LANES, outputs);
  const sizes = {
    packed: width * (columns + 2),
    batchIn: batch * (columns + 2),
    batchOut: batch * width,
    slopes: 6 * lanes * width,
    charges: 2 * width,
    nominees: 2 * setSize + 2,
    moved: 4,
    weights: 8,
    members: setSize,
    rises: setSize,
    falls: setSize,
    diagonal: setSize,
    block: setSize * setSize,
    cache: slots * width,
  };
  const { at, length } = placeAreas(sizes, withSpill);
  const megabytes = Math.ceil(length / FLOATS_PER_MEGABYTE);
  if (megabytes > MOST_MEGABYTES) {
    throw new HarError(
      'limit',
      `SVR on ${rows} rows of ${columns} features needs ${megabytes} MB, over the limit of ` +
        `${MOST_MEGABYTES} MB. Use fewer rows, a smaller cacheMegabytes, or ridge().`,
    );
  }
  return { width, slots, batch, setSize, lanes, ...at, length };
}
