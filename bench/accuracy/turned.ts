import { cropRecording, type Recognizer, type Recording } from 'zeroshot-har';
import { loadPretrained } from 'zeroshot-har/pretrained';
import { clipsOf, play } from '../../src/evaluation/playback.js';
import { average } from '../../src/metrics/average.js';
import { groupBy } from '../../src/metrics/splits.js';
import { loadDataset } from './datasets.js';
import type { Table } from './table.js';
import { workouts } from './timelines.js';

/** What a device reads once it is worn another way. */
type Turn = (x: number, y: number, z: number) => number[];

/** A turn about the axis through a phone's screen. */
export function turnedBy(degrees: number): Turn {
  const [cos, sin] = [Math.cos, Math.sin].map((of) => of((degrees * Math.PI) / 180));
  return (x, y, z) => [cos * x - sin * y, sin * x + cos * y, z];
}

/** The other wrist mirrors a movement that both arms make, along the forearm. */
const mirrored: Turn = (x, y, z) => [-x, y, z];

/** Turns each three-axis sensor of a recording. */
function turned(recording: Recording, turn: Turn): Recording {
  const values = recording.values.slice();
  for (let i = 0; i < values.length; i += 3)
    values.set(turn(values[i], values[i + 1], values[i + 2]), i);
  return { ...recording, values };
}

/** The share of the taught activities' windows that get their label, with refusal on. */
export function rightAfter(sessions: [Recognizer, Recording][], turn = turnedBy(0)): number {
  const answers = sessions.flatMap(([recognizer, recording]) => {
    const clips = clipsOf([turned(recording, turn)]);
    const taught = clips.filter(({ label }) => recognizer.activities.includes(label));
    return taught.length > 0 ? play(recognizer, taught) : [];
  });
  return average(answers.map(({ best, truth, refused }) => Number(best === truth && !refused)));
}

/** Each person shows 15 s of three activities in one recording, and does them in their next. */
export async function phoneSessions(): Promise<[Recognizer, Recording][]> {
  const blank = await loadPretrained('body', []);
  const { recordings } = await loadDataset('hapt');
  return groupBy(recordings, ({ subject = '' }) => subject).flatMap(([first, next], person) => {
    const long = first.stretches.filter(({ start, end }) => end - start >= 10);
    const taught = groupBy(long, ({ label }) => label)
      .filter((_, index) => (index + person) % 2 === 0)
      .reduce(
        (recognizer, [{ label, start, end }]) =>
          recognizer.withExamples(label, cropRecording(first, start, Math.min(end, start + 15))),
        blank,
      );
    return next && long.length > 0 ? [[taught, next]] : [];
  });
}

export default async function (): Promise<Table[]> {
  const [phones, watches] = [await phoneSessions(), await workouts(5)];
  const rows = [
    ['HAPT, the phone upside down', rightAfter(phones), rightAfter(phones, turnedBy(180))],
    ['HAPT, the phone turned by 20°', rightAfter(phones), rightAfter(phones, turnedBy(20))],
    ['HAPT, the phone on its side', rightAfter(phones), rightAfter(phones, turnedBy(90))],
    ['uLift on another day, the other wrist', rightAfter(watches), rightAfter(watches, mirrored)],
  ];
  return [{ title: 'Taught one way, worn another', columns: ['', 'As taught', 'Turned'], rows }];
}
