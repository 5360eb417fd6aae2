// AssemblyScript. The twins in ../kernels/series.ts say what each export does.
import { largest, pairAt, sumOfFour, total } from './shared/vectors';

function storePair(at: usize, pair: v128): void {
  v128.store64_lane(at, f32x4.demote_f64x2_zero(pair), 0);
}

function dot(a: v128, b: v128, c: v128, x: v128, y: v128, z: v128): v128 {
  return f64x2.add(f64x2.add(f64x2.mul(a, x), f64x2.mul(b, y)), f64x2.mul(c, z));
}

export function filter(
  center: usize,
  stride: usize,
  count: usize,
  taps: usize,
  reach: usize,
  output: usize,
): void {
  const side = reach << 2;
  const first = taps << 2;
  let at = center << 2;
  for (let to = output << 2, last = to + (count << 2); to < last; to += 4, at += stride << 2) {
    const middle = v128.load32_splat(at);
    let before = f32x4.splat(0);
    let after = before;
    for (let j: usize = 0; j < side; j += 16) {
      const left = f32x4.sub(v128.load(at - side + j), middle);
      const right = f32x4.sub(v128.load(at + j, 4), middle);
      before = f32x4.add(before, f32x4.mul(left, v128.load(first + j)));
      after = f32x4.add(after, f32x4.mul(right, v128.load(first + side + j)));
    }
    store<f32>(to, inline.always(sumOfFour(f32x4.add(before, after))) + load<f32>(at));
  }
}

export function moments(series: usize, length: usize, output: usize): void {
  let at = series << 2;
  const end = at + (length << 2);
  const pivot = <f64>load<f32>(at);
  const pivots = f64x2.splat(pivot);
  let least = v128.load32_splat(at);
  let most = least;
  let sums = f64x2.splat(0);
  let squares = sums;
  for (; at + 16 <= end; at += 16) {
    least = f32x4.pmin(least, v128.load(at));
    most = f32x4.pmax(most, v128.load(at));
    const low = f64x2.sub(pairAt(at), pivots);
    const high = f64x2.sub(f64x2.promote_low_f32x4(v128.load64_zero(at, 8)), pivots);
    sums = f64x2.add(sums, f64x2.add(low, high));
    squares = f64x2.add(squares, f64x2.add(f64x2.mul(low, low), f64x2.mul(high, high)));
  }
  let sum = total(sums);
  let square = total(squares);
  for (; at < end; at += 4) {
    least = f32x4.pmin(least, v128.load32_splat(at));
    most = f32x4.pmax(most, v128.load32_splat(at));
    const deviation = <f64>load<f32>(at) - pivot;
    sum += deviation;
    square += deviation * deviation;
  }
  const share = 1 / <f64>length;
  store<f64>(output << 3, pivot + sum * share);
  store<f64>(output << 3, max<f64>(0, square - sum * sum * share) * share, 8);
  store<f64>(output << 3, -inline.always(largest(f32x4.neg(least))), 16);
  store<f64>(output << 3, inline.always(largest(most)), 24);
}

export function covariance(
  a: usize,
  b: usize,
  length: usize,
  meanA: f32,
  meanB: f32,
  scale: f32,
): f64 {
  const meansA = f32x4.splat(meanA);
  const meansB = f32x4.splat(meanB);
  const scales = f32x4.splat(scale);
  const end = (a + length) << 2;
  let at = a << 2;
  let other = b << 2;
  let sums = f32x4.splat(0);
  for (; at + 16 <= end; at += 16, other += 16) {
    const left = f32x4.mul(f32x4.sub(v128.load(at), meansA), scales);
    sums = f32x4.add(sums, f32x4.mul(left, f32x4.sub(v128.load(other), meansB)));
  }
  let sum = sumOfFour(sums);
  for (; at < end; at += 4, other += 4) {
    sum += (load<f32>(at) - meanA) * scale * (load<f32>(other) - meanB);
  }
  return <f64>sum / <f64>length;
}

export function magnitudes(xs: usize, ys: usize, zs: usize, count: usize, sizes: usize): f64 {
  const slack = f64x2.splat(1e-3);
  const one = f64x2.splat(1);
  let sumX = f64x2.splat(0);
  let sumY = sumX;
  let sumZ = sumX;
  for (let i: usize = 0; i < count; i += 2) {
    const x = pairAt((xs + i) << 2);
    const y = pairAt((ys + i) << 2);
    const z = pairAt((zs + i) << 2);
    storePair((sizes + i) << 2, f64x2.sqrt(inline.always(dot(x, y, z, x, y, z))));
    const inverse = f64x2.div(one, f64x2.add(pairAt((sizes + i) << 2), slack));
    sumX = f64x2.add(sumX, f64x2.mul(x, inverse));
    sumY = f64x2.add(sumY, f64x2.mul(y, inverse));
    sumZ = f64x2.add(sumZ, f64x2.mul(z, inverse));
  }
  return sqrt(total(sumX) * total(sumX) + total(sumY) * total(sumY) + total(sumZ) * total(sumZ));
}

export function split(
  xs: usize,
  ys: usize,
  zs: usize,
  count: usize,
  lag: usize,
  u: f64,
  v: f64,
  w: f64,
  alongs: usize,
  acrosses: usize,
): void {
  const us = f64x2.splat(u);
  const vs = f64x2.splat(v);
  const ws = f64x2.splat(w);
  for (let i: usize = 0; i < count; i += 2) {
    let x = pairAt((xs + i + lag) << 2);
    let y = pairAt((ys + i + lag) << 2);
    let z = pairAt((zs + i + lag) << 2);
    if (lag) {
      x = f64x2.sub(x, pairAt((xs + i) << 2));
      y = f64x2.sub(y, pairAt((ys + i) << 2));
      z = f64x2.sub(z, pairAt((zs + i) << 2));
    }
    const along = inline.always(dot(x, y, z, us, vs, ws));
    const a = f64x2.sub(x, f64x2.mul(along, us));
    const b = f64x2.sub(y, f64x2.mul(along, vs));
    const c = f64x2.sub(z, f64x2.mul(along, ws));
    storePair((alongs + i) << 2, lag ? f64x2.abs(along) : along);
    storePair((acrosses + i) << 2, f64x2.sqrt(inline.always(dot(a, b, c, a, b, c))));
  }
}

export function addLogs(values: usize, factors: usize, length: usize): void {
  const one = f32x4.splat(1);
  const apart = (factors - values) << 2;
  for (let at = values << 2, end = at + (length << 2); at < end; at += 16) {
    // x = m · 2^e with m between √½ and √2, and log m = 2 atanh((m - 1) / (m + 1)) as a series.
    const bits = v128.load(at + apart);
    const exponent = i32x4.shr_s(i32x4.sub(bits, f32x4.splat(<f32>Math.SQRT1_2)), 23);
    const m = i32x4.sub(bits, i32x4.shl(exponent, 23));
    const s = f32x4.div(f32x4.sub(m, one), f32x4.add(m, one));
    const square = f32x4.mul(s, s);
    let sum = f32x4.add(f32x4.mul(square, f32x4.splat(2.0 / 7)), f32x4.splat(2.0 / 5));
    sum = f32x4.add(f32x4.mul(square, sum), f32x4.splat(2.0 / 3));
    sum = f32x4.add(f32x4.mul(square, sum), f32x4.splat(2));
    const octaves = f32x4.mul(f32x4.convert_i32x4_s(exponent), f32x4.splat(<f32>Math.LN2));
    v128.store(at, f32x4.add(v128.load(at), f32x4.add(octaves, f32x4.mul(sum, s))));
  }
}
