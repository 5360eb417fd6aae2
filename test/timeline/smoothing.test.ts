import fc from 'fast-check';
import { expect, test } from 'vitest';
import { createSmoother, smoothWindows } from '../../src/timeline/smoothing.js';

/** One window per letter: `a` and `b` are sure, `?` is a toss-up and `-` is refused. */
function windowsOf(letters: string, { length = 2, step = 2, from = 0 } = {}) {
  return [...letters].map((letter, i) => {
    const a = { a: 0.9, b: 0.1 }[letter] ?? 0.5;
    const start = from + i * step;
    return {
      start,
      end: start + length,
      label: letter === '-' ? null : 'a',
      scores: { a, b: 1 - a },
    };
  });
}

const spans = (windows, options?) =>
  smoothWindows(windows, options).segments.map(({ label, start, end }) => [label, start, end]);

test('a flicker is removed and a lasting change is kept', () => {
  const { segments, totals } = smoothWindows(windowsOf('aaaabaaaaabbbbbb'));
  expect(segments).toMatchObject([
    { label: 'a', start: 0, end: 20, durationSeconds: 20, cadence: null },
    { label: 'b', start: 20, end: 32, durationSeconds: 12 },
  ]);
  expect(segments[0].confidence).toBeCloseTo(0.82, 9);
  expect(totals).toEqual([
    { label: 'a', seconds: 20 },
    { label: 'b', seconds: 12 },
  ]);
});

test('one window cannot make a segment, however sure it is', () => {
  const windows = windowsOf('aaaaaaaaa');
  windows[4].scores = { a: 0, b: 1 };
  expect(spans(windows)).toEqual([['a', 0, 18]]);
});

test('overlapping windows do not count the same evidence again', () => {
  const dense = (letters: string) =>
    windowsOf([...letters].map((letter) => letter.repeat(10)).join(''), { step: 0.2 });
  expect(spans(dense('aaaabaaaa'))).toHaveLength(1);
  const [first, second] = spans(dense('aaaaabbbbb'));
  expect(first[2]).toBeCloseTo(10.9, 9);
  expect(second[1]).toBe(first[2]);
});

test('lasting refusals become a segment with no label, and a single one does not', () => {
  expect(spans(windowsOf('aaa-aaa------bbbb'))).toEqual([
    ['a', 0, 14],
    [null, 14, 26],
    ['b', 26, 34],
  ]);
});

test('a refusal counts by its evidence: near misses are filled in, and clear ones are not', () => {
  const withMisses = (miss) =>
    windowsOf('aaaa---aaaa').map((it) => ({ ...it, evidence: it.label ? 1 : miss }));
  expect(spans(withMisses(-0.5))).toEqual([['a', 0, 22]]);
  expect(spans(withMisses(-4)).map(([label]) => label)).toEqual(['a', null, 'a']);
});

test('a gap or a clock that goes back ends the segment and adds no time', () => {
  const windows = [100, 200, 0].flatMap((from) => windowsOf('aaa', { from }));
  expect(spans(windows)).toEqual([
    ['a', 100, 106],
    ['a', 200, 206],
    ['a', 0, 6],
  ]);
  expect(smoothWindows(windows).totals).toEqual([{ label: 'a', seconds: 18 }]);
});

test('windows spaced wider than their length join when maxGapSeconds allows', () => {
  expect(spans(windowsOf('aabaa', { step: 5 }), { maxGapSeconds: 3 })).toEqual([['a', 0, 22]]);
});

test('cadence is the median, so a doubled reading does not move it', () => {
  const withCadences = (cadences) =>
    smoothWindows(windowsOf('aaaaa').map((window, i) => ({ ...window, cadence: cadences[i] })));
  expect(withCadences([110, 220, 111.8, null, 112]).segments[0].cadence).toBe(112);
  expect(withCadences([110, null, null, null, 112]).segments[0].cadence).toBeNull();
});

test('a segment goes on when a candidate is added, and any name is a label', () => {
  const scored = (start, scores) => ({
    start,
    end: start + 2,
    label: '',
    scores: JSON.parse(scores),
  });
  const windows = [
    ...[0, 2, 4].map((start) => scored(start, '{"__proto__":0.9,"10":0.1}')),
    ...[6, 8, 10].map((start) => scored(start, '{"__proto__":0.9,"10":0.1,"constructor":0}')),
    ...[12, 14, 16].map((start) => scored(start, '{"__proto__":0,"10":0,"constructor":1}')),
  ];
  expect(spans(windows)).toEqual([
    ['__proto__', 0, 12],
    ['constructor', 12, 18],
  ]);
});

test('live, a change shows within three windows and the old segment closes before the end', () => {
  const smoother = createSmoother();
  expect(smoother.current()).toBeUndefined();
  const closed = [];
  const shown = windowsOf('aaaabaaaabbbbbbbb').map((window) => {
    closed.push(...smoother.push(window));
    return smoother.current().label;
  });
  expect(shown.join('')).toMatch(/^a{9,11}b+$/);
  expect(closed).toMatchObject([{ label: 'a', end: 18 }]);
  expect(smoother.current()).toMatchObject({ label: 'b', start: 18, end: 34 });
});

test('an endless tie is settled after maxDelaySeconds', () => {
  const smoother = createSmoother({ maxDelaySeconds: 10 });
  for (const window of windowsOf('?'.repeat(500))) smoother.push(window);
  expect(smoother.totals()[0].seconds).toBe(990);
});

test('segments tile the time, and looking at the live state changes none of them', () => {
  fc.assert(
    fc.property(fc.stringMatching(/^[ab?-]{1,80}$/), fc.constantFrom(0.5, 2), (letters, step) => {
      const windows = windowsOf(letters, { step });
      const smoother = createSmoother();
      const live = windows.flatMap((window) => (smoother.current(), smoother.push(window)));
      const { segments } = smoothWindows(windows);
      expect([...live, ...smoother.end()]).toEqual(segments);
      expect([...segments.map(({ start }) => start), windows.at(-1).end]).toEqual([
        0,
        ...segments.map(({ end }) => end),
      ]);
    }),
    { seed: 1 },
  );
});

test('no windows give an empty timeline, and scores that are not probabilities are refused', () => {
  expect(smoothWindows([])).toEqual({ segments: [], totals: [], unclassified: [] });
  const window = { start: 4, end: 6, label: 'a', scores: { a: -3.2 } };
  expect(() => smoothWindows([window])).toThrow(/at 4 s scores "a" as -3.2/);
  expect(() => smoothWindows([{ ...window, end: 4 }])).toThrow(/must end after it starts/);
});
