import { describe, expect, test } from 'vitest';
import { scoreLabels } from '../../src/metrics/classification.js';
import { rocCurve } from '../../src/metrics/roc.js';
import {
  confusionChart,
  daysChart,
  f1Chart,
  neighborChart,
  rocChart,
  searchChart,
  spaceChart,
  timelineChart,
  traceChart,
} from '../../src/reports/index.js';
import { createRecording } from '../../src/signal/create-recording.js';
import { simulateRecording } from '../../src/simulation/simulator.js';
import { buildAttributeSpace } from '../../src/spaces/attribute-space.js';
import { randomRows } from '../support/rows.js';
import { daysOf, gallery } from './gallery.js';

const texts = (svg) => [...svg.matchAll(/<text[^>]*>([^<]*)/g)].map(([, text]) => text);
const attributes = (svg, pattern) =>
  [...svg.matchAll(pattern)].map((match) => match.slice(1).map(Number));
const firstPath = (svg) => /<path d="([^"]*)"/.exec(svg)[1];
const signal = (samples, clock) =>
  createRecording({ channels: [{ name: 'x', unit: null }], samples, ...clock });

describe.each(Object.entries(gallery(['<b>"A" & co</b>', '__proto__', '10', 'nul\0 \ud800'])))(
  'the %s chart',
  (_, svg) => {
    test('keeps labels as text', () => {
      expect(svg).toContain('&lt;b&gt;&quot;A&quot; &amp; co&lt;/b&gt;');
      expect(svg).not.toMatch(/<b>|[\p{Cc}\p{Cs}]/u);
    });

    test('is an image with a name and a description, and has only finite numbers', () => {
      expect(svg).toMatch(/^<svg [^>]*role="img"[^>]*><title>[^<]+<\/title><desc>[^<]+<\/desc>/);
      expect(svg).not.toMatch(/NaN|Infinity|undefined/);
    });
  },
);

test('a confusion matrix gives shares of each true class, and a column to refusals', () => {
  const svg = confusionChart(
    scoreLabels(['a', 'a', 'a', 'a', 'b'], ['a', 'a', 'a', 'b', null]).confusion,
  );
  expect(texts(svg).join()).toContain('a,75,25,b,100,a,b,(no label)');
  expect(svg).toContain('<title>a as b: 1 of 4</title>');
});

test('bars are as long as their F1, and a class that a series lacks gets a dash', () => {
  const svg = f1Chart([
    {
      name: 'one',
      classes: [
        { label: 'a', f1: 1 },
        { label: 'b', f1: 0.25 },
      ],
    },
    { name: 'two', classes: [{ label: 'b', f1: 0.5 }] },
  ]);
  expect(attributes(svg, /width="([\d.]+)" height="10"/g).flat()).toEqual([440, 0, 110, 220]);
  expect(texts(svg).slice(-6)).toEqual(['a', '1.00', '–', 'b', '0.25', '0.50']);
});

test('a name too long for its room loses its middle, and shows whole on hover', () => {
  const label = `walking ${'very '.repeat(30)}fast`;
  const svg = f1Chart([{ name: 'one', classes: [{ label, f1: 1 }] }]);
  expect(texts(svg).at(-2)).toMatch(/^walking very.{0,30}….{0,30}very fast$/);
  expect(svg).toContain(`<title>${label}</title>`);
});

test('a histogram lists the nearest classes first and leaves out those with no vote', () => {
  const svg = neighborChart([
    { activity: 'a', histogram: [0, 1, 4] },
    { activity: 'b', histogram: [5, 0, 0] },
    { activity: 'c', histogram: [0, 5, 0] },
  ]);
  expect(texts(svg).slice(2)).toEqual(['a', 'c', '4', 'b', '1', 'b', 'a', '5', 'c', 'b', '5']);
});

describe('a map', () => {
  const dots = (table) =>
    attributes(spaceChart(buildAttributeSpace(table)), /cx="([\d.]+)" cy="([\d.]+)"/g);

  test('keeps the proportions of a space that is a line', () => {
    const [[a], [b], [c]] = dots({ a: { pace: 0 }, b: { pace: 0.25 }, c: { pace: 1 } });
    expect((b - a) / (c - a)).toBeCloseTo(0.25, 3);
  });

  test('draws and names activities that coincide', () => {
    const table = { a: { pace: 1, arms: 0 }, b: { pace: 1, arms: 0 } };
    expect(dots(table)).toEqual([dots(table)[0], dots(table)[0]]);
    expect(texts(spaceChart(buildAttributeSpace(table))).slice(2)).toEqual(['a', 'b']);
  });
});

test('the ROC of 200,000 scores is small, and its equal error rate is marked', () => {
  const isPositive = Array.from({ length: 200_000 }, (_, i) => i % 2);
  const roc = rocCurve(
    isPositive,
    randomRows(1, 200_000).data.map((noise, i) => noise + 2 * isPositive[i]),
  );
  const svg = rocChart([{ label: 'a', roc }]);
  expect(svg.length).toBeLessThan(25_000);
  const [[left, bottom]] = attributes(svg, /d="M([\d.]+) ([\d.]+)/g);
  const [[x, y]] = attributes(svg, /cx="([\d.]+)" cy="([\d.]+)"/g);
  expect((x - left) / 380).toBeCloseTo(0.159, 2);
  expect((bottom - y) / 380).toBeCloseTo(0.841, 2);
});

test('each of many activities has a color of its own in a chart of days', () => {
  const svg = daysChart(daysOf([...'abcdefghijklmnopqrst']));
  const fills = [...svg.matchAll(/<path d="[^"]*" fill="([^"]*)"/g)].map(([, fill]) => fill);
  expect(new Set(fills).size).toBe(20 + 1);
});

test('curves that coincide each have a panel of their own', () => {
  const roc = rocCurve([0, 1], [0, 1]);
  const svg = rocChart(['a', 'b', 'c'].map((label) => ({ label, roc })));
  expect(new Set(svg.match(/<path d="[^"]*"/g)).size).toBe(3);
});

test('a search surface outlines the cell in use, though another scores more, and has no axis of states without them', () => {
  const svg = searchChart({
    label: 'a',
    criterion: 'f1',
    states: [],
    windowSeconds: [2, 4],
    scores: [[0.5, 0.7]],
    chosen: { row: 0, column: 0 },
  });
  expect(attributes(svg, /<rect [^>]*? x="([\d.]+)"[^>]*fill="none"/g)).toEqual([[60]]);
  expect(texts(svg)).not.toContain('states');
});

describe('a trace', () => {
  const trace = { label: 'up', times: [100, 101, 102, 103, 104], scores: [0, -Infinity, 5, 0, 0] };
  const events = [
    { time: 101, label: 'up' },
    { time: 102, label: 'down' },
    { time: 104, label: 'up' },
  ];

  /** Where the events are, as shares of the time axis. */
  function marked(options) {
    const svg = traceChart(trace, options);
    const [[left, right]] = attributes(svg, /<line x1="(\d+)" y1="[\d.]+" x2="(\d+)"/g);
    return attributes(svg, /M(\d+) \d+v/g).map(([x]) => +((x - left) / (right - left)).toFixed(2));
  }

  test('marks the true events of its own kind', () => {
    expect(marked({ events })).toEqual([0.25, 1]);
  });

  test('zooms in', () => {
    expect(marked({ events, end: 102 })).toEqual([0.5]);
    expect(() => traceChart(trace, { start: 103, end: 102 })).toThrow(/before its end/);
  });
});

describe('a timeline', () => {
  test('of a day stays small, and keeps a spike of one sample', () => {
    const samples = new Float32Array(86_400 * 10).map((_, i) => Math.sin(i));
    samples[400_000] = 50;
    const spans = Array.from({ length: 43_200 }, (_, i) => ({
      start: 2 * i,
      end: 2 * i + 2,
      label: i % 3 ? 'a' : 'b',
    }));
    const svg = timelineChart(signal(samples, { rateHz: 10 }), spans);
    expect(svg.length).toBeLessThan(40_000);
    expect(texts(svg)).toEqual(
      expect.arrayContaining(['hours from the start', '16 h 0 min', '8 h 0 min']),
    );
    const heights = firstPath(svg)
      .slice(1)
      .split(' ')
      .filter((_, i) => i % 2)
      .map(Number);
    expect(Math.max(...heights) - Math.min(...heights)).toBeGreaterThan(150);
  });

  test('breaks the signal at a gap, but not between the samples of a slow sensor', () => {
    const gapped = signal(Float32Array.of(1, 2, 3, 4, 5, 6), { times: [0, 1, 2, 60, 61, 62] });
    expect(firstPath(timelineChart(gapped, [])).match(/M/g)).toHaveLength(2);
    const slow = signal(
      new Float32Array(300).map((_, i) => (i % 50 ? NaN : i)),
      { rateHz: 50 },
    );
    expect(firstPath(timelineChart(slow, [])).match(/M/g)).toHaveLength(1);
  });

  test('counts the time of overlapping windows once', () => {
    const spans = [
      { start: 2, end: 6, label: null },
      { start: 0, end: 4, label: null },
    ];
    const svg = timelineChart(signal(new Float32Array(10), { rateHz: 1 }), spans);
    expect(texts(svg).slice(-2)).toEqual(['(no label)', '6 s']);
    expect(spans[1].end).toBe(4);
  });

  test('draws a constant signal, and one with no value at all', () => {
    for (const value of [9.81, NaN]) {
      expect(timelineChart(signal(new Float32Array(5).fill(value), { rateHz: 1 }), [])).not.toMatch(
        /NaN|Infinity/,
      );
    }
  });
});

test.each([
  ['classes', () => f1Chart([])],
  ['curves', () => rocChart([])],
  ['scores', () => traceChart({ label: 'a', times: [], scores: [] })],
])('a chart of no %s is a clear error', (what, draw) => {
  expect(draw).toThrow(`There is nothing to draw: no ${what} were given.`);
});

test('a whole timeline in place of its segments is a clear error', () => {
  const recording = simulateRecording([{ activity: 'walking', seconds: 1 }]);
  expect(() => timelineChart(recording, { segments: [], totals: [] })).toThrow(
    "timeline's segments",
  );
});

test('a width that no chart fits is a clear error', () => {
  expect(() => confusionChart(scoreLabels(['a'], ['a']).confusion, { width: 10 })).toThrow(
    /width option.*320/,
  );
});
