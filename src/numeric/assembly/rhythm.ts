// AssemblyScript. The twins in ../kernels/rhythm.ts say what each export does.
import { largest, sumOfFour } from './shared/vectors';

export function smoothAndCenter(lanes: usize, length: usize, moments: usize): void {
  const first = lanes << 2;
  const last = first + (length << 4) - 16;
  const share = f32x4.splat(1 / <f32>length);
  let before = v128.load(first);
  let sum = f32x4.splat(0);
  let squares = sum;
  for (let at = first; at <= last; at += 16) {
    const here = v128.load(at);
    const around = f32x4.add(before, v128.load(min(at + 16, last)));
    const value = f32x4.mul(f32x4.add(around, f32x4.add(here, here)), f32x4.splat(0.25));
    v128.store(at, value);
    sum = f32x4.add(sum, value);
    before = here;
  }
  const mean = f32x4.mul(sum, share);
  for (let at = first; at <= last; at += 16) {
    const value = f32x4.sub(v128.load(at), mean);
    v128.store(at, value);
    squares = addProduct(squares, value, value);
  }
  v128.store(moments << 2, mean);
  v128.store(moments << 2, f32x4.mul(squares, share), 16);
}

/** Sums four lags at a time, which share their loads. */
export function autocorrelate(lanes: usize, length: usize, lags: usize, output: usize): void {
  const first = lanes << 2;
  const end = first + (length << 4);
  for (let lag: usize = 0; lag < lags; lag += 4) {
    let a = f32x4.splat(0);
    let b = a;
    let c = a;
    let d = a;
    for (let at = first, later = first + (lag << 4); later < end; at += 16, later += 16) {
      const value = v128.load(at);
      a = addProduct(a, value, v128.load(later));
      b = addProduct(b, value, v128.load(later, 16));
      c = addProduct(c, value, v128.load(later, 32));
      d = addProduct(d, value, v128.load(later, 48));
    }
    const to = (output << 2) + (lag << 4);
    v128.store(to, a);
    v128.store(to, b, 16);
    v128.store(to, c, 32);
    v128.store(to, d, 48);
  }
  let energy = v128.load(output << 2);
  for (let lag: usize = 0; lag < lags; lag++) {
    const products = v128.load((output << 2) + (lag << 4));
    const pooled = sumOfFour(f32x4.replace_lane(products, 3, 0));
    store<f32>((output + 2 * lag) << 2, pooled / sumOfFour(f32x4.replace_lane(energy, 3, 0)));
    store<f32>((output + 2 * lag) << 2, f32x4.extract_lane(f32x4.div(products, energy), 3), 4);
    const head = v128.load(first + (lag << 4));
    const tail = v128.load(end - 16 - (lag << 4));
    energy = addProduct(energy, addProduct(f32x4.mul(head, head), tail, tail), f32x4.splat(-0.5));
  }
}

function addProduct(sum: v128, a: v128, b: v128): v128 {
  return f32x4.add(sum, f32x4.mul(a, b));
}

export function ringCosts(
  frames: usize,
  count: usize,
  means: usize,
  costs: usize,
  other: f32,
  most: f32,
  detour: f32,
  enter: f32,
): void {
  let least: f32 = 0;
  for (
    let at = frames << 2, row = costs << 2, end = at + (count << 4);
    at < end;
    at += 16, row += 80
  ) {
    let before = v128.load(row, 48);
    let lowest = f32x4.splat(other);
    for (let four: usize = 0; four < 64; four += 16) {
      const here = v128.load(row + four);
      const skipping = f32x4.shuffle(before, here, 2, 3, 4, 5);
      const astray = f32x4.add(f32x4.pmin(here, skipping), f32x4.splat(detour));
      const best = f32x4.pmin(
        f32x4.pmin(f32x4.shuffle(before, here, 3, 4, 5, 6), astray),
        f32x4.splat(other + enter),
      );
      const x = f32x4.sub(v128.load32_splat(at), v128.load((means << 2) + four));
      const y = f32x4.sub(v128.load32_splat(at, 4), v128.load((means << 2) + four, 64));
      const z = f32x4.sub(v128.load32_splat(at, 8), v128.load((means << 2) + four, 128));
      const distance = f32x4.pmin(
        addProduct(addProduct(f32x4.mul(x, x), y, y), z, z),
        f32x4.splat(most),
      );
      const cost = f32x4.add(f32x4.sub(best, f32x4.splat(least)), distance);
      v128.store(row + four, cost, 80);
      lowest = f32x4.pmin(lowest, cost);
      before = here;
    }
    least = -largest(f32x4.neg(lowest));
    store<f32>(row, least, 144);
  }
}
