import { expect, test } from 'vitest';
import { paperAttributes } from 'zeroshot-har';
import { useShell } from '../cli/shell.js';
import { dataPath, describeWithData } from '../support/real-data.js';
import { resolve } from 'node:path';

// The same method on pandas and scikit-learn, fold by fold.
const REFERENCE = [
  0.47, 0.43, 0.4, 0.41, 0.53, 0.79, 0.82, 0.33, 0.27, 0.35, 0.3, 0.31, 0.32, 0.46, 0.38,
];

describeWithData("the paper's method on the HASC recordings", () => {
  const shell = useShell();

  test("each fold follows scikit-learn's, from the command line", () => {
    const space = paperAttributes('hasc');
    const rows = space.activities.map((name) => [name, ...space.embed(name).vectors.data]);
    const header = ['activity', ...rows[0].slice(1).map((_, index) => `attribute ${index}`)];
    shell.write('attributes.csv', [header, ...rows].join('\n'));
    const [{ folds }] = shell.json([
      ...[
        'evaluate',
        resolve('protocols/zero-shot-hasc.json'),
        '--data',
        resolve(dataPath('hasc')),
      ],
      ...['--preset', 'matsuki', '--space', 'attributes.csv'],
    ]);
    const gaps = REFERENCE.map((expected, fold) => Math.abs(folds[fold].macroF1 - expected));
    expect(gaps.reduce((sum, gap) => sum + gap) / gaps.length).toBeLessThan(0.05);
  });
});
