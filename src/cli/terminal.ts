import { once } from 'node:events';
import type { Command } from 'commander';
import type { JobOptions } from '../base/context.js';
import { printable } from '../base/printable.js';

/** One line of JSON that is safe in a terminal. */
export function jsonLine(value: unknown): string {
  return `${printable(JSON.stringify(value))}\n`;
}

/** Writes to standard output, and waits while its reader is behind. */
export async function print(text: string): Promise<void> {
  if (!process.stdout.write(text)) await once(process.stdout, 'drain');
}

/** Prints a command's one result: as JSON, or as lines for people. */
export function printResult(
  { json }: { json?: boolean },
  result: unknown,
  describe: () => string[],
): Promise<void> {
  return print(json ? jsonLine(result) : `${describe().map(printable).join('\n')}\n`);
}

/** The library's options whose flags leave out the unit. */
const SHORTENED: Record<string, string> = {
  rateHz: 'rate',
  stepSeconds: 'step',
  windowSeconds: 'window',
};

let flags: Command['options'] = [];

/** Makes {@link inFlags} speak of this command's flags. */
export function adviseFlagsOf(command: Command): void {
  flags = command.options;
}

/** Rewords the library's "the timeUnit option" as `--time-unit`, if the command has that flag. */
export function inFlags(message: string): string {
  return message.replace(/\b[Tt]he (\w+) option\b/g, (phrase, option: string) => {
    const flag = flags.find((each) => each.attributeName() === (SHORTENED[option] ?? option));
    return flag?.long ?? flag?.short ?? phrase;
  });
}

/** Writes one line to standard error, over any progress bar. */
function tell(kind: 'error' | 'warning', message: string): void {
  const clearLine = process.stderr.isTTY ? '\r\x1b[K' : '';
  process.stderr.write(`${clearLine}${kind}: ${printable(inFlags(message))}\n`);
}

/** Gives a failure's message, without a stack, and makes the process end non-zero. */
export function reportFailure(error: unknown): void {
  tell('error', error instanceof Error ? error.message : String(error));
  process.exitCode = 1;
}

const told = new Set<string>();

/** Passes on one of the library's warnings, unless it was given before. */
export function warn(message: string): void {
  if (!told.has(message)) tell('warning', message);
  told.add(message);
}

const BAR_STEPS = 1000;

/** Runs `work` with a progress bar on standard error, if that is a terminal and `shown`. */
export async function withProgress<Result>(
  work: (reporting: Pick<JobOptions, 'onProgress' | 'onWarning'>) => Promise<Result>,
  shown = true,
): Promise<Result> {
  if (!(shown && process.stderr.isTTY)) return work({ onWarning: warn });
  const { default: bars } = await import('cli-progress');
  const bar = new bars.SingleBar(
    // With wrapping left on, an interrupted run leaves the terminal as it found it.
    { format: '{bar} {percentage}% {stage}', barsize: 30, clearOnComplete: true, linewrap: true },
    bars.Presets.shades_classic,
  );
  bar.start(BAR_STEPS, 0, { stage: '' });
  try {
    return await work({
      onWarning: warn,
      onProgress: ({ stage, fraction }) => bar.update(Math.round(fraction * BAR_STEPS), { stage }),
    });
  } finally {
    bar.stop();
  }
}
