// AssemblyScript. The twins in ../kernels/smo.ts say what each export does.
//
// To find where a maximum lies, each value carries its index in its lowest bits: 11 of a float, or
// 24 of a double.
import { largest, pairAt } from './shared/vectors';

// V8 rebuilds a vector constant at each use; an exported variable is only loaded.
/* eslint-disable prefer-const */
export let VALUE_BITS = i32x4.splat(~2047);
export let DOUBLE_BITS = i64x2.splat(~0xffffff);
export let FOUR = i32x4.splat(4);
export let LEAST_CURVATURE = f32x4.splat(1e-12);
/* eslint-enable prefer-const */

export function step(
  rises: usize,
  falls: usize,
  count: usize,
  first: usize,
  second: usize,
  amount: f32,
): i32 {
  rises <<= 2;
  falls <<= 2;
  first <<= 2;
  second <<= 2;
  const factor = f32x4.splat(amount);
  let index = i32x4(0, 1, 2, 3);
  let highest = f32x4.splat(-Infinity);
  let lowest = f32x4.splat(Infinity);
  let at: usize = 0;
  do {
    const change = f32x4.mul(factor, f32x4.sub(v128.load(first + at), v128.load(second + at)));
    const rise = f32x4.sub(v128.load(rises + at), change);
    const fall = f32x4.sub(v128.load(falls + at), change);
    v128.store(rises + at, rise);
    v128.store(falls + at, fall);
    highest = f32x4.pmax(highest, tag(rise, index));
    lowest = f32x4.pmin(lowest, fall);
    index = i32x4.add(index, FOUR);
    at += 16;
  } while (at < count << 2);
  store<f32>(falls + at, -largest(f32x4.neg(lowest)));
  return reinterpret<i32>(largest(highest)) & 2047;
}

export function partner(
  falls: usize,
  diagonal: usize,
  count: usize,
  row: usize,
  rise: f32,
  own: f32,
): i32 {
  falls <<= 2;
  diagonal <<= 2;
  row <<= 2;
  const top = f32x4.splat(rise);
  const owns = f32x4.splat(own);
  let index = i32x4(0, 1, 2, 3);
  let best = f32x4.splat(0);
  let at: usize = 0;
  do {
    const slope = f32x4.pmax(f32x4.sub(top, v128.load(falls + at)), f32x4.splat(0));
    const shared = v128.load(row + at);
    const curvature = f32x4.add(
      f32x4.sub(owns, shared),
      f32x4.sub(v128.load(diagonal + at), shared),
    );
    const gain = f32x4.div(f32x4.mul(slope, slope), f32x4.pmax(curvature, LEAST_CURVATURE));
    best = f32x4.pmax(best, tag(gain, index));
    index = i32x4.add(index, FOUR);
    at += 16;
  } while (at < count << 2);
  return reinterpret<i32>(largest(best)) & 2047;
}

export function survey(
  slopes: usize,
  count: usize,
  charges: usize,
  groups: usize,
  level: f64,
  handicap: f64,
  out: usize,
): void {
  const span = count << 3;
  const stride = i64x2.splat(groups);
  const middle = f64x2.splat(level);
  const scale = f64x2.splat(handicap);
  let highest = f64x2.splat(-Infinity);
  let lowest = f64x2.splat(Infinity);
  for (let group: usize = 0; group < groups; group += 2) {
    let index = i64x2.replace_lane(i64x2.splat(group), 1, group + 1);
    let high = f64x2.splat(-Infinity);
    let low = f64x2.splat(Infinity);
    for (let at = group << 3; at < span; at += groups << 3) {
      const from = (slopes << 3) + at;
      const residual = f64x2.sub(v128.load(from), middle);
      const rise = f64x2.add(residual, v128.load(from + span));
      const fall = f64x2.add(residual, v128.load(from + 2 * span));
      const charge = f64x2.mul(scale, v128.load((charges << 3) + at));
      highest = f64x2.pmax(highest, tagDoubles(rise, index));
      lowest = f64x2.pmin(lowest, tagDoubles(fall, index));
      high = f64x2.pmax(high, tagDoubles(f64x2.sub(rise, charge), index));
      low = f64x2.pmin(low, tagDoubles(f64x2.add(fall, charge), index));
      index = i64x2.add(index, stride);
    }
    writeIndices(out + 2 * group + 2, high, low);
  }
  highest = f64x2.pmax(highest, f64x2.shuffle(highest, highest, 1, 0));
  lowest = f64x2.pmin(lowest, f64x2.shuffle(lowest, lowest, 1, 0));
  store<i32>(out << 2, i32x4.extract_lane(highest, 0) & 0xffffff);
  store<i32>(out << 2, i32x4.extract_lane(lowest, 0) & 0xffffff, 4);
}

export function gather(row: usize, indices: usize, count: usize, target: usize): void {
  row <<= 2;
  indices <<= 2;
  target <<= 2;
  for (const end = target + (count << 2); target < end; target += 16, indices += 16) {
    store<f32>(target, load<f32>(row + (load<u32>(indices) << 2)));
    store<f32>(target, load<f32>(row + (load<u32>(indices, 4) << 2)), 4);
    store<f32>(target, load<f32>(row + (load<u32>(indices, 8) << 2)), 8);
    store<f32>(target, load<f32>(row + (load<u32>(indices, 12) << 2)), 12);
  }
}

export function subtractRows(totals: usize, count: usize, rows: usize, weights: usize): void {
  const a = load<u32>(rows << 2) << 2;
  const b = load<u32>(rows << 2, 4) << 2;
  const c = load<u32>(rows << 2, 8) << 2;
  const d = load<u32>(rows << 2, 12) << 2;
  const wa = v128.load64_splat(weights << 3);
  const wb = v128.load64_splat(weights << 3, 8);
  const wc = v128.load64_splat(weights << 3, 16);
  const wd = v128.load64_splat(weights << 3, 24);
  totals <<= 3;
  for (let at: u32 = 0; at < count << 2; at += 8, totals += 16) {
    const front = f64x2.add(weigh(a + at, wa), weigh(b + at, wb));
    const back = f64x2.add(weigh(c + at, wc), weigh(d + at, wd));
    v128.store(totals, f64x2.sub(v128.load(totals), f64x2.add(front, back)));
  }
}

export function subtractRowsCoarsely(
  totals: usize,
  count: usize,
  rows: usize,
  weights: usize,
): void {
  const a = load<u32>(rows << 2) << 2;
  const b = load<u32>(rows << 2, 4) << 2;
  const c = load<u32>(rows << 2, 8) << 2;
  const d = load<u32>(rows << 2, 12) << 2;
  // V8 would repeat a conversion inside the loop, but does not move a load into it.
  for (let k: usize = 0; k < 4; k++)
    store<f32>((weights << 3) + 4 * k, f32(load<f64>((weights + k) << 3)));
  const wa = v128.load32_splat(weights << 3);
  const wb = v128.load32_splat(weights << 3, 4);
  const wc = v128.load32_splat(weights << 3, 8);
  const wd = v128.load32_splat(weights << 3, 12);
  totals <<= 3;
  for (let at: u32 = 0; at < count << 2; at += 16, totals += 32) {
    const front = f32x4.add(f32x4.mul(v128.load(a + at), wa), f32x4.mul(v128.load(b + at), wb));
    const back = f32x4.add(f32x4.mul(v128.load(c + at), wc), f32x4.mul(v128.load(d + at), wd));
    const sum = f32x4.add(front, back);
    const upper = f64x2.shuffle(sum, sum, 1, 1);
    v128.store(totals, f64x2.sub(v128.load(totals), f64x2.promote_low_f32x4(sum)));
    v128.store(totals, f64x2.sub(v128.load(totals, 16), f64x2.promote_low_f32x4(upper)), 16);
  }
}

function weigh(at: usize, weight: v128): v128 {
  return f64x2.mul(weight, pairAt(at));
}

function tag(values: v128, index: v128): v128 {
  return v128.or(v128.and(values, VALUE_BITS), index);
}

function tagDoubles(values: v128, index: v128): v128 {
  return v128.or(v128.and(values, DOUBLE_BITS), index);
}

function writeIndices(out: usize, high: v128, low: v128): void {
  v128.store(out << 2, v128.and(i32x4.shuffle(high, low, 0, 4, 2, 6), i32x4.splat(0xffffff)));
}
