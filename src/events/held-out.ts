import type { FitContext } from '../base/context.js';
import { scoreCounts } from '../metrics/classification.js';
import { rocCurve } from '../metrics/roc.js';
import { rowAt, createRows, type Rows } from '../numeric/rows.js';
import { eventRows, spanRows, type Corpus, type Span } from './corpus.js';
import { fitHmmEvents } from './hmm-model.js';
import { fitKernelEvents } from './kernel-model.js';
import { distanceToNearest, matchDetections } from './matching.js';
import { scoreKinds, type Cell, type Expert, type Method } from './model.js';
import { createPeakPicker } from './peaks.js';
import { learnSpacings } from './spacing.js';

const CENTERS_PER_STEP = 2048;

/** What is being learned, and from what. */
export interface Task {
  corpus: Corpus;
  method: Method;
}

/** The best threshold for some scores, and the F1 or the accuracy at EER that it gives. */
export interface Operating {
  threshold: number;
  quality: number;
}

/** The peaks of one kind on held-out data, from the strongest, and how many events there were. */
export interface Trial {
  peaks: { score: number; isRight: boolean }[];
  events: number;
}

/** Fits each kind's cell on some spans. Kinds with the same cell share a model. */
export async function fitExperts(
  { corpus, method }: Task,
  cells: readonly Cell[],
  spans: readonly Span[],
  context: FitContext,
): Promise<Expert[]> {
  const present = [...cells.keys()].filter((kind) => eventRows(spans, kind).length > 0);
  const experts: Expert[] = [];
  for (const cell of new Set(present.map((kind) => cells[kind]))) {
    const kinds = present.filter((kind) => cells[kind] === cell);
    const lesson = { frames: corpus.frames, spans, kinds, cell, method };
    const model = await (method.hmm
      ? fitHmmEvents(lesson, method.hmm, context)
      : fitKernelEvents(lesson, context));
    experts.push({ model, kinds });
  }
  return experts;
}

/**
 * Scores the rows that `pick` chooses in each of some folds, by models that never saw the fold.
 * The result has a row for every row of the corpus, and -Infinity where nothing was scored.
 */
export async function scoreHeldOut(
  task: Task,
  cells: readonly Cell[],
  { folds, pick }: { folds: readonly number[]; pick: (spans: Span[]) => Int32Array },
  context: FitContext,
): Promise<Rows> {
  const { frames, spans, kinds } = task.corpus;
  const scores = createRows(frames.rows, kinds);
  scores.data.fill(-Infinity);
  for (const [index, fold] of folds.entries()) {
    const part: FitContext = {
      ...context,
      checkpoint: () => context.checkpoint('held-out', index / folds.length),
    };
    const experts = await fitExperts(
      task,
      cells,
      spans.filter((span) => span.fold !== fold),
      part,
    );
    const centers = pick(spans.filter((span) => span.fold === fold));
    for (let first = 0; first < centers.length; first += CENTERS_PER_STEP) {
      await part.checkpoint('held-out', 0);
      const step = centers.subarray(first, first + CENTERS_PER_STEP);
      const scored = scoreKinds(experts, kinds, frames, step);
      step.forEach((row, i) => scores.data.set(rowAt(scored, i), row * kinds));
    }
  }
  return scores;
}

/** Held-out scores of every frame. */
export function crossValidate(
  task: Task,
  cells: readonly Cell[],
  context: FitContext,
): Promise<Rows> {
  const folds = Array.from({ length: task.corpus.folds }, (_, fold) => fold);
  return scoreHeldOut(task, cells, { folds, pick: spanRows }, context);
}

/** Per kind, the peaks of held-out scores against the events that were scored. */
export function runTrials(task: Task, cells: readonly Cell[], scores: Rows): Trial[] {
  const picker = createPeakPicker(learnSpacings(task.corpus, task.method, cells));
  const rows = new Int32Array(scores.rows).map((_, row) => row);
  const peaks = [...picker.push(rows, scores), ...picker.end()].sort((a, b) => b.score - a.score);
  return cells.map((_, kind) => {
    const events = scoredEvents(task.corpus, scores, kind);
    const own = peaks.filter((peak) => peak.kind === kind);
    const right = matchDetections(own, events, task.method.tolerance);
    return {
      peaks: own.map(({ score }, i) => ({ score, isRight: right[i] })),
      events: events.length,
    };
  });
}

/** The threshold with the best F1, halfway between two peaks; undefined if no peak is right. */
export function bestF1({ peaks, events }: Trial): Operating | undefined {
  let best: Operating | undefined;
  let right = 0;
  peaks.forEach(({ score, isRight }, i) => {
    if (!isRight) return;
    const { f1 } = scoreCounts(++right, i + 1, events);
    if (f1 < (best?.quality ?? 0)) return;
    best = {
      quality: f1,
      threshold: (score + (peaks[i + 1]?.score ?? score - Math.abs(score))) / 2,
    };
  });
  return best;
}

/** The equal-error point of events against frames far from any; undefined if either is lacking. */
export function equalError(
  { corpus, method }: Task,
  scores: Rows,
  kind: number,
): Operating | undefined {
  const events = eventRows(corpus.spans, kind);
  const scoreOf = (row: number): number => scores.data[row * scores.columns + kind];
  const values = scoredEvents(corpus, scores, kind).map(scoreOf);
  const positives = values.length;
  for (let row = 0; row < scores.rows; row++) {
    if (scoreOf(row) === -Infinity) continue;
    if (distanceToNearest(events, row) > method.exclusion) values.push(scoreOf(row));
  }
  if (positives === 0 || positives === values.length) return undefined;
  const roc = rocCurve(new Uint8Array(values.length).fill(1, 0, positives), values);
  return { threshold: roc.equalErrorThreshold, quality: 1 - roc.equalErrorRate };
}

function scoredEvents({ spans }: Corpus, { columns, data }: Rows, kind: number): number[] {
  return eventRows(spans, kind).filter((row) => data[row * columns + kind] > -Infinity);
}
