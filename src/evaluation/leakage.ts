import { HarError } from '../base/error.js';
import { dealPeople, splitByPerson, SUBJECT_ADVICE } from '../metrics/splits.js';
import type { Recording, Stretch } from '../signal/recording.js';
import { nameKey } from '../spaces/names.js';
import type { SplitProtocol } from './protocol.js';

type Sides = Pick<SplitProtocol, 'testSubjects' | 'groups' | 'allowLeaks'> & {
  task: string;
  split?: string;
};

/** The people who are tested in each turn. No copy of their recordings may be trained on. */
export function holdOutPeople(
  recordings: readonly Recording[],
  { task, split, testSubjects, groups = 5, allowLeaks }: Sides,
  seed?: number,
): string[][] {
  const subjects = recordings.map(subjectOf);
  const turns =
    split === 'leave-one-person-out' || split === 'grouped-k-fold'
      ? dealPeople(subjects, split === 'grouped-k-fold' ? groups : undefined, seed)
      : [testSubjects];
  return turns.map((people) => {
    const { train, test } = splitByPerson(subjects, { testSubjects: people, seed });
    const [training, tested] = [train, test].map((side) => side.map((index) => recordings[index]));
    for (const recording of allowLeaks?.includes('samples') ? [] : tested) {
      const copy = training.find((other) => haveSameSamples(recording, other));
      if (!copy) continue;
      // Only these tasks have `allowLeaks`.
      throw leak(
        (task === 'zero-shot' || task === 'supervised') && 'samples',
        `${describe(recording)} has the same samples as ${describe(copy)}, which is trained on. Remove one`,
      );
    }
    return [...new Set(tested.map(subjectOf))];
  });
}

/** Who wore the sensor, which an evaluation that tells people apart must know. */
export function subjectOf({ subject, source = 'A recording' }: Recording): string {
  if (subject !== undefined) return subject;
  const problem = `${source} has no subject. Every recording needs a subject, to keep people apart.`;
  throw new HarError('ambiguous', problem, { option: 'subject', advice: SUBJECT_ADVICE });
}

/** Refuses a fold whose unseen activity is a seen one under another spelling. */
export function refuseSharedClasses(seen: readonly string[], unseen: readonly string[]): void {
  const seenByKey = new Map(seen.map((name) => [nameKey(name), name]));
  for (const name of unseen) {
    const twin = seenByKey.get(nameKey(name));
    if (twin === undefined) continue;
    throw leak(
      'classes',
      `the unseen activity "${name}" is the seen activity "${twin}" spelt another way. Give both one name`,
    );
  }
}

/** Where the same people are on both sides, refuses samples labelled as both seen and unseen. */
export function refuseOverlaps(recordings: readonly Recording[], unseen: readonly string[]): void {
  const isUnseen = ({ label }: Stretch): boolean => unseen.includes(label);
  const training = recordings.filter(({ stretches }) => !stretches.every(isUnseen));
  for (const recording of recordings) {
    const tested = recording.stretches.filter(isUnseen);
    if (tested.length === 0) continue;
    for (const other of training.filter((other) => haveSameSamples(recording, other))) {
      for (const seen of other.stretches.filter((stretch) => !isUnseen(stretch))) {
        const both = tested.find(({ start, end }) => start < seen.end && seen.start < end);
        if (!both) continue;
        throw leak(
          'samples',
          `in ${describe(recording)}, the samples at ${Math.max(both.start, seen.start)} s are both "${both.label}" (unseen) and "${seen.label}" (seen). Correct the labels`,
        );
      }
    }
  }
}

function haveSameSamples({ values: a }: Recording, { values: b }: Recording): boolean {
  return a === b || (a.length === b.length && a.every((value, i) => Object.is(value, b[i])));
}

function describe({ source, subject }: Recording): string {
  return source ?? (subject === undefined ? 'a recording' : `a recording of "${subject}"`);
}

function leak(allowedAs: string | false, problem: string): HarError {
  const override = allowedAs ? `, or add "allowLeaks": ["${allowedAs}"] to the protocol` : '';
  return new HarError('input', `The split leaks: ${problem}${override}.`);
}
