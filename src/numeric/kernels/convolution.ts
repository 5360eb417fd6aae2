import binary, { type Kernels } from '../generated/convolution.js';
import type { Heap } from '../workspace.js';

const { fround } = Math;

/**
 * The loops of a network that multiplies 16-bit whole numbers, twice as many at once as floats.
 * The places of such shorts count in shorts, and all others are indices into a workspace's `floats`.
 */
export const CONVOLUTION_KERNELS = {
  binary,
  plain: ({ floats, integers }: Heap, shorts = new Int16Array(floats.buffer)): Kernels => ({
    /** Rounds `count` floats, a multiple of 4, to shorts of at most `most`, and gives their unit. */
    quantize(source, count, most, target) {
      let peak = fround(1e-20);
      for (let i = 0; i < count; i++) peak = Math.max(peak, Math.abs(floats[source + i]));
      const step = fround(peak / most);
      for (let i = 0, factor = fround(1 / step); i < count; i++) {
        shorts[target + i] = fround(fround(floats[source + i] * factor) + 12582912) - 12582912;
      }
      return step;
    },
    /**
     * Gives `units` outputs, a multiple of 8, of at least `floor` for each row, in the room of a
     * multiple of 4 rows. A row is `depth` shorts from its entry in `starts`, in the unit of its entry
     * in `steps`. At `weights` stand the units' packed shorts, then their scales, then their biases.
     */
    layer(starts, steps, rows, weights, depth, units, floor, out) {
      const scales = weights + (units * depth) / 2;
      for (let row = 0; row < rows; row++) {
        const start = integers[starts + row];
        for (let unit = 0, at = 2 * weights; unit < units; unit++) {
          let sum = 0;
          for (let k = 0; k < depth; k++) sum += shorts[start + k] * shorts[at++];
          const product = fround(fround(fround(sum) * floats[steps + row]) * floats[scales + unit]);
          floats[out++] = Math.max(floor, product + floats[scales + units + unit]);
        }
      }
    },
    /** The mean of each of some `columns`, a multiple of 4, and then the maximum of each. */
    pool(source, rows, columns, out) {
      for (let column = 0; column < columns; column++) {
        let [sum, most] = [0, -Infinity];
        for (let at = source + column; at < source + rows * columns; at += columns) {
          sum = fround(sum + floats[at]);
          most = Math.max(most, floats[at]);
        }
        floats[out + column] = sum / rows;
        floats[out + columns + column] = most;
      }
    },
  }),
};
