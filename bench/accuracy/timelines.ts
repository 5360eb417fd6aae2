import { cropRecording, train, type Recognizer, type Recording } from 'zeroshot-har';
import { loadPretrained } from 'zeroshot-har/pretrained';
import { applyNames } from '../../src/evaluation/protocol.js';
import { average } from '../../src/metrics/average.js';
import { groupBy } from '../../src/metrics/splits.js';
import { loadDataset, type Column } from './datasets.js';
import type { Table } from './table.js';

/** A recognizer, and a whole recording that it has not seen. */
export type Session = [Recognizer, Recording];

const SHOWN_SECONDS = 15;
const REST = 'resting between sets';

/** Each person teaches every `nth` exercise in their first workout, and does them on another day. */
export async function workouts(nth: number): Promise<Session[]> {
  const blank = await loadPretrained('wrist', []);
  const day = ({ source = '' }: Recording): string => /_(\d{8})-/.exec(source)?.[1] ?? '';
  const { recordings } = await loadDataset('ulift');
  return groupBy(recordings, ({ subject = '' }) => subject).flatMap(([first, ...later], person) => {
    const next = later.find((recording) => day(recording) !== day(first));
    const sets = first.stretches.filter(
      ({ label, start, end }) => label !== REST && end - start > 6,
    );
    const taught = sets
      .filter((_, index) => (index + person) % nth === 0)
      .reduce((recognizer, { label, start, end }) => {
        const from = Math.max(start, (start + end - SHOWN_SECONDS) / 2);
        return recognizer.withExamples(
          label,
          cropRecording(first, from, Math.min(end, from + SHOWN_SECONDS)),
        );
      }, blank);
    return next ? [[taught, next]] : [];
  });
}

/** Trains on two thirds of the people, without every third activity in turn. */
async function sequences(name: string): Promise<Session[]> {
  const { recordings, activities } = await loadDataset(name);
  const people = groupBy(
    applyNames(recordings, { task: 'supervised', activities }),
    ({ subject = '' }) => subject,
  );
  const [tested, others] = [true, false].map((is) =>
    people.filter((_, i) => (i % 3 === 1) === is).flat(),
  );
  const sessions: Session[] = [];
  for (let fold = 0; fold < 3; fold++) {
    const declared = Object.values(activities).filter((_, index) => index % 3 !== fold);
    const recognizer = await train(
      others.map((it) => ({
        ...it,
        stretches: it.stretches.filter(({ label }) => declared.includes(label)),
      })),
    );
    sessions.push(...tested.map((recording): Session => [recognizer, recording]));
  }
  return sessions;
}

/** What refusal does to single windows and to timelines, judged at the middle of each window. */
export function refusalFigures(sessions: Session[]): Record<string, number> {
  const moments = sessions.flatMap(([recognizer, recording]) => {
    const both = [true, false].map((refusal) => recognizer.withRefusal(refusal));
    const [open, closed] = both.map((it) => it.classify(recording));
    const timelines = both.map((it) => it.timeline(recording).segments);
    return open.flatMap(({ start, end, label }, w) => {
      const middle = (start + end) / 2;
      const [truth, smoothed, smoothedClosed] = [recording.stretches, ...timelines].map(
        (spans) => spans.find((span) => span.start <= middle && middle < span.end)?.label,
      );
      const isDeclared = recognizer.activities.includes(truth ?? '');
      return truth
        ? { truth, isDeclared, label, closed: closed[w].label, smoothed, smoothedClosed }
        : [];
    });
  });
  type Key = 'label' | 'closed' | 'smoothed' | 'smoothedClosed';
  const right = (key: Key): number =>
    average(moments.filter((it) => it.isDeclared).map((it) => Number(it[key] === it.truth)));
  const refused = (key: Key): number =>
    average(moments.filter((it) => !it.isDeclared).map((it) => Number(it[key] === null)));
  return {
    'Windows: right': right('label'),
    'Windows: cost of refusal': right('closed') - right('label'),
    'Windows: refused of the rest': refused('label'),
    'Timeline: right': right('smoothed'),
    'Timeline: cost of refusal': right('smoothedClosed') - right('smoothed'),
    'Timeline: refused of the rest': refused('smoothed'),
  };
}

export const SESSIONS: Record<string, () => Promise<Session[]>> = {
  'uLift, 3 taught': () => workouts(5),
  'uLift, 15 taught': () => workouts(1),
  'HAPT, trained': () => sequences('hapt'),
  'HASC, trained': () => sequences('hasc'),
};

export default async function (): Promise<Table[]> {
  const columns: Column[] = [];
  for (const load of Object.values(SESSIONS)) columns.push(refusalFigures(await load()));
  const rows = Object.keys(columns[0]).map((title) => {
    const cells = columns.map((column) => column[title] as number);
    return [title, ...cells, average(cells)];
  });
  return [
    {
      title: 'Refusal over whole recordings',
      columns: ['', ...Object.keys(SESSIONS), 'Mean'],
      rows,
    },
  ];
}
