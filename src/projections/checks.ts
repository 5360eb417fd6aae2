import { quoteAll } from '../base/checks.js';
import { HarError } from '../base/error.js';
import { checkFinite, toRows, type Rows, type RowsLike } from '../numeric/rows.js';
import type { Candidate, Examples } from './projection.js';

/** Refuses examples that nothing can be fitted on, and gives each row's index in `seen`. */
export function checkExamples(examples: Examples, seen: readonly Candidate[]): Int32Array {
  const { rows, labels } = examples;
  if (rows === 0) throw new HarError('input', 'There are no examples to learn from.');
  if (labels.length !== rows) {
    throw new HarError('input', `${rows} examples need ${rows} labels, but have ${labels.length}.`);
  }
  checkFinite('Examples', examples);
  const indices = new Map(seen.map(({ name }, index) => [name, index]));
  return Int32Array.from(labels, (label, row) => {
    const index = indices.get(label);
    if (index !== undefined) return index;
    throw new HarError(
      'input',
      `Example ${row} is labelled "${label}", which is none of ${quoteAll([...indices.keys()])}.`,
    );
  });
}

/** Features in any form as rows, which must be as wide as those that a model was fitted on. */
export function checkWidth(given: RowsLike, columns: number): Rows {
  const input = toRows(given);
  if (input.columns === columns) return input;
  throw new HarError(
    'mismatch',
    `The model was fitted on rows of ${columns} features, but these have ${input.columns}. ` +
      'Use the same channels and features as in training.',
  );
}
