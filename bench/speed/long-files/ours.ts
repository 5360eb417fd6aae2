import { runCommand } from '../command.js';
import { measure } from '../measure.js';

const [folder, ...args] = process.argv.slice(2);
process.chdir(folder);

await measure(
  () => runCommand(args),
  () => [],
);
