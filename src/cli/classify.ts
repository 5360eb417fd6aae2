import type { Command } from 'commander';
import { HarError } from '../base/error.js';
import { streamRecording } from '../node/recording-files.js';
import type { LiveUpdate, Prediction } from '../recognizer/index.js';
import type { Segment } from '../timeline/index.js';
import { positive } from './flag-values.js';
import { addReadingFlags, readingOptions, type ReadingFlags } from './reading.js';
import { addRecognizerFlags, openRecognizer, type RecognizerFlags } from './recognizer-flags.js';
import { addOutputFlags, writeRecords, type Column, type OutputFlags } from './records.js';
import { groupSensorFiles } from './sensor-files.js';

interface ClassifyFlags extends RecognizerFlags, ReadingFlags, OutputFlags {
  model?: string;
  step?: number;
  timeline?: boolean;
}

/** Declares the `classify` command. */
export function declare(command: Command): void {
  command.argument('<file...>', 'recordings').option('--model <model>', 'a trained model file');
  addRecognizerFlags(command)
    .option('--step <seconds>', 'the time from one window to the next', positive)
    .option('--timeline', 'give smoothed segments in place of windows');
  addReadingFlags(addOutputFlags(command)).action(classify);
}

/** Streams each recording through a recognizer, and writes its windows or its smoothed segments. */
async function classify(files: string[], flags: ClassifyFlags): Promise<void> {
  let model = await openRecognizer(flags.model, flags);
  if (flags.step !== undefined) model = model.withStep(flags.step);
  const smoothing = flags.timeline ? {} : false;

  async function* read<Item>(
    paths: readonly string[],
    pick: (update: LiveUpdate) => readonly Item[],
  ): AsyncGenerator<readonly Item[]> {
    const samples = await streamRecording(paths, readingOptions(flags));
    let windows = 0;
    for await (const update of model.stream(samples, { smoothing })) {
      windows += update.predictions.length;
      yield pick(update);
    }
    if (windows > 0) return;
    throw new HarError(
      'input',
      `${paths[0]}: nothing to classify, since no part of it without a gap is as long as a window of ${model.window.seconds} s.`,
    );
  }

  const recordings = await groupSensorFiles(files, readingOptions(flags));
  if (flags.timeline) {
    return writeRecords(recordings, flags, {
      name: 'timeline',
      model,
      columns: segmentColumns(model.activities),
      read: (paths) => read(paths, ({ segments }) => segments),
    });
  }
  return writeRecords(recordings, flags, {
    name: 'windows',
    model,
    columns: windowColumns(model.activities),
    read: (paths) => read(paths, ({ predictions }) => predictions.map(withoutNovelty)),
  });
}

function withoutNovelty({ start, end, label, confidence, scores }: Prediction): Prediction {
  return { start, end, label, confidence, scores };
}

function spanColumns(names: readonly string[]): Column<Prediction | Segment>[] {
  const width = names.reduce((widest, name) => Math.max(widest, name.length), 0);
  return [
    { name: 'start', width: 13, decimals: 2, value: ({ start }) => start },
    { name: 'end', width: 13, decimals: 2, value: ({ end }) => end },
    { name: 'label', width, value: ({ label }) => label },
    { name: 'confidence', width: 0, decimals: 2, value: ({ confidence }) => confidence },
  ];
}

function windowColumns(names: readonly string[]): Column<Prediction>[] {
  return [
    ...spanColumns(names),
    ...names.map((name) => ({
      name: `score ${name}`,
      value: ({ scores }: Prediction) => scores[name],
    })),
  ];
}

function segmentColumns(names: readonly string[]): Column<Segment>[] {
  return [
    ...spanColumns(names),
    { name: 'durationSeconds', width: 0, decimals: 1, value: (it) => it.durationSeconds },
    { name: 'cadence', width: 0, decimals: 0, value: ({ cadence }) => cadence },
  ];
}
