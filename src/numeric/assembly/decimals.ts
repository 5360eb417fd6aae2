// AssemblyScript. ../decimals.ts lays out its memory. Places are bytes.
//
// A column is a loop of its own: V8 spills too much in one loop over whole lines.

// V8 rebuilds a vector constant at each use. An exported variable is only loaded.
/* eslint-disable prefer-const */
export let ZEROS = i8x16.splat(48);
export let NINES = i8x16.splat(9);
export let BY_10 = i16x8.splat(2561);
export let BY_100 = i32x4.splat(65636);
export let BY_10000 = i32x4.splat(75536);
/* eslint-enable prefer-const */

/** Sixteen bytes of zeros, sixteen of ones, and sixteen powers of ten, then their negatives. */
const MASKS: usize = 0;
const POWERS: usize = 32;

/** Lists the places of the bytes that end cells, and says how many there are. It may overrun. */
export function findEnds(at: usize, end: usize, separator: i32, newline: i32, ends: usize): usize {
  const separators = i8x16.splat(<i8>separator);
  const newlines = i8x16.splat(<i8>newline);
  let next = ends;
  for (; at < end; at += 32) {
    const low = v128.load(at);
    const high = v128.load(at, 16);
    let bits =
      i8x16.bitmask(v128.or(i8x16.eq(low, separators), i8x16.eq(low, newlines))) |
      (i8x16.bitmask(v128.or(i8x16.eq(high, separators), i8x16.eq(high, newlines))) << 16);
    let to = next;
    next += popcnt(bits) << 2;
    // Five at a time, wanted or not, so that the branch can be predicted.
    do {
      store<usize>(to, at + ctz(bits));
      store<usize>(to, at + ctz((bits &= bits - 1)), 4);
      store<usize>(to, at + ctz((bits &= bits - 1)), 8);
      store<usize>(to, at + ctz((bits &= bits - 1)), 12);
      store<usize>(to, at + ctz((bits &= bits - 1)), 16);
      to += 20;
    } while ((bits &= bits - 1));
  }
  return (next - ends) >> 2;
}

/**
 * Counts a column's first cells that start with the `before` bytes at `text` and end in the `after`
 * that follow them, with up to `most` between, which start no quote, comment or padding.
 */
export function matchText(
  ends: usize,
  stride: usize,
  rows: i32,
  text: usize,
  before: usize,
  after: usize,
  most: usize,
): i32 {
  for (let row = 0; row < rows; row++, ends += stride) {
    const first = load<usize>(ends) + 1;
    const last = load<usize>(ends, 4) + 1 - after;
    const between = last - first - before;
    if (between > most || (between > 0 && load<u8>(first + before) <= 35)) return row;
    if (!inline.always(same(first, text, before))) return row;
    if (!inline.always(same(last, text + before, after))) return row;
  }
  return rows;
}

/** Reads a column's first cells, without `before` and `after` bytes, for as long as they are plain. */
export function readNumbers(
  ends: usize,
  stride: usize,
  rows: i32,
  before: usize,
  after: usize,
  closer: i32,
  decimalMark: i32,
  kind: i32,
  scale: f64,
  out: usize,
  width: usize,
): i32 {
  const marks = i8x16.splat(<i8>decimalMark);
  for (let row = 0; row < rows; row++, ends += stride, out += width) {
    if (<i32>load<u8>(load<usize>(ends, 4)) !== closer) return row;
    const first = load<usize>(ends) + 1 + before;
    const last = load<usize>(ends, 4) + 1 - after;
    const sign = <usize>(load<u8>(first) === 45);
    // The cell's last 16 bytes, with those before the mark moved up over it.
    const tail = v128.load(last - 16);
    let decimals = <usize>clz(i8x16.bitmask(i8x16.eq(tail, marks)) << 16);
    let count = last - first - sign;
    let text = tail;
    if (decimals < min<usize>(count, 16)) {
      text = v128.bitselect(tail, v128.load(last - 17), v128.load(MASKS + decimals));
      count--;
    } else decimals = 0;
    if (count - 1 >= 15) return row;
    const digits = v128.and(v128.xor(text, ZEROS), v128.load(MASKS + count));
    if (v128.any_true(i8x16.sub_sat_u(digits, NINES))) return row;
    const fours = i32x4.dot_i16x8_s(i16x8.shr_u(i16x8.mul(digits, BY_10), 8), BY_100);
    const eights = i32x4.dot_i16x8_s(i16x8.narrow_i32x4_u(fours, fours), BY_10000);
    const halves = f64x2.convert_low_i32x4_s(eights);
    const whole =
      f64x2.extract_lane(halves, 0) * load<f64>(POWERS + 64) + f64x2.extract_lane(halves, 1);
    const power = load<f64>(POWERS + (decimals << 3) + (sign << 7));

    if (kind === 1) store<f32>(out, <f32>((whole / power) * scale));
    else if (kind === 2) store<f64>(out, whole / (power * scale));
    else {
      const seconds = floor(whole / power);
      if (last - first !== (decimals > 0 ? decimals + 3 : 2) || count - decimals !== 2) return row;
      if (seconds >= 60 || decimals > 9) return row;
      store<f64>(out, scale + (seconds + (whole - seconds * power) / power));
    }
  }
  return rows;
}

function same(a: usize, b: usize, length: usize): bool {
  for (let i: usize = 0; i < length; i += 16) {
    const differs = ctz(~i8x16.bitmask(i8x16.eq(v128.load(a + i), v128.load(b + i))));
    if (<usize>differs < min<usize>(16, length - i)) return false;
  }
  return true;
}
