import { BLOCKED, isFree, type Dual } from './dual.js';
import type { Solver } from './workspace.js';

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

/**
 * Keeps the examples of the `last` set that lie on the tube's edge, since they settle only when
 * solved together, and adds newcomers that are far from optimal.
 *
 * The newcomers are the best of each of many groups. They cost one pass and no sort, and are more
 * varied than the best overall, which tend to be neighbors that one step would fix together.
 */
export function selectWorkingSet(solver: Solver, dual: Dual, last: WorkingSet): WorkingSet {
  const { cost, coefficients, residuals, riseOffsets, fallOffsets } = dual;
  const { width, setSize, nominees } = solver.layout;
  const { integers } = solver.space;
  const free = last.members.filter((i) => isFree(coefficients[i], cost));
  const room = setSize === width ? Infinity : setSize - 2;
  const crowded = free.length + 2 * LEAST_GROUPS > room;
  // When they do not all fit, most make way, so that the others get their turn.
  const kept = crowded ? free.filter((_, k) => k % 3 === 1) : free;
  // Every round reads the rows of all that are kept, so more of those call for fewer rounds.
  const groups = Math.min(LEAST_GROUPS + free.length / 2, (room - kept.length) / 2, width) & ~1;
  nominate(solver, dual, last, kept, groups);

  const highest = residuals[integers[nominees]] + riseOffsets[integers[nominees]];
  const lowest = residuals[integers[nominees + 1]] + fallOffsets[integers[nominees + 1]];
  const chosen = new Int32Array((coefficients.length + 31) >> 5);
  for (const i of kept) mark(chosen, i);
  for (let at = nominees; at <= nominees + 2 * groups; at += 2) {
    const riser = integers[at];
    const faller = integers[at + 1];
    // A riser that is below every faller cannot move, and the reverse.
    if (residuals[riser] + riseOffsets[riser] > lowest) mark(chosen, riser);
    if (residuals[faller] + fallOffsets[faller] < highest) mark(chosen, faller);
  }
  return { members: listMarks(chosen), gap: highest - lowest, level: (highest + lowest) / 2 };
}

/** Surveys the examples, with those that are kept anyway standing aside in their groups. */
function nominate(
  { space: { doubles, smo }, layout, cache }: Solver,
  { residuals }: Dual,
  { gap, level }: WorkingSet,
  kept: readonly number[],
  groups: number,
): void {
  const charges = layout.charges / 2;
  const handicap = gap * (cache.isFull() ? PREFERENCE_WHEN_FULL : PREFERENCE);
  for (const i of kept) doubles[charges + i] = BLOCKED;
  smo.survey(
    residuals.byteOffset / 8,
    layout.width,
    charges,
    groups,
    level,
    handicap,
    layout.nominees,
  );
  for (const i of kept) doubles[charges + i] = cache.places[i] === 0 ? 1 : 0;
}

function mark(bits: Int32Array, i: number): void {
  bits[i >> 5] |= 1 << i;
}

function listMarks(bits: Int32Array): number[] {
  const list: number[] = [];
  for (let word = 0; word < bits.length; word++) {
    for (let rest = bits[word]; rest !== 0; rest &= rest - 1) {
      list.push(32 * word + 31 - Math.clz32(rest & -rest));
    }
  }
  return list;
}
