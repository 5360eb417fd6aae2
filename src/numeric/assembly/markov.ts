// The loops of ../kernels/markov.ts. Places count in floats, but only `densities` holds floats and
// the rest doubles. Rows of the square tables are padded to an even width.

/**
 * From the first row of `priors`, fills `rows` rows of `beliefs` and `totals` (each frame's density
 * given the earlier ones) and `rows` further priors.
 */
export function forward(
  densities: usize,
  rows: usize,
  states: usize,
  transitions: usize,
  priors: usize,
  beliefs: usize,
  totals: usize,
): void {
  const size = states << 3;
  const width = ((states + 1) & ~1) << 3;
  densities <<= 2;
  transitions <<= 2;
  priors <<= 2;
  beliefs <<= 2;
  totals <<= 2;
  for (let t: usize = 0; t < rows; t++, beliefs += size, totals += 8) {
    let total: f64 = 0;
    for (let j: usize = 0; j < size; j += 8, densities += 4) {
      const joint = load<f64>(priors + j) * <f64>load<f32>(densities);
      store<f64>(beliefs + j, joint);
      total += joint;
    }
    store<f64>(totals, total);
    const scale = 1 / total;
    priors += size;
    for (let j: usize = 0; j < width; j += 16) {
      let sum = f64x2.splat(0);
      for (let i: usize = 0, at = transitions + j; i < size; i += 8, at += width) {
        sum = f64x2.add(sum, f64x2.mul(v128.load64_splat(beliefs + i), v128.load(at)));
      }
      v128.store(priors + j, f64x2.mul(sum, f64x2.splat(scale)));
    }
    for (let j = beliefs; j < beliefs + size; j += 8) store<f64>(j, load<f64>(j) * scale);
  }
}

/**
 * Given posteriors in the last row of `beliefs`, turns the earlier rows into posteriors. Adds to
 * `pairs` the expected number of each move, divided by its probability.
 */
export function backward(
  rows: usize,
  states: usize,
  transitions: usize,
  priors: usize,
  beliefs: usize,
  pairs: usize,
  spare: usize,
): void {
  const size = states << 3;
  const width = ((states + 1) & ~1) << 3;
  transitions <<= 2;
  pairs <<= 2;
  spare <<= 2;
  store<f64>(spare + size, 0);
  for (let later = (rows - 1) * size; later > 0; later -= size) {
    const posteriors = (beliefs << 2) + later;
    for (let j: usize = 0; j < size; j += 8) {
      store<f64>(spare + j, load<f64>(posteriors + j) / load<f64>((priors << 2) + later + j));
    }
    for (let i = posteriors - size, cell: usize = 0; i < posteriors; i += 8) {
      const belief = v128.load64_splat(i);
      let sum = f64x2.splat(0);
      for (let j = spare, end = spare + width; j < end; j += 16, cell += 16) {
        const pair = f64x2.mul(belief, v128.load(j));
        v128.store(pairs + cell, f64x2.add(v128.load(pairs + cell), pair));
        sum = f64x2.add(sum, f64x2.mul(pair, v128.load(transitions + cell)));
      }
      store<f64>(i, f64x2.extract_lane(sum, 0) + f64x2.extract_lane(sum, 1));
    }
  }
}

/** The best path's log-probability over `rows` rows of log-densities, in any chain. */
export function viterbi(
  emissions: usize,
  rows: usize,
  states: usize,
  logStart: usize,
  logTransitions: usize,
  spare: usize,
  endsInLast: bool,
): f64 {
  const size = states << 3;
  const width = ((states + 1) & ~1) << 3;
  emissions <<= 2;
  logTransitions <<= 2;
  let scores = spare << 2;
  let next = scores + width;
  for (let j: usize = 0; j < width; j += 16) {
    v128.store(scores + j, f64x2.add(v128.load((logStart << 2) + j), v128.load(emissions + j)));
  }
  for (let t: usize = 1; t < rows; t++) {
    emissions += size;
    for (let j: usize = 0; j < width; j += 16) {
      let at = logTransitions + j;
      let best = f64x2.add(v128.load64_splat(scores), v128.load(at));
      for (let i = scores + 8, end = scores + size; i < end; i += 8) {
        at += width;
        best = f64x2.pmax(best, f64x2.add(v128.load64_splat(i), v128.load(at)));
      }
      v128.store(next + j, f64x2.add(best, v128.load(emissions + j)));
    }
    const spent = scores;
    scores = next;
    next = spent;
  }
  let best = load<f64>(scores + size - 8);
  if (!endsInLast) for (let j: usize = 0; j < size; j += 8) best = max(best, load<f64>(scores + j));
  return best;
}
