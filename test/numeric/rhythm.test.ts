import { expect, test } from 'vitest';
import { createRandom } from '../../src/numeric/random.js';
import { alignRing, autocorrelators, OTHER, PHASES } from '../../src/numeric/series/rhythm.js';
import { onPlainBackend } from '../support/backends.js';

const noise = (length) => Float32Array.from({ length }, createRandom(length).normal);
const sum = (values) => values.reduce((a, b) => a + b, 0);

test.each([
  [9, 2],
  [40, 25],
  [64, 38],
])('a window of %i is smoothed and correlated at %i lags as defined', async (length, lags) => {
  const window = noise(4 * length).map((value) => value + 9);
  const lanes = [0, 1, 2, 3].map((lane) => {
    const at = (i) => window[4 * Math.min(Math.max(i, 0), length - 1) + lane];
    const smoothed = Array.from({ length }, (_, i) => (at(i - 1) + 2 * at(i) + at(i + 1)) / 4);
    const mean = sum(smoothed) / length;
    return { mean, x: smoothed.map((value) => value - mean) };
  });
  const correlation = (some, lag) => {
    const pairs = some.flatMap(({ x }) => x.slice(lag).map((later, i) => [x[i], later]));
    return sum(pairs.map(([a, b]) => 2 * a * b)) / sum(pairs.map(([a, b]) => a * a + b * b));
  };
  const autocorrelator = autocorrelators(length, lags);
  const check = () => {
    const { load, correlate } = autocorrelator();
    const moments = load(window);
    lanes.forEach(({ mean, x }, lane) => {
      expect(moments[lane]).toBeCloseTo(mean, 4);
      expect(moments[4 + lane]).toBeCloseTo(sum(x.map((it) => it * it)) / length, 4);
    });
    const correlations = correlate();
    for (let lag = 0; lag < lags; lag++) {
      expect(correlations[2 * lag]).toBeCloseTo(correlation(lanes.slice(0, 3), lag), 4);
      expect(correlations[2 * lag + 1]).toBeCloseTo(correlation(lanes.slice(3), lag), 4);
    }
  };
  check();
  await onPlainBackend(check);
});

test('a path enters a ring, waits, skips and leaves where the frames do', async () => {
  const ring = { means: noise(4 * PHASES), scales: [3, 2, 4] };
  const turn = [...Array(PHASES).keys()];
  const off = Array(6).fill(OTHER);
  const states = [...off, 14, 15, ...turn, 0, 0, 0, 1, 3, 4, ...off, ...turn.slice(5)];
  const frames = Float32Array.from(
    states.flatMap((it) =>
      it === OTHER ? [9, 9, 9, 0] : [...ring.means.slice(4 * it, 4 * it + 4)],
    ),
  );
  const check = () => {
    const path = new Uint8Array(states.length);
    alignRing(frames, ring, { other: 1.2, most: 3, detour: 0.15, enter: 4 }, path);
    expect([...path]).toEqual(states);
  };
  check();
  await onPlainBackend(check);
});
