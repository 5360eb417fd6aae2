import binary, { type Kernels } from './generated/decimals.js';
import { scratch } from './kernels/scratch.js';
import { placeAreas } from './workspace.js';

/** How the scanners treat a column. The kernel knows these by their numbers. */
export const enum Kind {
  Skip,
  Value,
  Ticks,
  Clock,
  SameText,
}

/** What the scanners read and write. Its fields never change type, so they compile once. */
export interface ScanState {
  kinds: Uint8Array;
  slots: Int32Array;
  /** A value's factor, or a time's ticks per second. */
  scales: Float64Array;
  /**
   * The bytes that a text cell, or a clock cell up to its seconds, had in the row before. For a
   * value, how its column last spelt a missing one.
   */
  expected: (Uint8Array | undefined)[];
  afterSeconds: Uint8Array;
  /** Holds one number: the time at which the clock cell's minute began. */
  minute: Float64Array;
  separator: number;
  decimalMark: number;
  newline: number;
  width: number;
  times: Float64Array;
  values: Float32Array;
  rows: number;
}

/** Their twin is the caller's own loop, which takes every line that they leave: here, all of them. */
const none = (): number => 0;
const DECIMAL_KERNELS = {
  binary,
  plain: (): Kernels => ({ findEnds: none, matchText: none, readNumbers: none }),
};

const POWERS = /* @__PURE__ */ Array.from({ length: 32 }, (_, n) =>
  Number(n < 16 ? `1e${n}` : `-1e${n - 16}`),
);
const RETURN = 13;

/**
 * Scans lines of the commonest kind, 16 bytes at a time, and returns where it stopped. They have no
 * quotes or padding, and numbers of up to 15 digits with no exponent. The last byte ends a line.
 */
export function scanDecimals(state: ScanState, text: Uint8Array): number {
  const { kinds, width, separator, newline, decimalMark } = state;
  let rows = Math.min(state.times.length - state.rows, Math.floor(text.length / kinds.length));
  const { at, length } = placeAreas({
    constants: 8 + 2 * POWERS.length,
    times: 2 * rows,
    values: rows * width,
    ends: text.length,
    text: text.length / 4,
  });
  const { floats, doubles, integers, bind } = scratch(length + text.length);
  const { findEnds, matchText, readNumbers } = bind(DECIMAL_KERNELS);
  const bytes = new Uint8Array(floats.buffer);
  const [start, end, stride] = [4 * at.text, 4 * at.text + text.length, 4 * kinds.length];
  integers.fill(0, 0, 4).fill(-1, 4, 8)[at.ends] = start - 1;
  doubles.set(POWERS, 4);
  bytes.fill(0, end, end + 32).set(text, start);
  const cells = findEnds(start, end, separator, newline, 4 * at.ends + 4);
  rows = Math.min(rows, Math.floor(cells / kinds.length));
  const lineEnd = text[text.length - 2] === RETURN ? [RETURN, newline] : [newline];

  for (let c = 0; c < kinds.length && rows > 0; c++) {
    const [kind, ends] = [kinds[c], 4 * (at.ends + c)];
    const closing = c < kinds.length - 1 ? [separator] : lineEnd;
    const before = kind >= Kind.Clock ? state.expected[c] : [];
    const after = kind === Kind.Clock ? [...state.afterSeconds, ...closing] : closing;
    if (!before) return 0;
    if (kind === Kind.Skip || kind >= Kind.Clock || after.length > 1) {
      bytes.set([...before, ...after], 4 * length);
      const most = kind === Kind.SameText ? 0 : text.length;
      rows = matchText(ends, stride, rows, 4 * length, before.length, after.length, most);
    }
    if (kind === Kind.Skip || kind === Kind.SameText) continue;
    const scale = kind === Kind.Clock ? state.minute[0] : state.scales[c];
    const [out, step] = kind === Kind.Value ? [at.values + state.slots[c], width] : [at.times, 2];
    const cell = [before.length, after.length, after[after.length - 1], decimalMark] as const;
    rows = readNumbers(ends, stride, rows, ...cell, kind, scale, 4 * out, 4 * step);
  }
  state.times.set(doubles.subarray(at.times / 2, at.times / 2 + rows), state.rows);
  state.values.set(floats.subarray(at.values, at.values + rows * width), state.rows * width);
  state.rows += rows;
  return integers[at.ends + rows * kinds.length] + 1 - start;
}
