import { Command } from 'commander';
import { version } from '../../package.json';
import { printable } from '../base/printable.js';
import { adviseFlagsOf } from './terminal.js';

/** Commands' files by name. Each one's `declare` adds the arguments, the flags and the action. */
type CommandFiles = Promise<Record<string, { declare(command: Command): void }>>;

const applying = (): CommandFiles => import('./commands/recording-commands.js');
const making = (): CommandFiles => import('./commands/model-commands.js');

const COMMANDS: [name: string, description: string, load: () => CommandFiles][] = [
  ['inspect', 'show what is understood of a recording', applying],
  ['train', 'train a recognizer, or an event detector', making],
  ['classify', 'label each window of recordings', applying],
  ['count', 'count repetitions or steps', applying],
  ['summarize', 'total wear, activities and steps by day', applying],
  ['suggest', 'rank the names that might fit a recording', making],
  ['enroll', 'add or personalize an activity by showing it', making],
  ['detect', 'find events in recordings', applying],
  ['evaluate', 'run an experiment and print its figures', making],
  ['neighbors', 'list the words nearest in meaning', making],
];

/** Runs a command line. Only the group of the command that it names is loaded, so `--help` is instant. */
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
    (await load())[name].declare(command);
    adviseFlagsOf(command);
  }
  await program.parseAsync(words, { from: 'user' });
}
