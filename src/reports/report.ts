import { checkChoice, checkKnownOptions } from '../base/checks.js';
import type { Evaluation } from '../evaluation/evaluate.js';
import type { Protocol } from '../evaluation/protocol.js';
import { findingsOf } from './findings.js';
import { page } from './page.js';

const TASKS = ['zero-shot', 'supervised', 'pretrained', 'few-shot', 'open-world', 'events'];

/** What {@link renderReport} puts on its page. */
export interface Report {
  /** What an evaluator returned, for any task. */
  result: Evaluation;
  /** The protocol that it ran. */
  protocol?: Protocol;
  /** Anything else needed to repeat it, such as the preset and the space. */
  settings?: Record<string, string | number | boolean | undefined>;
  /** The seed that it ran with. Default 0, as in the evaluators. */
  seed?: number;
  /** The page's heading. Default: the task and the dataset. */
  title?: string;
}

/**
 * One self-contained HTML page for an evaluation: its figures beside what guessing gives, its
 * charts, and the settings and seed that repeat it. The page has no script and makes no request.
 *
 * @example
 * const result = await evaluateZeroShot(recordings, protocol, { space });
 * await writeFile('report.html', renderReport({ result, protocol, settings: { space: space.id } }));
 */
export function renderReport(report: Report): string {
  const { result, protocol, settings, seed = 0, title } = report;
  checkChoice('result.task', result?.task, TASKS);
  checkKnownOptions('renderReport', report, {
    result: true,
    protocol: true,
    settings: true,
    seed: true,
    title: true,
  });
  const body = findingsOf(result);
  const testSubjects = result.testSubjects?.length > 0 && { testSubjects: result.testSubjects };
  const rows = Object.entries({ seed, ...settings, ...protocol, ...testSubjects })
    .filter(([, value]) => value !== undefined)
    .map(([name, value]) => [name, describe(value)]);
  return page({
    ...body,
    title: title ?? [body.title, protocol?.dataset].filter(Boolean).join(': '),
    sections: [
      ...body.sections,
      ['Settings', { columns: ['Setting', 'Value'], rows, isText: true }],
    ],
  });
}

function describe(value: unknown): string {
  if (Array.isArray(value))
    return value.map(describe).join(value.some(Array.isArray) ? '; ' : ', ');
  if (typeof value !== 'object' || value === null) return String(value);
  return Object.entries(value)
    .map(([key, each]) => `${key} = ${describe(each)}`)
    .join(', ');
}
