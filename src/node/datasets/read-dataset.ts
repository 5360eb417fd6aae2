import { dirname, join, resolve, sep } from 'node:path';
import { checkChoice, checkKnownOptions } from '../../base/checks.js';
import { createContext, JOB_OPTIONS, type JobOptions } from '../../base/context.js';
import { HarError } from '../../base/error.js';
import { quote } from '../../formats/bytes/text.js';
import { relabelled } from '../../signal/labels.js';
import type { Recording } from '../../signal/recording.js';
import { listFiles } from '../file-access.js';
import type { Dataset, DatasetFile } from './dataset.js';
import { dsads } from './dsads.js';
import { hapt } from './hapt.js';
import { hasc } from './hasc.js';
import { opportunity } from './opportunity.js';
import { pamap2 } from './pamap2.js';
import { selfback } from './selfback.js';
import { wisdm } from './wisdm.js';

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

const DATASETS: Record<string, Dataset> = {
  hasc,
  selfback,
  dsads,
  'wisdm2019-watch': /* @__PURE__ */ wisdm('watch'),
  'wisdm2019-phone': /* @__PURE__ */ wisdm('phone'),
  hapt,
  pamap2,
  opportunity,
};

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
  checkSubjects(options.subjects ?? [], found);
  const wanted = found.filter(
    ({ subject, activity }) =>
      (options.subjects?.includes(subject) ?? true) &&
      (activity === undefined || names.has(activity)),
  );
  const groups = dataset.joinsFolder ? byFolder(wanted) : wanted.map((file) => [file]);
  const context = createContext(options);
  const recordings: Recording[] = [];
  for (const [index, files] of groups.entries()) {
    await context.checkpoint('reading', index / groups.length);
    for (const recording of dataset.read(files, context.warn)) {
      for (const id of new Set(recording.stretches.map(({ label }) => label))) {
        if (id === NO_ACTIVITY || names.has(id) || Object.hasOwn(dataset.activities, id)) continue;
        context.warn(
          `${recording.source}: left out ${quote(id)}, which is no activity of ${name}.`,
        );
      }
      const stretches = relabelled(recording.stretches, names);
      const events = relabelled(recording.events, names);
      const isWanted = stretches.length > 0 && recording.times.length > 0;
      if (isWanted) recordings.push({ ...recording, stretches, events });
    }
  }
  await context.checkpoint('reading', 1);
  return recordings;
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

function checkSubjects(subjects: readonly string[], files: readonly DatasetFile[]): void {
  const known = [...new Set(files.map(({ subject }) => subject))];
  for (const subject of subjects) checkChoice('A subject', subject, known);
}

function byFolder(files: readonly DatasetFile[]): DatasetFile[][] {
  const groups: DatasetFile[][] = [];
  for (const file of files) {
    const group = groups.at(-1);
    if (group && dirname(group[0].path) === dirname(file.path)) group.push(file);
    else groups.push([file]);
  }
  return groups;
}
