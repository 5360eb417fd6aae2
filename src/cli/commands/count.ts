import { Option, type Command } from 'commander';
import { HarError } from '../../base/error.js';
import { readRecording } from '../../node/recording-files.js';
import { createRepetitionCounter, createStepCounter, type Count } from '../../timeline/index.js';
import { positive } from '../flag-values.js';
import { addReadingFlags, readingOptions, type ReadingFlags } from '../reading.js';
import { addOutputFlags, writeRecords, type OutputFlags } from '../records.js';

interface CountFlags extends ReadingFlags, OutputFlags {
  steps?: boolean;
  example?: string;
  exampleCount?: number;
}

/** Declares the `count` command. */
export function declare(command: Command): void {
  command
    .argument('<file...>', 'one set of repetitions each or, with --steps, any recordings')
    .addOption(new Option('--steps', 'count steps').conflicts(['example', 'exampleCount']))
    .option('--example <file>', 'a set of the same exercise, whose count you know')
    .option('--example-count <number>', 'that count', positive);
  addReadingFlags(addOutputFlags(command)).action(count);
}

/** Writes one record for each recording. */
async function count(files: string[], flags: CountFlags): Promise<void> {
  const { steps, example: path, exampleCount } = flags;
  if ((path === undefined) !== (exampleCount === undefined)) {
    throw new HarError('input', '--example and --example-count are needed together.');
  }
  const example =
    path && exampleCount
      ? { recording: await readRecording(path, readingOptions(flags)), count: exampleCount }
      : undefined;
  return writeRecords<Count>(files, flags, {
    name: steps ? 'steps' : 'repetitions',
    // The example's samples take the place of a model in telling whether an output is up to date.
    model: { save: () => new Uint8Array(example?.recording.values.buffer ?? new ArrayBuffer(0)) },
    columns: [
      { name: 'count', width: 6, decimals: 0, value: (it) => it.count },
      { name: 'first', width: 13, decimals: 2, value: ({ times }) => times[0] ?? null },
      { name: 'last', width: 13, decimals: 2, value: ({ times }) => times.at(-1) ?? null },
    ],
    async *read(samples) {
      const counter = steps
        ? createStepCounter(samples)
        : createRepetitionCounter(samples, { example });
      for await (const chunk of samples.chunks) counter.pushChunk(chunk);
      yield [counter.end()];
    },
  });
}
