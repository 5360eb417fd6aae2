import type { Command } from 'commander';
import type { JobOptions } from '../base/context.js';
import { checkReplaceable } from '../node/atomic-write.js';
import { readLabelledData } from '../node/labelled-data.js';
import { MODEL_FILE, saveModel } from '../node/model-files.js';
import { trainDetector } from '../events/train-detector.js';
import { train as trainRecognizer } from '../recognizer/train.js';
import { labelsOf } from '../signal/labels.js';
import type { Recording } from '../signal/recording.js';
import { nameList, positive } from './flag-values.js';
import {
  addModelFlags,
  checkDetectorFlags,
  spaceFor,
  withMethod,
  type Method,
  type ModelFlags,
} from './model-options.js';
import { addReadingFlags, readingOptions, type ReadingFlags } from './reading.js';
import { printResult, withProgress } from './terminal.js';
import { counted } from './text-table.js';

interface TrainFlags extends ModelFlags, ReadingFlags {
  out: string;
  window?: number;
  step?: number;
  channels?: string[];
  events?: boolean;
  subject?: string;
  json?: boolean;
}

/** Declares the `train` command. */
export function declare(command: Command): void {
  command
    .argument('<data...>', "a dataset's folder, <activity>/<subject>.csv, or labelled files")
    .requiredOption('--out <model>', 'the model file to write')
    .option('--window <seconds>', 'the length of a window', positive)
    .option('--step <seconds>', 'the time from one window to the next', positive)
    .option('--channels <names>', 'the only channels to use, like "acc_x,acc_y,acc_z"', nameList)
    .option('--events', 'train a detector, though the data also labels activities')
    .option(
      '--subject <pattern>',
      "a regular expression that finds the person in a file's name, like '^[a-z]+'",
    )
    .option('--json', 'print JSON');
  addReadingFlags(addModelFlags(command)).action(train);
}

/** Trains a model and writes it. Data that labels events alone gives a detector. */
async function train(data: string[], flags: TrainFlags): Promise<void> {
  await checkReplaceable(flags.out, MODEL_FILE);
  const summary = await withProgress((reporting) =>
    withMethod(flags, async (method) => {
      const recordings = await readLabelledData(data, {
        ...readingOptions(flags),
        ...reporting,
        subject: flags.subject,
      });
      const [activities, events] = [labelsOf(recordings), labelsOf(recordings, 'events')];
      const forEvents =
        flags.events ??
        (events.length > 0 && (activities.length === 0 || flags.preset === 'clarkson'));
      const fit = forEvents ? fitDetector : fitRecognizer;
      const { model, labels } = await fit(recordings, flags, {
        ...method,
        ...reporting,
        ...(flags.channels && { channels: flags.channels }),
      });
      await saveModel(flags.out, model);
      const type = forEvents ? 'detector' : 'recognizer';
      const people = new Set(recordings.flatMap(({ subject }) => subject ?? [])).size;
      return { model: flags.out, type, labels, recordings: recordings.length, people };
    }),
  );
  const { type, labels, recordings, people } = summary;
  const who = people === 1 ? '1 person' : `${people || 'unknown'} people`;
  await printResult(flags, summary, () => [
    `Wrote ${flags.out}: a ${type} of ${labels.join(', ')}, from ${counted(recordings, 'recording')} of ${who}.`,
  ]);
}

interface Fitted {
  model: Parameters<typeof saveModel>[1];
  labels: readonly string[];
}

async function fitRecognizer(
  recordings: Recording[],
  flags: TrainFlags,
  method: Method & JobOptions,
): Promise<Fitted> {
  const space = await spaceFor(flags, method, labelsOf(recordings));
  const window = chooseWindow(flags, method);
  const model = await trainRecognizer(recordings, { ...method, window, space });
  return { model, labels: model.activities };
}

async function fitDetector(
  recordings: Recording[],
  flags: TrainFlags,
  method: Method & JobOptions,
): Promise<Fitted> {
  checkDetectorFlags(flags);
  const { window, step } = flags;
  const model = await trainDetector(recordings, {
    ...method,
    ...(window && { windowSeconds: window }),
    ...(step && { frameRateHz: 1 / step }),
  });
  return { model, labels: model.labels };
}

/** A preset's step is kept under another length, unless it would then leave samples out. */
function chooseWindow({ window, step }: TrainFlags, method: Method): Method['window'] {
  const { seconds, samples, stepSeconds } = method.window ?? {};
  if (window === undefined) {
    return step === undefined ? method.window : { seconds, samples, stepSeconds: step };
  }
  const overlaps = stepSeconds !== undefined && stepSeconds < Math.min(window, seconds ?? 0);
  return { seconds: window, stepSeconds: step ?? (overlaps ? stepSeconds : window) };
}
