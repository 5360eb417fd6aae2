import { expect, test } from 'vitest';
import { toRows } from '../../src/numeric/rows.js';
import { matchDetections } from '../../src/events/matching.js';
import { createPeakPicker } from '../../src/events/peaks.js';

function peaksOf(traces: number[][], spacing) {
  const picker = createPeakPicker(traces.map(() => spacing));
  const scores = toRows(traces[0].map((_, t) => traces.map((trace) => trace[t])));
  return [...picker.push([...traces[0].keys()], scores), ...picker.end()].map(({ time, kind }) => [
    time,
    kind,
  ]);
}

test('a plateau, twin peaks and a ragged peak each give one detection', () => {
  const trace = [0, 5, 5, 5, 0, 0, 0, 4, 1, 4, 0, 0, 0, 2, 1, 3, 1, 2];
  expect(peaksOf([trace], { sameKind: 2.5, otherKind: 0 })).toEqual([
    [1, 0],
    [7, 0],
    [15, 0],
  ]);
});

test('kinds compete by their peaks, not by the flank of a distant one', () => {
  const traces = [
    [0, 3, 0, 0, 0, 2, 0],
    [1, 4, 6, 8, 9, 8, 7],
  ];
  expect(peaksOf(traces, { sameKind: 1.5, otherKind: 1.5 })).toEqual([
    [1, 0],
    [4, 1],
  ]);
  expect(peaksOf(traces, { sameKind: 1.5, otherKind: 0 })).toHaveLength(3);
});

test('an event is matched once, by a detection within the tolerance', () => {
  const detections = [9, 10.5, 22, 27.9, 40.8, 39].map((time) => ({ time }));
  expect(matchDetections(detections, [10, 20, 30, 40, 41], 2)).toEqual([
    true,
    false,
    true,
    false,
    true,
    true,
  ]);
});
