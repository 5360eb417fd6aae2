import type { Command } from 'commander';
import { loadEnglishVectors } from '../../english/vectors.js';
import { findNeighbors } from '../../spaces/expansion.js';
import { findWords } from '../../spaces/word-vectors.js';
import { whole } from '../flag-values.js';
import { printResult } from '../terminal.js';
import { textTable } from '../text-table.js';

/** Declares the `neighbors` command. */
export function declare(command: Command): void {
  command
    .argument('<word>', 'a word, or an activity name of several')
    .option('-k <n>', 'how many', whole(1), 10)
    .option('--json', 'print JSON')
    .action(neighbors);
}

/** Prints the `k` words nearest to a word, or to the mean of a name's words. */
async function neighbors(name: string, flags: { k: number; json?: boolean }): Promise<void> {
  const vectors = await loadEnglishVectors();
  const nearest = findNeighbors(findWords(name, vectors), flags.k, vectors);
  const rows = nearest.map(({ word, similarity }) => [word, similarity]);
  await printResult(flags, nearest, () => textTable(['word', 'similarity'], rows));
}
