import * as v from 'valibot';
import { checkKnownOptions, quoteAll } from '../../base/checks.js';
import type { FitContext } from '../../base/context.js';
import { HarError } from '../../base/error.js';
import { parseState } from '../../base/part.js';
import { dotProducts, rbfWith } from '../../numeric/linear/product.js';
import { createRows, selectRows, type Rows } from '../../numeric/rows.js';
import { checkExamples } from '../checks.js';
import type { Projection, Model } from '../projection.js';
import { predictorOf, regressorSchema, type Regressor } from '../regressor.js';
import {
  bindKernel,
  checkKernelOptions,
  KERNEL_OPTIONS,
  toRegressor,
  type Kernel,
  type KernelOptions,
  type KernelSum,
} from './kernel.js';
import { trainPair } from './ml-svm-adapter.js';

/** The kind of a model fitted by {@link svm}. */
export const SVM_KIND = 'zeroshot-har/svm@1';

interface State {
  classes: string[];
  /** One output for each of {@link pairsOf} the classes, above 0 where the first wins. */
  regressor: Regressor;
}

/** An activity and its rows of the examples. */
interface Class {
  name: string;
  rows: number[];
}

/** ml-svm holds a pair's whole kernel matrix, and cannot pause while it works on it. */
const MOST_ROWS_IN_A_PAIR = 6000;

/**
 * The supervised baseline: one support vector machine for each pair of activities, and a vote. It
 * knows only the activities that it was fitted on, of which no two may have over 6,000 windows.
 *
 * @example
 * const baseline = await train(recordings, { projection: svm() });
 */
export function svm(options: KernelOptions = {}): Projection {
  checkKnownOptions('svm', options, KERNEL_OPTIONS);
  checkKernelOptions(options);
  return {
    addsBy: [],
    async fit(examples, seen, context) {
      const all = seen.map(({ name }): Class => ({ name, rows: [] }));
      checkExamples(examples, seen).forEach((c, row) => all[c].rows.push(row));
      const present = all.filter(({ rows }) => rows.length > 0);
      const pairs = pairsOf(present);
      pairs.forEach(checkPairSize);
      const kernel = bindKernel(examples, options);
      const sums: KernelSum[] = [];
      for (const pair of pairs) {
        await context.checkpoint('svm', sums.length / pairs.length);
        sums.push(await fitPair(kernel, pair, options.C ?? 1, context));
      }
      await context.checkpoint('svm', 1);
      const classes = present.map(({ name }) => name);
      return createModel({ classes, regressor: toRegressor(kernel, sums) });
    },
  };
}

/** Rebuilds a saved model of {@link svm}. */
export function loadSvm(state: unknown): Model {
  const schema = v.pipe(
    v.object({ classes: v.array(v.string()), regressor: regressorSchema() }),
    v.check(
      ({ classes, regressor }) =>
        2 * regressor.weights.rows === classes.length * (classes.length - 1),
      'it does not have one machine for each pair of classes',
    ),
  );
  return createModel(parseState(SVM_KIND, schema, state));
}

function pairsOf<T>(items: readonly T[]): [T, T][] {
  return items.flatMap((first, i) => items.slice(i + 1).map((second): [T, T] => [first, second]));
}

function checkPairSize([first, second]: [Class, Class]): void {
  const count = first.rows.length + second.rows.length;
  if (count <= MOST_ROWS_IN_A_PAIR) return;
  throw new HarError(
    'limit',
    `"${first.name}" and "${second.name}" have ${count} windows, but svm() takes at most ` +
      `${MOST_ROWS_IN_A_PAIR} for a pair of activities. Use a longer step between windows.`,
  );
}

async function fitPair(
  { inputs, gamma }: Kernel,
  [first, second]: [Class, Class],
  C: number,
  context: FitContext,
): Promise<KernelSum> {
  const rows = [...first.rows, ...second.rows];
  const signs = rows.map((_, k) => (k < first.rows.length ? 1 : -1));
  const vectors = selectRows(inputs, rows);
  const { data } =
    gamma === undefined ? dotProducts(vectors, vectors) : rbfWith(vectors, gamma)(vectors);
  const trained = await trainPair(data, signs, C, context.seed);
  if (!trained.converged) {
    context.warn(
      `The SVM for "${first.name}" against "${second.name}" stopped before it converged. ` +
        'Scale the features or lower C.',
    );
  }
  const coefficients = new Float64Array(inputs.rows);
  rows.forEach((row, k) => (coefficients[row] = trained.coefficients[k]));
  return { coefficients, intercept: trained.intercept };
}

function createModel(state: State): Model {
  const predict = predictorOf(state.regressor);
  return {
    kind: SVM_KIND,
    save: () => state,
    scorer(candidates) {
      const names = candidates.map(({ name }) => name);
      const stranger = names.find((name) => !state.classes.includes(name));
      if (stranger !== undefined) {
        throw new HarError(
          'unsupported',
          `svm() knows only the activities it was fitted on (${quoteAll(state.classes)}), not ` +
            `"${stranger}". Train again with it, or use a projection that adds activities.`,
        );
      }
      const pairs = pairsOf(state.classes.map((name) => names.indexOf(name)));
      return (input) => ({ logits: vote(predict(input), pairs, candidates.length) });
    },
  };
}

/** A candidate's logit is its wins against the others, plus under half a win from its margins. */
function vote(margins: Rows, pairs: readonly [number, number][], count: number): Rows {
  const logits = createRows(margins.rows, count);
  const totals = new Float64Array(count);
  for (let row = 0, at = 0; row < margins.rows; row++, at += count) {
    totals.fill(0);
    pairs.forEach(([first, second], pair) => {
      if (first < 0 || second < 0) return;
      const margin = margins.data[row * margins.columns + pair];
      logits.data[at + (margin > 0 ? first : second)]++;
      totals[first] += margin;
      totals[second] -= margin;
    });
    totals.forEach((total, c) => (logits.data[at + c] += total / (3 * (Math.abs(total) + 1))));
  }
  return logits;
}
