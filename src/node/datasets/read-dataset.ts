import { dirname, join, resolve, sep } from 'node:path';
import { checkChoice, checkKnownOptions } from '../../base/checks.js';
import { createContext, mapInTurn, JOB_OPTIONS, type JobOptions } from '../../base/context.js';
import { HarError } from '../../base/error.js';
import { quote } from '../../formats/bytes/text.js';
import { groupBy } from '../../metrics/splits.js';
import { relabelled } from '../../signal/labels.js';
import type { Recording } from '../../signal/recording.js';
import { listFiles } from '../file-access.js';
import { DATASETS, type Dataset, type DatasetFile } from './readers.js';

/** Which part of a dataset to read. */
export interface DatasetOptions extends JobOptions {
  /**
   * Maps the dataset's own ids to names, as in a protocol. Other activities lose their labels, and
   * recordings left with none are dropped. Default: every activity, under a readable name.
   */
  activities?: Readonly<Record<string, string>>;
  /** The people to read. Default: all. */
  subjects?: readonly string[];
}

/** How many folders deep a dataset's files may lie. */
export const DATASET_DEPTH = 5;

const NO_ACTIVITY = '0';

/**
 * Reads a public dataset from the folder into which it was downloaded, in canonical units.
 *
 * @param name - `hasc`, `selfback`, `dsads`, `wisdm2019-watch`, `wisdm2019-phone`, `hapt`, `pamap2`
 * or `opportunity`.
 * @example
 * const recordings = await readDataset('hasc', 'data/hasc', { subjects: ['person101'] });
 */
export async function readDataset(
  name: string,
  folder: string,
  options: DatasetOptions = {},
): Promise<Recording[]> {
  checkKnownOptions('readDataset', options, { activities: true, subjects: true, ...JOB_OPTIONS });
  checkChoice('The dataset', name, Object.keys(DATASETS));
  const dataset = DATASETS[name];
  const found = matchFiles(dataset, folder, listFiles(folder, DATASET_DEPTH));
  if (found.length === 0) {
    throw new HarError(
      'input',
      `${folder}: found no recordings of ${name}. Expected files like ${dataset.example}.`,
    );
  }
  const names = new Map(Object.entries(options.activities ?? dataset.activities));
  const people = [...new Set(found.map(({ subject }) => subject))];
  for (const subject of options.subjects ?? []) checkChoice('A subject', subject, people);
  const wanted = found.filter(
    ({ subject, activity }) =>
      (options.subjects?.includes(subject) ?? true) &&
      (activity === undefined || names.has(activity)),
  );
  const sourceOf = ({ path }: DatasetFile): string => (dataset.joinsFolder ? dirname(path) : path);
  const context = createContext(options);
  const recordings = await mapInTurn(context, 'reading', groupBy(wanted, sourceOf), (files) =>
    dataset.read(files, context.warn).flatMap((take): Recording | never[] => {
      const [{ subject }, source] = [files[0], sourceOf(files[0])];
      for (const id of new Set(take.stretches.map(({ label }) => label))) {
        if (id === NO_ACTIVITY || names.has(id) || Object.hasOwn(dataset.activities, id)) continue;
        context.warn(`${source}: left out ${quote(id)}, which is no activity of ${name}.`);
      }
      const { channels, times, values } = take;
      const stretches = relabelled(take.stretches, names);
      const events = relabelled(take.events ?? [], names);
      if (stretches.length === 0 || times.length === 0) return [];
      return { channels, times, values, subject, source, stretches, events };
    }),
  );
  return recordings.flat();
}

/** Whether {@link readDataset} knows a dataset of this name. */
export function isDataset(name: string): boolean {
  return Object.hasOwn(DATASETS, name);
}

/** The names of the datasets that have files among these, which are relative to `folder`. */
export function recognizeDatasets(folder: string, files: readonly string[]): string[] {
  return Object.keys(DATASETS).filter((name) => matchFiles(DATASETS[name], folder, files).length);
}

function matchFiles(dataset: Dataset, folder: string, files: readonly string[]): DatasetFile[] {
  const base = resolve(folder).replaceAll(sep, '/');
  return files.flatMap((file) => {
    const groups = dataset.files.exec(`${base}/${file}`)?.groups;
    if (!groups) return [];
    const subject = dataset.trimsZeros ? String(Number(groups.subject)) : groups.subject;
    return [{ path: join(folder, file), subject, activity: groups.activity }];
  });
}
