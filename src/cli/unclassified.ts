import { existsSync } from 'node:fs';
import { rm } from 'node:fs/promises';
import { writeTable } from '../node/csv-tables.js';
import type { Unclassified } from '../signal/index.js';
import { warn } from './terminal.js';

const CAUSES: Record<Unclassified['cause'], string> = {
  gap: 'in gaps with no samples',
  'missing-values': 'with missing values',
  zeros: 'of zeros',
  'out-of-range': 'of values out of range',
  frozen: 'of a frozen value',
  implausible: 'that do not fit gravity',
  'low-rate': 'at too low a rate',
  'too-short': 'in pieces shorter than a window',
  'not-worn': 'in which the device was not worn',
};

/** A recording's spans, less the part of a window that is left over at nearly every one's end. */
export function withoutRemainder(spans: readonly Unclassified[]): readonly Unclassified[] {
  return spans.at(-1)?.cause === 'too-short' ? spans.slice(0, -1) : spans;
}

/** The time lost to each cause, like `'40.0 s of a frozen value, 1.5 s of zeros'`. */
export function describeSpans(spans: readonly Unclassified[]): string {
  const totals = new Map<Unclassified['cause'], number>();
  for (const { start, end, cause } of spans) {
    totals.set(cause, (totals.get(cause) ?? 0) + end - start);
  }
  return [...totals]
    .sort(([, a], [, b]) => b - a)
    .map(([cause, seconds]) => `${seconds.toFixed(1)} s ${CAUSES[cause]}`)
    .join(', ');
}

/** Says how much of a recording was left out, and why, if any was. */
export function warnOfUnclassified(file: string, all: readonly Unclassified[]): void {
  const spans = withoutRemainder(all);
  if (spans.length > 0) warn(`${file}: left out ${describeSpans(spans)}.`);
}

/** Lists a recording's spans at `path`. With none, it removes the list of an earlier run. */
export async function saveUnclassified(
  path: string,
  file: string,
  all: readonly Unclassified[],
): Promise<void> {
  const rows = withoutRemainder(all).map(({ start, end, cause }) => [file, start, end, cause]);
  if (rows.length === 0 && !existsSync(path)) return;
  const header = ['file', 'start', 'end', 'cause'];
  // Written even so, since that refuses a file of another kind.
  await writeTable(path, { name: 'a table of unclassified time', header, rows });
  if (rows.length === 0) await rm(path);
}
