import type { Evaluation } from '../../evaluation/evaluate.js';
import { findingsOf } from '../../reports/findings.js';
import { textTable } from '../text-table.js';

/** The tables of an evaluation's report as text, with the headline figures last. */
export function describeEvaluation(result: Evaluation, peopleFound: number): string[] {
  const { summary, figures, sections } = findingsOf(result);
  const { length: tested } = result.testSubjects;
  const panels = sections.flatMap((section) => section || []);
  const tables = panels.filter((panel) => typeof panel === 'object');
  const rows = figures.flatMap((it) =>
    it.value === null ? [] : [[it.name, it.value, it.meaning]],
  );
  tables.push({ columns: ['Figure', 'Value', ''], rows });
  return [
    `People found: ${peopleFound || 'none by name'}${tested > 0 ? `; tested: ${tested}` : ''}.`,
    summary,
    ...tables.flatMap(({ columns, rows }) => ['', ...textTable(columns, rows)]),
  ];
}
