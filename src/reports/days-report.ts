import { HarError } from '../base/error.js';
import type { DaySummary } from '../timeline/days.js';
import { checkDays, daysChart } from './charts/days-chart.js';
import { page, type Section } from './page.js';

/**
 * An HTML page with a chart and a table of the days of each person or recording.
 *
 * @example
 * const html = renderDays({ 'Participant 7': await recognizer.summarize(recording) });
 */
export function renderDays(cohort: Readonly<Record<string, readonly DaySummary[]>>): string {
  if (typeof cohort !== 'object' || cohort === null || Array.isArray(cohort)) {
    throw new HarError('input', "Expected lists of days by name, like { 'Participant 7': days }.");
  }
  const sections = Object.entries(cohort).map(([name, days]): Section => {
    checkDays(days);
    const labels = days[0].activities.map(({ label }) => label);
    const rows = days.map((day) => [
      day.date,
      ...[day.wornSeconds, day.notWornSeconds, day.noDataSeconds].map(clock),
      ...[...day.activities.map(({ seconds }) => seconds), day.noneSeconds].map(clock),
      day.steps?.toLocaleString('en-US') ?? null,
      String(day.sets),
      day.enmoMg?.toFixed(1) ?? null,
    ]);
    const times = ['Worn', 'Not worn', 'No data', ...labels, 'None fits'];
    const columns = ['Date', ...times, 'Steps', 'Sets', 'ENMO, mg'];
    return [name, (size) => daysChart(days, size), { columns, rows }];
  });
  const summary =
    'Times are hours and minutes. Those worn, not worn and with no data add up to the day; the activities and the time that fits none add up to the time worn.';
  return page({ title: 'Days', summary, figures: [], sections });
}

function clock(seconds: number): string {
  const minutes = Math.round(seconds / 60);
  return `${Math.floor(minutes / 60)}:${String(minutes % 60).padStart(2, '0')}`;
}
