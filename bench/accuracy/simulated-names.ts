import { simulateRecording } from 'zeroshot-har';
import { loadPretrained, type Placement } from 'zeroshot-har/pretrained';
import { average } from '../../src/metrics/average.js';
import { simulatedActivities } from '../../src/simulation/simulator.js';
import type { Table } from './table.js';

/** The models were trained on other simulated people. */
const PEOPLE = ['ann', 'bo', 'cy'];

/** For each simulated activity, the share of its windows that get its name once that is declared. */
export async function recognizedShares(
  placement: Placement,
  upright: 'x' | 'walking',
  activities = simulatedActivities(),
): Promise<Map<string, number>> {
  const everyday = await loadPretrained(placement, undefined, { upright });
  const shareOf = (activity: string): number => {
    const recognizer = everyday.withActivity(activity);
    const windows = PEOPLE.flatMap((subject) =>
      recognizer.classify(
        simulateRecording([{ activity, seconds: 10.5 }], { subject, placement, rateHz: 20 }),
      ),
    );
    return average(windows.map(({ label }) => Number(label === activity)));
  };
  return new Map(activities.map((activity) => [activity, shareOf(activity)]));
}

export default async function (): Promise<Table[]> {
  const rows: Table['rows'] = [];
  for (const placement of ['wrist', 'body'] as const) {
    for (const upright of ['x', 'walking'] as const) {
      const shares = [...(await recognizedShares(placement, upright))];
      const missed = shares.filter(([, share]) => share < 0.5).map(([name]) => name);
      const title = `${placement}, upright ${upright === 'x' ? 'known' : 'unknown'}`;
      const windows = average(shares.map(([, share]) => share));
      rows.push([title, windows, 1 - missed.length / shares.length, missed.join(', ')]);
    }
  }
  const columns = ['', 'Windows', 'Activities', 'Recognized in under half of their windows'];
  const notes = ['Each simulated activity is declared by name, beside the default names.'];
  return [{ title: 'Simulated activities by name', columns, rows, notes }];
}
