import type { FewShotFigures, FewShotResult } from '../evaluation/few-shot.js';
import { confusionChart } from './charts/confusion-chart.js';
import { f1Chart, type F1Series } from './charts/f1-chart.js';
import { guessingNote, section, table, type Body, type Cell } from './page.js';
import { formatScore } from './drawing/text.js';

const COLUMNS = ['New-activity F1', 'Macro-F1', 'Only-new F1', 'Others before', 'Others after'];

export function fewShotBody(result: FewShotResult): Body {
  const { shots, activities, byShots, confusion, guessing, othersAccuracyBefore } = result;
  const chance = guessingNote(guessing.macroF1);
  const series = (name: string, figure: 'newActivityF1' | 'onlyNewF1'): F1Series => ({
    name,
    classes: activities.map((each) => ({ label: each.label, f1: each[figure] })),
  });
  const both = [
    series('every activity shown', 'newActivityF1'),
    series('only the new one shown', 'onlyNewF1'),
  ];
  return {
    title: 'Few-shot evaluation',
    summary:
      `Each activity was left out of training in turn, and each test person then showed ${shots} of their windows. ` +
      'A person shows and is queried in the same recording, so these figures are optimistic.',
    figures: [
      ['New-activity F1', result.newActivityF1, `With every activity shown. ${chance}`],
      ['Macro-F1', result.macroF1, `Of all the activities in that test. ${chance}`],
      ['Only-new F1', result.onlyNewF1, `With only the new one shown. ${chance}`],
      [
        'Accuracy on the others',
        result.othersAccuracyAfter,
        `After adding only the new one; ${formatScore(othersAccuracyBefore ?? NaN, 3)} before.`,
      ],
    ],
    sections: [
      section(
        'Each activity as the new one',
        (size) =>
          f1Chart(both, { ...size, title: 'F1 of the new activity', guessing: guessing.macroF1 }),
        (size) =>
          confusionChart(confusion, {
            ...size,
            title: 'The new activity, with every activity shown',
          }),
        table(
          ['Left out', ...COLUMNS, 'Queries'],
          activities.map((each) => [each.label, ...cells(each), String(each.queries)]),
        ),
      ),
      byShots.length > 1 &&
        section(
          'By windows shown',
          table(
            ['Shots', ...COLUMNS],
            byShots.map((each) => [String(each.shots), ...cells(each)]),
          ),
        ),
    ],
  };
}

function cells(figures: FewShotFigures): Cell[] {
  const { newActivityF1, macroF1, onlyNewF1, othersAccuracyBefore, othersAccuracyAfter } = figures;
  return [newActivityF1, macroF1, onlyNewF1, othersAccuracyBefore, othersAccuracyAfter];
}
