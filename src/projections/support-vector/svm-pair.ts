import { createRandom, type Random } from '../../numeric/random.js';
import type { KernelSum } from '../kernel.js';

/** How many rows are looked at in search of one that can move. */
const PARTNER_TRIES = 30;
const MOST_PASSES = 1000;

/**
 * Trains ml-svm on rows whose `signs` are 1 or -1, and whose `kernel` values are given row by row.
 */
export async function trainPair(
  kernel: Float32Array,
  signs: number[],
  C: number,
  seed: number,
): Promise<KernelSum & { converged: boolean }> {
  const { default: Svm } = await import('ml-svm');
  const draws = createRandom(seed);
  let wantsPartner = false;
  const machine = new Svm({
    C,
    tol: 0.01,
    maxPasses: 5,
    maxIterations: MOST_PASSES,
    // Keeps every coefficient in its place, whether or not training ends well.
    alphaTol: -Infinity,
    whitening: false,
    // It is shown only row numbers, and looks up what SIMD has worked out.
    kernel: { compute: (a, b) => kernel[a[0] * signs.length + b[0]] },
    random(): number {
      wantsPartner = true;
      return drawPartner(machine.alphas, C, draws);
    },
  });

  // ml-svm 2.1.2 bounds a step by C + aj + ai where C + aj - ai is right, so a coefficient can leave
  // its box and spoil the model. A partner with whom that could happen is made to look as if it had
  // the same error, which gives no step. The pair can still move when it meets the other way round.
  const marginOf = machine._marginOnePrecomputed.bind(machine);
  let first = 0;
  let firstMargin = 0;
  machine._marginOnePrecomputed = (row, matrix) => {
    if (!wantsPartner) return (firstMargin = marginOf((first = row), matrix));
    wantsPartner = false;
    const unsafe = signs[row] !== signs[first] && machine.alphas[row] < machine.alphas[first];
    return unsafe ? firstMargin - signs[first] + signs[row] : marginOf(row, matrix);
  };

  let converged = true;
  try {
    machine.train(
      signs.map((_, row) => [row]),
      signs,
    );
  } catch (error) {
    if (!String(error).includes('max iterations')) throw error;
    converged = false;
  }
  const coefficients = Float64Array.from(machine.alphas, (alpha, row) =>
    alpha > 1e-9 * C ? signs[row] * alpha : 0,
  );
  return { coefficients, intercept: machine.b, converged };
}

/**
 * ml-svm pairs a row with the one at this share of the rows. Most rows are settled at a bound and
 * cannot move, so favoring the others cuts its passes many times over.
 */
function drawPartner(alphas: readonly number[], C: number, draws: Random): number {
  // Some draws are blind, or a lone unsettled row would be offered itself for ever.
  const most = draws.integer(5) === 0 ? 1 : PARTNER_TRIES;
  let row = 0;
  for (let tries = 0; tries < most; tries++) {
    row = draws.integer(alphas.length);
    if (alphas[row] > 1e-6 * C && alphas[row] < (1 - 1e-6) * C) break;
  }
  return (row + 0.5) / alphas.length;
}
