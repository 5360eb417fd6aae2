import { pathToFileURL } from 'node:url';

/** The built command. */
export const CLI = process.env.HAR_BENCH_CLI as string;

/** Runs the built command in this process, where it can be measured, and shows `see` its output. */
export async function runCommand(args: string[], see?: (text: string) => void): Promise<void> {
  const write = process.stdout.write.bind(process.stdout);
  process.stdout.write = (text: string) => {
    see?.(text);
    return write(text);
  };
  process.argv.splice(2, Infinity, ...args);
  await import(pathToFileURL(CLI).href);
  if (process.exitCode) throw new Error('The command failed.');
}
