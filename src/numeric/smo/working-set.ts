import { LEAST_CURVATURE, SMO_KERNELS } from '../kernels/smo.js';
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
  const { survey } = memory.bind(SMO_KERNELS);
  const charges = at.charges / 2;
  // Those that are kept stand aside.
  for (const i of kept) doubles[charges + i] = BLOCKED;
  survey(residuals.byteOffset / 8, width, charges, groups, last.level, handicap, at.nominees);
  for (const i of kept) doubles[charges + i] = cache.places[i] === 0 ? 1 : 0;

  const rise = (i: number): number => residuals[i] + riseOffsets[i];
  const fall = (i: number): number => residuals[i] + fallOffsets[i];
  const [highest, lowest] = [rise(integers[at.nominees]), fall(integers[at.nominees + 1])];
  const chosen = new Int32Array((width + 31) >> 5);
  const choose = (i: number): number => (chosen[i >> 5] |= 1 << i);
  kept.forEach(choose);
  for (let pair = at.nominees; pair <= at.nominees + 2 * groups; pair += 2) {
    // A riser that is below every faller cannot move, and the reverse.
    if (rise(integers[pair]) > lowest) choose(integers[pair]);
    if (fall(integers[pair + 1]) < highest) choose(integers[pair + 1]);
  }
  const members: number[] = [];
  for (let word = 0; word < chosen.length; word++) {
    for (let bits = chosen[word]; bits !== 0; bits &= bits - 1) {
      members.push(32 * word + 31 - Math.clz32(bits & -bits));
    }
  }
  return { members, gap: highest - lowest, level: (highest + lowest) / 2 };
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
  const { at, floats, integers, cache } = memory;
  const { rises, falls, diagonal } = at;
  const { cost, epsilon, coefficients, residuals, riseOffsets, fallOffsets } = dual;
  const { members, level, gap } = set;
  const local = new Float64Array(members.length);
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
  const steps = takeSteps(memory, dual, gap, local, mostSteps);
  const moved: number[] = [];
  const changes: number[] = [];
  for (let k = 0; k < members.length; k++) {
    const i = members[k];
    if (local[k] === coefficients[i]) continue;
    moved.push(i);
    changes.push(local[k] - coefficients[i]);
    coefficients[i] = local[k];
    riseOffsets[i] = riseOffset(local[k], cost, epsilon);
    fallOffsets[i] = fallOffset(local[k], cost, epsilon);
  }
  subtractRows(memory, dual, moved, changes);
  return steps;
}

/** Here `i` and `j` count among the members, whose coefficients are `local`. */
function takeSteps(
  { at, floats, integers, cache, bind }: SmoMemory,
  { cost, epsilon, tolerance }: Dual,
  gap: number,
  local: Float64Array,
  mostSteps: number,
): number {
  const { members, rises, falls, diagonal, block, gathered } = at;
  const { step, partner, gather } = bind(SMO_KERNELS);
  const count = (local.length + 3) & ~3;
  integers.fill(0, gathered, gathered + count);

  /** The place of a member's kernel with all the members, which is copied when first needed. */
  function rowOf(i: number): number {
    const place = block + i * count;
    if (!integers[gathered + i]) gather(cache.places[integers[members + i]], members, count, place);
    integers[gathered + i] = 1;
    return place;
  }

  const tube = epsilon / gap;
  const enough = Math.max(ENOUGH, (0.9 * tolerance) / gap);
  let steps = 0;
  let i = step(rises, falls, count, rowOf(0), rowOf(0), 0);
  for (; steps < mostSteps && floats[rises + i] - floats[falls + count] > enough; steps++) {
    const rise = floats[rises + i];
    const j = partner(falls, diagonal, count, rowOf(i), rise, floats[diagonal + i]);
    const fall = floats[falls + j];
    const curvature = floats[diagonal + i] + floats[diagonal + j] - 2 * floats[rowOf(i) + j];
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
    i = step(rises, falls, count, rowOf(i), rowOf(j), amount / gap);
  }
  return steps;
}

/** Takes the weighted kernel rows of some cached examples from the residuals, four at a time. */
function subtractRows(memory: SmoMemory, dual: Dual, examples: number[], weights: number[]): void {
  const { at, width, integers, doubles, cache, coarse, bind } = memory;
  const subtract = bind(SMO_KERNELS)[coarse ? 'subtractRowsCoarsely' : 'subtractRows'];
  for (let first = 0; first < examples.length; first += 4) {
    for (let k = 0; k < 4; k++) {
      const isSpare = first + k >= examples.length;
      integers[at.moved + k] = cache.places[examples[isSpare ? first : first + k]];
      doubles[at.weights / 2 + k] = isSpare ? 0 : weights[first + k];
    }
    subtract(dual.residuals.byteOffset / 8, width, at.moved, at.weights / 2);
  }
}
