import type { EventsResult } from '../evaluation/events.js';
import { guessingNote, section, table, type Body } from './page.js';
import { rocChart } from './charts/roc-chart.js';
import { searchChart } from './charts/search-chart.js';
import { formatScore } from './drawing/text.js';
import { traceChart } from './charts/trace-chart.js';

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
  const traces = kinds.map(({ trace }) => {
    const at = (times: number[]): { time: number; label: string }[] =>
      times.map((time) => ({ time, label: trace.label }));
    return traceChart(trace, { events: at(trace.events), detections: at(trace.detections) });
  });
  const surfaces = kinds.flatMap(({ surface }) => (surface ? [searchChart(surface)] : []));
  return {
    title: 'Event detection',
    summary: `Events were detected in ${formatScore(hours, 1)} hours from the test people, with thresholds from the training people. Figures are means over the kinds.`,
    figures: [
      {
        name: 'Event F1',
        value: result.eventF1,
        note: 'A detection is right when it is near an unmatched event of its kind.',
      },
      { name: 'Accuracy at EER', value: result.accuracyAtEer, note: guessingNote(0.5) },
      { name: 'AUC', value: result.auc, note: guessingNote(0.5) },
      {
        name: 'False alarms per hour',
        value: result.falseAlarmsPerHour,
        note: 'Summed over the kinds.',
      },
    ],
    sections: [
      section(
        'Kinds of event',
        table(
          [
            'Kind',
            'Events',
            'F1',
            'Precision',
            'Recall',
            'False alarms per hour',
            'Accuracy at EER',
            'AUC',
          ],
          rows,
        ),
        rocChart(kinds),
      ),
      section('One test recording for each kind', ...traces),
      surfaces.length > 0 && section('The search', ...surfaces),
    ],
  };
}
