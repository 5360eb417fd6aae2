import type { Command } from 'commander';
import { HarError } from '../../base/error.js';
import type { LiveUpdate, Prediction } from '../../recognizer/index.js';
import type { SampleStream, Unclassified } from '../../signal/index.js';
import type { Segment } from '../../timeline/index.js';
import { positive } from '../flag-values.js';
import { addReadingFlags, type ReadingFlags } from '../reading.js';
import { addRecognizerFlags, openRecognizer, type RecognizerFlags } from '../recognizer-flags.js';
import { addOutputFlags, writeRecords, type Column, type OutputFlags } from '../records.js';
import { startSecondThread } from '../second-thread.js';
import { describeSpans, withoutRemainder } from '../unclassified.js';

interface ClassifyFlags extends RecognizerFlags, ReadingFlags, OutputFlags {
  model?: string;
  step?: number;
  timeline?: boolean;
}

/** A segment, or in the same shape a span that was not classified. */
interface TimelineRow extends Segment {
  unclassified?: Unclassified['cause'];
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
  const shared = startSecondThread(model, files);

  async function* updates(samples: SampleStream, lost: Unclassified[]): AsyncGenerator<LiveUpdate> {
    let windows = 0;
    for await (const update of model.stream(shared(samples), { smoothing })) {
      windows += update.predictions.length;
      for (const span of update.unclassified) lost.push(span);
      yield update;
    }
    if (windows > 0) return;
    throw new HarError(
      'input',
      `${samples.source}: nothing to classify in windows of ${model.window.seconds} s. It has ${describeSpans(lost) || 'no samples'}.`,
    );
  }

  if (flags.timeline) {
    return writeRecords(files, flags, {
      name: 'timeline',
      model,
      columns: segmentColumns(model.activities),
      read: (samples, lost) => timelineRows(updates(samples, lost), lost),
    });
  }
  return writeRecords(files, flags, {
    name: 'windows',
    model,
    columns: windowColumns(model.activities),
    async *read(samples, lost) {
      for await (const { predictions } of updates(samples, lost))
        yield predictions.map(withoutNovelty);
    },
  });
}

function withoutNovelty({ start, end, label, confidence, scores }: Prediction): Prediction {
  return { start, end, label, confidence, scores };
}

/** The segments, with the spans of `lost` between them. A span is known before the next segment. */
async function* timelineRows(
  updates: AsyncIterable<LiveUpdate>,
  lost: readonly Unclassified[],
): AsyncGenerator<TimelineRow[]> {
  let shown = 0;
  for await (const { segments } of updates) {
    const rows: TimelineRow[] = [];
    for (const segment of segments) {
      while (lost[shown]?.start < segment.start) rows.push(rowOf(lost[shown++]));
      rows.push(segment);
    }
    yield rows;
  }
  yield withoutRemainder(lost).slice(shown).map(rowOf);
}

function rowOf({ start, end, cause }: Unclassified): TimelineRow {
  const durationSeconds = end - start;
  return {
    start,
    end,
    durationSeconds,
    label: null,
    confidence: 0,
    count: null,
    unit: null,
    cadence: null,
    unclassified: cause,
  };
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

function segmentColumns(names: readonly string[]): Column<TimelineRow>[] {
  return [
    ...spanColumns(names),
    { name: 'durationSeconds', width: 0, decimals: 1, value: (it) => it.durationSeconds },
    { name: 'cadence', width: 0, decimals: 0, value: ({ cadence }) => cadence },
    { name: 'count', width: 0, decimals: 0, value: ({ count }) => count },
    { name: 'unclassified', width: 0, value: ({ unclassified }) => unclassified ?? '' },
  ];
}
