import { Kind, type ScanState } from '../../numeric/decimals.js';
import { fractionOfSecond } from './dates.js';
import type { RowLayout } from './row-layout.js';

// Enums, because a bundler turns constants into variables that the loop would have to load.
const enum Byte {
  Tab = 9,
  Return = 13,
  Space = 32,
  Quote = 34,
  Hash = 35,
  Plus = 43,
  Comma = 44,
  Minus = 45,
  Point = 46,
  Zero = 48,
  Colon = 58,
  Semicolon = 59,
  LowerE = 101,
}

const POWERS = /* @__PURE__ */ Float64Array.from({ length: 64 }, (_, n) => Number(`1e${n}`));

const enum Digits {
  InInt32 = 9,
  Exact = 15,
  Most = 23,
}

const KINDS = {
  skip: Kind.Skip,
  value: Kind.Value,
  ticks: Kind.Ticks,
  clock: Kind.Clock,
  date: Kind.SameText,
  label: Kind.SameText,
  subject: Kind.SameText,
};

/** Sets the loop up for a layout, with room for some rows. */
export function createScanState(
  { columns, separator, decimalMark, endsInReturn }: Omit<RowLayout, 'source'>,
  rows: number,
): ScanState {
  const width = columns.filter(({ role }) => role === 'value').length;
  return {
    kinds: Uint8Array.from(columns, ({ role }) => KINDS[role]),
    slots: Int32Array.from(columns, (column) => (column.role === 'value' ? column.slot : 0)),
    scales: Float64Array.from(columns, (column) =>
      column.role === 'value' ? column.scale : column.role === 'ticks' ? column.perSecond : 1,
    ),
    expected: columns.map(() => undefined),
    afterSeconds: new Uint8Array(0),
    minute: new Float64Array(1),
    separator: separator.charCodeAt(0),
    decimalMark: (decimalMark ?? '.').charCodeAt(0),
    newline: endsInReturn ? 13 : 10,
    width,
    times: new Float64Array(rows),
    values: new Float32Array(rows * width),
    rows: 0,
  };
}

/**
 * Scans whole lines for as long as they are plain, and returns where it stopped: at `end`, when the
 * arrays are full, or at a line that it leaves to `readRow`, which defines what a row means.
 * The byte before `end` must end a line.
 */
export function scanPlainRows(
  state: ScanState,
  bytes: Uint8Array,
  start: number,
  end: number,
): number {
  const { kinds, slots, scales, separator, decimalMark, newline, width, times, values } = state;
  const last = kinds.length - 1;
  const words = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
  const lastWord = bytes.length - 3;
  let row = state.rows;
  let lineStart = start;
  lines: while (lineStart < end && row < times.length) {
    let at = lineStart;
    let isEmpty = true;
    for (let column = 0; ; column++) {
      const kind = kinds[column];
      let byte = bytes[at];
      let isQuoted = false;
      if (byte <= Byte.Quote) {
        while (byte === Byte.Space || (byte === Byte.Tab && separator !== Byte.Tab))
          byte = bytes[++at];
        isQuoted = byte === Byte.Quote;
        if (isQuoted) byte = bytes[++at];
      }

      if (kind === Kind.Value || kind === Kind.Ticks) {
        // 1 for a minus, with no branch: a sensor's signs cannot be predicted.
        const sign = ((byte ^ Byte.Minus) - 1) >>> 31;
        at += byte === Byte.Plus ? 1 : sign;
        const first = at;
        let gathered = 0;
        let lowBits = 0;
        let digit;
        // Written out before and after the mark: a shared loop is a tenth slower.
        if (kind === Kind.Ticks) {
          for (let four; at < lastWord && (four = fourDigits(words, at)) >= 0; at += 4) {
            gathered = gathered * 1e4 + four;
            lowBits = (Math.imul(lowBits, 1e4) + four) | 0;
          }
        }
        for (; (digit = bytes[at] - Byte.Zero) >>> 0 < 10; at++) {
          gathered = gathered * 10 + digit;
          lowBits = (Math.imul(lowBits, 10) + digit) | 0;
        }
        let digits = at - first;
        let decimals = 0;
        if (digit === decimalMark - Byte.Zero && (decimalMark !== separator || isQuoted)) {
          const point = ++at;
          for (let four; at < lastWord && (four = fourDigits(words, at)) >= 0; at += 4) {
            gathered = gathered * 1e4 + four;
            lowBits = (Math.imul(lowBits, 1e4) + four) | 0;
          }
          for (; (digit = bytes[at] - Byte.Zero) >>> 0 < 10; at++) {
            gathered = gathered * 10 + digit;
            lowBits = (Math.imul(lowBits, 10) + digit) | 0;
          }
          decimals = at - point;
          digits += decimals;
        }
        if (digits > Digits.Most) break lines;
        if ((bytes[at] | 32) === Byte.LowerE) {
          const isNegative = bytes[++at] === Byte.Minus;
          if (isNegative || bytes[at] === Byte.Plus) at++;
          let exponent = bytes[at++] - Byte.Zero;
          if (exponent >>> 0 > 9 || digits === 0) break lines;
          if ((bytes[at] - Byte.Zero) >>> 0 < 10)
            exponent = exponent * 10 + bytes[at++] - Byte.Zero;
          decimals += isNegative ? exponent : -exponent;
          if (decimals < 0 || decimals >= POWERS.length) break lines;
        }
        if (digits === 0) {
          if (kind === Kind.Ticks || at !== first || sign === 1 || byte === Byte.Plus) break lines;
          const pastMissing = skipExpected(state.expected[column], bytes, at);
          if (pastMissing >= 0) at = pastMissing;
          else if (separator === Byte.Space) break lines;
          values[row * width + slots[column]] = NaN;
        } else if (kind === Kind.Value) {
          const value = (gathered / POWERS[decimals]) * (1 - 2 * sign);
          values[row * width + slots[column]] = value * scales[column];
          isEmpty = false;
        } else {
          const divisor = POWERS[decimals] * scales[column];
          const size =
            digits > Digits.Exact ? divideLong(gathered, lowBits, divisor) : gathered / divisor;
          times[row] = size * (1 - 2 * sign);
          isEmpty = false;
        }
      } else if (kind === Kind.Skip) {
        const closer = isQuoted ? Byte.Quote : separator;
        const first = at;
        while (byte !== closer && byte !== newline) {
          if (byte <= Byte.Space && separator === Byte.Space) break;
          byte = bytes[++at];
        }
        if (at === first ? separator === Byte.Space : column === 0 && bytes[first] === Byte.Hash)
          break lines;
      } else {
        at = skipExpected(state.expected[column], bytes, at);
        if (kind === Kind.Clock && at >= 0) {
          at = scanSeconds(state, bytes, at, row);
          isEmpty = false;
        }
        if (at < 0) break lines;
      }

      if (isQuoted && bytes[at++] !== Byte.Quote) break lines;
      if (column === last) break;
      if (bytes[at] !== separator) {
        while (bytes[at] === Byte.Space) at++;
        if (bytes[at] !== separator) break lines;
      }
      at++;
    }
    for (let byte = bytes[at]; byte !== newline; byte = bytes[++at]) {
      const isPadding =
        byte === Byte.Return || byte === Byte.Space || byte === Byte.Tab || byte === separator;
      if (!isPadding && !(byte === Byte.Semicolon && bytes[at + 1] <= Byte.Return)) break lines;
    }
    if (isEmpty) break;
    lineStart = at + 1;
    row++;
  }
  state.rows = row;
  return lineStart;
}

/** The value of the four bytes at `at` if they are all digits, or -1. */
function fourDigits(words: DataView, at: number): number {
  const digits = words.getInt32(at, true) ^ 0x30303030;
  if (((digits | (digits + 0x06060606)) & 0xf0f0f0f0) !== 0) return -1;
  const pairs = (Math.imul(digits, 10) + (digits >>> 8)) & 0x00ff00ff;
  return Math.imul(pairs, (100 << 16) + 1) >>> 16;
}

/**
 * Divides a whole number above 2^53, such as Unix nanoseconds. Its exact lowest 32 bits tell what
 * rounding took from `rounded`.
 */
function divideLong(rounded: number, lowBits: number, divisor: number): number {
  const lost = (lowBits - (rounded | 0)) | 0;
  const whole = Math.floor(rounded / divisor);
  return whole + (rounded - whole * divisor + lost) / divisor;
}

/** Where `expected` ends if it comes next, or -1. */
function skipExpected(expected: Uint8Array | undefined, bytes: Uint8Array, at: number): number {
  if (expected === undefined) return -1;
  for (let i = 0; i < expected.length; i++) if (bytes[at + i] !== expected[i]) return -1;
  return at + expected.length;
}

/** Reads the seconds of a clock cell whose minute is that of the row before. */
function scanSeconds(state: ScanState, bytes: Uint8Array, start: number, row: number): number {
  const tens = bytes[start] - Byte.Zero;
  const ones = bytes[start + 1] - Byte.Zero;
  if (tens >>> 0 > 5 || ones >>> 0 > 9) return -1;
  let at = start + 2;
  let seconds = tens * 10 + ones;
  const mark = bytes[at];
  if (
    mark === Byte.Point ||
    mark === Byte.Colon ||
    (mark === Byte.Comma && state.separator !== Byte.Comma)
  ) {
    const first = ++at;
    let gathered = 0;
    for (let digit = bytes[at] - Byte.Zero; digit >>> 0 < 10; digit = bytes[++at] - Byte.Zero) {
      gathered = (gathered * 10 + digit) | 0;
    }
    const length = at - first;
    if (length === 0 || length > Digits.InInt32) return -1;
    seconds +=
      mark === Byte.Colon ? fractionOfSecond(gathered, length, true) : gathered / POWERS[length];
  }
  state.times[row] = state.minute[0] + seconds;
  return skipExpected(state.afterSeconds, bytes, at);
}
