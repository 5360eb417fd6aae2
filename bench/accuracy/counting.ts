import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import {
  countRepetitions,
  countSteps,
  cropRecording,
  type Recognizer,
  type Recording,
  type Segment,
} from 'zeroshot-har';
import { readRecording } from 'zeroshot-har/node';
import { loadPretrained } from 'zeroshot-har/pretrained';
import { average } from '../../src/metrics/average.js';
import { quantile } from '../../src/numeric/series/quantile.js';
import { cached, type Table } from './table.js';

/** A recording, or one set of a workout, with the count that its dataset gives. */
export interface Counted {
  file: string;
  recording: Recording;
  count: number;
  label: string;
  start: number;
  end: number;
}

/** The rows of HAR_DATA/test-only/<dataset>.counts.csv whose file matches, each with its recording. */
export async function loadCounts(dataset: string, pattern = /./): Promise<Counted[]> {
  const folder = join(process.env.HAR_DATA ?? '', 'test-only', dataset);
  const [header, ...lines] = readFileSync(`${folder}.counts.csv`, 'utf8').trim().split(/\r?\n/);
  const rows = lines
    .map((line) => Object.fromEntries(line.split(',').map((it, c) => [header.split(',')[c], it])))
    .filter(({ file }) => pattern.test(file));
  const files = [...new Set(rows.map(({ file }) => file))];
  const recordings = await cached(
    `counts-${dataset}-${encodeURIComponent(pattern.source)}`,
    async () => {
      const read = [];
      for (const file of files) read.push(await readRecording(join(folder, file)));
      return read;
    },
  );
  return rows.map(({ file, label, start, end, count }) => ({
    file,
    label,
    recording: recordings[files.indexOf(file)],
    start: Number(start),
    end: Number(end),
    count: Number(count),
  }));
}

/** One set of a workout, with some seconds of the rests around it. */
export function setOf({ recording, start, end }: Counted, around = 0): Recording {
  return cropRecording(recording, start - around, end + around);
}

/** The mean of |counted - true| / true. */
export function stepError(walks: readonly Counted[]): number {
  return average(walks.map((it) => Math.abs(countSteps(it.recording).count / it.count - 1)));
}

export function stepsAnHour(all: readonly Counted[]): number {
  const steps = average(all.map(({ recording }) => countSteps(recording).count));
  return (
    (3600 * steps) /
    average(all.map(({ recording: { times } }) => times[times.length - 1] - times[0]))
  );
}

function setRow(title: string, sets: Counted[], count: (set: Counted) => number): Table['rows'][0] {
  const errors = sets.map((set) => Math.abs(count(set) - set.count));
  const within = (most: number): number => average(errors.map((error) => Number(error <= most)));
  return [title, within(1), within(0), String(sets.length)];
}

async function sets(): Promise<Table> {
  const ulift = await loadCounts('ulift-wrist');
  const counts = new Map(ulift.map((set) => [set, countRepetitions(setOf(set)).count]));
  const plain = (set: Counted): number => counts.get(set) as number;
  const firstOf = (set: Counted): Counted =>
    ulift.find((it) => personOf(it) === personOf(set) && it.label === set.label) as Counted;
  const later = ulift.filter(
    (set) => dayOf(set) !== dayOf(firstOf(set)) && plain(firstOf(set)) > 0,
  );
  const withExample = (set: Counted): number => {
    const example = { recording: setOf(firstOf(set)), count: firstOf(set).count };
    return countRepetitions(setOf(set), { example }).count;
  };
  return {
    title: 'Repetitions, one set at a time',
    columns: ['', 'Within one', 'Exact', 'Sets'],
    rows: [
      setRow('uLift', ulift, plain),
      setRow(
        'uLift, the sets that are not of 10',
        ulift.filter(({ count }) => count !== 10),
        plain,
      ),
      setRow(
        'uLift, with 6 s of the rest at each end',
        ulift,
        (set) => countRepetitions(setOf(set, 6)).count,
      ),
      setRow('uLift, later days', later, plain),
      setRow("uLift, later days, given the first day's set and its count", later, withExample),
      setRow(
        'muvr',
        await loadCounts('muvr-wrist'),
        (set) => countRepetitions(set.recording).count,
      ),
    ],
  };
}

/** Each person's first workout, and their first on another day. */
export function workoutPairs(all: readonly Counted[]): { shown: Counted[]; done: Counted[] }[] {
  return [...new Set(all.map(personOf))].flatMap((person) => {
    const own = all.filter((set) => personOf(set) === person);
    const later = own.find((set) => dayOf(set) !== dayOf(own[0]));
    const setsOf = (first: Counted): Counted[] => own.filter(({ file }) => file === first.file);
    return later ? { shown: setsOf(own[0]), done: setsOf(later) } : [];
  });
}

/** A recognizer that is shown one set of each exercise, with or without its count. */
export function teach(
  blank: Recognizer,
  shown: readonly Counted[],
  withCounts = false,
): Recognizer {
  return shown
    .filter((set, i) => shown.findIndex(({ label }) => label === set.label) === i)
    .reduce(
      (taught, set) =>
        taught.withExamples(set.label, setOf(set), withCounts ? { count: set.count } : {}),
      blank,
    );
}

/** A set is found if a segment has its label and overlaps it by more than half of their union. */
export function scoreWorkouts(workouts: readonly { done: Counted[]; segments: Segment[] }[]): {
  f1: number;
  withinOne: number;
  edgeSeconds: number;
  sets: number;
} {
  const found = workouts.flatMap(({ done, segments }) =>
    done.flatMap((set) => {
      const segment = segments.find(({ label, start, end }) => {
        const shared = Math.min(end, set.end) - Math.max(start, set.start);
        return (
          label === set.label && 2 * shared > Math.max(end, set.end) - Math.min(start, set.start)
        );
      });
      return segment ? { set, segment } : [];
    }),
  );
  const sets = workouts.flatMap(({ done }) => done).length;
  const reported = workouts
    .flatMap(({ segments }) => segments)
    .filter(({ label }) => label !== null);
  const edges = found.flatMap(({ set, segment }) => [
    segment.start - set.start,
    segment.end - set.end,
  ]);
  return {
    f1: (2 * found.length) / (sets + reported.length),
    withinOne: average(
      found.map(({ set, segment }) => Number(Math.abs((segment.count ?? 0) - set.count) <= 1)),
    ),
    edgeSeconds: quantile(edges.map(Math.abs), 0.5),
    sets,
  };
}

async function workouts(): Promise<Table> {
  const pairs = workoutPairs(await loadCounts('ulift-wrist'));
  const blank = await loadPretrained('wrist', []);
  const rows = [false, true].map((withCounts) => {
    const { f1, withinOne, edgeSeconds, sets } = scoreWorkouts(
      pairs.map(({ shown, done }) => ({
        done,
        ...teach(blank, shown, withCounts).timeline(done[0].recording),
      })),
    );
    return [
      withCounts ? 'One set of each, with its count' : 'One set of each',
      f1,
      withinOne,
      edgeSeconds,
      String(sets),
    ];
  });
  return {
    title: 'Workouts: uLift, taught on one day and recognized on another',
    columns: [
      'Shown',
      'F1 of the sets',
      'Found sets within one',
      'Median error of an edge, s',
      'Sets',
    ],
    rows,
  };
}

async function steps(): Promise<Table> {
  const rows: Table['rows'] = [];
  for (const place of ['wrist', 'hip']) {
    for (const kind of ['walking', 'walking with stops', 'moving around a room']) {
      const walks = await loadCounts(`clemson-${place}`, new RegExp(`^${kind}/`));
      rows.push([`Clemson, ${place}: ${kind}`, stepError(walks), undefined, String(walks.length)]);
    }
  }
  const walks = await loadCounts('bangle-wrist', /^walking\//);
  rows.push(['Bangle: walking', stepError(walks), undefined, String(walks.length)]);
  for (const kind of ['driving', 'riding a train', 'working at a desk']) {
    const all = await loadCounts('bangle-wrist', new RegExp(`^${kind}/`));
    rows.push([`Bangle: ${kind}`, undefined, stepsAnHour(all).toFixed(0), String(all.length)]);
  }
  return { title: 'Steps', columns: ['', 'Error', 'Steps an hour', 'Recordings'], rows };
}

// uLift's files are named <person>_<date>-<time>.csv.
const personOf = ({ file }: Counted): string => file.split('_')[0];
const dayOf = ({ file }: Counted): string => file.split('-')[0];

export default async function (): Promise<Table[]> {
  return [await workouts(), await sets(), await steps()];
}
