// AssemblyScript. The twins in ../sliding.ts say what each export does.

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
    let sum = f32x4.add(before, after);
    sum = f32x4.add(sum, f32x4.shuffle(sum, sum, 2, 3, 0, 1));
    sum = f32x4.add(sum, f32x4.shuffle(sum, sum, 1, 0, 3, 2));
    store<f32>(to, f32x4.extract_lane(f32x4.add(sum, middle), 0));
  }
}

export function moments(
  base: i32,
  offsets: usize,
  count: usize,
  length: usize,
  output: usize,
): void {
  const share = 1 / <f64>length;
  for (let w: usize = 0; w < count; w++) {
    let at = (<usize>(base + load<i32>((offsets + w) << 2))) << 2;
    const end = at + (length << 2);
    const pivot = <f64>load<f32>(at);
    const pivots = f64x2.splat(pivot);
    let least = v128.load32_splat(at);
    let most = least;
    let sums = f64x2.splat(0);
    let squares = sums;
    for (; at + 16 <= end; at += 16) {
      const four = v128.load(at);
      least = f32x4.pmin(least, four);
      most = f32x4.pmax(most, four);
      const low = f64x2.sub(f64x2.promote_low_f32x4(v128.load64_zero(at)), pivots);
      const high = f64x2.sub(f64x2.promote_low_f32x4(v128.load64_zero(at, 8)), pivots);
      sums = f64x2.add(sums, f64x2.add(low, high));
      squares = f64x2.add(squares, f64x2.add(f64x2.mul(low, low), f64x2.mul(high, high)));
    }
    let sum = f64x2.extract_lane(sums, 0) + f64x2.extract_lane(sums, 1);
    let square = f64x2.extract_lane(squares, 0) + f64x2.extract_lane(squares, 1);
    for (; at < end; at += 4) {
      least = f32x4.pmin(least, v128.load32_splat(at));
      most = f32x4.pmax(most, v128.load32_splat(at));
      const deviation = <f64>load<f32>(at) - pivot;
      sum += deviation;
      square += deviation * deviation;
    }
    least = f32x4.pmin(least, f32x4.shuffle(least, least, 2, 3, 0, 1));
    least = f32x4.pmin(least, f32x4.shuffle(least, least, 1, 0, 3, 2));
    most = f32x4.pmax(most, f32x4.shuffle(most, most, 2, 3, 0, 1));
    most = f32x4.pmax(most, f32x4.shuffle(most, most, 1, 0, 3, 2));
    const to = (output << 2) + (w << 4);
    store<f32>(to, <f32>(pivot + sum * share));
    store<f32>(to, <f32>(max<f64>(0, square - sum * sum * share) * share), 4);
    store<f32>(to, f32x4.extract_lane(least, 0), 8);
    store<f32>(to, f32x4.extract_lane(most, 0), 12);
  }
}
