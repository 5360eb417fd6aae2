import type { Case, Clock, Measurement, Peer } from './benchmark.js';
import type { Outcome } from './side.js';

/** One line of the table. */
export interface Line {
  /** Its cells, under {@link HEADINGS}. */
  cells: string[];
  /** Set when a side failed or the answers differ, so that the line says nothing about speed. */
  fault?: string;
}

/** The columns of the table. */
export const HEADINGS = [
  'Case',
  'Ours',
  'First run',
  'Memory',
  'Peer',
  'Its time',
  'Its memory',
  'Ratio',
];

/** The columns of a table without peers. */
export const OWN_HEADINGS = HEADINGS.slice(0, HEADINGS.indexOf('Peer'));

/** The cells under {@link OWN_HEADINGS}. */
export function ownCells(job: Case, { seconds, firstSeconds, peakMb }: Measurement): string[] {
  return [job.name, formatSeconds(seconds), formatSeconds(firstSeconds), formatMegabytes(peakMb)];
}

/** Sets our measurement beside one peer's outcome, or beside a clock, which has none. */
export function compare(job: Case, ours: Measurement, peer: Peer | Clock, outcome?: Outcome): Line {
  const start = [...ownCells(job, ours), peer.name];
  const note = (text: string, fault?: string): Line => ({ cells: [...start, '', '', text], fault });
  const race = (seconds: number, memory: string): Line => ({
    cells: [...start, formatSeconds(seconds), memory, round(seconds / ours.seconds)],
  });
  if ('seconds' in peer) return race(peer.seconds, '');
  if (!outcome || 'failed' in outcome) return note('failed', outcome?.failed);
  if ('missing' in outcome) return note(`needs ${outcome.missing}`);
  const fault = disagreement(ours.answer, outcome.answer, peer);
  return fault
    ? note('answers differ', fault)
    : race(outcome.seconds, formatMegabytes(outcome.peakMb));
}

function disagreement(ours: number[], theirs: number[], { tolerance }: Peer): string | undefined {
  if (tolerance === undefined) return undefined;
  if (ours.length !== theirs.length || ours.length === 0) {
    return `Our answer has ${ours.length} values and the peer's ${theirs.length}.`;
  }
  const at = ours.findIndex(
    (value, i) =>
      !(
        Number.isFinite(value) &&
        Number.isFinite(theirs[i]) &&
        Math.abs(value - theirs[i]) <= tolerance
      ),
  );
  if (at < 0) return undefined;
  return `Value ${at} is ${ours[at]} here and ${theirs[at]} for the peer, not within ${tolerance}.`;
}

function round(value: number): string {
  return value.toLocaleString('en', { maximumSignificantDigits: 3 });
}

function formatSeconds(seconds: number): string {
  return seconds < 1 ? `${round(seconds * 1000)} ms` : `${round(seconds)} s`;
}

function formatMegabytes(megabytes: number): string {
  return `${Math.round(megabytes)} MB`;
}
