// AssemblyScript. The twins in ../kernels/trajectory.ts say what each export does.
import { sumOfFour } from './shared/vectors';

export function standardize(
  series: usize,
  count: usize,
  center: f32,
  scale: f32,
  output: usize,
): void {
  const centers = f32x4.splat(center);
  const scales = f32x4.splat(scale);
  for (let i: usize = 0; i < count; i += 4) {
    const value = f32x4.sub(v128.load((series + i) << 2), centers);
    v128.store((output + i) << 2, f32x4.mul(value, scales));
  }
  v128.store((output + count) << 2, f32x4.splat(0));
}

export function directions(
  vectors: usize,
  stride: usize,
  count: usize,
  lag: usize,
  scale: f32,
  floor: f32,
  output: usize,
  sizes: usize,
): void {
  const scales = f32x4.splat(scale);
  const floors = f32x4.splat(floor);
  const step = stride << 2;
  for (let i: usize = 0; i < count; i += 4) {
    const at = (vectors + i) << 2;
    const x = f32x4.mul(inline.always(change(at, lag)), scales);
    const y = f32x4.mul(inline.always(change(at + step, lag)), scales);
    const z = f32x4.mul(inline.always(change(at + 2 * step, lag)), scales);
    const squares = f32x4.add(f32x4.add(f32x4.mul(x, x), f32x4.mul(y, y)), f32x4.mul(z, z));
    const size = f32x4.add(f32x4.sqrt(squares), floors);
    const to = (output + i) << 2;
    v128.store((sizes + i) << 2, size);
    v128.store(to, f32x4.div(x, size));
    v128.store(to + step, f32x4.div(y, size));
    v128.store(to + 2 * step, f32x4.div(z, size));
  }
  for (let axis: usize = 0; axis < 3; axis++) {
    v128.store((output + axis * stride + count) << 2, f32x4.splat(0));
  }
}

function change(at: usize, lag: usize): v128 {
  return f32x4.sub(v128.load(at + (lag << 2)), v128.load(at));
}

export function products(a: usize, b: usize, stride: usize, count: usize, output: usize): void {
  const step = stride << 2;
  const share = <f32>1 / <f32>max<usize>(1, count);
  for (let to = output << 2, last = to + 36; to < last; to += 12, a += stride) {
    let x = f32x4.splat(0);
    let y = x;
    let z = x;
    for (let at = a << 2, other = b << 2, end = at + (count << 2); at < end; at += 16) {
      const value = v128.load(at);
      x = f32x4.add(x, f32x4.mul(value, v128.load(other)));
      y = f32x4.add(y, f32x4.mul(value, v128.load(other + step)));
      z = f32x4.add(z, f32x4.mul(value, v128.load(other + 2 * step)));
      other += 16;
    }
    store<f32>(to, share * inline.always(sumOfFour(x)));
    store<f32>(to, share * inline.always(sumOfFour(y)), 4);
    store<f32>(to, share * inline.always(sumOfFour(z)), 8);
  }
}

export function autocovariances(
  vectors: usize,
  stride: usize,
  count: usize,
  shift: usize,
  output: usize,
): void {
  const step = stride << 2;
  const share = <f32>1 / <f32>max<usize>(1, count);
  let x = f32x4.splat(0);
  let y = x;
  let z = x;
  for (let at = vectors << 2, end = at + (count << 2); at < end; at += 16) {
    const later = at + (shift << 2);
    x = f32x4.add(x, f32x4.mul(v128.load(at), v128.load(later)));
    y = f32x4.add(y, f32x4.mul(v128.load(at + step), v128.load(later + step)));
    z = f32x4.add(z, f32x4.mul(v128.load(at + 2 * step), v128.load(later + 2 * step)));
  }
  store<f32>(output << 2, share * inline.always(sumOfFour(x)));
  store<f32>(output << 2, share * inline.always(sumOfFour(y)), 4);
  store<f32>(output << 2, share * inline.always(sumOfFour(z)), 8);
}
