/** Two floats as two doubles. */
export function pairAt(at: usize): v128 {
  return f64x2.promote_low_f32x4(v128.load64_zero(at));
}

export function total(pair: v128): f64 {
  return f64x2.extract_lane(pair, 0) + f64x2.extract_lane(pair, 1);
}

export function sumOfFour(values: v128): f32 {
  const pair = f32x4.add(values, f32x4.shuffle(values, values, 2, 3, 0, 1));
  return f32x4.extract_lane(pair, 0) + f32x4.extract_lane(pair, 1);
}

export function largest(values: v128): f32 {
  const pair = f32x4.pmax(values, f32x4.shuffle(values, values, 2, 3, 0, 1));
  return f32x4.extract_lane(f32x4.pmax(pair, f32x4.shuffle(pair, pair, 1, 0, 3, 2)), 0);
}
