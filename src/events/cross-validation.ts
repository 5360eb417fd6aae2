import type { FitContext } from '../base/context.js';
import { HarError } from '../base/error.js';
import { runJobs, type Job, type Workers } from '../base/jobs.js';
import { scoreCounts } from '../metrics/classification.js';
import { rocCurve } from '../metrics/roc.js';
import { indicesBelow } from '../numeric/indices.js';
import { createRows, stackRows, type Rows } from '../numeric/rows.js';
import { eventRows, spanRows, type Corpus, type Span } from './corpus.js';
import { fitHmmEvents } from './hmm-model.js';
import { fitKernelEvents } from './kernel-model.js';
import { distanceToNearest, matchDetections } from './matching.js';
import { CENTERS_PER_BLOCK, scoreKinds, type Cell, type Expert, type Task } from './model.js';
import { createPeakPicker, learnSpacings } from './peaks.js';

/** The threshold with no evidence. It is under a half, since few examples make for low scores. */
const USUAL_THRESHOLD = 0.3;
/** How many held-out events weigh as much as that usual value. */
const USUAL_WEIGHT = 10;
const POOR_F1 = 0.5;

/** The best threshold for some scores, and the F1 or the accuracy at EER that it gives. */
interface Operating {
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
  cells: HeldOut['cells'],
  spans: readonly Span[],
  context: FitContext,
): Promise<Expert[]> {
  const present = [...cells.keys()].filter((kind) => eventRows(spans, kind).length > 0);
  const experts: Expert[] = [];
  for (const cell of new Set(present.map((kind) => cells[kind]))) {
    if (!cell) continue;
    const kinds = present.filter((kind) => cells[kind] === cell);
    const training = { frames: corpus.frames, spans, kinds, cell, method };
    const model = await (method.hmm
      ? fitHmmEvents(training, method.hmm, context)
      : fitKernelEvents(training, context));
    experts.push({ model, kinds });
  }
  return experts;
}

/** Rows of one fold, to be scored by the models of some cells that never saw the fold. */
interface HeldOut {
  fold: number;
  centers: Int32Array;
  /** Each kind's cell, if it is to be scored. */
  cells: readonly (Cell | undefined)[];
}

/** Scores one held-out part. All parts share a seed, as the final fit does. */
export const heldOutJob: Job<Task & { parts: HeldOut[]; seed: number }, object, Rows> = {
  name: 'held-out',
  async run({ corpus, method, parts, seed }, index, _options, context) {
    const { fold, centers, cells } = parts[index];
    const others = corpus.spans.filter((span) => span.fold !== fold);
    const experts = await fitExperts({ corpus, method }, cells, others, { ...context, seed });
    const blocks: Rows[] = [];
    for (let first = 0; first < centers.length; first += CENTERS_PER_BLOCK) {
      await context.checkpoint('held-out', first / centers.length);
      const block = centers.subarray(first, first + CENTERS_PER_BLOCK);
      blocks.push(scoreKinds(experts, corpus.kinds, corpus.frames, block));
    }
    return stackRows(blocks);
  },
};

/** Which of a cross-validation to do, and where. */
interface Holding {
  /** Default: all. */
  folds?: number[];
  /** Chooses the rows to score among a fold's. Default: all. */
  pick?: (spans: Span[]) => Int32Array;
  workers?: Workers;
}

/**
 * Scores the rows of each fold by models that never saw it. The result has a row for every row of the
 * corpus, and -Infinity where none was scored.
 */
export async function crossValidate(
  { corpus, method }: Task,
  cells: readonly Cell[],
  context: FitContext,
  { folds = indicesBelow(corpus.folds), pick = spanRows, workers }: Holding = {},
): Promise<Rows> {
  const parts = folds.flatMap((fold) => {
    const centers = pick(corpus.spans.filter((span) => span.fold === fold));
    const only = (one: Cell): HeldOut['cells'] => cells.map((it) => (it === one ? it : undefined));
    return [...new Set(cells)].map((cell) => ({ fold, centers, cells: only(cell) }));
  });
  const input = { corpus, method, parts, seed: context.seed };
  const batch = { stage: 'held-out', count: parts.length, input, options: {} };
  const results = await runJobs(heldOutJob, batch, context, workers);
  const scores = createRows(corpus.frames.rows, corpus.kinds);
  scores.data.fill(-Infinity);
  parts.forEach(({ centers, cells }, part) => {
    for (let kind = 0; kind < corpus.kinds; kind++) {
      for (let i = 0; cells[kind] && i < centers.length; i++) {
        scores.data[centers[i] * corpus.kinds + kind] = results[part].data[i * corpus.kinds + kind];
      }
    }
  });
  return scores;
}

/** Per kind, the peaks of held-out scores against the events that were scored. */
export function runTrials(task: Task, cells: readonly Cell[], scores: Rows): Trial[] {
  const picker = createPeakPicker(learnSpacings(task, cells));
  const peaks = [...picker.push(indicesBelow(scores.rows), scores), ...picker.end()];
  peaks.sort((a, b) => b.score - a.score);
  return cells.map((_, kind) => {
    const events = scoredEvents(task.corpus, scores, kind);
    const own = peaks.filter((peak) => peak.kind === kind);
    const right = matchDetections(own, events, task.method.tolerance);
    return { peaks: own.map((peak, i) => ({ ...peak, isRight: right[i] })), events: events.length };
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
    const next = peaks[i + 1]?.score ?? score - Math.abs(score);
    best = { quality: f1, threshold: (score + next) / 2 };
  });
  return best;
}

/** The equal-error point of events against frames far from any; undefined if either is lacking. */
export function equalError(task: Task, scores: Rows, kind: number): Operating | undefined {
  const { corpus, method } = task;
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

/** Each kind's threshold, from the scores of training data that the models did not see. */
export async function learnThresholds(
  task: Task,
  cells: readonly Cell[],
  labels: readonly string[],
  context: FitContext,
  workers?: Workers,
): Promise<number[]> {
  const scores = await crossValidate(task, cells, context, { workers });
  const { criterion, hmm } = task.method;
  if (criterion === 'equal-error') {
    return labels.map((label, kind) => equalError(task, scores, kind)?.threshold ?? refuse(label));
  }
  const trials = runTrials(task, cells, scores);
  trials.forEach((trial, kind) => warnIfPoor(trial, labels[kind], context));
  if (hmm) return trials.map((trial, kind) => bestF1(trial)?.threshold ?? refuse(labels[kind]));
  const shared = sharedThreshold(trials);
  return labels.map(() => shared);
}

/** The kernel model's kinds share a scale, so all their events can settle one threshold. */
function sharedThreshold(trials: readonly Trial[]): number {
  const peaks = trials.flatMap((trial) => trial.peaks).sort((a, b) => b.score - a.score);
  const events = trials.reduce((sum, trial) => sum + trial.events, 0);
  const best = bestF1({ peaks, events });
  if (!best) return USUAL_THRESHOLD;
  const weight = events * best.quality;
  return (weight * best.threshold + USUAL_WEIGHT * USUAL_THRESHOLD) / (weight + USUAL_WEIGHT);
}

function warnIfPoor(trial: Trial, label: string, { warn }: FitContext): void {
  const name = JSON.stringify(label);
  const f1 = bestF1(trial)?.quality ?? 0;
  if (trial.events === 0) {
    warn(`${name} has too few examples to check how well it is detected. Label more of them.`);
  } else if (f1 < POOR_F1) {
    warn(
      `${name} is hard to detect: its F1 on held-out training data is ${f1.toFixed(2)}. ` +
        'Label more examples, and check that every occurrence has a label.',
    );
  }
}

function refuse(label: string): never {
  throw new HarError(
    'input',
    `No threshold could be set for ${JSON.stringify(label)}. That takes at least 2 examples, one ` +
      'of which is found when held out, and some time far from any. Label more, or use the default detector.',
  );
}
