import { quantile } from '../../numeric/series/quantile.js';
import { alignRing, OTHER, PHASES, type Ring } from '../../numeric/series/rhythm.js';
import { temporary } from '../../numeric/temporary.js';
import { movingAverage, runningSums, varianceOf, type Motion } from './track.js';

/** One pass through a repeated movement. Positions are in samples. */
export interface Cycle {
  start: number;
  end: number;
  /** 1 where it equals the set's mean cycle in shape and size, 0 where it has nothing of it. */
  likeness: number;
}

/** What the path pays for each frame, where lying at the cycle's mean throughout would cost about 1. */
const COST = { other: 1.2, most: 3, detour: 0.15, enter: 4 };
/** Posture drifts within a set, but also tells it from what follows; so half of it is kept. */
const POSTURE_REMOVED = 0.5;
const ROUNDS = 2;
/**
 * A set starts and ends with cycles that have this share of the usual likeness, after deductions
 * for each period of pause before one and for the logarithm of how much it is drawn out.
 */
const ENDS = { share: 0.7, pause: 0.125, drawnOut: 0.45 };

/**
 * Follows a period of `length` from `seed` through some motion, given as its running sums. The
 * movement is a cyclic hidden Markov model, fitted to this motion alone by Viterbi training. Its
 * path may wait at a phase or skip one, so that it keeps up with pauses and changes of pace.
 */
export function followCycles(
  sums: Float64Array,
  length: number,
  seed: number,
  continues: boolean,
): { cycles: Cycle[]; variance: number } {
  const step = length / PHASES;
  const frames = movingAverage(sums, step, Math.max(1, step));
  const posture = movingAverage(sums, step, length);
  for (let i = 0; i < frames.length; i++) frames[i] -= POSTURE_REMOVED * posture[i];
  const path = temporary(Uint8Array, frames.length / 4).fill(OTHER);
  for (let i = 0; i < 2 * PHASES; i++) path[Math.round(seed / step) + i] = i % PHASES;
  let ring!: Ring;
  for (let round = 0; round < ROUNDS; round++) {
    ring = fitRing(frames, path);
    alignRing(frames, ring, COST, path);
  }
  const cycles = cutCycles(frames, ring, path, continues);
  for (const cycle of cycles) [cycle.start, cycle.end] = [cycle.start * step, cycle.end * step];
  return { cycles, variance: varianceOf(runningSums(ring.means), 0, PHASES) };
}

/** The mean frame at each phase of a path, and how much a departure from it counts on each axis. */
function fitRing(frames: Motion, path: Uint8Array): Ring {
  // Each phase's sums of x, y and z, and its count of frames.
  const totals = new Array<number>(4 * PHASES).fill(0);
  const squares = [0, 0, 0];
  let used = 0;
  for (let i = 0; i < path.length; i++) {
    if (path[i] === OTHER) continue;
    for (let axis = 0; axis < 3; axis++) {
      totals[4 * path[i] + axis] += frames[4 * i + axis];
      squares[axis] += frames[4 * i + axis] ** 2;
    }
    totals[4 * path[i] + 3]++;
    used++;
  }
  const means = temporary(Float32Array, 4 * PHASES);
  const axes = squares.map((unexplained, axis) => {
    let [sum, square] = [0, 0];
    for (let at = axis; at < means.length; at += 4) {
      const count = totals[at - axis + 3];
      // A phase that every cycle skipped takes after the one before.
      const before = (at + means.length - 4) % means.length;
      const mean =
        count > 0
          ? totals[at] / count
          : means[before] || totals[before] / totals[before - axis + 3] || 0;
      means[at] = mean;
      unexplained -= count * mean * mean;
      sum += mean / PHASES;
      square += (mean * mean) / PHASES;
    }
    return { spread: square - sum * sum, residual: unexplained / used };
  });
  // An axis counts for more the better it repeats, with its variance shrunk halfway to the common one.
  const common = (axes[0].residual + axes[1].residual + axes[2].residual) / 3 + 1e-4;
  const total = axes.reduce(
    (sum, it) => sum + (it.spread + it.residual / 2) / (it.residual + common),
    1e-9,
  );
  return { means, scales: axes.map(({ residual }) => ((residual + common) * total) ** -0.5 || 0) };
}

/**
 * Cuts the path into cycles at the phase that leaves the most of them whole, which is where the
 * movement starts, or at the first one if the motion continues a set. Idling and fumbling around a
 * set can also turn the ring, but resemble it less.
 */
function cutCycles(frames: Motion, ring: Ring, path: Uint8Array, continues: boolean): Cycle[] {
  const byPhase = Array.from({ length: PHASES }, (): (Cycle & { merit: number })[] => []);
  const merits: number[] = [];
  for (let from = 0, to = 1; from < path.length; from = to++) {
    if (path[from] === OTHER) continue;
    while (to < path.length && path[to] !== OTHER) to++;
    if (to - from < PHASES / 4) continue;
    const { warped, firsts } = unwarp(frames, path, from, to);
    const length = firsts.length - 1;
    if (length < PHASES / 2) continue;
    const likenessOf = compareWith(ring, path[from], warped);
    for (let at = -PHASES / 2; at <= length - PHASES / 2; at++) {
      const a = Math.max(0, at);
      const b = Math.min(length, at + PHASES);
      const start = firsts[a + 1] - 1;
      const end = firsts[b - 1] + 1;
      const slowness = (end - start) / (1.2 * PHASES);
      const likeness = likenessOf(a, b);
      const merit = likeness - (slowness > 1 ? ENDS.drawnOut * Math.log(slowness) : 0);
      byPhase[(path[from] + at + PHASES) % PHASES].push({ start, end, likeness, merit });
      merits.push(merit);
    }
  }
  const least = ENDS.share * quantile(merits, 0.6);
  // The set is the series of cycles with the greatest sum of merit above the least.
  let best = { gain: 0, cycles: byPhase[0], from: 0, to: 0 };
  for (const cycles of continues && path[0] !== OTHER ? [byPhase[path[0]]] : byPhase) {
    for (let to = 0, from = 0, gain = 0; to < cycles.length; to++) {
      const pause = to > 0 ? (cycles[to].start - cycles[to - 1].end) / PHASES : 0;
      gain -= ENDS.pause * Math.min(Math.max(pause, 0), 2);
      if (gain <= 0) from = to;
      gain = Math.max(gain, 0);
      gain += cycles[to].merit - least;
      if (gain > best.gain) best = { gain, cycles, from, to: to + 1 };
    }
  }
  return best.cycles.slice(best.from, best.to).filter(({ likeness }) => likeness > least / 2);
}

/** One frame for each phase that a stretch of the path goes through, and where each began. */
function unwarp(
  frames: Motion,
  path: Uint8Array,
  from: number,
  to: number,
): { warped: Motion; firsts: number[] } {
  const warped = temporary(Float32Array, 8 * (to - from));
  const firsts: number[] = [];
  for (let i = from, end = from; i < to; i = end) {
    while (end < to && path[end] === path[i]) end++;
    if (i > from && path[i] !== (path[i - 1] + 1) % PHASES) {
      for (let axis = 0; axis < 3; axis++) {
        warped[4 * firsts.length + axis] = (frames[4 * i - 4 + axis] + frames[4 * i + axis]) / 2;
      }
      firsts.push(i);
    }
    for (let axis = 0; axis < 3; axis++) {
      let sum = 0;
      for (let j = i; j < end; j++) sum += frames[4 * j + axis];
      warped[4 * firsts.length + axis] = sum / (end - i);
    }
    firsts.push(i);
  }
  return { warped: warped.subarray(0, 4 * firsts.length), firsts: [...firsts, to] };
}

/**
 * Gives the concordance of any span of some warped frames with the mean cycle, which is
 * 2 cov(a, b) / (var a + var b). What a span lacks of a whole cycle counts as no movement.
 */
function compareWith(
  { means, scales }: Ring,
  firstPhase: number,
  warped: Motion,
): (from: number, to: number) => number {
  const expected = temporary(Float32Array, Math.max(warped.length, means.length));
  for (let at = 0; at < expected.length; at++) {
    if (at % 4 < 3) expected[at] = scales[at % 4] * means[(4 * firstPhase + at) % (4 * PHASES)];
  }
  const gaps = temporary(Float32Array, warped.length);
  for (let at = 0; at < warped.length; at++) {
    if (at % 4 < 3) gaps[at] = (warped[at] *= scales[at % 4]) - expected[at];
  }
  const [ofSeen, ofExpected, ofGaps] = [warped, expected, gaps].map(runningSums);
  const whole = PHASES * varianceOf(ofExpected, 0, PHASES);
  return (from, to) => {
    const seen = varianceOf(ofSeen, from, to);
    const shared = seen + varianceOf(ofExpected, from, to) - varianceOf(ofGaps, from, to);
    return shared / (seen + whole / (to - from)) || 0;
  };
}
