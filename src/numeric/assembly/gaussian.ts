// The loops of ../kernels/gaussian.ts. Rows of doubles are padded to an even width, with zeros.
import { sumOfFour } from './shared/vectors';

/** Copies a frame of floats to the doubles at `target`. */
function widen(frame: usize, columns: usize, target: usize): void {
  for (let c: usize = 0; c < columns; c++) {
    store<f64>(target + (c << 3), <f64>load<f32>(frame + (c << 2)));
  }
  store<f64>(target + (columns << 3), 0);
}

export function densities(
  frames: usize,
  rows: usize,
  columns: usize,
  states: usize,
  peaks: usize,
  gaussians: usize,
  out: usize,
): void {
  frames <<= 2;
  peaks <<= 3;
  out <<= 3;
  for (let t: usize = 0; t < rows; t++, frames += columns << 2) {
    for (let j: usize = 0, at = gaussians << 2; j < states; j++, out += 8) {
      let sum = f32x4.splat(0);
      let x = frames;
      do {
        const z = f32x4.mul(f32x4.sub(v128.load(x), v128.load(at)), v128.load(at, 16));
        sum = f32x4.add(sum, f32x4.mul(z, z));
        at += 32;
      } while ((x += 16) < frames + (columns << 2));
      store<f64>(out, load<f64>(peaks + (j << 3)) - <f64>inline.always(sumOfFour(sum)));
    }
  }
}

export function moments(
  frames: usize,
  rows: usize,
  columns: usize,
  states: usize,
  shares: usize,
  least: f64,
  tallies: usize,
  productRows: usize,
  spare: usize,
): void {
  const width = ((columns + 1) & ~1) << 3;
  const size = 16 + (2 + productRows) * width;
  frames <<= 2;
  shares <<= 3;
  spare <<= 3;
  const differences = spare + width + 16;
  for (let t: usize = 0; t < rows; t++, frames += columns << 2) {
    widen(frames, columns, spare);
    for (let j: usize = 0, at = tallies << 3; j < states; j++, shares += 8, at += size) {
      const share = load<f64>(shares);
      if (share < least) continue;
      store<f64>(at, load<f64>(at) + share);
      const weight = f64x2.splat(share);
      const origin = at + 16;
      const sums = origin + width;
      const products = sums + width;
      for (let c: usize = 0; c < width; c += 16) {
        const difference = f64x2.sub(v128.load(spare + c), v128.load(origin + c));
        const weighted = f64x2.mul(difference, weight);
        add(sums + c, weighted);
        if (productRows === 1) add(products + c, f64x2.mul(weighted, difference));
        else v128.store(differences + c, difference);
      }
      if (productRows === 1) continue;
      for (let a: usize = 0, row = products; a < columns << 3; a += 8, row += width) {
        const weighted = f64x2.splat(share * load<f64>(differences + a));
        for (let b: usize = 0; b <= a; b += 16) {
          add(row + b, f64x2.mul(weighted, v128.load(differences + b)));
        }
      }
    }
  }
}

function add(target: usize, values: v128): void {
  v128.store(target, f64x2.add(v128.load(target), values));
}
