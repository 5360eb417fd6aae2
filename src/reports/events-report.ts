import type { EventsResult } from '../evaluation/events.js';
import { guessingNote, section, table, type Body, type Chart } from './page.js';
import { rocChart } from './charts/roc-chart.js';
import { searchChart } from './charts/search-chart.js';
import { formatScore } from './drawing/text.js';
import { traceChart } from './charts/trace-chart.js';

const COLUMNS = [
  'Kind',
  'Events',
  'F1',
  'Precision',
  'Recall',
  'False alarms per hour',
  'Accuracy at EER',
  'AUC',
];

export function eventsBody(result: EventsResult): Body {
  const { kinds, hours } = result;
  const rows = kinds.map((kind) => [
    kind.label,
    String(kind.events),
    kind.eventF1,
    kind.precision,
    kind.recall,
    formatScore(kind.falseAlarmsPerHour),
    kind.accuracyAtEer,
    kind.auc,
  ]);
  const traces = kinds.map(({ trace }): Chart => {
    const at = (times: number[]): { time: number; label: string }[] =>
      times.map((time) => ({ time, label: trace.label }));
    return (size) =>
      traceChart(trace, { ...size, events: at(trace.events), detections: at(trace.detections) });
  });
  const surfaces = kinds.flatMap(({ surface }): Chart[] =>
    surface ? [(size) => searchChart(surface, size)] : [],
  );
  return {
    title: 'Event detection',
    summary: `Events were detected in ${formatScore(hours, 1)} hours from the test people, with thresholds from the training people. Figures are means over the kinds.`,
    figures: [
      [
        'Event F1',
        result.eventF1,
        'A detection is right when it is near an unmatched event of its kind.',
      ],
      ['Accuracy at EER', result.accuracyAtEer, guessingNote(0.5)],
      ['AUC', result.auc, guessingNote(0.5)],
      ['False alarms per hour', result.falseAlarmsPerHour, 'Summed over the kinds.'],
    ],
    sections: [
      section('Kinds of event', table(COLUMNS, rows), (size) => rocChart(kinds, size)),
      section('One test recording for each kind', ...traces),
      surfaces.length > 0 && section('The search', ...surfaces),
    ],
  };
}
