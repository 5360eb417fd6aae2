import { run } from '../../../src/cli/program.js';
import { measure } from '../measure.js';

const [folder, ...args] = process.argv.slice(2);
process.chdir(folder);

await measure(
  () => run(args),
  () => {
    if (process.exitCode) throw new Error('The command failed.');
    return [];
  },
);
