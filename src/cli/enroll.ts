import type { Command } from 'commander';
import { readRecognizer, saveModel } from '../node/model-files.js';
import { readRecording } from '../node/recording-files.js';
import type { Recording } from '../signal/recording.js';
import { protectData } from './output-paths.js';
import { addReadingFlags, readingOptions, type ReadingFlags } from './reading.js';
import { printResult } from './terminal.js';

/** Declares the `enroll` command. */
export function declare(command: Command): void {
  command
    .argument('<model>', 'the model file')
    .argument('<activity>', 'any name')
    .argument('<file...>', 'recordings of that activity')
    .option('--out <model>', 'write this file and leave the model as it is')
    .option('--json', 'print JSON');
  addReadingFlags(command).action(enroll);
}

/** Adds examples of an activity to a model file, which is replaced in one step or not at all. */
async function enroll(
  model: string,
  activity: string,
  files: string[],
  flags: ReadingFlags & { out?: string; json?: boolean },
): Promise<void> {
  const { out = model } = flags;
  protectData(out, files);
  const recordings: Recording[] = [];
  for (const file of files) recordings.push(await readRecording(file, readingOptions(flags)));
  const wider = (await readRecognizer(model)).withExamples(activity, recordings);
  await saveModel(out, wider);
  await printResult(flags, { model: out, type: 'recognizer', labels: wider.activities }, () => [
    `Wrote ${out}: a recognizer of ${wider.activities.join(', ')}.`,
  ]);
}
