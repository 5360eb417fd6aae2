import { Command } from 'commander';
import { version } from '../../package.json';
import { printable } from '../base/printable.js';
import { adviseFlagsOf } from './terminal.js';

/** A command's file. Its `declare` adds the arguments, the flags and the action. */
type CommandFile = Promise<{ declare(command: Command): void }>;

const COMMANDS: [name: string, description: string, load: () => CommandFile][] = [
  ['inspect', 'show what is understood of a recording', () => import('./inspect.js')],
  ['train', 'train a recognizer, or an event detector', () => import('./train.js')],
  ['classify', 'label each window of recordings', () => import('./classify.js')],
  ['count', 'count repetitions or steps', () => import('./count.js')],
  ['summarize', 'total wear, activities and steps by day', () => import('./summarize.js')],
  ['suggest', 'rank the names that might fit a recording', () => import('./suggest.js')],
  ['enroll', 'add or personalize an activity by showing it', () => import('./enroll.js')],
  ['detect', 'find events in recordings', () => import('./detect.js')],
  ['evaluate', 'run an experiment and print its figures', () => import('./evaluate.js')],
  ['neighbors', 'list the words nearest in meaning', () => import('./neighbors.js')],
];

/** Runs a command line. Only the command that it names is loaded, so `--help` is instant. */
export async function run(words: string[]): Promise<void> {
  const program = new Command('zeroshot-har')
    .description('Recognize activities in sensor recordings; add one by naming or showing it.')
    .version(version)
    .configureOutput({
      outputError: (text, write) => write(text.split('\n').map(printable).join('\n')),
    });
  const named = words.find((word) => COMMANDS.some(([name]) => name === word));
  for (const [name, description, load] of COMMANDS) {
    const command = program.command(name).description(description);
    if (name !== named) continue;
    (await load()).declare(command);
    adviseFlagsOf(command);
  }
  await program.parseAsync(words, { from: 'user' });
}
