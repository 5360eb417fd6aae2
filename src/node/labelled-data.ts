import { basename, dirname, join, resolve } from 'node:path';
import { checkKnownOptions, quoteAll } from '../base/checks.js';
import { createContext, mapInTurn } from '../base/context.js';
import { HarError } from '../base/error.js';
import { mayHoldData, peek, stemOf } from '../formats/bytes/input-file.js';
import { isEdgeImpulseExport } from '../formats/devices/teaching-tools.js';
import { isLabelFile, LABEL_FILE_NAME } from '../formats/labels/label-file.js';
import { stretchOver, withCommonSpellings } from '../formats/labels/stretches.js';
import { sensorIn, sensorInName, wordsOf } from '../formats/sensor/column-names.js';
import { openRecording } from '../formats/sensor/open-recording.js';
import { readHead } from '../formats/table/head.js';
import { SUBJECT_ADVICE } from '../metrics/splits.js';
import type { Recording } from '../signal/recording.js';
import { DATASET_DEPTH, readDataset, recognizeDatasets } from './datasets/read-dataset.js';
import { diskFile } from './disk-file.js';
import { isFolder, listFiles } from './file-access.js';
import {
  findUnclearSubject,
  leadingName,
  type PathLabels,
  subjectMatcher,
  withFoldersChecked,
} from './folder-labels.js';
import { FILE_OPTIONS, type FileOptions, listOf, readRecordings } from './recording-files.js';

/** The files of one recording, and what their paths say. */
interface Entry extends PathLabels {
  /** A file, the files of its sensors, or the folder of an unpacked export. */
  paths: string[];
  /** The words of its name, sensors aside. */
  key: string;
  /** Whether its own folder names the activity, as in `walking/Accelerometer.csv`. */
  isOwnFolder: boolean;
  labelFiles: string[];
}

const NO_TABLE = /\.(?:zip|json|cbor|cwa|gt3x|bin)(?:\.gz)?$/i;

/** Options of {@link readLabelledData}. */
export interface LabelledDataOptions extends FileOptions {
  /**
   * A regular expression that finds the person in a file's name, without its ending: the first
   * group, or else the whole match. One with a `/` is matched against the path.
   */
  subject?: string | RegExp;
}

/** What one of the caller's paths holds: a public dataset, or recordings with their label files. */
type Source = { dataset: string; folder: string } | Entry[];

/**
 * Reads labelled recordings to train on. A path may be:
 *
 * - the folder of a dataset that {@link readDataset} knows;
 * - a folder of `<activity>/<subject>.csv` or `<activity>/<subject>_<anything>.csv`;
 * - a file with `label` and `subject` columns, or a folder of them;
 * - a recording with a file of `start,end,label` or `time,label` beside it, or a folder of them;
 * - an export of Edge Impulse or of micro:bit CreateAI.
 *
 * Where names do not clearly tell the people, as in `ana1.csv` and `ana2.csv`, the recordings have
 * no `subject` unless that option finds it.
 *
 * @example
 * const recognizer = await train(await readLabelledData('recordings', { units: 'g' }));
 */
export async function readLabelledData(
  path: string | readonly string[],
  options: LabelledDataOptions = {},
): Promise<Recording[]> {
  checkKnownOptions('readLabelledData', options, { ...FILE_OPTIONS, subject: true });
  const { subject: pattern, ...reading } = options;
  const { signal, onProgress, onWarning } = options;
  const paths = listOf(path);
  const [loose, folders] = [paths.filter((each) => !isFolder(each)), paths.filter(isFolder)];
  const sources = [
    ...(loose.length > 0 ? [listLooseFiles(loose)] : []),
    ...folders.map((folder) => listFolder(folder, folders.length > 1, reading)),
  ];
  const entries = sources.flatMap((source) => ('dataset' in source ? [] : source));
  if (pattern !== undefined && entries.length === 0) {
    const problem = `${paths[0]} is a public dataset, whose people are known.`;
    throw new HarError('input', problem, {
      option: 'subject',
      advice: 'Leave out the subject option.',
    });
  }
  const unclear = pattern === undefined ? findUnclearSubject(entries) : undefined;
  const matchSubject = pattern === undefined ? undefined : subjectMatcher(pattern);
  /** Who wore the sensor, for files that do not say so themselves. */
  const subjectOf = (entry: Entry): string | undefined => {
    if (matchSubject) return matchSubject(entry);
    if (entry.isOwnFolder && entry.labelFiles.length === 0) return undefined;
    const isClear = !unclear || entry.labelFiles.some((file) => hasColumn(file, /^subject$/i));
    return isClear ? entry.subject : undefined;
  };
  const read = (entry: Entry): Promise<Recording[]> => readEntry(entry, reading, subjectOf(entry));
  const recordings: Recording[] = [];
  for (const source of sources) {
    const own =
      'dataset' in source
        ? await readDataset(source.dataset, source.folder, { signal, onProgress, onWarning })
        : (await mapInTurn(createContext(reading), 'reading', source, read)).flat();
    for (const recording of own) recordings.push(recording);
  }
  if (unclear && entries.length > 1 && recordings.some(({ subject }) => subject === undefined)) {
    onWarning?.(
      `The name of ${unclear.paths[0]} does not clearly tell a person, so no name is taken for one. ${SUBJECT_ADVICE}`,
    );
  }
  return withCommonSpellings(recordings, onWarning);
}

function listFolder(folder: string, mayBeActivity: boolean, options: FileOptions): Source {
  const names = listFiles(folder, DATASET_DEPTH);
  const datasets = recognizeDatasets(folder, names);
  if (datasets.length === 1) return { dataset: datasets[0], folder };
  if (datasets.length > 1) {
    throw new HarError(
      'ambiguous',
      `${folder} holds several datasets: ${quoteAll(datasets)}. Give the folder of one of them.`,
    );
  }
  const files = names
    .filter((name) => mayHoldData(name) || /\.zip$/i.test(name))
    .map((name) => join(folder, name))
    // Many other files end as GENEActiv's do.
    .filter((file) => !/\.bin$/i.test(file) || isRecording([file], options));
  if (isEdgeImpulseExport(files)) return wholeExport(files, folder);
  const labelFiles = files.filter(holdsLabels);
  const entries = entriesOf(
    files.filter((file) => !labelFiles.includes(file)),
    (parent) => mayBeActivity || resolve(parent).length > resolve(folder).length,
  );
  if (entries.length === 0) {
    throw new HarError(
      'input',
      `${folder}: found no recordings. Expected files like walking/alice.csv, or with a label column.`,
    );
  }
  const hasActivityFolders = entries.some(({ activity }) => activity !== undefined);
  const wanted = entries.filter(
    (entry) =>
      !hasActivityFolders || entry.activity !== undefined || isRecording(entry.paths, options),
  );
  return matchLabelFiles(wanted, labelFiles, true);
}

/** Beside the activities' folders there may be other things, such as a table or a protocol. */
function isRecording(paths: readonly string[], options: FileOptions): boolean {
  try {
    if (isFolder(paths[0])) return true;
    const files = paths.map((path) => diskFile(path));
    return openRecording(files, paths[0], { ...options, onWarning: undefined }).channels.length > 0;
  } catch (error) {
    if (!(error instanceof HarError)) throw error;
    options.onWarning?.(`Left out, as no recording: ${error.message}`);
    return false;
  }
}

function listLooseFiles(paths: readonly string[]): Source {
  if (isEdgeImpulseExport(paths)) return wholeExport([...paths], dirname(paths[0]));
  const folders = [...new Set(paths.map((path) => dirname(path)))];
  const beside = folders.flatMap((folder) =>
    listFiles(folder, 0)
      .filter((name) => LABEL_FILE_NAME.test(name))
      .map((name) => join(folder, name)),
  );
  const given = paths.map((path) => join(path));
  const labelFiles = [...new Set([...given, ...beside])].filter(holdsLabels);
  const entries = entriesOf(
    given.filter((path) => !labelFiles.includes(path)),
    () => folders.length > 1,
  );
  if (entries.length === 0)
    throw new HarError('input', `${paths[0]} holds labels only. Give the recording too.`);
  return matchLabelFiles(entries, labelFiles, false);
}

/** The files of a teaching tool carry their own labels, and tell no people. */
function wholeExport(paths: string[], folder: string): Source {
  return [{ paths, folder, key: '', name: '', subject: '', isOwnFolder: true, labelFiles: [] }];
}

function holdsLabels(path: string): boolean {
  if (NO_TABLE.test(path) || path.startsWith('/dev/') || isExportPart(path)) return false;
  return peek(diskFile(path)).some((file) => isLabelFile(readHead(file)));
}

function isExportPart(path: string): boolean {
  return basename(dirname(path)) === 'meta' || /^metadata$/i.test(stemOf(path));
}

function keyOf(stem: string): string {
  const words = wordsOf(stem).join(' ');
  return (sensorIn(words)?.rest ?? words).replaceAll(' ', '');
}

/** `alice_acc.csv` and `alice_gyro.csv` are one recording, and so is a folder with `Gravity.csv`. */
function entriesOf(files: readonly string[], isActivity: (folder: string) => boolean): Entry[] {
  const exports = new Set(
    files.filter((file) => keyOf(stemOf(file)) === '').map((file) => dirname(file)),
  );
  const entries = new Map<string, Entry>();
  for (const file of files) {
    const parent = [dirname(file), dirname(dirname(file))].find(
      (each, i) => exports.has(each) && (i === 0 || isExportPart(file)),
    );
    const path = parent ?? file;
    const [folder, stem] = [dirname(path), parent ? basename(resolve(parent)) : stemOf(file)];
    const key = keyOf(stem);
    const id = !parent && sensorInName(stem) ? join(folder, `${key}\0`) : path;
    const named = [folder, parent].find((each) => each !== undefined && isActivity(each));
    const activity = named && basename(resolve(named)).normalize();
    const entry = entries.get(id) ?? {
      paths: [],
      folder,
      key,
      name: stem,
      subject: leadingName(stem),
      activity,
      isOwnFolder: named !== undefined && named === parent,
      labelFiles: [],
    };
    if (!entry.paths.includes(path)) entry.paths.push(path);
    entries.set(id, entry);
  }
  return [...withFoldersChecked([...entries.values()], isActivity)];
}

async function readEntry(
  { paths, activity, labelFiles }: Entry,
  options: FileOptions,
  subject?: string,
): Promise<Recording[]> {
  const quietly = { ...options, onProgress: undefined };
  const read = await readRecordings([...paths, ...labelFiles], quietly, subject);
  const hasLabels = read.some(({ stretches, events }) => stretches.length + events.length > 0);
  if (hasLabels || labelFiles.length > 0) return read;
  if (activity !== undefined)
    return read.map((it) => ({ ...it, stretches: [stretchOver(it.times, activity)] }));
  const stem = stemOf(paths[0]);
  throw new HarError(
    'input',
    `${paths[0]} has no labels. Give it a "label" column, save it as <activity>/<subject>.csv and give the folder above those, ` +
      `or put ${stem}.labels.csv (start,end,label) or ${stem}.events.csv (time,label) beside it.`,
  );
}

/** A label file goes with the recording of its name; a plain `labels.csv` with all in its folder. */
function matchLabelFiles(entries: Entry[], labelFiles: string[], mustMatch: boolean): Entry[] {
  for (const file of labelFiles) {
    const folder = dirname(file);
    if (entries.some(({ paths }) => paths.includes(folder))) continue;
    const name = basename(file).replace(LABEL_FILE_NAME, '');
    const key = keyOf(stemOf(name).replace(/^(?:labels?|events?)[._ -]/i, ''));
    const near = entries.filter((entry) => entry.folder === folder);
    const named = (near.length > 0 ? near : entries).filter((entry) => entry.key === key);
    const owners = name === '' ? near : named;
    if (owners.length > 1 && !hasColumn(file, /^(?:file.?(?:name)?|recording|subject)$/i))
      throw noOwner(file, 'could belong to several recordings');
    if (owners.length === 0 && mustMatch) throw noOwner(file, 'belongs to no recording');
    for (const owner of owners) owner.labelFiles.push(file);
  }
  return entries;
}

function hasColumn(labelFile: string, name: RegExp): boolean {
  const [{ lines }] = peek(diskFile(labelFile)).map(readHead);
  return lines.slice(0, 20).some(({ cells }) => cells.some((cell) => name.test(cell)));
}

function noOwner(file: string, problem: string): HarError {
  return new HarError(
    'input',
    `${file} holds labels but ${problem}. Name it after its recording, as walk.labels.csv beside walk.csv, or give it a "file" column.`,
  );
}
