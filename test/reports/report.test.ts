import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { evaluate } from '../../src/evaluation/evaluate.js';
import { train } from '../../src/recognizer/train.js';
import { renderDays } from '../../src/reports/days-report.js';
import { renderReport } from '../../src/reports/report.js';
import { simulateRecording } from '../../src/simulation/simulator.js';
import { buildAttributeSpace } from '../../src/spaces/attribute-space.js';
import { ridge } from '../../src/projections/ridge.js';
import { describeWithChromium, launchChromium } from '../support/chromium.js';
import { daysOf } from './gallery.js';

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

const results = new Map();

async function resultOf({ protocol, options }) {
  if (!results.has(protocol))
    results.set(protocol, await evaluate(recordings, protocol, await options?.()));
  return results.get(protocol);
}

describe.each(cases)(
  'the report of a $protocol.task evaluation',
  ({ protocol, options, figure, guessing }) => {
    test('gives its figure, guessing, seed, settings and charts on one page that stands alone', async () => {
      const result = await resultOf({ protocol, options });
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

test('the events report outlines the window that the detector uses', async () => {
  const [{ surface, windowSeconds }] = (await resultOf(cases.at(-1))).kinds;
  expect(surface.windowSeconds[surface.chosen.column]).toBe(windowSeconds);
});

describeWithChromium('in Chromium,', () => {
  let browser, page;
  beforeAll(async () => {
    browser = await launchChromium();
    page = await browser.newPage();
  });
  afterAll(() => browser?.close());

  /** What is cut off, too small to read or too like its background. */
  function faultsOfPage() {
    const all = (selector) =>
      [...document.querySelectorAll(selector)].filter((it) => it.getBoundingClientRect().width > 0);
    const lightness = (color) =>
      color
        .match(/\d+/g)
        .slice(0, 3)
        .reduce((a, b) => a + +b, 0) / 765;
    const isDark = matchMedia('(prefers-color-scheme: dark)').matches;
    const isInk = (color) => lightness(color) > 0.5 === isDark;
    const faults = {
      scrolls: all('html, .panel').filter((it) => it.scrollWidth > it.clientWidth),
      shrunk: all('svg').filter((it) => it.clientWidth < 0.75 * it.getAttribute('width')),
      notOneChart: all('.panel:has(svg)').filter(
        (panel) => all('svg').filter((it) => panel.contains(it)).length !== 1,
      ),
      paper: all('body, .panel, svg > rect').filter((it) =>
        isInk(getComputedStyle(it)[it.matches('rect') ? 'fill' : 'backgroundColor']),
      ),
      ink: all('h1, td, svg > text').filter(
        (it) => !isInk(getComputedStyle(it)[it.matches('text') ? 'fill' : 'color']),
      ),
    };
    return Object.keys(faults).filter((name) => faults[name].length > 0);
  }

  async function expectReadable(html) {
    await page.setContent(html);
    for (const width of [390, 800, 1200]) {
      for (const colorScheme of ['light', 'dark']) {
        await page.setViewportSize({ width, height: 800 });
        await page.emulateMedia({ colorScheme });
        expect(await page.evaluate(faultsOfPage), `${width} px, ${colorScheme}`).toEqual([]);
      }
    }
  }

  test.each(cases)('the $protocol.task report reads at any width, light and dark', async (it) => {
    await expectReadable(renderReport({ result: await resultOf(it), protocol: it.protocol }));
  });

  test.each([3, 5, 12])('so does a report of days with %d activities', async (count) => {
    const names = Array.from({ length: count }, (_, i) => `walking ${i}`);
    await expectReadable(renderDays({ 'Participant 7': daysOf(names) }));
  });
});

test('anything but the result of an evaluator is refused', () => {
  expect(() => renderReport({ result: { macroF1: 1 } })).toThrow(/result.task must be one of/);
});
