import { Option, type Command } from 'commander';
import { quoteAll } from '../base/checks.js';
import { HarError } from '../base/error.js';
import { readRecognizer } from '../node/model-files.js';
import { streamRecording } from '../node/recording-files.js';
import { findKnown } from '../recognizer/candidates.js';
import type { LiveUpdate } from '../recognizer/live.js';
import type { Prediction } from '../recognizer/predict.js';
import type { Recognizer } from '../recognizer/recognizer.js';
import type { Segment } from '../timeline/smoothing.js';
import type { SemanticSpace } from '../spaces/space.js';
import { nameList, positive } from './flag-values.js';
import { addReadingFlags, readingOptions, type ReadingFlags } from './reading.js';
import { addOutputFlags, writeRecords, type Column, type OutputFlags } from './records.js';

interface ClassifyFlags extends ReadingFlags, OutputFlags {
  placement?: 'wrist' | 'body';
  activities?: string[];
  space?: string;
  step?: number;
  refusal: boolean;
  timeline?: boolean;
}

/** Declares the `classify` command. */
export function declare(command: Command): void {
  command
    .argument('<file...>', 'recordings')
    .option('--model <model>', 'a trained model file')
    .addOption(
      new Option('--placement <where>', 'use the pretrained model for this place instead')
        .choices(['wrist', 'body'])
        .conflicts(['model', 'space']),
    )
    .option('--activities <names>', 'the candidates, seen or not, like "walking,rowing"', nameList)
    .option('--space <table>', 'the attribute table that the model was trained with')
    .option('--step <seconds>', 'the time from one window to the next', positive)
    .option('--no-refusal', 'give every window its best label, even where none fits')
    .option('--timeline', 'give smoothed segments in place of windows');
  addReadingFlags(addOutputFlags(command)).action(classify);
}

/** Streams each file through a recognizer, and writes its windows or its smoothed segments. */
async function classify(files: string[], flags: ClassifyFlags): Promise<void> {
  let recognizer = await openRecognizer(flags);
  if (flags.step !== undefined) recognizer = recognizer.withStep(flags.step);
  if (!flags.refusal) recognizer = recognizer.withRefusal(false);
  const names = recognizer.activities;
  const smoothing = flags.timeline ? {} : false;

  async function* read<Item>(
    file: string,
    pick: (update: LiveUpdate) => readonly Item[],
  ): AsyncGenerator<readonly Item[]> {
    const samples = await streamRecording(file, readingOptions(flags));
    let windows = 0;
    for await (const update of recognizer.stream(samples, { smoothing })) {
      windows += update.predictions.length;
      yield pick(update);
    }
    if (windows > 0) return;
    throw new HarError(
      'input',
      `${file}: nothing to classify, since no part of it without a gap is as long as a window of ${recognizer.window.seconds} s.`,
    );
  }

  if (flags.timeline) {
    const segments = (file: string): AsyncIterable<readonly Segment[]> =>
      read(file, (update) => update.segments);
    return writeRecords(files, flags, segmentColumns(names), segments, 'timeline');
  }
  const windows = (file: string): AsyncIterable<readonly Prediction[]> =>
    read(file, ({ predictions }) => predictions.map(withoutNovelty));
  return writeRecords(files, flags, windowColumns(names), windows, 'windows');
}

function withoutNovelty({ start, end, label, confidence, scores }: Prediction): Prediction {
  return { start, end, label, confidence, scores };
}

async function openRecognizer(flags: ClassifyFlags): Promise<Recognizer> {
  const { model, placement, activities } = flags;
  if (placement !== undefined) {
    return (await import('../pretrained/index.js')).loadPretrained(placement, activities);
  }
  if (model === undefined) {
    throw new HarError(
      'input',
      'Give --model MODEL, or --placement wrist or body for a ready one.',
    );
  }
  let recognizer = await readRecognizer(model);
  if (!activities) return recognizer;
  const known = recognizer.activities.map((name) => ({ name }));
  const unseen = activities.filter((name) => !findKnown(known, name));
  if (unseen.length > 0) {
    recognizer = await readRecognizer(model, { space: await findSpace(recognizer, unseen, flags) });
    await recognizer.prepare(unseen);
  }
  return recognizer.withActivities(activities);
}

async function findSpace(
  { spaceId, activities }: Recognizer,
  unseen: string[],
  { space: table }: ClassifyFlags,
): Promise<SemanticSpace> {
  const problem = `The model does not know ${quoteAll(unseen)}; it has ${quoteAll(activities)}.`;
  if (spaceId === undefined) {
    throw new HarError('unsupported', `${problem} It learns by examples only: use enroll.`);
  }
  if (table !== undefined) {
    return (await import('../node/attribute-files.js')).readAttributeSpace(table);
  }
  const { rebuildSpace } = await import('./spaces.js');
  const space = await rebuildSpace(spaceId, [...activities]);
  if (space) return space;
  throw new HarError(
    'unknown-name',
    `${problem} Give the attribute table that it was trained with, as --space TABLE.csv.`,
  );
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
