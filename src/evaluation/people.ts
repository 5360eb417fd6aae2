import { HarError } from '../base/error.js';
import { splitByPerson, SUBJECT_ADVICE } from '../metrics/splits.js';
import type { Recording } from '../signal/recording.js';
import { refuseCopies } from './leaks.js';
import type { PretrainedProtocol, Protocol } from './protocol.js';

/** Puts each person's recordings on one side, and refuses a recording that is on both. */
export function splitPeople(
  recordings: readonly Recording[],
  protocol: Exclude<Protocol, PretrainedProtocol>,
  seed?: number,
): Record<'training' | 'tested', Recording[]> {
  const subjects = recordings.map(subjectOf);
  const { train, test } = splitByPerson(subjects, { testSubjects: protocol.testSubjects, seed });
  const [training, tested] = [train, test].map((side) => side.map((index) => recordings[index]));
  const canAllow = protocol.task === 'zero-shot' || protocol.task === 'supervised';
  if (!(canAllow && protocol.allowLeaks?.includes('samples')))
    refuseCopies(training, tested, canAllow);
  return { training, tested };
}

/** Who wore the sensor, which an evaluation that tells people apart must know. */
export function subjectOf({ subject, source = 'A recording' }: Recording): string {
  if (subject !== undefined) return subject;
  const problem = `${source} has no subject. Every recording needs a subject, to keep people apart.`;
  throw new HarError('ambiguous', problem, { option: 'subject', advice: SUBJECT_ADVICE });
}
