import type { FitContext } from '../../base/context.js';
import { BLOCKED, interceptOf, type Dual } from './dual.js';
import type { KernelProblem } from './kernel-cache.js';
import { withSmoMemory, type SmoMemory } from './memory.js';
import { optimize, selectWorkingSet, type WorkingSet } from './working-set.js';

/** The settings of a fit, with every default filled in. */
export interface SolverSettings extends Pick<Dual, 'cost' | 'epsilon' | 'tolerance'> {
  /** The most SMO steps for one output. */
  maxIterations: number;
  cacheMegabytes: number;
}

/** The solution for one output. */
interface Solution {
  coefficients: Float64Array;
  intercept: number;
  /** How far from optimal it was left. */
  gap: number;
}

/** An output being solved. */
interface Output extends Dual {
  /** Its last working set. */
  set: WorkingSet;
  firstGap: number;
  stepsLeft: number;
  done: boolean;
}

/** So many outputs are solved side by side. */
const MOST_OUTPUTS = 32;
/** Bounds the work between two checkpoints. */
const STEPS_PER_ROUND = 20_000;
/** A gap this small beside the first is lost in double precision. */
const ROUNDING = 1e-12;
/** An output that computes this many kernel rows ends its turn. */
const FEW_ROWS = 16;

/** Solves an epsilon-SVR for each of `targets`. */
export async function solveSvr(
  kernel: Omit<KernelProblem, 'slack'>,
  targets: readonly Float64Array[],
  settings: SolverSettings,
  context: FitContext,
): Promise<Solution[]> {
  const { cost, tolerance, cacheMegabytes } = settings;
  // How many single-precision roundings each term of a residual can bear before their sum is a tenth
  // of the tolerance. With the default settings there are several, which buy quicker arithmetic.
  const slack = tolerance / 10 / (2 ** -24 * cost * Math.sqrt(kernel.inputs.rows));
  const together = Math.min(MOST_OUTPUTS, targets.length);
  const solutions: Solution[] = [];
  await withSmoMemory({ ...kernel, slack, cacheMegabytes, outputs: together }, async (memory) => {
    let progress = 0;
    while (solutions.length < targets.length) {
      const outputs = targets
        .slice(solutions.length, solutions.length + together)
        .map((target, index) => openOutput(memory, index, settings, target));
      for (let open = outputs; open.length > 0; open = open.filter((output) => !output.done)) {
        for (const output of open) {
          for (let again = true; again;) {
            again = advance(memory, output);
            const solved = outputs.reduce((sum, each) => sum + shareDone(each), solutions.length);
            progress = Math.max(progress, solved / targets.length);
            await context.checkpoint('svr', progress);
          }
        }
      }
      for (const output of outputs) {
        const { coefficients, set } = output;
        solutions.push({ coefficients, intercept: interceptOf(output, set.level), gap: set.gap });
      }
    }
  });
  return solutions;
}

function openOutput(
  { at, doubles, width }: SmoMemory,
  index: number,
  { cost, epsilon, tolerance, maxIterations }: SolverSettings,
  target: Float64Array,
): Output {
  // The padding after the last example can move neither way.
  const [residuals, riseOffsets, fallOffsets] = [0, -BLOCKED, BLOCKED].map((padding, part) => {
    const start = at.duals / 2 + (3 * index + part) * width;
    return doubles.fill(padding, start, start + width).subarray(start, start + target.length);
  });
  residuals.set(target);
  return {
    cost,
    epsilon,
    tolerance,
    coefficients: new Float64Array(target.length),
    residuals,
    riseOffsets: riseOffsets.fill(-epsilon),
    fallOffsets: fallOffsets.fill(epsilon),
    set: { members: [], gap: 0, level: 0 },
    firstGap: 0,
    stepsLeft: maxIterations,
    done: false,
  };
}

/** Optimizes one working set, and tells whether the output should go on at once. */
function advance(memory: SmoMemory, output: Output): boolean {
  output.set = selectWorkingSet(memory, output, output.set);
  output.firstGap ||= output.set.gap;
  const goal = Math.max(output.tolerance, ROUNDING * output.firstGap);
  output.done = !(output.set.gap > goal && output.stepsLeft > 0);
  if (output.done) return false;
  const computed = memory.cache.hold(output.set.members);
  const steps = optimize(memory, output, output.set, Math.min(output.stepsLeft, STEPS_PER_ROUND));
  output.stepsLeft -= steps;
  output.done = steps === 0;
  // New rows are offered to the other outputs before they leave the cache. Otherwise an output goes
  // on while its own rows are still near the processor.
  return !output.done && computed < FEW_ROWS;
}

/** The gap shrinks by about the same factor in each round. */
function shareDone({ done, set, firstGap, tolerance }: Output): number {
  if (done) return 1;
  if (set.gap >= firstGap) return 0;
  return Math.log(firstGap / set.gap) / Math.log(firstGap / tolerance);
}
