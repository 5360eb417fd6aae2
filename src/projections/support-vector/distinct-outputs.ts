import type { Rows } from '../../numeric/rows.js';

/** Output `c` is `offset + sign * targets[index]` of `sources[c]`. */
export interface DistinctOutputs {
  /** The columns that must be solved. */
  targets: Float64Array[];
  /** Per output, how it follows from one of them. */
  sources: { index: number; sign: number; offset: number }[];
}

/**
 * Finds the columns that repeat another, also shifted or mirrored: an SVR's solution shifts and
 * mirrors with them. Over a few seen classes, an attribute table is mostly such columns.
 */
export function distinctOutputs({ rows, columns, data }: Rows): DistinctOutputs {
  const targets: Float64Array[] = [];
  const sources = Array.from({ length: columns }, (_, column) => {
    const offset = data[column];
    const target = new Float64Array(rows);
    let sign = 0;
    for (let r = 0; r < rows; r++) {
      const value = data[r * columns + column] - offset;
      sign ||= Math.sign(value);
      target[r] = sign * value;
    }
    const index = targets.findIndex((other) => other.every((value, r) => value === target[r]));
    return { index: index >= 0 ? index : targets.push(target) - 1, sign, offset };
  });
  return { targets, sources };
}
