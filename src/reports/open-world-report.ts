import type { OpenWorldResult } from '../evaluation/open-world.js';
import { section, table, type Body } from './page.js';

const DECLARED = {
  taught: 'In each episode one person showed a ready recognizer three activities, for 15 s each.',
  named: 'In each episode a ready recognizer was given the names of three activities.',
  trained: 'A model was trained on other people, without every third activity in turn.',
};

export function openWorldBody(result: OpenWorldResult): Body {
  const { openScore, right, refused, closed, calibrationError, activities, calibration } = result;
  return {
    title: 'Open-world evaluation',
    summary: `${DECLARED[result.declared]} Then windows of every activity were classified.`,
    figures: [
      ['Open score', openScore, 'The harmonic mean of right and refused.'],
      ['Right', right, 'Declared windows that got their own label.'],
      ['Refused', refused, 'Undeclared windows that got no label.'],
      ['Closed', closed, 'What right is with refusal off.'],
      [
        'Calibration error',
        calibrationError,
        'Over all windows; any label is wrong for an undeclared one.',
      ],
    ],
    sections: [
      section(
        'Activities',
        table(
          ['Activity', 'Right, when declared', 'With refusal off', 'Refused, when not declared'],
          activities.map((it) => [it.label, it.right, it.closed, it.refused]),
        ),
      ),
      section(
        'Confidence',
        table(
          ['Mean confidence', 'Share right', 'Windows'],
          calibration.map((bin) => [bin.confidence, bin.accuracy, String(bin.count)]),
        ),
      ),
    ],
  };
}
