import type { Evaluation } from '../evaluation/evaluate.js';
import type { EventsResult } from '../evaluation/events.js';
import type { FewShotResult } from '../evaluation/few-shot.js';
import type { Reliability } from '../evaluation/judging.js';
import type { OpenWorldResult } from '../evaluation/open-world.js';
import type { ZeroShotResult } from '../evaluation/zero-shot.js';
import { confusionChart } from './charts/confusion-chart.js';
import { f1Chart, type F1Series } from './charts/f1-chart.js';
import { rocChart } from './charts/roc-chart.js';
import { searchChart } from './charts/search-chart.js';
import { traceChart } from './charts/trace-chart.js';
import { formatScore } from './drawing/text.js';
import type { Cell, Chart, Figure, Findings, Section, Table } from './page.js';

type Classified = Extract<Evaluation, { classes: unknown }>;

const SPLITS = {
  'by-person': 'The test people were never trained on.',
  'leave-one-person-out': 'Each person was tested by a model trained on all the others.',
  'grouped-k-fold': 'Each group of people was tested by a model trained on the other groups.',
  'same-people': 'Nobody was held out, so the figures say nothing about new people.',
  'leaky-random-windows':
    'Overlapping windows were split at random. That leaks, so the figures say little about new data.',
};

const DECLARED = {
  taught: 'In each episode one person showed a ready recognizer three activities, for 15 s each.',
  named: 'In each episode a ready recognizer was given the names of three activities.',
  trained: 'A model was trained on other people, without every third activity in turn.',
};

/** Figures are called as in the result and the manual, but for these. */
const NAMES: Record<string, string> = {
  label: 'Activity',
  subject: 'Person',
  support: 'Windows',
  count: 'Windows',
  deviation: 'Spread across people',
  macroF1: 'Macro-F1',
  newActivityF1: 'New-activity F1',
  onlyNewF1: 'Only-new F1',
  othersAccuracyBefore: 'Others before',
  othersAccuracyAfter: 'Others after',
};
const COUNTS = ['support', 'count', 'queries', 'events', 'shots'];

/** What there is to say of an evaluation, on a page or in a terminal. */
export function findingsOf(result: Evaluation): Findings {
  switch (result.task) {
    case 'zero-shot':
      return zeroShot(result);
    case 'few-shot':
      return fewShot(result);
    case 'open-world':
      return openWorld(result);
    case 'events':
      return events(result);
    default:
      return classifier(result);
  }
}

function classifier(result: Exclude<Classified, ZeroShotResult>): Findings {
  const isSupervised = result.task === 'supervised';
  return {
    title: isSupervised ? 'Supervised evaluation' : 'Evaluation with no training data',
    summary: isSupervised
      ? `The model was trained on every activity. ${SPLITS[result.split]}`
      : "A ready recognizer was given only the activities' names, and tested on everybody.",
    figures: headlines(result),
    sections: [activities(result), people(result), confidence({ 'All activities': result })],
  };
}

function zeroShot(result: ZeroShotResult): Findings {
  const { unseen, seen, all } = result.declared;
  const folds = result.folds.map((fold) => ({
    ...fold,
    unseen: fold.activities.join(', '),
    guessing: fold.guessing.macroF1,
  }));
  const open = ['adaptedF1', 'harmonicMean', 'unknownAuc'] as const;
  return {
    title: 'Zero-shot evaluation',
    summary: `Each fold's activities were left out of training and recognized by name; figures are means over the folds. ${SPLITS[result.split]}`,
    figures: [
      ...headlines(result),
      figure(result, 'adaptedF1', "Macro-F1 after adapting to the fold's unlabelled test windows."),
      figure(result, 'harmonicMean', 'Of seen and unseen recall, with every activity a candidate.'),
      figure(result, 'unknownAuc', 'Telling an undeclared activity.', 0.5),
      figure(result, 'unknownRefusedShare', 'Undeclared windows that got no label.'),
    ],
    sections: [
      activities(result, 'Confusion matrix, summed over the folds'),
      ['Folds', table(folds, 'unseen', 'macroF1', 'guessing', ...open)],
      people(result),
      confidence({ "The fold's activities": unseen, 'The trained ones': seen, 'All of them': all }),
    ],
  };
}

function headlines(result: Classified): Figure[] {
  const { guessing, people, spread } = result;
  const figures = [
    figure(result, 'macroF1', '', guessing.macroF1),
    figure(result, 'accuracy', '', guessing.accuracy),
  ];
  if (!spread) return figures;
  const meaning = `The standard deviation of ${people.length} people's macro-F1, from ${formatScore(spread.min, 3)} to ${formatScore(spread.max, 3)}.`;
  return [...figures, figure(spread, 'deviation', meaning)];
}

function activities({ classes, confusion, guessing }: Classified, title?: string): Section {
  const series = [{ name: 'The best candidate, with refusal off', classes }];
  return [
    'Activities',
    (size) => f1Chart(series, { ...size, guessing: guessing.macroF1 }),
    (size) => confusionChart(confusion, { ...size, title }),
    table(classes, 'label', 'precision', 'recall', 'f1', 'support'),
  ];
}

function people({ people }: Classified): Section | false {
  return people.length > 1 && ['People', table(people, 'subject', 'macroF1', 'accuracy')];
}

function confidence(cases: Record<string, Reliability | null>): Section {
  const rows = Object.entries(cases).flatMap(([candidates, it]) =>
    it ? { ...it, candidates } : [],
  );
  return ['Confidence', table(rows, 'candidates', 'calibrationError', 'refusedShare')];
}

function fewShot(result: FewShotResult): Findings {
  const { shots, activities, byShots, confusion, othersAccuracyBefore } = result;
  const guessing = result.guessing.macroF1;
  const series = (name: string, field: 'newActivityF1' | 'onlyNewF1'): F1Series => ({
    name,
    classes: activities.map((it) => ({ label: it.label, f1: it[field] })),
  });
  const both = [
    series('every activity shown', 'newActivityF1'),
    series('only the new one shown', 'onlyNewF1'),
  ];
  const others = ['othersAccuracyBefore', 'othersAccuracyAfter'] as const;
  const fields = ['newActivityF1', 'macroF1', 'onlyNewF1', ...others] as const;
  const cost = `Accuracy on the others after adding only the new one; ${formatScore(othersAccuracyBefore ?? NaN, 3)} before.`;
  return {
    title: 'Few-shot evaluation',
    summary:
      `Each activity was left out of training in turn, and each test person then showed ${shots} of their windows. ` +
      'A person shows and is queried in the same recording, so these figures are optimistic.',
    figures: [
      figure(result, 'newActivityF1', 'With every activity shown.', guessing),
      figure(result, 'macroF1', 'Of all the activities in that test.', guessing),
      figure(result, 'onlyNewF1', 'With only the new one shown.', guessing),
      figure(result, 'othersAccuracyAfter', cost),
    ],
    sections: [
      [
        'Each activity as the new one',
        (size) => f1Chart(both, { ...size, title: 'F1 of the new activity', guessing }),
        (size) => confusionChart(confusion, { ...size, title: 'The new activity, with all shown' }),
        table(activities, 'label', ...fields, 'queries'),
      ],
      byShots.length > 1 && ['By windows shown', table(byShots, 'shots', ...fields)],
    ],
  };
}

function openWorld(result: OpenWorldResult): Findings {
  return {
    title: 'Open-world evaluation',
    summary: `${DECLARED[result.declared]} Then windows of every activity were classified.`,
    figures: [
      figure(result, 'openScore', 'The harmonic mean of right and refused.'),
      figure(result, 'right', 'Declared windows that got their own label.'),
      figure(result, 'refused', 'Undeclared windows that got no label.'),
      figure(result, 'closed', 'What right is with refusal off.'),
      figure(result, 'calibrationError', 'Over all windows; any label is wrong if undeclared.'),
    ],
    sections: [
      ['Activities', table(result.activities, 'label', 'right', 'refused', 'closed')],
      ['Confidence', table(result.calibration, 'confidence', 'accuracy', 'count')],
    ],
  };
}

function events(result: EventsResult): Findings {
  const kinds = result.kinds.map((it) => ({ ...it, kind: it.label }));
  const found = ['events', 'eventF1', 'precision', 'recall', 'falseAlarmsPerHour'] as const;
  const scores = table(kinds, 'kind', ...found, 'accuracyAtEer', 'auc');
  const traces = kinds.map(({ label, trace }): Chart => {
    const [events, detections] = [trace.events, trace.detections].map((times) =>
      times.map((time) => ({ time, label })),
    );
    return (size) => traceChart(trace, { ...size, events, detections });
  });
  const searches = kinds.flatMap(({ surface }): Chart[] =>
    surface ? [(size) => searchChart(surface, size)] : [],
  );
  return {
    title: 'Event detection',
    summary: `Events were detected in ${formatScore(result.hours, 1)} hours from the test people, with thresholds from the training people. Figures are means over the kinds.`,
    figures: [
      figure(result, 'eventF1', 'A detection is right near an unmatched event of its kind.'),
      figure(result, 'accuracyAtEer', '', 0.5),
      figure(result, 'auc', '', 0.5),
      figure(result, 'falseAlarmsPerHour', 'Summed over the kinds.'),
    ],
    sections: [
      ['Kinds of event', scores, (size) => rocChart(kinds, size)],
      ['One test recording for each kind', ...traces],
      searches.length > 0 && ['The search', ...searches],
    ],
  };
}

function figure<Field extends string>(
  from: Record<NoInfer<Field>, number | null>,
  field: Field,
  meaning: string,
  guessing?: number,
): Figure {
  const note = guessing === undefined ? '' : ` Guessing gives ${formatScore(guessing, 3)}.`;
  return { name: nameOf(field), value: from[field], meaning: (meaning + note).trim() };
}

function table<Field extends string>(
  items: readonly Record<NoInfer<Field>, Cell>[],
  ...fields: Field[]
): Table {
  const rows = items.map((item) =>
    fields.map((field) => (COUNTS.includes(field) ? Number(item[field]).toFixed() : item[field])),
  );
  return { columns: fields.map(nameOf), rows };
}

/** `unknownAuc` is "Unknown AUC". */
function nameOf(field: string): string {
  const words = field.replace(/[A-Z]/g, (letter) => ` ${letter.toLowerCase()}`);
  return NAMES[field] ?? words.replace(/\b(?:f1|auc|eer)\b|^./g, (it) => it.toUpperCase());
}
