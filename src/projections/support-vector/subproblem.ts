import { LEAST_CURVATURE } from '../../numeric/kernels/smo.js';
import { BLOCKED, fallOffset, riseOffset, type Dual } from './dual.js';
import type { Solver } from './workspace.js';
import type { WorkingSet } from './working-set.js';

/** A working set is left once its gap is this share of what it was: others may then matter more. */
const ENOUGH = 0.2;
/** Stepping past a pair's own optimum zigzags less. Any factor under 2 still improves. */
const OVERSHOOT = 1.3;

/**
 * Improves a working set, whose rows are cached, by at most `mostSteps` steps of SMO with
 * second-order selection, and returns the number of steps.
 *
 * The steps see single-precision slopes, measured from the set's level in units of its gap. The
 * residuals are then corrected in double precision. So rounding never builds up, however small the
 * gap or large the cost.
 */
export function optimize(solver: Solver, dual: Dual, set: WorkingSet, mostSteps: number): number {
  const local = loadMembers(solver, dual, set);
  const steps = takeSteps(solver, dual, set, local, mostSteps);
  storeMembers(solver, dual, set.members, local);
  return steps;
}

/** Writes the members' slopes to the workspace, and returns a copy of their coefficients. */
function loadMembers({ space, layout, cache }: Solver, dual: Dual, set: WorkingSet): Float64Array {
  const { floats, integers } = space;
  const { coefficients, residuals, riseOffsets, fallOffsets } = dual;
  const { rises, falls, diagonal } = layout;
  const { members, level, gap } = set;
  const local = new Float64Array(members.length);
  for (let k = 0; k < members.length; k++) {
    const i = members[k];
    local[k] = coefficients[i];
    integers[layout.members + k] = i;
    floats[rises + k] = Math.max(-BLOCKED, (residuals[i] + riseOffsets[i] - level) / gap);
    floats[falls + k] = Math.min(BLOCKED, (residuals[i] + fallOffsets[i] - level) / gap);
    floats[diagonal + k] = floats[cache.places[i] + i];
  }
  for (let k = members.length; k % 4 !== 0; k++) {
    floats[rises + k] = -BLOCKED;
    floats[falls + k] = BLOCKED;
  }
  return local;
}

function takeSteps(
  solver: Solver,
  { cost, epsilon, tolerance }: Dual,
  { members, gap }: WorkingSet,
  local: Float64Array,
  mostSteps: number,
): number {
  const { floats } = solver.space;
  const { step, partner } = solver.space.smo;
  const { rises, falls, diagonal } = solver.layout;
  const count = (members.length + 3) & ~3;
  const tube = epsilon / gap;
  const enough = Math.max(ENOUGH, (0.9 * tolerance) / gap);
  // Where each member's row of the block lies, once it is needed.
  const rows = new Int32Array(count);

  let steps = 0;
  let i = step(rises, falls, count, diagonal, diagonal, 0);
  for (; steps < mostSteps && floats[rises + i] - floats[falls + count] > enough; steps++) {
    const first = (rows[i] ||= gatherRow(solver, members[i], i, count));
    const rise = floats[rises + i];
    const j = partner(falls, diagonal, count, first, rise, floats[diagonal + i]);
    const second = (rows[j] ||= gatherRow(solver, members[j], j, count));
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

/** Copies an example's kernel with the members to row `k` of the block, and gives its place. */
function gatherRow(
  { space, layout, cache }: Solver,
  example: number,
  k: number,
  count: number,
): number {
  const row = layout.block + k * count;
  space.smo.gather(cache.places[example], layout.members, count, row);
  return row;
}

/** Keeps the new coefficients, and brings every example's residual up to date. */
function storeMembers(
  solver: Solver,
  dual: Dual,
  members: readonly number[],
  local: Float64Array,
): void {
  const { integers, doubles } = solver.space;
  const { moved, width } = solver.layout;
  const weights = solver.layout.weights / 2;
  const totals = dual.residuals.byteOffset / 8;
  let waiting = 0;
  for (let k = 0; k < members.length; k++) {
    const change = local[k] - dual.coefficients[members[k]];
    if (change === 0) continue;
    dual.coefficients[members[k]] = local[k];
    dual.riseOffsets[members[k]] = riseOffset(local[k], dual.cost, dual.epsilon);
    dual.fallOffsets[members[k]] = fallOffset(local[k], dual.cost, dual.epsilon);
    integers[moved + waiting] = solver.cache.places[members[k]];
    doubles[weights + waiting] = change;
    waiting = (waiting + 1) % 4;
    if (waiting === 0) solver.subtractRows(totals, width, moved, weights);
  }
  if (waiting === 0) return;
  integers.fill(integers[moved], moved + waiting, moved + 4);
  doubles.fill(0, weights + waiting, weights + 4);
  solver.subtractRows(totals, width, moved, weights);
}
