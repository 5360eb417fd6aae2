import { LEAST_CURVATURE } from '../kernels/smo.js';
import { BLOCKED, fallOffset, isFree, riseOffset, type Dual } from './dual.js';
import type { SmoMemory } from './memory.js';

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
export function selectWorkingSet(memory: SmoMemory, dual: Dual, last: WorkingSet): WorkingSet {
  const { at, cache, width, setSize, doubles, integers } = memory;
  const { cost, coefficients, residuals, riseOffsets, fallOffsets } = dual;
  const free = last.members.filter((i) => isFree(coefficients[i], cost));
  const room = setSize === width ? Infinity : setSize - 2;
  // When they do not all fit, most make way, so that the others get their turn.
  const kept = free.length + 2 * LEAST_GROUPS > room ? free.filter((_, k) => k % 3 === 1) : free;
  // Every round reads the rows of all that are kept, so more of those call for fewer rounds.
  const groups = Math.min(LEAST_GROUPS + free.length / 2, (room - kept.length) / 2, width) & ~1;
  const handicap = last.gap * (cache.isFull() ? PREFERENCE_WHEN_FULL : PREFERENCE);
  const { survey } = memory.kernels;
  const charges = at.charges / 2;
  // Those that are kept stand aside.
  for (let k = 0; k < kept.length; k++) doubles[charges + kept[k]] = BLOCKED;
  survey(residuals.byteOffset / 8, width, charges, groups, last.level, handicap, at.nominees);
  for (let k = 0; k < kept.length; k++) doubles[charges + kept[k]] = cache.places[kept[k]] ? 0 : 1;

  const highest = residuals[integers[at.nominees]] + riseOffsets[integers[at.nominees]];
  const lowest = residuals[integers[at.nominees + 1]] + fallOffsets[integers[at.nominees + 1]];
  const chosen = new Int32Array((width + 31) >> 5);
  for (let k = 0; k < kept.length; k++) setBit(chosen, kept[k]);
  for (let pair = at.nominees; pair <= at.nominees + 2 * groups; pair += 2) {
    const riser = integers[pair];
    const faller = integers[pair + 1];
    // A riser that is below every faller cannot move, and the reverse.
    if (residuals[riser] + riseOffsets[riser] > lowest) setBit(chosen, riser);
    if (residuals[faller] + fallOffsets[faller] < highest) setBit(chosen, faller);
  }
  return { members: listBits(chosen), gap: highest - lowest, level: (highest + lowest) / 2 };
}

function setBit(bits: Int32Array, i: number): void {
  bits[i >> 5] |= 1 << i;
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
  memory: SmoMemory,
  dual: Dual,
  set: WorkingSet,
  mostSteps: number,
): number {
  const { at, floats, integers, cache, local } = memory;
  const { rises, falls, diagonal } = at;
  const { coefficients, residuals, riseOffsets, fallOffsets } = dual;
  const { members, level, gap } = set;
  // The padding after the last member can move neither way.
  floats.fill(-BLOCKED, rises + members.length, rises + members.length + 4);
  floats.fill(BLOCKED, falls + members.length, falls + members.length + 4);
  for (let k = 0; k < members.length; k++) {
    const i = (integers[at.members + k] = members[k]);
    local[k] = coefficients[i];
    floats[diagonal + k] = floats[cache.places[i] + i];
    floats[rises + k] = Math.max(-BLOCKED, (residuals[i] + riseOffsets[i] - level) / gap);
    floats[falls + k] = Math.min(BLOCKED, (residuals[i] + fallOffsets[i] - level) / gap);
  }
  const steps = takeSteps(memory, dual, set, mostSteps);
  keepChanges(memory, dual, members);
  return steps;
}

/** Here `i` and `j` count among the members. */
function takeSteps(
  memory: SmoMemory,
  { cost, epsilon, tolerance }: Dual,
  { members, gap }: WorkingSet,
  mostSteps: number,
): number {
  const { at, floats, integers, local, kernels } = memory;
  const { rises, falls, diagonal, gathered } = at;
  const { step, partner } = kernels;
  const count = (members.length + 3) & ~3;
  integers.fill(0, gathered, gathered + count);
  const tube = epsilon / gap;
  const enough = Math.max(ENOUGH, (0.9 * tolerance) / gap);
  let steps = 0;
  let i = step(rises, falls, count, diagonal, diagonal, 0);
  for (; steps < mostSteps && floats[rises + i] - floats[falls + count] > enough; steps++) {
    const rise = floats[rises + i];
    const first = integers[gathered + i] || gatherRow(memory, i, count);
    const j = partner(falls, diagonal, count, first, rise, floats[diagonal + i]);
    const second = integers[gathered + j] || gatherRow(memory, j, count);
    const fall = floats[falls + j];
    const curvature = floats[diagonal + i] + floats[diagonal + j] - 2 * floats[first + j];
    const best = (OVERSHOOT * (rise - fall) * gap) / Math.max(curvature, LEAST_CURVATURE);
    // A step ends at a bound or at zero, where the slope changes.
    const ceiling = local[i] < 0 ? 0 : cost;
    const floor = local[j] > 0 ? 0 : -cost;
    const amount = Math.min(best, ceiling - local[i], local[j] - floor);
    const riser = rise - riseOffset(local[i], cost, tube);
    const faller = fall - fallOffset(local[j], cost, tube);
    local[i] = amount === ceiling - local[i] ? ceiling : local[i] + amount;
    local[j] = amount === local[j] - floor ? floor : local[j] - amount;
    floats[rises + i] = riser + riseOffset(local[i], cost, tube);
    floats[falls + i] = riser + fallOffset(local[i], cost, tube);
    floats[rises + j] = faller + riseOffset(local[j], cost, tube);
    floats[falls + j] = faller + fallOffset(local[j], cost, tube);
    i = step(rises, falls, count, first, second, amount / gap);
  }
  return steps;
}

/** Copies a member's kernel with all the members, when it is first needed, and gives its place. */
function gatherRow({ at, integers, cache, kernels }: SmoMemory, i: number, count: number): number {
  const place = at.block + i * count;
  kernels.gather(cache.places[integers[at.members + i]], at.members, count, place);
  return (integers[at.gathered + i] = place);
}

/** Keeps the new coefficients, and takes their changes from the residuals, four rows at a time. */
function keepChanges(memory: SmoMemory, dual: Dual, members: readonly number[]): void {
  const { at, width, integers, doubles, cache, local, coarse, kernels } = memory;
  const { cost, epsilon, coefficients, riseOffsets, fallOffsets } = dual;
  const subtract = kernels[coarse ? 'subtractRowsCoarsely' : 'subtractRows'];
  const weights = at.weights / 2;
  // The last four are filled up with rows of no weight.
  for (let k = 0, waiting = 0; k < members.length || waiting > 0; k++) {
    const i = members[Math.min(k, members.length - 1)];
    const value = k < members.length ? local[k] : coefficients[i];
    if (value === coefficients[i] && k < members.length) continue;
    integers[at.moved + waiting] = cache.places[i];
    doubles[weights + waiting] = value - coefficients[i];
    coefficients[i] = value;
    riseOffsets[i] = riseOffset(value, cost, epsilon);
    fallOffsets[i] = fallOffset(value, cost, epsilon);
    waiting = (waiting + 1) % 4;
    if (waiting === 0) subtract(dual.residuals.byteOffset / 8, width, at.moved, weights);
  }
}
