import type { FitContext } from '../base/context.js';
import { runJobs, type Job, type Workers } from '../base/jobs.js';
import { average } from '../metrics/average.js';
import { scoreCounts } from '../metrics/classification.js';
import { indicesBelow } from '../numeric/indices.js';
import { argMax } from '../numeric/softmax.js';
import { sumOf } from '../numeric/vectors.js';
import { eventRows, spanRows, type Span } from './corpus.js';
import { bestF1, crossValidate, equalError, runTrials, type Trial } from './cross-validation.js';
import type { Task, Cell } from './model.js';
import { closeSpacing } from './peaks.js';

/** Enough to place an error rate within a percent, at a small part of the cost of every frame. */
const SEARCH_NEGATIVES = 1500;
/** An F1 from `n` events must be better by this over √n before it counts as better. */
const F1_NOISE = 0.4;

/** The range in which the kernel model's threshold falls. */
const LIKELY_THRESHOLDS = [0.2, 0.3, 0.4, 0.5, 0.6];

/** The cells to try for a task. */
interface Search extends Task {
  cells: Cell[];
}

/** Scores one cell of the search, for each kind, on training data that its models did not see. */
export const searchJob: Job<Search, object, number[]> = {
  name: 'event-search',
  async run(search, index, _options, context) {
    const { corpus, method } = search;
    const cells = new Array<Cell>(corpus.kinds).fill(search.cells[index]);
    if (method.criterion === 'f1') {
      const trials = runTrials(search, cells, await crossValidate(search, cells, context));
      return trials.map((trial) => (method.hmm ? (bestF1(trial)?.quality ?? 0) : meanF1(trial)));
    }
    const holding = { folds: foldsToTest(search), pick: eventsAndSome };
    const scores = await crossValidate(search, cells, context, holding);
    return cells.map((_, kind) => equalError(search, scores, kind)?.quality ?? 0);
  },
};

/** Tries every cell. Gives the quality of each cell for each kind, and each kind's best cell. */
export async function searchCells(
  search: Search,
  context: FitContext,
  workers?: Workers,
): Promise<{ qualities: number[][]; chosen: Cell[] }> {
  const { corpus, cells, method } = search;
  const kinds = indicesBelow(corpus.kinds);
  if (cells.length === 1) return { qualities: [], chosen: kinds.map(() => cells[0]) };
  const batch = { stage: 'search', count: cells.length, input: search, options: {} };
  const results = await runJobs(searchJob, batch, context, workers);
  const qualities = kinds.map((kind) => results.map((result) => result[kind]));
  const best = method.criterion === 'f1' ? chooseWarily(search, qualities) : qualities.map(argMax);
  return { qualities, chosen: best.map((index) => cells[index]) };
}

/** Unlike the best F1, which few examples soon take to 1, this also rewards a wide margin. */
function meanF1({ peaks, events }: Trial): number {
  return average(
    LIKELY_THRESHOLDS.map((threshold) => {
      const found = peaks.filter(({ score }) => score >= threshold);
      return scoreCounts(found.filter(({ isRight }) => isRight).length, found.length, events).f1;
    }),
  );
}

/**
 * One cell for all kinds, unless a kind clearly needs its own. Among cells that noise cannot tell
 * apart, a middling window that holds one event wins: longer ones learn the order of a session.
 */
function chooseWarily({ corpus, cells }: Search, qualities: number[][]): number[] {
  const nearestGood = (row: number[], events: number, length: number): number => {
    const least = row[argMax(row)] - F1_NOISE / Math.sqrt(events);
    const nearness = (cell: Cell): number => -Math.abs(Math.log(cell.length / length));
    return argMax(cells.map((cell, i) => (row[i] >= least ? nearness(cell) : -Infinity)));
  };
  const counts = qualities.map((_, kind) => eventRows(corpus.spans, kind).length);
  const middling = Math.sqrt(cells[0].length * cells[cells.length - 1].length);
  const shared = nearestGood(
    cells.map((_, i) => average(qualities.map((row) => row[i]))),
    sumOf(counts),
    Math.min(middling, closeSpacing(corpus)),
  );
  return qualities.map((row, kind) => nearestGood(row, counts[kind], cells[shared].length));
}

/** The first folds that between them hold an event of every kind: usually just one. */
function foldsToTest({ corpus: { spans, kinds } }: Task): number[] {
  const firstFoldWith = (kind: number): number =>
    spans
      .filter(({ marks }) => marks.some((mark) => mark.kind === kind))
      .reduce((first, { fold }) => Math.min(first, fold), Infinity);
  return indicesBelow(1 + Math.max(...indicesBelow(kinds).map(firstFoldWith)));
}

function eventsAndSome(spans: Span[]): Int32Array {
  const rows = new Set([...eventRows(spans), ...spanRows(spans, SEARCH_NEGATIVES)]);
  return Int32Array.from(rows).sort();
}
