// AssemblyScript. The twins in ../kernels/network.ts say what each export does.

export function packColumns(source: usize, depth: usize, columns: usize, target: usize): void {
  const stride = columns << 2;
  target <<= 2;
  for (let column: usize = 0; column < columns; column += 8) {
    let from = (source + column) << 2;
    for (let k: usize = 0; k < depth; k++, from += stride, target += 32) {
      v128.store(target, v128.load(from));
      v128.store(target, v128.load(from, 16), 16);
    }
  }
}

export function normalize(
  values: usize,
  rows: usize,
  units: usize,
  learned: usize,
  moments: usize,
  out: usize,
  epsilon: f32,
): void {
  const stride = units << 2;
  const share = f32x4.splat(1 / f32(rows));
  const zero = f32x4.splat(0);
  const toOut = (out - values) << 2;
  for (let unit: usize = 0; unit < units; unit += 4) {
    const start = (values + unit) << 2;
    const end = start + rows * stride;
    let sum = zero;
    for (let at = start; at < end; at += stride) {
      const active = f32x4.pmax(zero, v128.load(at));
      v128.store(at, active);
      sum = f32x4.add(sum, active);
    }
    const mean = f32x4.mul(sum, share);
    let squares = zero;
    for (let at = start; at < end; at += stride) {
      const centered = f32x4.sub(v128.load(at), mean);
      squares = f32x4.add(squares, f32x4.mul(centered, centered));
    }
    const deviation = f32x4.sqrt(f32x4.add(f32x4.mul(squares, share), f32x4.splat(epsilon)));
    v128.store((moments + unit) << 2, mean);
    v128.store((moments + units + unit) << 2, deviation);
    const gain = f32x4.div(v128.load((learned + unit) << 2), deviation);
    const shift = v128.load((learned + units + unit) << 2);
    for (let at = start; at < end; at += stride) {
      v128.store(at + toOut, f32x4.add(f32x4.mul(f32x4.sub(v128.load(at), mean), gain), shift));
    }
  }
}

export function normalizeBack(
  values: usize,
  rows: usize,
  units: usize,
  learned: usize,
  moments: usize,
  slopes: usize,
  learnedSlopes: usize,
): void {
  const stride = units << 2;
  const share = f32x4.splat(1 / f32(rows));
  const zero = f32x4.splat(0);
  const toValues = (values - slopes) << 2;
  for (let unit: usize = 0; unit < units; unit += 4) {
    const start = (slopes + unit) << 2;
    const end = start + rows * stride;
    const mean = v128.load((moments + unit) << 2);
    const deviation = v128.load((moments + units + unit) << 2);
    let sum = zero;
    let products = zero;
    for (let at = start; at < end; at += stride) {
      const slope = v128.load(at);
      sum = f32x4.add(sum, slope);
      products = f32x4.add(products, f32x4.mul(slope, f32x4.sub(v128.load(at + toValues), mean)));
    }
    const gainSlope = f32x4.div(products, deviation);
    v128.store((learnedSlopes + unit) << 2, gainSlope);
    v128.store((learnedSlopes + units + unit) << 2, sum);
    const gain = f32x4.div(v128.load((learned + unit) << 2), deviation);
    const meanSlope = f32x4.mul(sum, share);
    const tilt = f32x4.div(f32x4.mul(gainSlope, share), deviation);
    for (let at = start; at < end; at += stride) {
      const active = v128.load(at + toValues);
      const explained = f32x4.add(meanSlope, f32x4.mul(f32x4.sub(active, mean), tilt));
      const slope = f32x4.mul(f32x4.sub(v128.load(at), explained), gain);
      v128.store(at, v128.and(slope, f32x4.gt(active, zero)));
    }
  }
}

export function adam(
  values: usize,
  count: usize,
  rate: f32,
  meanShare: f32,
  squareShare: f32,
): void {
  const stride = count << 2;
  // Keeps the moments of a silent unit out of the subnormal range, where arithmetic is slow.
  const floor = f32x4.splat(1e-15);
  for (let at = values << 2, end = at + stride; at < end; at += 16) {
    const slope = f32x4.add(v128.load(at + stride), floor);
    const mean = inline.always(approach(at + 2 * stride, slope, meanShare));
    const square = inline.always(approach(at + 3 * stride, f32x4.mul(slope, slope), squareShare));
    const move = f32x4.div(mean, f32x4.add(f32x4.sqrt(square), f32x4.splat(1e-7)));
    v128.store(at, f32x4.sub(v128.load(at), f32x4.mul(move, f32x4.splat(rate))));
  }
}

function approach(at: usize, goal: v128, share: f32): v128 {
  const old = v128.load(at);
  const value = f32x4.add(old, f32x4.mul(f32x4.sub(goal, old), f32x4.splat(share)));
  v128.store(at, value);
  return value;
}
