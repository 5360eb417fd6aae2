import { BLOCKED, type SmoWorkspace } from '../../numeric/kernels/smo-workspace.js';
import { LEAST_CURVATURE } from '../../numeric/kernels/smo.js';
import { fallOffset, isFree, riseOffset, setCoefficient, type Dual } from './dual.js';

/** The examples to optimize next, and how far the whole problem is from its optimum. */
export interface WorkingSet {
  /** The examples, in rising order. They include the pair that is furthest from optimal. */
  members: number[];
  /** The highest rise less the lowest fall, which is at most 0 at the optimum. */
  gap: number;
  /** Midway between those two. */
  level: number;
}

/** Each round admits the best riser and the best faller from at least this many groups. */
const LEAST_GROUPS = 64;
/** How much better than a cached example an uncached one must be, as a share of the gap. */
const PREFERENCE = 0.1;
const PREFERENCE_WHEN_FULL = 0.25;
/** A working set is left once its gap is this share of what it was: others may then matter more. */
const ENOUGH = 0.2;
/** Stepping past a pair's own optimum zigzags less. Any factor under 2 still improves. */
const OVERSHOOT = 1.3;

/**
 * Keeps the examples of the `last` set that lie on the tube's edge, since they settle only when
 * solved together, and adds newcomers that are far from optimal.
 *
 * The newcomers are the best of each of many groups. They cost one pass and no sort, and are more
 * varied than the best overall, which tend to be neighbors that one step would fix together.
 */
export function selectWorkingSet(smo: SmoWorkspace, dual: Dual, last: WorkingSet): WorkingSet {
  const { cost, coefficients, residuals, riseOffsets, fallOffsets } = dual;
  const free = last.members.filter((i) => isFree(coefficients[i], cost));
  const room = smo.mostMembers - 2;
  // When they do not all fit, most make way, so that the others get their turn.
  const kept = free.length + 2 * LEAST_GROUPS > room ? free.filter((_, k) => k % 3 === 1) : free;
  // Every round reads the rows of all that are kept, so more of those call for fewer rounds.
  const groups = Math.min(LEAST_GROUPS + free.length / 2, (room - kept.length) / 2) & ~1;
  const handicap = last.gap * (smo.cache.isFull() ? PREFERENCE_WHEN_FULL : PREFERENCE);
  const nominees = smo.survey(dual, groups, kept, last.level, handicap);

  const rise = (i: number): number => residuals[i] + riseOffsets[i];
  const fall = (i: number): number => residuals[i] + fallOffsets[i];
  const [highest, lowest] = [rise(nominees[0]), fall(nominees[1])];
  const chosen = new Int32Array((coefficients.length + 31) >> 5);
  const choose = (i: number): number => (chosen[i >> 5] |= 1 << i);
  kept.forEach(choose);
  for (let at = 0; at < nominees.length; at += 2) {
    // A riser that is below every faller cannot move, and the reverse.
    if (rise(nominees[at]) > lowest) choose(nominees[at]);
    if (fall(nominees[at + 1]) < highest) choose(nominees[at + 1]);
  }
  return { members: listBits(chosen), gap: highest - lowest, level: (highest + lowest) / 2 };
}

function listBits(bits: Int32Array): number[] {
  const list: number[] = [];
  for (let word = 0; word < bits.length; word++) {
    for (let rest = bits[word]; rest !== 0; rest &= rest - 1) {
      list.push(32 * word + 31 - Math.clz32(rest & -rest));
    }
  }
  return list;
}

/**
 * Improves a working set, whose rows are cached, by at most `mostSteps` steps of SMO with
 * second-order selection, and returns the number of steps.
 *
 * The steps see single-precision slopes, measured from the set's level in units of its gap. The
 * residuals are then corrected in double precision. So rounding never builds up, however small the
 * gap or large the cost.
 */
export function optimize(
  smo: SmoWorkspace,
  dual: Dual,
  set: WorkingSet,
  mostSteps: number,
): number {
  const { coefficients, residuals, riseOffsets, fallOffsets } = dual;
  const { members, level, gap } = set;
  const local = new Float64Array(members.length);
  smo.open(members);
  for (let k = 0; k < members.length; k++) {
    const i = members[k];
    local[k] = coefficients[i];
    smo.rises[k] = Math.max(-BLOCKED, (residuals[i] + riseOffsets[i] - level) / gap);
    smo.falls[k] = Math.min(BLOCKED, (residuals[i] + fallOffsets[i] - level) / gap);
  }
  const steps = takeSteps(smo, dual, gap, local, mostSteps);
  const moved: number[] = [];
  const changes: number[] = [];
  for (let k = 0; k < members.length; k++) {
    if (local[k] === coefficients[members[k]]) continue;
    moved.push(members[k]);
    changes.push(local[k] - coefficients[members[k]]);
    setCoefficient(dual, members[k], local[k]);
  }
  smo.subtractRows(dual, moved, changes);
  return steps;
}

function takeSteps(
  { rises, falls, step, lowestFall, partner, curvature }: SmoWorkspace,
  { cost, epsilon, tolerance }: Dual,
  gap: number,
  local: Float64Array,
  mostSteps: number,
): number {
  const tube = epsilon / gap;
  const enough = Math.max(ENOUGH, (0.9 * tolerance) / gap);
  let steps = 0;
  for (let i = step(0, 0, 0); steps < mostSteps && rises[i] - lowestFall() > enough; steps++) {
    const j = partner(i);
    const best =
      (OVERSHOOT * (rises[i] - falls[j]) * gap) / Math.max(curvature(i, j), LEAST_CURVATURE);
    // A step ends at a bound or at zero, where the slope changes.
    const ceiling = local[i] < 0 ? 0 : cost;
    const floor = local[j] > 0 ? 0 : -cost;
    const amount = Math.min(best, ceiling - local[i], local[j] - floor);
    const riser = rises[i] - riseOffset(local[i], cost, tube);
    const faller = falls[j] - fallOffset(local[j], cost, tube);
    local[i] = amount === ceiling - local[i] ? ceiling : local[i] + amount;
    local[j] = amount === local[j] - floor ? floor : local[j] - amount;
    rises[i] = riser + riseOffset(local[i], cost, tube);
    falls[i] = riser + fallOffset(local[i], cost, tube);
    rises[j] = faller + riseOffset(local[j], cost, tube);
    falls[j] = faller + fallOffset(local[j], cost, tube);
    i = step(i, j, amount / gap);
  }
  return steps;
}
