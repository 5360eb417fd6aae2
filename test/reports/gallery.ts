import { scoreLabels } from '../../src/metrics/classification.js';
import { rocCurve } from '../../src/metrics/roc.js';
import * as reports from '../../src/reports/index.js';
import { simulateRecording } from '../../src/simulation/simulator.js';
import { nearestClasses } from '../../src/spaces/similarity.js';
import { randomRows } from '../support/rows.js';

/** Every chart, drawn for classes of these names. */
export function gallery(names) {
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
    confusion: reports.confusionChart(confusion),
    f1: reports.f1Chart(
      names.slice(0, 3).map((name) => ({ name, classes })),
      { guessing: 0.2 },
    ),
    neighbors: reports.neighborChart(nearestClasses(space)),
    space: reports.spaceChart(space),
    roc: reports.rocChart(names.map((label) => ({ label, roc }))),
    search: reports.searchChart({
      label,
      criterion: 'f1',
      states: [1, 2],
      windowSeconds: [2],
      scores: [[0.5], [0.7]],
    }),
    trace: reports.traceChart(
      { label, times: [0, 1, 2], scores: [-123456, -3, -98765], threshold: -10 },
      { events: [{ time: 1, label }] },
    ),
    timeline: reports.timelineChart(
      recording,
      names.map((label, start) => ({ label, start, end: start + 1 })),
    ),
  };
}
