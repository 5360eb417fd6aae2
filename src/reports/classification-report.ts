import type { PretrainedResult } from '../evaluation/pretrained.js';
import type { Reliability } from '../evaluation/judging.js';
import type { SupervisedResult } from '../evaluation/supervised.js';
import type { ZeroShotResult } from '../evaluation/zero-shot.js';
import { confusionChart } from './charts/confusion-chart.js';
import { f1Chart } from './charts/f1-chart.js';
import type { Markup } from './drawing/markup.js';
import { guessingNote, section, table, type Body, type Figure } from './page.js';
import { formatScore } from './drawing/text.js';

type Classified = ZeroShotResult | SupervisedResult | PretrainedResult;

const SPLITS = {
  'by-person': 'The test people were never trained on.',
  'leave-one-person-out': 'Each person was tested by a model trained on all the others.',
  'grouped-k-fold': 'Each group of people was tested by a model trained on the other groups.',
  'same-people': 'Nobody was held out, so the figures say nothing about new people.',
  'leaky-random-windows':
    'Overlapping windows were split at random. That leaks, so the figures say little about new data.',
};

export function zeroShotBody(result: ZeroShotResult): Body {
  const { folds, declared, split, unknownRefusedShare } = result;
  const foldRows = folds.map((fold) => [
    fold.activities.join(', '),
    fold.macroF1,
    fold.guessing.macroF1,
    fold.adaptedF1,
    fold.harmonicMean,
    fold.unknownAuc,
  ]);
  return {
    title: 'Zero-shot evaluation',
    summary: `Each fold's activities were left out of training and recognized by name; figures are means over the folds. ${SPLITS[split]}`,
    figures: [
      ...headlines(result),
      [
        'Adapted macro-F1',
        result.adaptedF1,
        "After adapting to the fold's unlabelled test windows.",
      ],
      [
        'Harmonic mean',
        result.harmonicMean,
        'Of seen and unseen recall, with all activities as candidates.',
      ],
      ['Unknown AUC', result.unknownAuc, `Telling an undeclared activity. ${guessingNote(0.5)}`],
      [
        'Unknown refused',
        unknownRefusedShare,
        "The share of an undeclared activity's windows that get no label.",
      ],
    ],
    sections: [
      classSection(result, 'Confusion matrix, summed over the folds'),
      section(
        'Folds',
        table(
          ['Unseen activities', 'Macro-F1', 'Guessing', 'Adapted', 'Harmonic mean', 'Unknown AUC'],
          foldRows,
        ),
      ),
      peopleSection(result),
      confidenceSection([
        ["The fold's activities", declared.unseen],
        ['The trained activities', declared.seen],
        ['All activities', declared.all],
      ]),
    ],
  };
}

export function classifierBody(result: SupervisedResult | PretrainedResult): Body {
  const isSupervised = result.task === 'supervised';
  return {
    title: isSupervised ? 'Supervised evaluation' : 'Evaluation with no training data',
    summary: isSupervised
      ? `The model was trained on every activity. ${SPLITS[result.split]}`
      : "A ready recognizer was given only the activities' names, and tested on everybody.",
    figures: headlines(result),
    sections: [
      classSection(result),
      peopleSection(result),
      confidenceSection([['All activities', result]]),
    ],
  };
}

function headlines({ macroF1, accuracy, guessing, people, spread }: Classified): Figure[] {
  return [
    ['Macro-F1', macroF1, guessingNote(guessing.macroF1)],
    ['Accuracy', accuracy, guessingNote(guessing.accuracy)],
    [
      'Spread across people',
      spread && spread.deviation,
      `The standard deviation of ${people.length} people's macro-F1, from ${formatScore(spread?.min ?? NaN, 3)} to ${formatScore(spread?.max ?? NaN, 3)}.`,
    ],
  ];
}

function classSection({ classes, confusion, guessing }: Classified, title?: string): Markup {
  const rows = classes.map(({ label, precision, recall, f1, support }) => [
    label,
    precision,
    recall,
    f1,
    support.toFixed(),
  ]);
  const series = [{ name: 'The best candidate, with refusal off', classes }];
  return section(
    'Activities',
    (size) => f1Chart(series, { ...size, guessing: guessing.macroF1 }),
    (size) => confusionChart(confusion, { ...size, title }),
    table(['Activity', 'Precision', 'Recall', 'F1', 'Windows'], rows),
  );
}

function peopleSection({ people }: Classified): Markup | false {
  const rows = people.map(({ subject, macroF1, accuracy }) => [subject, macroF1, accuracy]);
  return people.length > 1 && section('People', table(['Person', 'Macro-F1', 'Accuracy'], rows));
}

function confidenceSection(cases: [string, Reliability | null][]): Markup {
  const rows = cases.flatMap(([name, each]) =>
    each ? [[name, each.calibrationError, each.refusedShare]] : [],
  );
  return section(
    'Confidence',
    table(['Candidates', 'Calibration error', 'Share refused by default'], rows),
  );
}
