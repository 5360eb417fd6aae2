import { cropRecording, type Recording } from 'zeroshot-har';
import { loadActivitySpace } from 'zeroshot-har/english';
import { loadPretrained, suggestNames } from 'zeroshot-har/pretrained';
import { clipsOf, type Clip } from '../../src/evaluation/playback.js';
import { average } from '../../src/metrics/average.js';
import { groupIndices, spreadOver } from '../../src/numeric/indices.js';
import { loadDataset, SIX_DATASETS, tabulate } from './datasets.js';
import type { Table } from './table.js';

const CLIPS_PER_ACTIVITY = 12;
const MOST_SECONDS = 20;

const lasts = ({ start, end }: Clip): number => end - start;
const share = (hits: boolean[]): number => average(hits.map(Number));
const samplesOf = ({ recording, start, end }: Clip, seconds = Infinity): Recording =>
  cropRecording(recording, start, Math.min(end, start + seconds));

function byActivity(clips: Clip[]): Clip[][] {
  return groupIndices(clips.keys(), (i) => clips[i].label).map((all) => all.map((i) => clips[i]));
}

/** PAAL's clips, each given alone to the wrist model with the 24 names. */
export async function shortClips(): Promise<Table[]> {
  const { recordings, activities } = await loadDataset('paal');
  const named = await loadPretrained('wrist', Object.values(activities));
  const recognizer = named.withRefusal(false);
  const clips = clipsOf(recordings);
  const rows = [0, 1.5, 3, 5].map((least, i, bounds) => {
    const most = bounds[i + 1] ?? Infinity;
    const own = clips.filter((clip) => lasts(clip) >= least && lasts(clip) < most);
    const labels = own.map((clip) => recognizer.classify(samplesOf(clip, 6))[0]?.label);
    const right = share(own.map(({ label }, c) => labels[c] === activities[label]));
    return [`${least} to ${most} s`, String(own.length), share(labels.map(Boolean)), right];
  });
  const notes = ['The first window of each clip, with refusal off. Guessing is right for 0.042.'];
  return [{ title: 'Short clips', columns: ['', 'Clips', 'Answered', 'Right'], rows, notes }];
}

/** How often a clip's own lexicon entry is suggested first, or among the first five. */
export async function suggestions(): Promise<Table[]> {
  const space = await loadActivitySpace({ text: false });
  const table = await tabulate(SIX_DATASETS, async (name) => {
    const { recordings, activities, placement } = await loadDataset(name);
    const names = Object.values(activities);
    await space.prepare(names);
    const ranks: number[][] = [];
    for (const all of byActivity(clipsOf(recordings).filter((clip) => lasts(clip) >= 2))) {
      const own = activities[all[0].label] ?? all[0].label;
      if (!names.includes(own)) continue;
      const [entry] = space.explain(own).entries;
      ranks.push([]);
      for (const i of spreadOver(all.length, CLIPS_PER_ACTIVITY)) {
        const suggested = await suggestNames(placement, samplesOf(all[i], MOST_SECONDS));
        ranks.at(-1)?.push(suggested.findIndex((it) => it.name === entry));
      }
    }
    const top = (k: number): number =>
      average(ranks.map((own) => share(own.map((rank) => rank >= 0 && rank < k))));
    return { 'Top-1': top(1), 'Top-5': top(5) };
  });
  const notes = [
    `Up to ${CLIPS_PER_ACTIVITY} clips of up to ${MOST_SECONDS} s an activity, among ${space.activities.length} names, with no upright stated.`,
  ];
  return [{ title: 'Suggested names', ...table, notes }];
}
