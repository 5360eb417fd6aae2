import { scoreLabels } from '../../src/metrics/classification.js';
import { rocCurve } from '../../src/metrics/roc.js';
import * as reports from '../../src/reports/index.js';
import { simulateRecording } from '../../src/simulation/simulator.js';
import { nearestClasses } from '../../src/spaces/similarity.js';
import { randomRows } from '../support/rows.js';

/** Every chart, drawn for classes of these names. */
export function gallery(names, size = {}) {
  const { confusion, classes } = scoreLabels(
    [...names, ...names],
    [...names, ...names.slice(1), null],
  );
  const roc = rocCurve([0, 0, 1, 1], [0.1, 0.4, 0.35, 0.8]);
  const embed = (name) => ({
    vectors: randomRows(3, 5, names.indexOf(name)),
    terms: [name, name, 'word'],
  });
  const space = { id: 'test', activities: names, embed };
  const recording = simulateRecording([{ activity: 'walking', seconds: names.length }]);
  const [label] = names;
  return {
    confusion: reports.confusionChart(confusion, size),
    f1: reports.f1Chart(
      names.slice(0, 3).map((name) => ({ name, classes })),
      { ...size, guessing: 0.2 },
    ),
    days: reports.daysChart(daysOf(names), size),
    neighbors: reports.neighborChart(nearestClasses(space), size),
    space: reports.spaceChart(space, size),
    roc: reports.rocChart(
      names.map((label) => ({ label, roc })),
      size,
    ),
    search: reports.searchChart(
      {
        label,
        criterion: 'f1',
        states: [1, 2],
        windowSeconds: [2],
        scores: [[0.5], [0.7]],
        chosen: { row: 0, column: 0 },
      },
      size,
    ),
    trace: reports.traceChart(
      { label, times: [0, 1, 2], scores: [-123456, -3, -98765], threshold: -10 },
      { ...size, events: [{ time: 1, label }] },
    ),
    timeline: reports.timelineChart(
      recording,
      names.map((label, start) => ({ label, start, end: start + 1 })),
      size,
    ),
  };
}

/** Two days, with an hour of each activity and a night on which the device was not worn. */
export function daysOf(names) {
  return [0, 1].map((day) => {
    const at = (hours) => 86_400 * day + 3600 * hours;
    const spans = names.map((label, i) => ({
      start: at(4 + i),
      end: at(5 + i),
      label,
      worn: true,
    }));
    return {
      date: `2024-03-0${day + 1}`,
      timeZone: 'UTC',
      start: at(0),
      end: at(24),
      wornSeconds: 3600 * names.length,
      notWornSeconds: 3600 * 4,
      noDataSeconds: 3600 * (20 - names.length),
      noneSeconds: 0,
      activities: names.map((label) => ({ label, seconds: 3600, sets: 0, repetitions: 0 })),
      steps: 12_345,
      sets: 0,
      enmoMg: 31.4,
      spans: [{ start: at(0), end: at(4), label: null, worn: false }, ...spans],
    };
  });
}
