// AssemblyScript. The twins in ../kernels/matrix.ts say what each export does.
//
// Each sum is taken in order along the depth, in one lane, whichever tile computes it. That is why
// a row's result does not depend on the rows around it.

/** The bytes of one step along a packed panel: one value from each of its 8 rows. */
const STEP: usize = 32;

export function pack(source: usize, rows: usize, depth: usize, target: usize): void {
  for (let row: usize = 0; row < rows; row += 8) {
    turn(source + row * depth, rows - row, depth, target + row * depth, 8);
  }
}

export function transpose(source: usize, rows: usize, columns: usize, target: usize): void {
  turn(source, rows, columns, target, rows);
}

/** Transposes `width` rows, of which those past the first `rows` repeat the last. */
function turn(source: usize, rows: usize, columns: usize, target: usize, width: usize): void {
  const stride = columns << 2;
  const step = width << 2;
  const last = (source << 2) + (rows - 1) * stride;
  // The last four rows spill into the next row of the target, so they go first.
  for (let row = (width + 3) & ~3; row > 0;) {
    row -= 4;
    const r0 = min((source << 2) + row * stride, last);
    const r1 = min(r0 + stride, last);
    const r2 = min(r1 + stride, last);
    const r3 = min(r2 + stride, last);
    let to = (target + row) << 2;
    let k: usize = 0;
    for (; k + 16 <= stride; k += 16, to += step) {
      const a = v128.load(r0 + k);
      const b = v128.load(r1 + k);
      const c = v128.load(r2 + k);
      const d = v128.load(r3 + k);
      const abLow = f32x4.shuffle(a, b, 0, 4, 1, 5);
      const cdLow = f32x4.shuffle(c, d, 0, 4, 1, 5);
      const abHigh = f32x4.shuffle(a, b, 2, 6, 3, 7);
      const cdHigh = f32x4.shuffle(c, d, 2, 6, 3, 7);
      v128.store(to, f64x2.shuffle(abLow, cdLow, 0, 2));
      v128.store((to += step), f64x2.shuffle(abLow, cdLow, 1, 3));
      v128.store((to += step), f64x2.shuffle(abHigh, cdHigh, 0, 2));
      v128.store((to += step), f64x2.shuffle(abHigh, cdHigh, 1, 3));
    }
    for (; k < stride; k += 4, to += step) {
      store<f32>(to, load<f32>(r0 + k));
      store<f32>(to, load<f32>(r1 + k), 4);
      store<f32>(to, load<f32>(r2 + k), 8);
      store<f32>(to, load<f32>(r3 + k), 12);
    }
  }
}

export function dots(a: usize, m: usize, b: usize, n: usize, depth: usize, out: usize): void {
  inline.always(pairs(a << 2, m, b << 2, n, depth << 2, out << 2, false));
}

export function distances(a: usize, m: usize, b: usize, n: usize, depth: usize, out: usize): void {
  inline.always(pairs(a << 2, m, b << 2, n, depth << 2, out << 2, true));
}

function pairs(a: usize, m: usize, b: usize, n: usize, stride: usize, out: usize, gap: bool): void {
  const tiled = m & ~3;
  // The last panel spills into the next row of `out`, so it goes first and is overwritten.
  for (let j = (n + 7) & ~7; j > 0;) {
    j -= 8;
    for (let i: usize = 0; i < tiled; i += 4) {
      const to = out + ((i * n + j) << 2);
      inline.always(tile(a + i * stride, b + j * stride, stride, to, n << 2, gap));
    }
  }
  const last = b + ((n - 1) & ~7) * stride;
  for (let i = tiled; i < m; i++) {
    for (let j: usize = 0; j < n; j += 16) {
      const first = b + j * stride;
      const to = out + ((i * n + j) << 2);
      inline.always(strip(a + i * stride, first, min(first + 8 * stride, last), stride, to, gap));
    }
  }
}

/** Four rows against one panel. */
function tile(a: usize, b: usize, stride: usize, out: usize, width: usize, gap: bool): void {
  let s0 = f32x4.splat(0);
  let s1 = s0;
  let s2 = s0;
  let s3 = s0;
  let s4 = s0;
  let s5 = s0;
  let s6 = s0;
  let s7 = s0;
  const end = a + stride;
  do {
    const low = v128.load(b);
    const high = v128.load(b, 16);
    let x = v128.load32_splat(a);
    s0 = inline.always(add(s0, x, low, gap));
    s1 = inline.always(add(s1, x, high, gap));
    x = v128.load32_splat(a + stride);
    s2 = inline.always(add(s2, x, low, gap));
    s3 = inline.always(add(s3, x, high, gap));
    x = v128.load32_splat(a + 2 * stride);
    s4 = inline.always(add(s4, x, low, gap));
    s5 = inline.always(add(s5, x, high, gap));
    x = v128.load32_splat(a + 3 * stride);
    s6 = inline.always(add(s6, x, low, gap));
    s7 = inline.always(add(s7, x, high, gap));
    a += 4;
    b += STEP;
  } while (a < end);
  v128.store(out, s0);
  v128.store(out, s1, 16);
  v128.store((out += width), s2);
  v128.store(out, s3, 16);
  v128.store((out += width), s4);
  v128.store(out, s5, 16);
  v128.store((out += width), s6);
  v128.store(out, s7, 16);
}

/** One row against two panels. */
function strip(a: usize, b: usize, c: usize, stride: usize, out: usize, gap: bool): void {
  let s0 = f32x4.splat(0);
  let s1 = s0;
  let s2 = s0;
  let s3 = s0;
  const end = a + stride;
  do {
    const x = v128.load32_splat(a);
    s0 = inline.always(add(s0, x, v128.load(b), gap));
    s1 = inline.always(add(s1, x, v128.load(b, 16), gap));
    s2 = inline.always(add(s2, x, v128.load(c), gap));
    s3 = inline.always(add(s3, x, v128.load(c, 16), gap));
    a += 4;
    b += STEP;
    c += STEP;
  } while (a < end);
  v128.store(out, s0);
  v128.store(out, s1, 16);
  v128.store(out, s2, 32);
  v128.store(out, s3, 48);
}

function add(sum: v128, x: v128, y: v128, gap: bool): v128 {
  if (!gap) return f32x4.add(sum, f32x4.mul(x, y));
  const difference = f32x4.sub(x, y);
  return f32x4.add(sum, f32x4.mul(difference, difference));
}

export function preciseDots(
  a: usize,
  m: usize,
  b: usize,
  n: usize,
  depth: usize,
  out: usize,
): void {
  for (let i: usize = 0; i < m; i++) {
    for (let j: usize = 0; j < n; j += 8) {
      let s0 = f64x2.splat(0);
      let s1 = s0;
      let s2 = s0;
      let s3 = s0;
      let panel = (b + j * depth) << 2;
      let at = (a + i * depth) << 2;
      for (const end = at + (depth << 2); at < end;) {
        let low = f32x4.splat(0);
        let high = low;
        const stop = min(at + 64, end);
        do {
          const x = v128.load32_splat(at);
          low = f32x4.add(low, f32x4.mul(x, v128.load(panel)));
          high = f32x4.add(high, f32x4.mul(x, v128.load(panel, 16)));
          panel += STEP;
        } while ((at += 4) < stop);
        s0 = f64x2.add(s0, f64x2.promote_low_f32x4(low));
        s1 = f64x2.add(s1, f64x2.promote_low_f32x4(f64x2.shuffle(low, low, 1, 1)));
        s2 = f64x2.add(s2, f64x2.promote_low_f32x4(high));
        s3 = f64x2.add(s3, f64x2.promote_low_f32x4(f64x2.shuffle(high, high, 1, 1)));
      }
      const to = (out + i * n + j) << 2;
      v128.store(to, f32x4.demote_f64x2_zero(s0));
      v128.store(to, f32x4.demote_f64x2_zero(s1), 8);
      v128.store(to, f32x4.demote_f64x2_zero(s2), 16);
      v128.store(to, f32x4.demote_f64x2_zero(s3), 24);
    }
  }
}

// V8 rebuilds a vector constant at each use, which triples the cost of `exp`. An exported variable
// is only loaded.
/* eslint-disable prefer-const */
export let LEAST = f32x4.splat(-88);
export let MOST = f32x4.splat(89);
/** Adding 1.5 × 2^23 + 127 rounds a number and leaves it, with the exponent's bias, in the low bits. */
export let ROUNDER = f32x4.splat(12583039);
export let LOG2_E = f32x4.splat(1.442695);
/** ln 2 in two parts, of which the first multiplies exactly. */
export let LN2 = f32x4.splat(0.693359375);
export let LN2_REST = f32x4.splat(-2.1219444e-4);
export let ONE = f32x4.splat(1);
export let C2 = f32x4.splat(1.0 / 2);
export let C3 = f32x4.splat(1.0 / 6);
export let C4 = f32x4.splat(1.0 / 24);
export let C5 = f32x4.splat(1.0 / 120);
export let C6 = f32x4.splat(1.0 / 720);
export let C7 = f32x4.splat(1.0 / 5040);
/* eslint-enable prefer-const */

/** Splits `x` into `k ln 2 + r`; `2^k` goes into the exponent bits and `e^r` is a Taylor series. */
export function exp(source: usize, count: usize, scale: f32, target: usize): void {
  const factor = f32x4.splat(scale);
  source <<= 2;
  target <<= 2;
  // Two short passes overlap in the processor far better than one long chain of dependent steps.
  for (let at: usize = 0; at < count << 2; at += 16) {
    const x = f32x4.mul(v128.load(source + at), factor);
    v128.store(target + at, f32x4.pmin(f32x4.pmax(x, LEAST), MOST));
  }
  for (const end = target + (count << 2); target < end; target += 16) {
    const x = v128.load(target);
    const shifted = f32x4.add(f32x4.mul(x, LOG2_E), ROUNDER);
    const k = f32x4.sub(shifted, ROUNDER);
    const r = f32x4.sub(f32x4.sub(x, f32x4.mul(k, LN2)), f32x4.mul(k, LN2_REST));
    const square = f32x4.mul(r, r);
    const low = f32x4.add(f32x4.mul(square, f32x4.add(f32x4.mul(r, C3), C2)), r);
    const top = f32x4.mul(square, f32x4.add(f32x4.mul(r, C7), C6));
    const high = f32x4.add(top, f32x4.add(f32x4.mul(r, C5), C4));
    const series = f32x4.add(f32x4.add(f32x4.mul(f32x4.mul(square, square), high), low), ONE);
    v128.store(target, f32x4.mul(series, i32x4.shl(shifted, 23)));
  }
}
