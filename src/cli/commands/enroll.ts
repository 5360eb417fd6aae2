import type { Command } from 'commander';
import { existsSync, statSync } from 'node:fs';
import { extname } from 'node:path';
import { HarError } from '../../base/error.js';
import { checkReplaceable, updateFile } from '../../node/atomic-write.js';
import { MODEL_FILE } from '../../node/model-files.js';
import { readRecording } from '../../node/recording-files.js';
import type { Recording } from '../../signal/recording.js';
import { positive } from '../flag-values.js';
import { addReadingFlags, readingOptions, type ReadingFlags } from '../reading.js';
import { addRecognizerFlags, openRecognizer, type RecognizerFlags } from '../recognizer-flags.js';
import { groupSensorFiles } from '../sensor-files.js';
import { printResult } from '../terminal.js';
import { warnOfUnclassified } from '../unclassified.js';

interface EnrollFlags extends RecognizerFlags, ReadingFlags {
  ignore?: string[];
  count?: number;
  out?: string;
  json?: boolean;
}

/** Declares the `enroll` command. */
export function declare(command: Command): void {
  command
    .argument('<model>', 'the model file; with --placement, the new one to make')
    .argument('[activity]', 'any name')
    .argument('[file...]', 'recordings of that activity')
    .option('--count <number>', 'how many repetitions each of those has', positive)
    .option('--ignore <file...>', 'recordings of what should get no label')
    .option('--out <model>', 'write this file and leave the model as it is');
  addRecognizerFlags(command)
    .option('--no-activities', 'with --placement: start with no named activities')
    .option('--json', 'print JSON');
  addReadingFlags(command).action(enroll);
}

/** Adds examples, of an activity or of what to ignore, to a model file in one step or not at all. */
async function enroll(
  model: string,
  activity: string | undefined,
  files: string[],
  flags: EnrollFlags,
): Promise<void> {
  const { out = model } = flags;
  await checkReplaceable(out, MODEL_FILE);
  checkArguments(activity, files, flags);
  const examples = await readAll(files, flags);
  const ignored = await readAll(flags.ignore ?? [], flags);
  let labels: readonly string[] = [];
  async function teach(): Promise<Uint8Array> {
    if (flags.placement && existsSync(model) && statSync(model).size > 0) {
      throw new HarError(
        'input',
        `${model} exists, and starting again would lose what it was taught. Leave out --placement to add to it.`,
      );
    }
    let taught = await openRecognizer(model, flags);
    if (activity !== undefined)
      taught = taught.withExamples(activity, examples, { count: flags.count });
    if (flags.ignore) taught = taught.withIgnored(ignored);
    for (const each of [...examples, ...ignored]) {
      warnOfUnclassified(each.source ?? 'A recording', taught.timeline(each).unclassified);
    }
    labels = taught.activities;
    return taught.save();
  }
  await updateFile(out, teach, MODEL_FILE);
  await printResult(flags, { model: out, type: 'recognizer', labels }, () => [
    `Wrote ${out}: a recognizer of ${labels.join(', ')}.`,
  ]);
}

/** A forgotten argument shifts the others, and must not teach under a file's name. */
function checkArguments(
  activity: string | undefined,
  files: string[],
  { placement, out, activities, ignore }: EnrollFlags,
): void {
  const refuse = (problem: string): never => {
    throw new HarError('input', `${problem} Write: enroll MODEL ACTIVITY FILE...`);
  };
  if (placement && out)
    refuse('With --placement, MODEL is the file to make, so --out is not used.');
  if (activity && extname(activity) && existsSync(activity))
    refuse(`${activity} is a file, not an activity.`);
  if (files.length === 0 && !(ignore && activity === undefined))
    refuse('There is nothing to show.');
  if (activities === false && !placement) refuse('--no-activities needs --placement.');
}

async function readAll(files: string[], flags: ReadingFlags): Promise<Recording[]> {
  const options = readingOptions(flags);
  const recordings: Recording[] = [];
  for (const paths of await groupSensorFiles(files, options)) {
    recordings.push(await readRecording(paths, options));
  }
  return recordings;
}
