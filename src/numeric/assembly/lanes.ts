// AssemblyScript. The twins in ../kernels/lane.ts say what each export does.

export function standardize(
  lanes: usize,
  length: usize,
  lag: usize,
  scaling: usize,
  output: usize,
  sums: usize,
): void {
  const center = v128.load(scaling << 2);
  const scale = v128.load(scaling << 2, 16);
  const back = lag << 4;
  const stepsFrom = (lanes << 2) + back;
  let third = f32x4.splat(0);
  let fourth = third;
  let stepSecond = third;
  let stepThird = third;
  let to = output << 2;
  for (let at = lanes << 2, end = at + (length << 4); at < end; at += 16, to += 16) {
    const sample = v128.load(at);
    const value = f32x4.mul(f32x4.sub(sample, center), scale);
    const square = f32x4.mul(value, value);
    v128.store(to, value);
    third = f32x4.add(third, f32x4.mul(square, value));
    fourth = f32x4.add(fourth, f32x4.mul(square, square));
    if (at < stepsFrom) continue;
    const step = f32x4.mul(f32x4.sub(sample, v128.load(at - back)), scale);
    const stepSquare = f32x4.mul(step, step);
    stepSecond = f32x4.add(stepSecond, stepSquare);
    stepThird = f32x4.add(stepThird, f32x4.mul(stepSquare, step));
  }
  v128.store(sums << 2, third);
  v128.store(sums << 2, fourth, 16);
  v128.store(sums << 2, stepSecond, 32);
  v128.store(sums << 2, stepThird, 48);
}

/**
 * Sorts by Batcher's merge exchange, whose steps do not depend on the values. It exchanges sorted
 * blocks of four entries, as that needs under half as many loads and stores as single entries.
 */
export function tails(lanes: usize, length: usize, rank: usize, output: usize): void {
  const first = lanes << 2;
  const last = first + (length << 4) - 16;
  const bytes = ((length + 3) >> 2) << 6;
  for (let at = last + 16; at < first + bytes; at += 16) v128.store(at, f32x4.splat(Infinity));
  for (let at = first; at < first + bytes; at += 64) sortBlock(at);
  let top: usize = 64;
  while (top << 1 < bytes) top <<= 1;
  for (let run = top; run >= 64; run >>= 1) {
    exchange(first, bytes, run, run);
    for (let reach = top; reach > run; reach >>= 1) {
      exchange(first + run, bytes - run, run, reach - run);
    }
  }
  v128.store(output << 2, v128.load(first + (rank << 4)));
  v128.store(output << 2, v128.load(last - (rank << 4)), 16);
}

function low(a: v128, b: v128): v128 {
  return f32x4.pmin(a, b);
}

function high(a: v128, b: v128): v128 {
  return f32x4.pmax(b, a);
}

function sortBlock(at: usize): void {
  const a0 = low(v128.load(at), v128.load(at, 16));
  const a1 = high(v128.load(at), v128.load(at, 16));
  const b0 = low(v128.load(at, 32), v128.load(at, 48));
  const b1 = high(v128.load(at, 32), v128.load(at, 48));
  v128.store(at, low(a0, b0));
  v128.store(at, low(high(a0, b0), low(a1, b1)), 16);
  v128.store(at, high(high(a0, b0), low(a1, b1)), 32);
  v128.store(at, high(a1, b1), 48);
}

/** Merges each block of every other run with the block `apart` bytes later. */
function exchange(first: usize, bytes: usize, run: usize, apart: usize): void {
  for (let at: usize = 0, end = bytes - apart; at < end; at = (at + run + 64) & ~run) {
    const a = first + at;
    const b = a + apart;
    const a0 = v128.load(a);
    const a2 = v128.load(a, 32);
    const b0 = v128.load(b);
    const b2 = v128.load(b, 32);
    const even1 = low(high(a0, b0), low(a2, b2));
    const even2 = high(high(a0, b0), low(a2, b2));
    const even3 = high(a2, b2);
    v128.store(a, low(a0, b0));
    const a1 = v128.load(a, 16);
    const a3 = v128.load(a, 48);
    const b1 = v128.load(b, 16);
    const b3 = v128.load(b, 48);
    const odd0 = low(a1, b1);
    const odd1 = low(high(a1, b1), low(a3, b3));
    const odd2 = high(high(a1, b1), low(a3, b3));
    v128.store(a, low(odd0, even1), 16);
    v128.store(a, high(odd0, even1), 32);
    v128.store(a, low(odd1, even2), 48);
    v128.store(b, high(odd1, even2));
    v128.store(b, low(odd2, even3), 16);
    v128.store(b, high(odd2, even3), 32);
    v128.store(b, high(a3, b3), 48);
  }
}

export function bandSums(lanes: usize, edges: usize, bands: usize, output: usize): void {
  let at = (lanes << 2) + (load<usize>(edges << 2) << 4);
  for (let band: usize = 0; band < bands; band++) {
    const end = (lanes << 2) + (load<usize>((edges + band) << 2, 4) << 4);
    let sum = f32x4.splat(0);
    for (; at < end; at += 16) sum = f32x4.add(sum, v128.load(at));
    v128.store((output << 2) + (band << 4), sum);
  }
}

export function weightedSums(lanes: usize, length: usize, weights: usize, output: usize): void {
  let sum = f32x4.splat(0);
  let squares = sum;
  let weighted = sum;
  let weightedSquares = sum;
  let next = weights << 2;
  for (let at = lanes << 2, end = at + (length << 4); at < end; at += 16, next += 4) {
    const value = v128.load(at);
    const product = f32x4.mul(value, v128.load32_splat(next));
    sum = f32x4.add(sum, value);
    squares = f32x4.add(squares, f32x4.mul(value, value));
    weighted = f32x4.add(weighted, product);
    weightedSquares = f32x4.add(weightedSquares, f32x4.mul(product, value));
  }
  v128.store(output << 2, sum);
  v128.store(output << 2, squares, 16);
  v128.store(output << 2, weighted, 32);
  v128.store(output << 2, weightedSquares, 48);
}

export function greatestRise(
  lanes: usize,
  length: usize,
  weights: usize,
  from: usize,
  output: usize,
): void {
  let trough = f32x4.splat(Infinity);
  let peak = f32x4.splat(0);
  let greatest = peak;
  for (let i: usize = 0; i < length; i++) {
    const weight = v128.load32_splat((weights + i) << 2);
    const value = f32x4.mul(v128.load((lanes << 2) + (i << 4)), weight);
    trough = f32x4.pmin(trough, value);
    if (i < from) continue;
    const rise = f32x4.sub(value, trough);
    peak = v128.bitselect(value, peak, f32x4.gt(rise, greatest));
    greatest = f32x4.pmax(greatest, rise);
  }
  v128.store(output << 2, peak);
  v128.store(output << 2, greatest, 16);
}
