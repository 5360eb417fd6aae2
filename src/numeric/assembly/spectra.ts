// AssemblyScript. The twins in ../kernels/spectrum.ts say what each export does.
// A real series is transformed as half as many complex numbers, each of 32 bytes: four real parts,
// then four imaginary parts.

export function power(
  lanes: usize,
  length: usize,
  size: usize,
  tables: usize,
  output: usize,
): void {
  const data = lanes << 2;
  const half = size >> 1;
  const order = (tables + 2 * size) << 2;
  const quarter = f32x4.splat(0.25);
  memory.fill(data + (length << 4), 0, (size - length) << 4);
  transform(data, half, tables << 2, 16);
  for (let k: usize = 0; k <= half >> 1; k++) {
    const a = data + (load<usize>(order + (k << 2)) << 5);
    const b = data + (load<usize>(order + (((half - k) & (half - 1)) << 2)) << 5);
    const cos = v128.load32_splat((tables << 2) + (k << 3));
    const sin = v128.load32_splat((tables << 2) + (k << 3), 4);
    const evenRe = f32x4.add(v128.load(a), v128.load(b));
    const evenIm = f32x4.sub(v128.load(a, 16), v128.load(b, 16));
    const oddRe = f32x4.add(v128.load(a, 16), v128.load(b, 16));
    const oddIm = f32x4.sub(v128.load(b), v128.load(a));
    const re = f32x4.sub(f32x4.mul(oddRe, cos), f32x4.mul(oddIm, sin));
    const im = f32x4.add(f32x4.mul(oddRe, sin), f32x4.mul(oddIm, cos));
    const low = inline.always(squaredNorm(f32x4.add(evenRe, re), f32x4.add(evenIm, im)));
    const high = inline.always(squaredNorm(f32x4.sub(evenRe, re), f32x4.sub(evenIm, im)));
    v128.store((output << 2) + (k << 4), f32x4.mul(low, quarter));
    v128.store((output << 2) + ((half - k) << 4), f32x4.mul(high, quarter));
  }
}

/**
 * Power is real and even, so folding it lets a transform of half the size invert it: the real parts
 * are the even lags, and the imaginary parts are the steps from one odd lag to the next.
 */
export function autocorrelation(
  work: usize,
  lags: usize,
  size: usize,
  tables: usize,
  powers: usize,
): void {
  const data = work << 2;
  const turns = tables << 2;
  const half = size >> 1;
  const order = (tables + 2 * size) << 2;
  const share = f32x4.splat(0.5 / <f32>size);
  let odd = fold(powers << 2, half, turns, data);
  transform(data, half >> 1, turns, 32);
  for (let lag: usize = 0; lag < lags; lag += 2) {
    const a = data + (load<usize>(order + (lag << 2)) << 5);
    const b = data + (load<usize>(order + (((half - lag) & (half - 1)) << 2)) << 5);
    const cos = v128.load32_splat(turns + (lag << 3));
    const sin = v128.load32_splat(turns + (lag << 3), 4);
    const evenRe = f32x4.add(v128.load(a), v128.load(b));
    const evenIm = f32x4.sub(v128.load(a, 16), v128.load(b, 16));
    const oddRe = f32x4.add(v128.load(a, 16), v128.load(b, 16));
    const oddIm = f32x4.sub(v128.load(b), v128.load(a));
    const re = f32x4.sub(f32x4.mul(oddRe, cos), f32x4.mul(oddIm, sin));
    const im = f32x4.add(f32x4.mul(oddRe, sin), f32x4.mul(oddIm, cos));
    odd = f32x4.sub(odd, f32x4.add(evenIm, im));
    v128.store((powers << 2) + (lag << 4), f32x4.mul(f32x4.add(evenRe, re), share));
    v128.store((powers << 2) + (lag << 4), f32x4.mul(odd, share), 16);
  }
}

/** Writes `half` folded entries, and returns twice the unscaled product at lag 1. */
function fold(powers: usize, half: usize, turns: usize, output: usize): v128 {
  let first = f32x4.splat(0);
  for (let k: usize = 0; k < half; k++) {
    const low = v128.load(powers + (k << 4));
    const high = v128.load(powers + ((half - k) << 4));
    const gap = f32x4.sub(low, high);
    const twice = f32x4.add(gap, gap);
    const turned = f32x4.mul(twice, v128.load32_splat(turns + (k << 3), 4));
    first = f32x4.add(first, f32x4.mul(twice, v128.load32_splat(turns + (k << 3))));
    v128.store(output + (k << 4), f32x4.add(f32x4.add(low, high), turned));
  }
  return first;
}

function squaredNorm(re: v128, im: v128): v128 {
  return f32x4.add(f32x4.mul(re, re), f32x4.mul(im, im));
}

/**
 * A complex transform in place, by radix 4 in frequency, which leaves the bins bit-reversed. Its
 * roots of unity lie `step` bytes apart in `turns`.
 */
function transform(data: usize, count: usize, turns: usize, step: usize): void {
  const end = data + (count << 5);
  let span = count << 5;
  for (; span >= 128; span >>= 2, step <<= 2) {
    const quarter = span >> 2;
    for (let block = data; block < end; block += span) {
      for (let a = block, turn: usize = 0; a < block + quarter; a += 32, turn += step) {
        const b = a + quarter;
        const c = b + quarter;
        const d = c + quarter;
        const aRe = v128.load(a);
        const aIm = v128.load(a, 16);
        const cRe = v128.load(c);
        const cIm = v128.load(c, 16);
        const sumRe = f32x4.add(aRe, cRe);
        const sumIm = f32x4.add(aIm, cIm);
        const gapRe = f32x4.sub(aRe, cRe);
        const gapIm = f32x4.sub(aIm, cIm);
        const bRe = v128.load(b);
        const bIm = v128.load(b, 16);
        const dRe = v128.load(d);
        const dIm = v128.load(d, 16);
        const oddSumRe = f32x4.add(bRe, dRe);
        const oddSumIm = f32x4.add(bIm, dIm);
        const oddGapRe = f32x4.sub(bRe, dRe);
        const oddGapIm = f32x4.sub(bIm, dIm);
        v128.store(a, f32x4.add(sumRe, oddSumRe));
        v128.store(a, f32x4.add(sumIm, oddSumIm), 16);
        const re1 = f32x4.add(gapRe, oddGapIm);
        const im1 = f32x4.sub(gapIm, oddGapRe);
        const re2 = f32x4.sub(sumRe, oddSumRe);
        const im2 = f32x4.sub(sumIm, oddSumIm);
        const re3 = f32x4.sub(gapRe, oddGapIm);
        const im3 = f32x4.add(gapIm, oddGapRe);
        if (turn) {
          inline.always(storeTurned(b, re2, im2, turns + 2 * turn));
          inline.always(storeTurned(c, re1, im1, turns + turn));
          inline.always(storeTurned(d, re3, im3, turns + 3 * turn));
        } else {
          storeComplex(b, re2, im2);
          storeComplex(c, re1, im1);
          storeComplex(d, re3, im3);
        }
      }
    }
  }
  if (span < 64) return;
  for (let at = data; at < end; at += 64) {
    const re = v128.load(at);
    const im = v128.load(at, 16);
    const otherRe = v128.load(at, 32);
    const otherIm = v128.load(at, 48);
    v128.store(at, f32x4.add(re, otherRe));
    v128.store(at, f32x4.add(im, otherIm), 16);
    v128.store(at, f32x4.sub(re, otherRe), 32);
    v128.store(at, f32x4.sub(im, otherIm), 48);
  }
}

function storeTurned(to: usize, re: v128, im: v128, turn: usize): void {
  const cos = v128.load32_splat(turn);
  const sin = v128.load32_splat(turn, 4);
  v128.store(to, f32x4.sub(f32x4.mul(re, cos), f32x4.mul(im, sin)));
  v128.store(to, f32x4.add(f32x4.mul(re, sin), f32x4.mul(im, cos)), 16);
}

function storeComplex(to: usize, re: v128, im: v128): void {
  v128.store(to, re);
  v128.store(to, im, 16);
}
