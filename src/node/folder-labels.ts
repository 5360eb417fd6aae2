import { basename, dirname } from 'node:path';
import { wordsOf } from '../formats/sensor/column-names.js';

/** What the path of a recording says, if it is `<activity>/<subject>.csv`. */
export interface PathLabels {
  folder: string;
  subject: string;
  activity?: string;
}

const COMMON_ACTIVITY =
  /^(?:walk|run|jog|sit|stand|lie|lying|rest|idle|sleep|jump|cycl|bik|row|squat|(?:up|down)?stair)(?:[ngt]?ing|e|s)?$/;
const SPLIT = /^(?:train|test|val)/i;
const PERSON = /^(?:subject|user|person|participant) ?\d+$/;

/**
 * Keeps people from being learned as activities. `<activity>/<subject>/<trial>.csv` is read as
 * that, and the folders of `<subject>/<activity>.csv` label nothing.
 */
export function withFoldersChecked<Entry extends PathLabels>(
  entries: readonly Entry[],
  isActivity: (folder: string) => boolean,
): readonly Entry[] {
  const activities = entries.map(({ activity }) => activity ?? '');
  if (activities.includes('') || countActivities(activities) > 0) return entries;
  const arePeople = activities.every((name) => PERSON.test(wordsOf(name).join(' ')));
  const above = entries.map(({ folder }) => dirname(folder));
  const names = above.map((folder) => basename(folder).normalize());
  const areActivities =
    countActivities(names) > 0 || (arePeople && !names.some((name) => SPLIT.test(name)));
  if (areActivities && new Set(names).size > 1 && above.every(isActivity)) {
    return entries.map((entry, i) => ({ ...entry, activity: names[i], subject: activities[i] }));
  }
  if (!arePeople && countActivities(entries.map(({ subject }) => subject)) < 2) return entries;
  return entries.map((entry) => ({ ...entry, activity: undefined }));
}

function countActivities(names: readonly string[]): number {
  const isActivity = (name: string): boolean =>
    wordsOf(name).some((word) => COMMON_ACTIVITY.test(word));
  return [...new Set(names)].filter(isActivity).length;
}
