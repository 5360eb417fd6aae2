import { median } from 'd3-array';
import { loadPretrained } from 'zeroshot-har/pretrained';
import { clipsOf, play, streamsOf } from '../../src/evaluation/playback.js';
import { isChosen, loadDataset } from './datasets.js';
import type { Table } from './table.js';

const ON_FOOT = ['walking', 'jogging'];

/** The title of a row, its dataset, the activities that are played, and the labels that count. */
const ROWS: [string, string, RegExp, string[]][] = [
  ['PAAL called walking or jogging', 'paal', /./, ON_FOOT],
  ["Bangle's driving called walking or jogging", 'bangle', /^driving$/, ON_FOOT],
  ['HA24 called walking or jogging', 'ha24', /./, ON_FOOT],
  [
    "PAAL's washing, chores and dressing called resting",
    'paal',
    /washing|brushing|dusting|ironing|jacket|shoe/,
    ['resting'],
  ],
  ["SelfBACK's level walking called walking", 'selfback', /^walking \w+(ly|st)$/, ['walking']],
  ["SelfBACK's sitting called resting", 'selfback', /^sitting$/, ['resting']],
  ["SelfBACK's standing called resting", 'selfback', /^standing$/, ['resting']],
  ["SelfBACK's lying called resting", 'selfback', /^lying$/, ['resting']],
  ["HASC's stay called resting, on the body", 'hasc', /^stay$/, ['resting']],
  [
    "HAPT's postures called resting, on the body",
    'hapt',
    /^(sitting|standing|lying)$/,
    ['resting'],
  ],
];

export default async function (): Promise<Table[]> {
  const rows: Table['rows'] = [];
  const loaded = new Map<string, Awaited<ReturnType<typeof loadDataset>>>();
  for (const [title, name, played, counted] of ROWS) {
    if (!isChosen(name)) continue;
    const dataset = loaded.get(name) ?? (await loadDataset(name));
    loaded.set(name, dataset);
    const { recordings, placement } = dataset;
    const recognizer = (await loadPretrained(placement)).withStep(5);
    const clips = clipsOf(recordings).filter(({ label }) => played.test(label));
    const answers = streamsOf(clips).flatMap((stream) => play(recognizer, stream));
    const called = answers.filter(({ best, refused }) => !refused && counted.includes(best));
    const confidence = median(called, (it) => it.confidence);
    rows.push([title, called.length / answers.length, confidence, String(answers.length)]);
  }
  const notes = ['The pretrained models with their default names and refusal.'];
  return [
    { title: 'Free living', columns: ['', 'Share', 'Median confidence', 'Windows'], rows, notes },
  ];
}
