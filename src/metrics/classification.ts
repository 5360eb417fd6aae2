import { average, averageFigures, harmonicMean } from './average.js';
import { checkPaired } from '../base/checks.js';

/** How well one class was found. */
export interface PrecisionRecall {
  /** The share of its predictions that were right; 0 when it was never predicted. */
  precision: number;
  /** The share of its true cases that were found; 0 when there are none. */
  recall: number;
  /** The harmonic mean of precision and recall. */
  f1: number;
}

/** The figures of one class. */
export interface ClassScore extends PrecisionRecall {
  /** The class. */
  label: string;
  /** How many items truly belong to it. */
  support: number;
}

/** Which classes were taken for which. */
export interface Confusion {
  /** The order of the rows and columns. */
  labels: string[];
  /** `counts[i][j]` items of class `i` were predicted as class `j`. */
  counts: number[][];
  /** Per true class, the items that were given no label. */
  refused: number[];
}

/** How predicted labels compare with true ones. */
export interface LabelScores {
  /** The share of items that were predicted right. */
  accuracy: number;
  /** The mean precision of the classes. */
  macroPrecision: number;
  /** The mean recall of the classes. */
  macroRecall: number;
  /** The mean F1 of the classes that have any item. */
  macroF1: number;
  /** What ignoring the input scores. */
  guessing: {
    /** Of always naming the most common class. */
    accuracy: number;
    /** Of naming classes at random, as often as they occur. */
    macroF1: number;
  };
  /** Every class that occurs as a true or a predicted label. */
  classes: ClassScore[];
  /** The confusion matrix of those classes. */
  confusion: Confusion;
}

/** Precision, recall and F1 from the right predictions, all predictions and all true cases. */
export function scoreCounts(right: number, predicted: number, actual: number): PrecisionRecall {
  const precision = predicted === 0 ? 0 : right / predicted;
  const recall = actual === 0 ? 0 : right / actual;
  return { precision, recall, f1: harmonicMean(precision, recall) };
}

/**
 * Precision, recall, F1 and the confusion matrix, with what guessing would score. A prediction of
 * `null` is a miss. Means are over the classes that occur in `truth`, as guessing is.
 * Classes are listed as in `order`, then as they first occur.
 *
 * @example
 * scoreLabels(['walk', 'walk', 'jog'], ['walk', 'jog', 'jog']).macroF1; // 0.667
 */
export function scoreLabels(
  truth: readonly string[],
  predicted: readonly (string | null)[],
  order: readonly string[] = [],
): LabelScores {
  checkPaired('truth', truth, 'predicted', predicted);
  const guesses = [...new Set(predicted)].filter((label) => label !== null);
  const present = new Set([...new Set(truth), ...guesses]);
  const labels = [...new Set([...order, ...present])].filter((label) => present.has(label));
  const confusion = emptyConfusion(labels);
  const place = new Map(labels.map((label, index) => [label, index]));
  truth.forEach((label, item) => {
    const row = place.get(label) as number;
    const guess = predicted[item];
    if (guess === null) confusion.refused[row]++;
    else confusion.counts[row][place.get(guess) as number]++;
  });
  const { counts, refused } = confusion;
  const classes = labels.map((label, c) => {
    const support = counts[c].reduce((sum, count) => sum + count, refused[c]);
    const predicted = counts.reduce((sum, row) => sum + row[c], 0);
    return { label, ...scoreCounts(counts[c][c], predicted, support), support };
  });
  const tested = classes.filter(({ support }) => support > 0);
  const supports = tested.map(({ support }) => support);
  return {
    accuracy: counts.reduce((sum, row, c) => sum + row[c], 0) / truth.length,
    macroPrecision: average(tested.map(({ precision }) => precision)),
    macroRecall: average(tested.map(({ recall }) => recall)),
    macroF1: average(tested.map(({ f1 }) => f1)),
    guessing: { accuracy: Math.max(...supports) / truth.length, macroF1: 1 / supports.length },
    classes,
    confusion,
  };
}

/** The sum of several confusion matrices, over those of `order` that occur in any. */
export function poolConfusions(parts: readonly Confusion[], order: readonly string[]): Confusion {
  const labels = order.filter((label) => parts.some((part) => part.labels.includes(label)));
  const pooled = emptyConfusion(labels);
  for (const part of parts) {
    const places = part.labels.map((label) => labels.indexOf(label));
    places.forEach((row, i) => {
      pooled.refused[row] += part.refused[i];
      places.forEach((column, j) => (pooled.counts[row][column] += part.counts[i][j]));
    });
  }
  return pooled;
}

function emptyConfusion(labels: string[]): Confusion {
  const zeros = (): number[] => labels.map(() => 0);
  return { labels, counts: labels.map(zeros), refused: zeros() };
}

/** The figures of one fold, with only its activities as candidates. */
export interface FoldScores extends LabelScores {
  /** The activities that it was tested on. */
  activities: string[];
}

/** Figures averaged over folds. */
export interface FoldsSummary<Fold extends FoldScores = FoldScores> {
  /** The mean of the folds' macro-F1. */
  macroF1: number;
  /** The mean of the folds' accuracy. */
  accuracy: number;
  /** The same two figures for ignoring the input. */
  guessing: LabelScores['guessing'];
  /** Each activity's figures, averaged over the folds that test it. */
  classes: ClassScore[];
  /** The sum of the folds' confusion matrices. */
  confusion: Confusion;
  /** Each fold's own figures, in the protocol's order. */
  folds: Fold[];
}

/** Averages folds, listing activities as in `order`. */
export function summarizeFolds<Fold extends FoldScores>(
  folds: Fold[],
  order: readonly string[],
): FoldsSummary<Fold> {
  const confusions = folds.map((fold) => fold.confusion);
  const confusion = poolConfusions(confusions, order);
  const everyClass = folds.flatMap((fold) => fold.classes);
  const classes = confusion.labels.map((label) => {
    const own = everyClass.flatMap(({ label: its, ...figures }) => (its === label ? figures : []));
    return { label, ...averageFigures(own) };
  });
  return {
    ...averageFigures(folds.map(({ macroF1, accuracy }) => ({ macroF1, accuracy }))),
    guessing: averageFigures(folds.map(({ guessing }) => guessing)),
    classes,
    confusion,
    folds,
  };
}
