import { execFileSync } from 'node:child_process';
import { CLI } from '../command.js';
import { measure } from '../measure.js';

const [cwd, ...args] = process.argv.slice(2);
const words = args.at(-1) === 'empty' ? ['--eval', '0'] : [CLI, ...args];

await measure(
  () => execFileSync(process.execPath, words, { cwd }),
  () => [],
);
