import { describe, expect, test } from 'vitest';
import { evaluate } from '../../src/evaluation/evaluate.js';
import { train } from '../../src/recognizer/train.js';
import { renderReport } from '../../src/reports/report.js';
import { simulateRecording } from '../../src/simulation/simulator.js';
import { buildAttributeSpace } from '../../src/spaces/attribute-space.js';
import { ridge } from '../../src/projections/ridge.js';

const MARKUP = '<script>alert(1)</script>';
const activities = {
  walking: MARKUP,
  jogging: 'jogging',
  sitting: 'sitting',
  standing: 'standing',
};
const plan = Object.keys(activities).map((activity) => ({ activity, seconds: 16 }));
const recordings = ['a', 'b', 'c', 'd'].map((subject) =>
  simulateRecording([...plan, ...plan], { subject, rateHz: 25 }),
);
const space = buildAttributeSpace({
  [MARKUP]: { pace: 0.5, upright: 1 },
  jogging: { pace: 1, upright: 1 },
  sitting: { pace: 0, upright: 0 },
  standing: { pace: 0, upright: 1 },
});
const windowed = { dataset: 'simulated', window: { seconds: 2, stepSeconds: 2 }, activities };
const testSubjects = ['d'];

const cases = [
  {
    protocol: { task: 'zero-shot', ...windowed, testSubjects, folds: [[MARKUP, 'sitting']] },
    options: () => ({ space, projection: ridge() }),
    figure: 'macroF1',
    guessing: '0.500',
  },
  {
    protocol: { task: 'supervised', ...windowed, testSubjects },
    figure: 'macroF1',
    guessing: '0.250',
  },
  {
    protocol: { task: 'pretrained', ...windowed, placement: 'wrist' },
    async options() {
      const named = recordings.map((recording) => ({
        ...recording,
        stretches: recording.stretches.map((stretch) => ({
          ...stretch,
          label: activities[stretch.label],
        })),
      }));
      return { recognizer: await train(named, { window: windowed.window }) };
    },
    figure: 'macroF1',
    guessing: '0.250',
  },
  {
    protocol: { task: 'few-shot', ...windowed, testSubjects, shots: 2, reservedWindows: 2 },
    options: () => ({ shots: [1] }),
    figure: 'newActivityF1',
    guessing: '0.250',
  },
  {
    protocol: {
      task: 'events',
      events: { 'sitting to standing': MARKUP },
      testSubjects,
      frameRateHz: 5,
      toleranceSeconds: 2,
      exclusionSeconds: 4,
    },
    figure: 'eventF1',
    guessing: '0.500',
  },
];

describe.each(cases)(
  'the report of a $protocol.task evaluation',
  ({ protocol, options, figure, guessing }) => {
    test('gives its figure, guessing, seed, settings and charts on one page that stands alone', async () => {
      const result = await evaluate(recordings, protocol, await options?.());
      const html = renderReport({
        result,
        protocol,
        seed: 42,
        settings: { preset: MARKUP, k: undefined },
      });
      expect(/<dd>([^<]*)/.exec(html)[1]).toBe(result[figure].toFixed(3));
      expect(html).toContain(`Guessing gives ${guessing}.`);
      expect(html).toContain('seed</th><td>42</td>');
      expect(html).toContain('preset</th><td>&lt;script&gt;alert(1)&lt;/script&gt;</td>');
      expect(html.match(/<svg /g).length).toBeGreaterThanOrEqual(2);
      expect(html).not.toMatch(/<script|src=|href=|url\(|NaN|undefined|null/);
      const restored = JSON.parse(JSON.stringify(result));
      expect(renderReport({ result: restored })).toBe(renderReport({ result }));
    });
  },
);

test('anything but the result of an evaluator is refused', () => {
  expect(() => renderReport({ result: { macroF1: 1 } })).toThrow(/result.task must be one of/);
});
