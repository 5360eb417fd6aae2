import { HarError } from '../../base/error.js';
import { createWorkspace, numericBackend, placeAreas, type Workspace } from '../workspace.js';
import {
  cacheAreas,
  createKernelCache,
  type KernelCache,
  type KernelProblem,
} from './kernel-cache.js';
import { padRows } from './matrix.js';
import { SMO_KERNELS } from './smo.js';

/** Stands for a move that a bound forbids. It is finite so that the SIMD searches can tag it. */
export const BLOCKED = 1e30;

/** Per example, its residual, and what to add to that for the slope of its rise and of its fall. */
export type Slopes = Record<'residuals' | 'riseOffsets' | 'fallOffsets', Float64Array>;

/** The arrays and inner loops of sequential minimal optimization, which several outputs share. */
export interface SmoWorkspace {
  cache: KernelCache;
  /** The most examples in a working set; Infinity if all fit. */
  mostMembers: number;
  /** One for each output that can be solved at a time. */
  slopes: Slopes[];
  /**
   * Pairs of examples, of the highest rise and the lowest fall: first of all, then of each of an even
   * number of groups. There the `kept` stand aside, and the uncached have a `handicap`.
   */
  survey(
    slopes: Slopes,
    groups: number,
    kept: number[],
    level: number,
    handicap: number,
  ): Int32Array;
  /** Takes the weighted kernel rows of some cached examples from the residuals. */
  subtractRows(slopes: Slopes, examples: number[], weights: number[]): void;
  /** Makes cached examples the working set. Below, `i` and `j` count among them. */
  open(members: readonly number[]): void;
  /** What each member gains per unit that its coefficient rises. The caller fills it. */
  rises: Float32Array;
  /** What each member loses per unit that its coefficient falls. The caller fills it. */
  falls: Float32Array;
  /**
   * Changes the rises and falls for a move of `amount` from member `j` to member `i`, and returns
   * the member that then rises highest.
   */
  step(i: number, j: number, amount: number): number;
  /** The lowest fall after the last step. */
  lowestFall(): number;
  /** The member whose fall gains most with the rise of `i`, to second order. */
  partner(i: number): number;
  /** The squared distance between two members in the kernel's space. */
  curvature(i: number, j: number): number;
}

const MOST_MEMBERS = 2048;
const LEAST_SLOTS = 16;
const MOST_OUTPUTS = 32;
const FLOATS_PER_MEGABYTE = 2 ** 18;
const MOST_MEGABYTES = 2000;
/** Folds differ a little in size, and pages that are never touched cost nothing. */
const ROOM = 2 ** 22;

let idle: WeakRef<Workspace> | undefined;

/**
 * Lends `work` memory of its own, since the shared scratch cannot be held across a checkpoint. The
 * next fit takes that memory over, unless the garbage collector has freed it first.
 */
export async function withSmoWorkspace<Result>(
  problem: KernelProblem & { outputs: number; cacheMegabytes: number },
  work: (smo: SmoWorkspace) => Promise<Result>,
): Promise<Result> {
  const { rows, columns } = problem.inputs;
  const width = padRows(rows);
  const affordable = Math.floor((problem.cacheMegabytes * FLOATS_PER_MEGABYTE) / width);
  const slots = Math.min(width, Math.max(LEAST_SLOTS, affordable));
  const setSize = Math.min(MOST_MEMBERS, slots & ~7);
  const outputs = Math.min(MOST_OUTPUTS, problem.outputs);
  const { at, length } = placeAreas({
    slopes: 6 * outputs * width,
    nominees: 2 * setSize + 2,
    moved: 4,
    weights: 8,
    members: setSize,
    rises: setSize,
    falls: setSize,
    diagonal: setSize,
    // From here on, all is written before it is read.
    block: setSize * setSize,
    ...cacheAreas(problem.inputs, slots),
  });
  const megabytes = Math.ceil(length / FLOATS_PER_MEGABYTE);
  if (megabytes > MOST_MEGABYTES) {
    throw new HarError(
      'limit',
      `SVR on ${rows} rows of ${columns} features needs ${megabytes} MB, over the limit of ` +
        `${MOST_MEGABYTES} MB. Use fewer rows, a smaller cacheMegabytes, or ridge().`,
    );
  }
  const space = takeWorkspace(length);
  const { floats, doubles, integers } = space;
  floats.fill(0, 0, at.block);
  const cache = createKernelCache(space, at, slots, problem);
  const kernels = space.bind(SMO_KERNELS);
  const { step, partner, gather, survey } = kernels;
  // Linear kernel values have no bound, and so neither has their rounding.
  const coarse = problem.slack >= 1 && problem.gamma !== undefined;
  const subtractFour = coarse ? kernels.subtractRowsCoarsely : kernels.subtractRows;
  const { members, rises, falls, diagonal, block } = at;
  const gathered = new Uint8Array(setSize);
  let count = 0;

  /** The place of a member's kernel with all the members, which is copied when first needed. */
  function rowOf(i: number): number {
    if (!gathered[i])
      gather(cache.places[integers[members + i]], members, count, block + i * count);
    gathered[i] = 1;
    return block + i * count;
  }

  const result = await work({
    cache,
    mostMembers: setSize === width ? Infinity : setSize,
    slopes: Array.from({ length: outputs }, (_, output) => {
      // The padding after the last example can move neither way.
      const [residuals, riseOffsets, fallOffsets] = [0, -BLOCKED, BLOCKED].map((padding, part) => {
        const start = at.slopes / 2 + (3 * output + part) * width;
        return doubles.fill(padding, start + rows, start + width).subarray(start, start + rows);
      });
      return { residuals, riseOffsets, fallOffsets };
    }),
    survey({ residuals }, most, kept, level, handicap) {
      const [groups, charges] = [Math.min(most, width), at.charges / 2];
      for (const i of kept) doubles[charges + i] = BLOCKED;
      survey(residuals.byteOffset / 8, width, charges, groups, level, handicap, at.nominees);
      for (const i of kept) doubles[charges + i] = cache.places[i] === 0 ? 1 : 0;
      return integers.subarray(at.nominees, at.nominees + 2 * groups + 2);
    },
    subtractRows({ residuals }, examples, weights) {
      for (let first = 0; first < examples.length; first += 4) {
        for (let k = 0; k < 4; k++) {
          const isSpare = first + k >= examples.length;
          integers[at.moved + k] = cache.places[examples[isSpare ? first : first + k]];
          doubles[at.weights / 2 + k] = isSpare ? 0 : weights[first + k];
        }
        subtractFour(residuals.byteOffset / 8, width, at.moved, at.weights / 2);
      }
    },
    open(examples) {
      count = (examples.length + 3) & ~3;
      gathered.fill(0, 0, count);
      for (let i = 0; i < examples.length; i++) {
        integers[members + i] = examples[i];
        floats[diagonal + i] = floats[cache.places[examples[i]] + examples[i]];
      }
      floats.fill(-BLOCKED, rises + examples.length, rises + count);
      floats.fill(BLOCKED, falls + examples.length, falls + count);
    },
    rises: floats.subarray(rises, rises + setSize),
    falls: floats.subarray(falls, falls + setSize),
    step: (i, j, amount) => step(rises, falls, count, rowOf(i), rowOf(j), amount),
    lowestFall: () => floats[falls + count],
    partner: (i) =>
      partner(falls, diagonal, count, rowOf(i), floats[rises + i], floats[diagonal + i]),
    curvature: (i, j) => floats[diagonal + i] + floats[diagonal + j] - 2 * floats[rowOf(i) + j],
  });
  idle = new WeakRef(space);
  return result;
}

function takeWorkspace(length: number): Workspace {
  const space = idle?.deref();
  idle = undefined;
  const fits = space?.backend === numericBackend() && space.floats.length >= length;
  return fits ? space : createWorkspace(Math.ceil(length / ROOM) * ROOM);
}
