import type Machine from 'ml-svm';
import { createRandom, type Random } from '../../numeric/random.js';
import type { KernelSum } from './kernel.js';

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
  const machine = new Svm({
    C,
    tol: 0.01,
    maxPasses: 5,
    // It throws if its passes end on exactly this number. Half a pass less stops it as soon.
    maxIterations: MOST_PASSES - 0.5,
    // Keeps every coefficient in its place.
    alphaTol: -Infinity,
    whitening: false,
    // It is shown only row numbers, and looks up what SIMD has worked out.
    kernel: { compute: (a, b) => kernel[a[0] * signs.length + b[0]] },
    random(): number {
      expectPartner();
      return drawPartner(machine.alphas, C, draws);
    },
  });
  const expectPartner = skipUnsafeSteps(machine, signs);
  const rowNumbers = signs.map((_, row) => [row]);
  machine.train(rowNumbers, signs);
  const coefficients = Float64Array.from(machine.alphas, (alpha, row) =>
    alpha > 1e-9 * C ? signs[row] * alpha : 0,
  );
  return { coefficients, intercept: machine.b, converged: machine.iterations < MOST_PASSES };
}

/**
 * The one reach into ml-svm. Version 2.1.2 bounds a step by C + aj + ai where C + aj - ai is right,
 * so a coefficient can leave its box and spoil the model, and no option tells which row is moving.
 * A partner with whom that could happen is made to look as if it had the same error, which gives no
 * step. The pair can still move the other way round. Call the result as a partner is drawn.
 */
function skipUnsafeSteps(machine: Machine, signs: readonly number[]): () => void {
  const marginOf = machine._marginOnePrecomputed.bind(machine);
  let [first, firstMargin, isPartner] = [0, 0, false];
  machine._marginOnePrecomputed = (row, matrix) => {
    if (!isPartner) return (firstMargin = marginOf((first = row), matrix));
    isPartner = false;
    const unsafe = signs[row] !== signs[first] && machine.alphas[row] < machine.alphas[first];
    return unsafe ? firstMargin - signs[first] + signs[row] : marginOf(row, matrix);
  };
  return () => void (isPartner = true);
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
