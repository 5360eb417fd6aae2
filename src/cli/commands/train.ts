import type { Command } from 'commander';
import { checkReplaceable } from '../../node/atomic-write.js';
import { readLabelledData } from '../../node/labelled-data.js';
import { MODEL_FILE, saveModel } from '../../node/model-files.js';
import type { DetectorOptions } from '../../events/index.js';
import { trainDetector } from '../../events/train-detector.js';
import { train as trainRecognizer } from '../../recognizer/train.js';
import { labelsOf } from '../../signal/labels.js';
import { nameList, positive } from '../flag-values.js';
import {
  addModelFlags,
  checkDetectorFlags,
  spaceFor,
  withMethod,
  type Method,
  type ModelFlags,
} from '../model-options.js';
import { addReadingFlags, readingOptions, type ReadingFlags } from '../reading.js';
import { printResult, withProgress } from '../terminal.js';
import { counted } from '../text-table.js';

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
  const { subject, channels } = flags;
  await checkReplaceable(flags.out, MODEL_FILE);
  const summary = await withProgress((reporting) =>
    withMethod(flags, async (method) => {
      const reading = { ...readingOptions(flags), ...reporting, subject };
      const recordings = await readLabelledData(data, reading);
      const [activities, events] = [labelsOf(recordings), labelsOf(recordings, 'events')];
      const forEvents =
        flags.events ??
        (events.length > 0 && (activities.length === 0 || flags.preset === 'clarkson'));
      const options = { ...method, ...reporting, ...(channels && { channels }) };
      const model = forEvents
        ? await trainDetector(recordings, { ...options, ...detectorOptions(flags) })
        : await trainRecognizer(recordings, {
            ...options,
            window: chooseWindow(flags, method),
            space: await spaceFor(flags, method, activities),
          });
      const labels = 'labels' in model ? model.labels : model.activities;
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

function detectorOptions(flags: TrainFlags): DetectorOptions {
  checkDetectorFlags(flags);
  const { window, step } = flags;
  return { ...(window && { windowSeconds: window }), ...(step && { frameRateHz: 1 / step }) };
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
