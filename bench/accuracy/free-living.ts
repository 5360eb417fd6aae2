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
  ["SelfBACK's level walking called walking", 'selfback', /^walking \w+(ly|st)$/, ['walking']],
];

export default async function (): Promise<Table[]> {
  const recognizer = (await loadPretrained('wrist')).withStep(5);
  const rows: Table['rows'] = [];
  for (const [title, dataset, played, counted] of ROWS) {
    if (!isChosen(dataset)) continue;
    const { recordings } = await loadDataset(dataset);
    const clips = clipsOf(recordings).filter(({ label }) => played.test(label));
    const answers = streamsOf(clips).flatMap((stream) => play(recognizer, stream));
    const called = answers.filter(({ best, refused }) => !refused && counted.includes(best));
    rows.push([title, called.length / answers.length, String(answers.length)]);
  }
  const notes = ['The wrist model with its default names and refusal.'];
  return [{ title: 'Free living', columns: ['', 'Share', 'Windows'], rows, notes }];
}
