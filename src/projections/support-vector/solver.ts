import type { FitContext } from '../../base/context.js';
import type { Kernel, KernelSum } from '../kernel.js';
import { BLOCKED, interceptOf, type Dual } from './dual.js';
import { createKernelCache } from './kernel-cache.js';
import { createRowWriter } from './kernel-rows.js';
import { planLayout } from './layout.js';
import { withWorkspace, type Solver } from './workspace.js';
import { optimize } from './subproblem.js';
import { selectWorkingSet, type WorkingSet } from './working-set.js';

/** The settings of a fit, with every default filled in. */
export interface SolverSettings {
  /** The bound C on each coefficient. */
  cost: number;
  /** Half the width of the tube. */
  epsilon: number;
  /** The gap at which an output is solved. */
  tolerance: number;
  /** The most SMO steps for one output. */
  maxIterations: number;
  /** The size of the kernel cache. */
  cacheMegabytes: number;
}

/** The solution for one output. */
export interface Solution extends KernelSum {
  /** How far from optimal it was left. */
  gap: number;
}

/** An output being solved. */
interface Lane extends Dual {
  /** Its last working set. */
  set: WorkingSet;
  firstGap: number;
  stepsLeft: number;
  done: boolean;
}

/** Bounds the work between two checkpoints. */
const STEPS_PER_ROUND = 20_000;
/** A gap this small beside the first is lost in double precision. */
const ROUNDING = 1e-12;
/** A lane that computes this many kernel rows ends its turn. */
const FEW_ROWS = 16;

/** Solves an epsilon-SVR for each of `targets`. */
export async function solveSvr(
  kernel: Kernel,
  targets: readonly Float64Array[],
  settings: SolverSettings,
  context: FitContext,
): Promise<Solution[]> {
  const layout = planLayout(kernel.inputs, targets.length, settings.cacheMegabytes);
  const slack = slackOf(settings, kernel.inputs.rows);
  return withWorkspace(layout, (space) => {
    const write = createRowWriter(space, layout, kernel, slack);
    const cache = createKernelCache(space, layout, kernel.inputs.rows, write);
    // Linear kernel values have no bound, and so neither has their rounding.
    const coarse = slack >= 1 && kernel.gamma !== undefined;
    const subtractRows = coarse ? space.smo.subtractRowsCoarsely : space.smo.subtractRows;
    return solveInTurns({ space, layout, cache, subtractRows }, targets, settings, context);
  });
}

/**
 * How many single-precision roundings each term of a residual can bear before their sum is a tenth
 * of the tolerance. With the default settings there are several, which buy quicker arithmetic.
 */
function slackOf({ cost, tolerance }: SolverSettings, rows: number): number {
  return tolerance / 10 / (2 ** -24 * cost * Math.sqrt(rows));
}

async function solveInTurns(
  solver: Solver,
  targets: readonly Float64Array[],
  settings: SolverSettings,
  context: FitContext,
): Promise<Solution[]> {
  const solutions: Solution[] = [];
  let progress = 0;
  while (solutions.length < targets.length) {
    const lanes = targets
      .slice(solutions.length, solutions.length + solver.layout.lanes)
      .map((target, index) => openLane(solver, settings, target, index));
    for (let open = lanes; open.length > 0; open = open.filter((lane) => !lane.done)) {
      for (const lane of open) {
        for (let again = true; again;) {
          again = advance(solver, lane);
          const solved = lanes.reduce((sum, each) => sum + shareDone(each), solutions.length);
          progress = Math.max(progress, solved / targets.length);
          await context.checkpoint('svr', progress);
        }
      }
    }
    for (const lane of lanes) {
      solutions.push({
        coefficients: lane.coefficients,
        intercept: interceptOf(lane, lane.set.level),
        gap: lane.set.gap,
      });
    }
  }
  return solutions;
}

function openLane(
  solver: Solver,
  settings: SolverSettings,
  target: Float64Array,
  index: number,
): Lane {
  const { cost, epsilon, tolerance, maxIterations } = settings;
  const { slopes, width } = solver.layout;
  const [residuals, riseOffsets, fallOffsets] = [0, 1, 2].map((part) => {
    const start = slopes / 2 + (3 * index + part) * width;
    return solver.space.doubles.subarray(start, start + width);
  });
  residuals.set(target);
  // The padding after the last example can move neither way.
  riseOffsets.fill(-epsilon).fill(-BLOCKED, target.length);
  fallOffsets.fill(epsilon).fill(BLOCKED, target.length);
  return {
    cost,
    epsilon,
    tolerance,
    coefficients: new Float64Array(target.length),
    residuals,
    riseOffsets,
    fallOffsets,
    set: { members: [], gap: 0, level: 0 },
    firstGap: 0,
    stepsLeft: maxIterations,
    done: false,
  };
}

/** Optimizes one working set, and tells whether the lane should go on at once. */
function advance(solver: Solver, lane: Lane): boolean {
  lane.set = selectWorkingSet(solver, lane, lane.set);
  lane.firstGap ||= lane.set.gap;
  const goal = Math.max(lane.tolerance, ROUNDING * lane.firstGap);
  lane.done = !(lane.set.gap > goal && lane.stepsLeft > 0);
  if (lane.done) return false;
  const computed = solver.cache.hold(lane.set.members);
  const steps = optimize(solver, lane, lane.set, Math.min(lane.stepsLeft, STEPS_PER_ROUND));
  lane.stepsLeft -= steps;
  lane.done = steps === 0;
  // New rows are offered to the other outputs before they leave the cache. Otherwise a lane goes
  // on while its own rows are still near the processor.
  return !lane.done && computed < FEW_ROWS;
}

/** The gap shrinks by about the same factor in each round. */
function shareDone({ done, set, firstGap, tolerance }: Lane): number {
  if (done) return 1;
  if (set.gap >= firstGap) return 0;
  return Math.log(firstGap / set.gap) / Math.log(firstGap / tolerance);
}
