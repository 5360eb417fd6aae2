import { quantile } from '../../numeric/quantile.js';
import { movingAverage } from './track.js';

/** One pass through a repeated movement. Positions are in samples. */
export interface Cycle {
  start: number;
  end: number;
  /** 1 where it equals the set's mean cycle in shape and size, 0 where it has nothing of it. */
  likeness: number;
}

/** The phases of a cycle, which are the states of a ring. One more state is for all other motion. */
const PHASES = 16;
const OTHER = PHASES;
/** What the path pays for each frame, where lying at the cycle's mean throughout would cost about 1. */
const COST = { other: 1.2, most: 3, stayOrSkip: 0.15, enter: 4 };
/** Posture drifts within a set, but also tells it from what follows; so half of it is kept. */
const POSTURE_REMOVED = 0.5;
const ROUNDS = 2;
/**
 * A set starts and ends with cycles that have this share of the usual likeness, after deductions
 * for each period of pause before one and for the logarithm of how much it is drawn out.
 */
const ENDS = { share: 0.7, pause: 0.125, drawnOut: 0.45 };

/** The mean frame at each phase, and how much a departure from it counts on each axis. */
interface Template {
  means: Float64Array;
  weights: number[];
  /** The means less their own mean. */
  shape: Float64Array;
}

/**
 * Follows a period of `length` from `seed` through some motion, given as its running sums. The movement is a cyclic hidden
 * Markov model, fitted to this motion alone by Viterbi training. Its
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
  const path = new Uint8Array(frames.length / 3).fill(OTHER);
  for (let i = 0; i < 2 * PHASES; i++) path[Math.round(seed / step) + i] = i % PHASES;
  let template!: Template;
  for (let round = 0; round < ROUNDS; round++) {
    template = fitTemplate(frames, path);
    align(frames, template, path);
  }
  return {
    cycles: cutCycles(frames, template, path, continues).map(({ start, end, likeness }) => ({
      start: start * step,
      end: end * step,
      likeness,
    })),
    variance: template.shape.reduce((sum, value) => sum + value * value, 0) / PHASES,
  };
}

function fitTemplate(frames: Float32Array, path: Uint8Array): Template {
  const means = new Float64Array(3 * PHASES);
  const counts = new Float64Array(PHASES);
  for (let i = 0; i < path.length; i++) {
    if (path[i] === OTHER) continue;
    counts[path[i]]++;
    for (let axis = 0; axis < 3; axis++) means[3 * path[i] + axis] += frames[3 * i + axis];
  }
  for (let at = 0; at < means.length; at++) means[at] /= counts[(at / 3) | 0];
  // A phase that every cycle skipped takes after the one before.
  for (let at = 0; at < means.length; at++) means[at] ||= means.at(at - 3) || 0;
  const used = counts.reduce((sum, count) => sum + count);
  const shape = new Float64Array(means.length);
  const [spread, residual] = [new Float64Array(3), new Float64Array(3)];
  for (let axis = 0; axis < 3; axis++) {
    let center = 0;
    for (let at = axis; at < means.length; at += 3) center += means[at] / PHASES;
    for (let at = axis; at < means.length; at += 3) {
      spread[axis] += (shape[at] = means[at] - center) ** 2 / PHASES;
    }
    for (let i = 0; i < path.length; i++) {
      if (path[i] === OTHER) continue;
      residual[axis] += (frames[3 * i + axis] - means[3 * path[i] + axis]) ** 2 / used;
    }
  }
  // An axis counts for more the better it repeats, with its variance shrunk halfway to the common one.
  const common = (residual[0] + residual[1] + residual[2]) / 3 + 1e-4;
  const precisions = Array.from(residual, (variance) => 1 / (variance + common));
  const total = precisions.reduce((sum, it, a) => sum + it * (spread[a] + residual[a] / 2), 1e-9);
  return { means, shape, weights: precisions.map((precision) => precision / total) };
}

/** Overwrites `path` with the cheapest one. Each state has few sources, so no matrix is needed. */
function align(frames: Float32Array, { means, weights }: Template, path: Uint8Array): void {
  const [wx, wy, wz] = weights;
  const states = PHASES + 1;
  const sources = new Uint8Array(path.length * states);
  let costs = new Float64Array(states);
  let next = new Float64Array(states);
  for (let i = 0; i < path.length; i++) {
    const x = frames[3 * i];
    const y = frames[3 * i + 1];
    const z = frames[3 * i + 2];
    const entering = costs[OTHER] + COST.enter;
    let cheapest = OTHER;
    for (let phase = 0; phase < PHASES; phase++) {
      if (costs[phase] < costs[cheapest]) cheapest = phase;
      const skipped = (phase + PHASES - 2) % PHASES;
      const detour = costs[skipped] < costs[phase] ? skipped : phase;
      let source = (phase + PHASES - 1) % PHASES;
      let cost = costs[source];
      if (costs[detour] + COST.stayOrSkip < cost) cost = costs[(source = detour)] + COST.stayOrSkip;
      if (entering < cost) {
        source = OTHER;
        cost = entering;
      }
      const dx = x - means[3 * phase];
      const dy = y - means[3 * phase + 1];
      const dz = z - means[3 * phase + 2];
      next[phase] = cost + Math.min(COST.most, wx * dx * dx + wy * dy * dy + wz * dz * dz);
      sources[i * states + phase] = source;
    }
    next[OTHER] = costs[cheapest] + COST.other;
    sources[i * states + OTHER] = cheapest;
    const spent = costs;
    costs = next;
    next = spent;
  }
  let state = costs.indexOf(Math.min(...costs));
  for (let i = path.length - 1; i >= 0; i--) state = sources[i * states + (path[i] = state)];
}

/**
 * Cuts the path into cycles at the phase that leaves the most of them whole, which is where the
 * movement starts, or at the first one if the motion continues a set. Idling and fumbling around a set can also turn the ring, but resemble it less.
 */
function cutCycles(
  frames: Float32Array,
  template: Template,
  path: Uint8Array,
  continues: boolean,
): Cycle[] {
  const byPhase = Array.from({ length: PHASES }, (): (Cycle & { merit: number })[] => []);
  for (let from = 0, to = 1; from < path.length; from = to++) {
    if (path[from] === OTHER) continue;
    while (to < path.length && path[to] !== OTHER) to++;
    const { warped, firsts } = unwarp(frames, path, from, to);
    const length = firsts.length - 1;
    for (let at = -PHASES / 2; length >= PHASES / 2 && at <= length - PHASES / 2; at++) {
      const [a, b] = [Math.max(0, at), Math.min(length, at + PHASES)];
      const [start, end] = [firsts[a + 1] - 1, firsts[b - 1] + 1];
      const drawnOut = Math.max(0, Math.log((end - start) / (1.2 * PHASES)));
      const likeness = likenessOf(warped, a, b, path[from], template);
      byPhase[(path[from] + at + PHASES) % PHASES].push({
        start,
        end,
        likeness,
        merit: likeness - ENDS.drawnOut * drawnOut,
      });
    }
  }
  const least =
    ENDS.share *
    quantile(
      byPhase.flat().map(({ merit }) => merit),
      0.6,
    );
  // The set is the series of cycles with the greatest sum of merit above the least.
  let best = { gain: 0, cycles: byPhase[0], from: 0, to: 0 };
  for (const cycles of continues && path[0] !== OTHER ? [byPhase[path[0]]] : byPhase) {
    for (let to = 0, from = 0, gain = 0; to < cycles.length; to++) {
      const pause = to > 0 ? (cycles[to].start - cycles[to - 1].end) / PHASES : 0;
      gain -= ENDS.pause * Math.min(Math.max(pause, 0), 2);
      if (gain <= 0) [from, gain] = [to, 0];
      gain += cycles[to].merit - least;
      if (gain > best.gain) best = { gain, cycles, from, to: to + 1 };
    }
  }
  return best.cycles.slice(best.from, best.to).filter(({ likeness }) => likeness > least / 2);
}

/** One frame for each phase that a stretch of the path goes through, and where each began. */
function unwarp(
  frames: Float32Array,
  path: Uint8Array,
  from: number,
  to: number,
): { warped: number[]; firsts: number[] } {
  const [warped, firsts]: number[][] = [[], []];
  for (let i = from, end = from; i < to; i = end) {
    while (end < to && path[end] === path[i]) end++;
    if (i > from && path[i] !== (path[i - 1] + 1) % PHASES) {
      for (let at = 3 * i; at < 3 * i + 3; at++) warped.push((frames[at - 3] + frames[at]) / 2);
      firsts.push(i);
    }
    for (let axis = 0; axis < 3; axis++) {
      let sum = 0;
      for (let j = i; j < end; j++) sum += frames[3 * j + axis];
      warped.push(sum / (end - i));
    }
    firsts.push(i);
  }
  firsts.push(to);
  return { warped, firsts };
}

/** The concordance of some warped frames with the template: 2 cov(a, b) / (var a + var b). */
function likenessOf(
  warped: readonly number[],
  from: number,
  to: number,
  firstPhase: number,
  { shape, weights }: Template,
): number {
  let shared = 0;
  let total = 0;
  for (let axis = 0; axis < 3; axis++) {
    let mean = 0;
    for (let i = from; i < to; i++) mean += warped[3 * i + axis];
    mean /= to - from;
    for (let i = from; i < from + PHASES; i++) {
      const seen = i < to ? warped[3 * i + axis] - mean : 0;
      const expected = shape[3 * ((firstPhase + i) % PHASES) + axis];
      shared += weights[axis] * 2 * seen * expected;
      total += weights[axis] * (seen * seen + expected * expected);
    }
  }
  return shared / total || 0;
}
