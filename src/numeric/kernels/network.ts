import binary, { type Kernels } from '../generated/network.js';
import type { Heap } from '../workspace.js';

/**
 * The loops that train a dense layer with ReLU and batch normalization. Places are indices into a
 * workspace's `floats`; `columns` and `units` are multiples of 8. At `learned` stand each unit's
 * gain and then each one's shift; at `moments` each one's mean and then its deviation.
 */
export const NETWORK_KERNELS = {
  binary,
  plain: ({ floats }: Heap): Kernels => ({
    /** Packs the columns of a matrix as `pack` does rows, so that `dots` gives the product `a · b`. */
    packColumns(source, depth, columns, target) {
      for (let column = 0; column < columns; column++) {
        for (let k = 0; k < depth; k++) floats[target++] = floats[source + k * columns + column];
      }
    },
    /** Applies ReLU to `values` in place, writes their `moments`, and normalizes them into `out`. */
    normalize(values, rows, units, learned, moments, out, epsilon) {
      const end = rows * units;
      for (let unit = 0; unit < units; unit++) {
        let [mean, variance] = [0, 0];
        for (let i = unit; i < end; i += units) {
          floats[values + i] = Math.max(floats[values + i], 0);
          mean += floats[values + i] / rows;
        }
        for (let i = unit; i < end; i += units) variance += (floats[values + i] - mean) ** 2 / rows;
        const deviation = Math.sqrt(variance + epsilon);
        floats[moments + unit] = mean;
        floats[moments + units + unit] = deviation;
        for (let i = unit; i < end; i += units) {
          const standard = (floats[values + i] - mean) / deviation;
          floats[out + i] = standard * floats[learned + unit] + floats[learned + units + unit];
        }
      }
    },
    /** Carries `slopes` back through `normalize` in place, and writes those of what is `learned`. */
    normalizeBack(values, rows, units, learned, moments, slopes, learnedSlopes) {
      const end = rows * units;
      for (let unit = 0; unit < units; unit++) {
        const [mean, deviation] = [floats[moments + unit], floats[moments + units + unit]];
        let [gainSlope, shiftSlope] = [0, 0];
        for (let i = unit; i < end; i += units) {
          gainSlope += (floats[slopes + i] * (floats[values + i] - mean)) / deviation;
          shiftSlope += floats[slopes + i];
        }
        floats[learnedSlopes + unit] = gainSlope;
        floats[learnedSlopes + units + unit] = shiftSlope;
        for (let i = unit; i < end; i += units) {
          const explained =
            (shiftSlope + (gainSlope * (floats[values + i] - mean)) / deviation) / rows;
          const slope = ((floats[slopes + i] - explained) * floats[learned + unit]) / deviation;
          floats[slopes + i] = floats[values + i] > 0 ? slope : 0;
        }
      }
    },
    /** One step of Adam. After the `values` stand their slopes, running means and running squares. */
    adam(values, count, rate, meanShare, squareShare) {
      for (let i = values; i < values + count; i++) {
        const [slope, mean, square] = [floats[i + count], i + 2 * count, i + 3 * count];
        floats[mean] += (slope - floats[mean]) * meanShare;
        floats[square] += (slope * slope - floats[square]) * squareShare;
        floats[i] -= (rate * floats[mean]) / (Math.sqrt(floats[square]) + 1e-7);
      }
    },
  }),
};
