// AssemblyScript. The twins in ../kernels/convolution.ts say what each export does.

export function quantize(source: usize, count: usize, most: f32, target: usize): f32 {
  const start = source << 2;
  const end = start + (count << 2);
  let peaks = f32x4.splat(1e-20);
  // Sizes are ordered as their bits are, with NaN above all, so that one is never lost.
  for (let at = start; at < end; at += 16) peaks = i32x4.max_s(peaks, f32x4.abs(v128.load(at)));
  peaks = i32x4.max_s(peaks, i32x4.shuffle(peaks, peaks, 2, 3, 0, 1));
  peaks = i32x4.max_s(peaks, i32x4.shuffle(peaks, peaks, 1, 0, 3, 2));
  const step = f32x4.extract_lane(peaks, 0) / most;
  const factor = f32x4.splat(1 / step);
  // Adding 1.5 × 2^23 rounds a number and leaves it in the low bits.
  const rounder = f32x4.splat(12582912);
  for (let at = start, to = target << 1; at < end; at += 16, to += 8) {
    const whole = i32x4.sub(f32x4.add(f32x4.mul(v128.load(at), factor), rounder), rounder);
    v128.store64_lane(to, i16x8.narrow_i32x4_s(whole, whole), 0);
  }
  return step;
}

export function layer(
  starts: usize,
  steps: usize,
  rows: usize,
  weights: usize,
  depth: usize,
  units: usize,
  floor: f32,
  out: usize,
): void {
  const width = units << 2;
  const scales = (weights << 2) + ((units * depth) << 1);
  for (let unit: usize = 0; unit < units; unit += 8) {
    for (let row: usize = 0; row < rows; row += 4) {
      const table = (starts + row) << 2;
      const to = (out + row * units + unit) << 2;
      tile(table, (weights << 2) + ((unit * depth) << 1), depth << 1, to, width);
      for (let r: usize = 0; r < 4; r++) {
        const step = v128.load32_splat((steps + row + r) << 2);
        for (let half: usize = 0; half < 32; half += 16) {
          const at = to + r * width + half;
          const own = scales + (unit << 2) + half;
          const sum = f32x4.mul(f32x4.convert_i32x4_s(v128.load(at)), step);
          const value = f32x4.add(f32x4.mul(sum, v128.load(own)), v128.load(own + width));
          v128.store(at, f32x4.pmax(value, f32x4.splat(floor)));
        }
      }
    }
  }
}

export function pool(source: usize, rows: usize, columns: usize, out: usize): void {
  const width = columns << 2;
  const count = f32x4.splat(<f32>rows);
  for (let column: usize = 0; column < columns; column += 4) {
    let at = (source + column) << 2;
    let sum = v128.load(at);
    let most = sum;
    for (let row: usize = 1; row < rows; row++) {
      sum = f32x4.add(sum, v128.load((at += width)));
      most = f32x4.pmax(most, v128.load(at));
    }
    v128.store((out + column) << 2, f32x4.div(sum, count));
    v128.store((out + columns + column) << 2, most);
  }
}

/** The whole-number sums of four rows against one panel of eight units. */
function tile(table: usize, panel: usize, bytes: usize, out: usize, width: usize): void {
  const a = load<usize>(table) << 1;
  const b = load<usize>(table, 4) << 1;
  const c = load<usize>(table, 8) << 1;
  const d = load<usize>(table, 12) << 1;
  let s0 = i32x4.splat(0);
  let s1 = s0;
  let s2 = s0;
  let s3 = s0;
  let s4 = s0;
  let s5 = s0;
  let s6 = s0;
  let s7 = s0;
  let k: usize = 0;
  do {
    const low = v128.load(panel);
    const high = v128.load(panel, 16);
    let x = v128.load32_splat(a + k);
    s0 = i32x4.add(s0, i32x4.dot_i16x8_s(x, low));
    s1 = i32x4.add(s1, i32x4.dot_i16x8_s(x, high));
    x = v128.load32_splat(b + k);
    s2 = i32x4.add(s2, i32x4.dot_i16x8_s(x, low));
    s3 = i32x4.add(s3, i32x4.dot_i16x8_s(x, high));
    x = v128.load32_splat(c + k);
    s4 = i32x4.add(s4, i32x4.dot_i16x8_s(x, low));
    s5 = i32x4.add(s5, i32x4.dot_i16x8_s(x, high));
    x = v128.load32_splat(d + k);
    s6 = i32x4.add(s6, i32x4.dot_i16x8_s(x, low));
    s7 = i32x4.add(s7, i32x4.dot_i16x8_s(x, high));
    panel += 32;
  } while ((k += 4) < bytes);
  v128.store(out, s0);
  v128.store(out, s1, 16);
  v128.store((out += width), s2);
  v128.store(out, s3, 16);
  v128.store((out += width), s4);
  v128.store(out, s5, 16);
  v128.store((out += width), s6);
  v128.store(out, s7, 16);
}
