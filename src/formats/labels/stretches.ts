import { extentOf } from '../../numeric/vectors.js';
import type { Recording, Stretch } from '../../signal/recording.js';
import { quote } from '../bytes/text.js';
import type { TextChange } from '../table/row-layout.js';

const STEPS_TO_JUDGE = 1001;

/** The median step between the first thousand or so distinct times; 0 if there is none. */
export function usualStep(times: Float64Array): number {
  const steps: number[] = [];
  for (let i = 1; i < times.length && steps.length < STEPS_TO_JUDGE; i++) {
    if (times[i] > times[i - 1]) steps.push(times[i] - times[i - 1]);
  }
  return Float64Array.from(steps).sort()[steps.length >> 1] ?? 0;
}

/** The stretch that holds all of these times. */
export function stretchOver(times: Float64Array, label: string, step = usualStep(times)): Stretch {
  const [start, last] = extentOf(times);
  return { start, end: last + step, label };
}

/** One stretch for each run of rows with the same label. An empty label is none. */
export function stretchesOfRuns(times: Float64Array, changes: readonly TextChange[]): Stretch[] {
  const step = usualStep(times);
  const labels = changes.filter(({ role }) => role === 'label');
  return labels.flatMap(({ row, text }, index) => {
    const next = labels[index + 1]?.row ?? times.length;
    if (text === '' || next === row) return [];
    const stretch = stretchOver(times.subarray(row, next), text, step);
    if (times[next] > times[next - 1]) stretch.end = Math.min(stretch.end, times[next]);
    return [stretch];
  });
}

/**
 * Gives the most used spelling for each of some names, where they differ only as typing does: in
 * letter case, spacing, Unicode form, a final point or `.0`. Each use counts by its weight.
 */
export function commonSpelling(
  uses: readonly string[],
  warn?: (message: string) => void,
  weightOf: (index: number) => number = () => 1,
): (name: string) => string {
  const weights = new Map<string, number>();
  uses.forEach((name, i) => weights.set(name, (weights.get(name) ?? 0) + weightOf(i)));
  const usual = new Map<string, string>();
  const spellings = new Map<string, string>();
  for (const [name] of [...weights].sort((a, b) => b[1] - a[1])) {
    const key = keyOf(name);
    const spelling = usual.get(key) ?? name;
    usual.set(key, spelling);
    spellings.set(name, spelling);
    if (spelling !== name) warn?.(`${quote(name)} is read as ${quote(spelling)}.`);
  }
  return (name) => spellings.get(name) ?? name;
}

/** The same recordings with one spelling for each activity, event and person. */
export function withCommonSpellings(
  recordings: readonly Recording[],
  warn?: (message: string) => void,
): Recording[] {
  const labelled = recordings.flatMap(({ stretches, events }) => [...stretches, ...events]);
  const labels = labelled.map((item) => item.label);
  const people = recordings.map(({ subject = '' }) => subject);
  const [label, person] = [commonSpelling(labels, warn), commonSpelling(people, warn)];
  return recordings.map((recording) => ({
    ...recording,
    ...(recording.subject && { subject: person(recording.subject) }),
    stretches: recording.stretches.map((item) => ({ ...item, label: label(item.label) })),
    events: recording.events.map((item) => ({ ...item, label: label(item.label) })),
  }));
}

function keyOf(name: string): string {
  const text = name
    .normalize('NFKC')
    .replace(/\.$|(?<=^\d+)\.0+$/, '')
    .replace(/[\s_]+/g, ' ');
  // Letters drawn in the air are classes in which case matters.
  return text.length > 1 ? text.toLowerCase() : text;
}
