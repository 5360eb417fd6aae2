import { existsSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { checkKnownOptions, type OptionNames } from '../base/checks.js';
import { createContext, type JobOptions } from '../base/context.js';
import { HarError } from '../base/error.js';
import { type InputFile, mayHoldData, stemOf } from '../formats/bytes/input-file.js';
import { type Inspection, inspectSteps } from '../formats/sensor/inspection.js';
import { openRecording } from '../formats/sensor/open-recording.js';
import { collectSteps, onlyRecording, streamOf } from '../formats/sensor/parse-recording.js';
import { READ_OPTIONS, type ReadOptions } from '../formats/sensor/read-options.js';
import type { Recording, SampleStream } from '../signal/recording.js';
import { diskFile } from './disk-file.js';
import { isFolder, listFiles } from './file-access.js';

/** How to read a recording from disk. */
export interface FileOptions extends ReadOptions, Pick<JobOptions, 'signal' | 'onProgress'> {}

/** For `checkKnownOptions`. */
export const FILE_OPTIONS: OptionNames<FileOptions> = {
  ...READ_OPTIONS,
  signal: true,
  onProgress: true,
};

const LABEL_ENDINGS = ['.label', '.labels'].concat(
  ['.', '_', '-'].flatMap((mark) =>
    ['labels', 'events'].flatMap((word) =>
      ['csv', 'tsv', 'txt'].map((type) => `${mark}${word}.${type}`),
    ),
  ),
);

/**
 * Reads what an app or a device saved: CSV in any dialect, JSON, `.cwa`, `.gt3x` or GENEActiv's
 * `.bin`, also in gzip or zip. Several paths, or a folder,
 * are the sensors of one recording and are merged by time. A label file beside it, such as
 * `walk.labels.csv` beside `walk.csv`, is read too.
 *
 * @example
 * const recording = await readRecording('wrist.csv', { units: 'g' });
 */
export async function readRecording(
  path: string | readonly string[],
  options: FileOptions = {},
): Promise<Recording> {
  checkKnownOptions('readRecording', options, FILE_OPTIONS);
  const paths = listOf(path);
  const beside = paths.flatMap((each) =>
    LABEL_ENDINGS.map((ending) => join(dirname(each), stemOf(each) + ending)),
  );
  const labels = beside.filter(
    (each) => existsSync(each) && !paths.some((given) => join(given) === each),
  );
  return onlyRecording(await readRecordings([...paths, ...labels], options));
}

/** The recordings in the files of one export. `subject` stands in where they name none. */
export async function readRecordings(
  paths: readonly string[],
  options: FileOptions,
  subject?: string,
): Promise<Recording[]> {
  const { files, pause } = open(paths, options);
  return finish(collectSteps(files, paths[0], options, subject), pause);
}

/**
 * Like {@link readRecording}, but piece by piece, so that memory does not grow with the file.
 * The files are open only while the chunks are being read.
 *
 * @example
 * const { channels, chunks } = await streamRecording('week.csv.gz');
 * for await (const { times, values } of chunks) console.log(times.length);
 */
export async function streamRecording(
  path: string | readonly string[],
  options: FileOptions = {},
): Promise<SampleStream> {
  checkKnownOptions('streamRecording', options, FILE_OPTIONS);
  const { files, source, pause } = open(listOf(path), options);
  return streamOf(openRecording(files, source, options), pause);
}

/**
 * Tells what a file holds and how it is understood, in constant memory.
 *
 * @example
 * const { rows, rateHz, channels, notes } = await inspectFile('export.zip');
 */
export async function inspectFile(
  path: string | readonly string[],
  options: FileOptions = {},
): Promise<Inspection> {
  checkKnownOptions('inspectFile', options, FILE_OPTIONS);
  const { files, source, pause } = open(listOf(path), options);
  return finish(inspectSteps(openRecording(files, source, options)), pause);
}

async function finish<Result>(
  steps: Generator<void, Result>,
  pause: () => Promise<void>,
): Promise<Result> {
  for (let step = steps.next(); ; step = steps.next()) {
    if (step.done) return step.value;
    // Thrown inside, so that the file is closed.
    await pause().catch((reason: unknown) => steps.throw(reason));
  }
}

/** One path or several, as a list that is not empty. */
export function listOf(path: string | readonly string[]): readonly string[] {
  const paths: readonly unknown[] = Array.isArray(path) ? path : [path];
  if (paths.length > 0 && paths.every((each) => typeof each === 'string')) return paths;
  throw new HarError('input', 'Expected the path of a file or a folder, or a list of paths.');
}

/** A recording's files, and a pause to await between their blocks. */
function open(
  paths: readonly string[],
  options: FileOptions,
): { files: InputFile[]; source: string; pause(): Promise<void> } {
  options.signal?.throwIfAborted();
  const files = paths.flatMap((path) =>
    isFolder(path)
      ? listFiles(path, 1)
          .filter(mayHoldData)
          .map((name) => diskFile(join(path, name), true))
      : [diskFile(path)],
  );
  const [largest] = [...files].sort((a, b) => (b.size ?? 0) - (a.size ?? 0));
  const context = createContext(options);
  return {
    files,
    source: paths[0],
    pause: () => context.checkpoint('reading', largest.progress()),
  };
}
