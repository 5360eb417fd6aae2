// AssemblyScript. The twins in ../cosine-search.ts say what each export does.
import { largest } from './shared/vectors';

export function scan(
  query: usize,
  width: usize,
  codes: usize,
  scales: usize,
  panels: usize,
  scores: usize,
  peaks: usize,
): void {
  for (const last = peaks + (panels << 2); peaks < last; peaks += 4, scales += 128, scores += 128) {
    let s0 = i32x4.splat(0);
    let s1 = s0;
    let s2 = s0;
    let s3 = s0;
    let s4 = s0;
    let s5 = s0;
    let s6 = s0;
    let s7 = s0;
    let at = query;
    const end = query + (width << 1);
    do {
      const pair = v128.load32_splat(at);
      s0 = i32x4.add(s0, i32x4.dot_i16x8_s(v128.load8x8_s(codes), pair));
      s1 = i32x4.add(s1, i32x4.dot_i16x8_s(v128.load8x8_s(codes, 8), pair));
      s2 = i32x4.add(s2, i32x4.dot_i16x8_s(v128.load8x8_s(codes, 16), pair));
      s3 = i32x4.add(s3, i32x4.dot_i16x8_s(v128.load8x8_s(codes, 24), pair));
      s4 = i32x4.add(s4, i32x4.dot_i16x8_s(v128.load8x8_s(codes, 32), pair));
      s5 = i32x4.add(s5, i32x4.dot_i16x8_s(v128.load8x8_s(codes, 40), pair));
      s6 = i32x4.add(s6, i32x4.dot_i16x8_s(v128.load8x8_s(codes, 48), pair));
      s7 = i32x4.add(s7, i32x4.dot_i16x8_s(v128.load8x8_s(codes, 56), pair));
      codes += 64;
      at += 4;
    } while (at < end);
    let peak = inline.always(finish(s0, scales, scores));
    peak = f32x4.pmax(peak, inline.always(finish(s1, scales + 16, scores + 16)));
    peak = f32x4.pmax(peak, inline.always(finish(s2, scales + 32, scores + 32)));
    peak = f32x4.pmax(peak, inline.always(finish(s3, scales + 48, scores + 48)));
    peak = f32x4.pmax(peak, inline.always(finish(s4, scales + 64, scores + 64)));
    peak = f32x4.pmax(peak, inline.always(finish(s5, scales + 80, scores + 80)));
    peak = f32x4.pmax(peak, inline.always(finish(s6, scales + 96, scores + 96)));
    peak = f32x4.pmax(peak, inline.always(finish(s7, scales + 112, scores + 112)));
    store<f32>(peaks, inline.always(largest(peak)));
  }
}

function finish(sums: v128, scales: usize, scores: usize): v128 {
  const scaled = f32x4.mul(f32x4.convert_i32x4_s(sums), v128.load(scales));
  v128.store(scores, scaled);
  return scaled;
}
