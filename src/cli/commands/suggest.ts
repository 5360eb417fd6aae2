import { Option, type Command } from 'commander';
import { readRecording } from '../../node/recording-files.js';
import { suggestNames, type Placement, type SuggestOptions } from '../../pretrained/index.js';
import { whole } from '../flag-values.js';
import { addReadingFlags, readingOptions, type ReadingFlags } from '../reading.js';
import { uprightFlag } from '../recognizer-flags.js';
import { printResult } from '../terminal.js';
import { textTable } from '../text-table.js';

interface SuggestFlags extends ReadingFlags, Pick<SuggestOptions, 'upright'> {
  placement: Placement;
  k: number;
  json?: boolean;
}

/** Declares the `suggest` command. */
export function declare(command: Command): void {
  const placement = new Option('--placement <where>', 'where the sensor was worn');
  command
    .argument('<file>', 'a recording of one activity')
    .addOption(placement.choices(['wrist', 'body']).makeOptionMandatory())
    .addOption(uprightFlag())
    .option('-k <n>', 'how many names', whole(1), 5)
    .option('--json', 'print JSON');
  addReadingFlags(command).action(suggest);
}

/** Prints the lexicon's names that fit a recording best. */
async function suggest(file: string, flags: SuggestFlags): Promise<void> {
  const recording = await readRecording(file, readingOptions(flags));
  const options = { count: flags.k, upright: flags.upright };
  const names = await suggestNames(flags.placement, recording, options);
  const rows = names.map(({ name, score }) => [name, score]);
  await printResult(flags, names, () => textTable(['name', 'score'], rows));
}
