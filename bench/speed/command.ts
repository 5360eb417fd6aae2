import { run } from '../../src/cli/program.js';

/** Runs the command line in this process, where it can be measured, and shows `see` its output. */
export async function runCommand(args: string[], see: (text: string) => void): Promise<void> {
  const write = process.stdout.write.bind(process.stdout);
  process.stdout.write = (text: string) => {
    see(text);
    return write(text);
  };
  await run(args);
}
