import type { Evaluation } from '../evaluation/evaluate.js';
import type { EventsResult } from '../evaluation/events.js';
import type { FewShotResult } from '../evaluation/few-shot.js';
import type { AcrossPeople } from '../evaluation/judging.js';
import type { OpenWorldResult } from '../evaluation/open-world.js';
import type { PretrainedResult } from '../evaluation/pretrained.js';
import { holdsPeopleOut } from '../evaluation/protocol.js';
import type { SupervisedResult } from '../evaluation/supervised.js';
import type { ZeroShotResult } from '../evaluation/zero-shot.js';
import type { ClassScore } from '../metrics/classification.js';
import { textTable, type Cell } from './text-table.js';

type Figure = [name: string, value: number | null | undefined, guessing?: number];

/** An evaluation as tables for people, with the headline figures last. */
export function describeEvaluation(result: Evaluation, peopleFound: number): string[] {
  const { length: tested } = result.testSubjects;
  const found = `People found: ${peopleFound || 'none by name'}${tested > 0 ? `; tested: ${tested}` : ''}.`;
  const paragraphs = [[found], ...describeTask(result)];
  if ('split' in result && !holdsPeopleOut(result.split)) {
    paragraphs.push([`The split is "${result.split}": the test people were also trained on.`]);
  }
  return paragraphs.flatMap((lines, index) => (index === 0 ? lines : ['', ...lines]));
}

function describeTask(result: Evaluation): string[][] {
  if (result.task === 'zero-shot') return zeroShot(result);
  if (result.task === 'few-shot') return fewShot(result);
  if (result.task === 'open-world') return openWorld(result);
  return result.task === 'events' ? events(result) : classifier(result);
}

function zeroShot(result: ZeroShotResult): string[][] {
  const declared = result.declared.all ?? result.declared.unseen;
  const folds = result.folds.map((fold): Cell[] => [
    fold.activities.join(', '),
    fold.macroF1,
    fold.guessing.macroF1,
  ]);
  return [
    textTable(['unseen activities', 'macro-F1', 'guessing'], folds),
    classTable(result.classes),
    ...spreadTable(result),
    figureTable([
      ['macro-F1', result.macroF1, result.guessing.macroF1],
      ['macro-F1 after adapting', result.adaptedF1, result.guessing.macroF1],
      ['harmonic mean of seen and unseen recall', result.harmonicMean],
      ['AUC for undeclared activities', result.unknownAuc, 0.5],
      ['calibration error', declared.calibrationError],
      ['refused share of declared activities', declared.refusedShare],
    ]),
  ];
}

function classifier(result: SupervisedResult | PretrainedResult): string[][] {
  return [
    classTable(result.classes),
    ...spreadTable(result),
    figureTable([
      ['macro-F1', result.macroF1, result.guessing.macroF1],
      ['accuracy', result.accuracy, result.guessing.accuracy],
      ['calibration error', result.calibrationError],
      ['refused share', result.refusedShare],
    ]),
  ];
}

function fewShot(result: FewShotResult): string[][] {
  const guessing = result.guessing.macroF1;
  return [
    textTable(
      ['left-out activity', 'F1, all shown', 'F1, shown alone', 'queries'],
      result.activities.map((it) => [it.label, it.newActivityF1, it.onlyNewF1, it.queries]),
    ),
    figureTable([
      [`F1 of the new activity, ${result.shots}-shot`, result.newActivityF1, guessing],
      ['macro-F1 of all activities', result.macroF1, guessing],
      ['F1 when it alone is shown', result.onlyNewF1, guessing],
      ['accuracy on the others before that', result.othersAccuracyBefore],
      ['accuracy on the others after that', result.othersAccuracyAfter],
    ]),
    ['A person shows and is queried in the same recording, so these figures are optimistic.'],
  ];
}

function openWorld(result: OpenWorldResult): string[][] {
  return [
    textTable(
      ['activity', 'right', 'with refusal off', 'refused when undeclared'],
      result.activities.map((it) => [it.label, it.right, it.closed, it.refused]),
    ),
    figureTable([
      ['open score', result.openScore],
      ['declared windows labelled right', result.right],
      ['the same with refusal off', result.closed],
      ['undeclared windows refused', result.refused],
      ['calibration error', result.calibrationError],
    ]),
  ];
}

function events(result: EventsResult): string[][] {
  return [
    textTable(
      ['event', 'count', 'F1', 'accuracy at EER', 'false alarms an hour'],
      result.kinds.map((it) => [
        it.label,
        String(it.events),
        it.eventF1,
        it.accuracyAtEer,
        it.falseAlarmsPerHour,
      ]),
    ),
    figureTable([
      ['event F1', result.eventF1],
      ['accuracy at EER', result.accuracyAtEer, 0.5],
      ['AUC', result.auc, 0.5],
      ['false alarms an hour', result.falseAlarmsPerHour],
    ]),
  ];
}

function classTable(classes: readonly ClassScore[]): string[] {
  return textTable(
    ['activity', 'precision', 'recall', 'F1', 'windows'],
    classes.map((it) => [it.label, it.precision, it.recall, it.f1, it.support]),
  );
}

function spreadTable({ people, spread }: AcrossPeople): string[][] {
  if (!spread) return [];
  const row = ['macro-F1', spread.mean, spread.deviation, spread.min, spread.max];
  return [
    textTable([`across ${people.length} people`, 'mean', 'deviation', 'lowest', 'highest'], [row]),
  ];
}

function figureTable(figures: readonly Figure[]): string[] {
  const measured = figures.filter(([, value]) => typeof value === 'number');
  return textTable(['figure', 'value', 'guessing'], measured);
}
