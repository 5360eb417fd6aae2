import type { Command } from 'commander';
import { inspectFile } from '../../node/recording-files.js';
import { addReadingFlags, readingOptions, type ReadingFlags } from '../reading.js';
import { inFlags, printResult } from '../terminal.js';
import { counted, textTable } from '../text-table.js';

/** Declares the `inspect` command. */
export function declare(command: Command): void {
  command.argument('<file>', 'a CSV, gzip or zip file').option('--json', 'print JSON');
  addReadingFlags(command).action(inspect);
}

/** Prints what is understood of a recording. */
async function inspect(file: string, flags: ReadingFlags & { json?: boolean }): Promise<void> {
  // Its notes already hold every warning.
  const inspection = await inspectFile(file, { ...readingOptions(flags), onWarning: undefined });
  const { rows, rateHz, durationSeconds, channels, gaps, labels, notes } = inspection;
  const rate = rateHz === null ? 'at an unknown rate' : `at ${Number(rateHz.toFixed(2))} Hz`;
  await printResult(flags, inspection, () => [
    `${file}: ${counted(rows, 'row')} ${rate}, ${durationSeconds.toFixed(2)} s, ${counted(gaps, 'gap')}`,
    ...(labels.length > 0 ? [`Labels: ${labels.join(', ')}`] : []),
    '',
    ...textTable(
      ['channel', 'unit', 'mean', 'missing'],
      channels.map(({ name, unit, mean, missing }) => [name, unit ?? '?', mean, String(missing)]),
    ),
    ...(notes.length > 0 ? ['', ...notes.map(inFlags)] : []),
  ]);
}
