// Turns a workout into its log, after one set of each exercise was shown.
//
//   node examples/workout-log.js                                      a simulated workout
//   node examples/workout-log.js WORKOUT squat=SET "push up=SET"...   exports from a watch
import { simulateRecording } from 'zeroshot-har';
import { readRecording } from 'zeroshot-har/node';
import { loadPretrained } from 'zeroshot-har/pretrained';

const [path, ...lessons] = process.argv.slice(2);
const { workout, shown } = path ? await read() : simulate();

let recognizer = await loadPretrained('wrist', []);
for (const [name, set] of shown) recognizer = recognizer.withExamples(name, set);

const log = new Map();
for (const { label, count } of recognizer.timeline(workout).segments) {
  if (label !== null && count !== null) log.set(label, [...(log.get(label) ?? []), count]);
}
for (const [name, counts] of log) {
  console.log(
    `${name}: ${counts.length} ${counts.length > 1 ? 'sets' : 'set'} of ${counts.join(', ')}`,
  );
}

async function read() {
  const shown = [];
  for (const lesson of lessons) {
    const [name, file] = lesson.split(/=(.*)/);
    shown.push([name, await readRecording(file)]);
  }
  return { workout: await readRecording(path), shown };
}

function simulate() {
  console.log('This workout is simulated. Give files for a real one.\n');
  const names = ['bicep curls', 'lateral raises'];
  const rest = { activity: 'standing', seconds: 40 };
  const plan = names.flatMap((activity) =>
    [30, 25, 20].flatMap((seconds) => [rest, { activity, seconds }]),
  );
  return {
    workout: simulateRecording([...plan, rest], { subject: 'a', seed: 1 }),
    shown: names.map((activity) => [
      activity,
      simulateRecording([{ activity, seconds: 25 }], { subject: 'a' }),
    ]),
  };
}
