// AssemblyScript. The twins in ../kernels/covariances.ts say what each export does.
//
// A panel is 8 vectors side by side, so that one entry of a triangle serves them all.

/** Works out entry `i` of the panel's solutions, from the entries `first` up to `i`. */
function substitute(row: usize, first: usize, i: usize, panel: usize): void {
  const to = panel + (i << 6);
  let s0 = v128.load(to);
  let s1 = v128.load(to, 16);
  let s2 = v128.load(to, 32);
  let s3 = v128.load(to, 48);
  row += first << 3;
  for (let at = panel + (first << 6); at < to; at += 64, row += 8) {
    const entry = v128.load64_splat(row);
    s0 = f64x2.sub(s0, f64x2.mul(entry, v128.load(at)));
    s1 = f64x2.sub(s1, f64x2.mul(entry, v128.load(at, 16)));
    s2 = f64x2.sub(s2, f64x2.mul(entry, v128.load(at, 32)));
    s3 = f64x2.sub(s3, f64x2.mul(entry, v128.load(at, 48)));
  }
  const inverse = f64x2.splat(1 / load<f64>(row));
  v128.store(to, f64x2.mul(s0, inverse));
  v128.store(to, f64x2.mul(s1, inverse), 16);
  v128.store(to, f64x2.mul(s2, inverse), 32);
  v128.store(to, f64x2.mul(s3, inverse), 48);
}

export function factor(matrix: usize, size: usize, ridge: f64, panel: usize): i32 {
  matrix <<= 3;
  panel <<= 3;
  for (let top: usize = 0; top < size; top += 8) {
    const end = min(size, top + 8);
    memory.fill(panel, 0, end << 6);
    for (let i = top; i < end; i++) {
      const row = matrix + ((i * size) << 3);
      const lane = panel + ((i - top) << 3);
      for (let k: usize = 0; k < i; k++) store<f64>(lane + (k << 6), load<f64>(row + (k << 3)));
    }
    for (let i: usize = 0; i < end; i++) {
      const row = matrix + ((i * size) << 3);
      if (i >= top) {
        const lane = panel + ((i - top) << 3);
        let pivot = load<f64>(row + (i << 3)) + ridge;
        for (let k: usize = 0; k < i; k++) {
          const entry = load<f64>(lane + (k << 6));
          store<f64>(row + (k << 3), entry);
          pivot -= entry * entry;
        }
        if (!(pivot > 0)) return 0;
        store<f64>(row + (i << 3), sqrt(pivot));
      }
      inline.always(substitute(row, 0, i, panel));
    }
  }
  return 1;
}

export function invert(lower: usize, size: usize, panel: usize, output: usize): void {
  panel <<= 3;
  memory.fill(output << 2, 0, (size * size) << 2);
  for (let left: usize = 0; left < size; left += 8) {
    memory.fill(panel, 0, size << 6);
    for (let i = left; i < size; i++) {
      const from = panel + (i << 6);
      if (i < left + 8) store<f64>(from + ((i - left) << 3), 1);
      inline.always(substitute((lower + i * size) << 3, left, i, panel));
      const to = (output + i * size + left) << 2;
      for (let c: usize = 0, count = min<usize>(8, i - left + 1); c < count; c++) {
        store<f32>(to + (c << 2), <f32>load<f64>(from + (c << 3)));
      }
    }
  }
}

export function whitenedLengths(
  points: usize,
  count: usize,
  size: usize,
  center: usize,
  lower: usize,
  panel: usize,
  output: usize,
): void {
  const stride = size << 2;
  points <<= 2;
  panel <<= 2;
  for (let to = output << 2, last = to + (count << 2); to < last; to += 32) {
    for (let k: usize = 0; k < stride; k += 4, points += 32) {
      const middle = v128.load32_splat((center << 2) + k);
      v128.store(panel + (k << 3), f32x4.sub(v128.load(points), middle));
      v128.store(panel + (k << 3), f32x4.sub(v128.load(points, 16), middle), 16);
    }
    v128.store(to, f32x4.splat(0));
    v128.store(to, f32x4.splat(0), 16);
    for (let i: usize = 0; i < size; i += 4) {
      inline.always(addRows((lower << 2) + i * stride, stride, min(i + 4, size), panel, to));
    }
  }
}

/** Adds to `to` the squares of four rows' products with the panel, over the first `depth` entries. */
function addRows(row: usize, stride: usize, depth: usize, panel: usize, to: usize): void {
  let s0 = f32x4.splat(0);
  let s1 = s0;
  let s2 = s0;
  let s3 = s0;
  let s4 = s0;
  let s5 = s0;
  let s6 = s0;
  let s7 = s0;
  const end = row + (depth << 2);
  do {
    const low = v128.load(panel);
    const high = v128.load(panel, 16);
    let entry = v128.load32_splat(row);
    s0 = f32x4.add(s0, f32x4.mul(entry, low));
    s1 = f32x4.add(s1, f32x4.mul(entry, high));
    entry = v128.load32_splat(row + stride);
    s2 = f32x4.add(s2, f32x4.mul(entry, low));
    s3 = f32x4.add(s3, f32x4.mul(entry, high));
    entry = v128.load32_splat(row + 2 * stride);
    s4 = f32x4.add(s4, f32x4.mul(entry, low));
    s5 = f32x4.add(s5, f32x4.mul(entry, high));
    entry = v128.load32_splat(row + 3 * stride);
    s6 = f32x4.add(s6, f32x4.mul(entry, low));
    s7 = f32x4.add(s7, f32x4.mul(entry, high));
    panel += 32;
  } while ((row += 4) < end);
  inline.always(addSquares(to, s0, s2, s4, s6));
  inline.always(addSquares(to + 16, s1, s3, s5, s7));
}

function addSquares(to: usize, a: v128, b: v128, c: v128, d: v128): void {
  const first = f32x4.add(f32x4.mul(a, a), f32x4.mul(b, b));
  const second = f32x4.add(f32x4.mul(c, c), f32x4.mul(d, d));
  v128.store(to, f32x4.add(v128.load(to), f32x4.add(first, second)));
}

export function addScaled(sums: usize, values: usize, count: usize, weight: f32): void {
  const weights = f32x4.splat(weight);
  const apart = (values - sums) << 2;
  for (let at = sums << 2, end = at + (count << 2); at < end; at += 16) {
    v128.store(at, f32x4.add(v128.load(at), f32x4.mul(weights, v128.load(at + apart))));
  }
}
