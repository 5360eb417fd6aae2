import { readFileSync } from 'node:fs';
import { beforeAll, expect, test } from 'vitest';
import { evaluateEvents, preset } from 'zeroshot-har';
import { readDataset } from 'zeroshot-har/node';
import smoothingTables from '../../bench/accuracy/smoothing.js';
import { dataPath, describeWithData } from '../support/real-data.js';

const protocol = JSON.parse(
  readFileSync(new URL('../../protocols/events-hapt.json', import.meta.url), 'utf8'),
);

describeWithData('events on HAPT', () => {
  let recordings;
  beforeAll(async () => {
    recordings = await readDataset('hapt', dataPath('hapt'), { activities: protocol.events });
  });

  test('the default passes an event F1 of 0.93 and an accuracy at EER of 0.995', async () => {
    const result = await evaluateEvents(recordings, protocol);
    expect(result.eventF1).toBeGreaterThan(0.93);
    expect(result.accuracyAtEer).toBeGreaterThan(0.995);
    expect(result.falseAlarmsPerHour).toBeLessThan(4);
  });

  test("one person's examples find most of other people's events", async () => {
    const kept = recordings.filter(({ subject }) =>
      [...protocol.testSubjects, '1'].includes(subject),
    );
    expect((await evaluateEvents(kept, protocol)).eventF1).toBeGreaterThan(0.65);
  });

  test('the raw Viterbi score is as weak as in hmmlearn, and a background model mends it', async () => {
    const paper = preset('clarkson');
    const raw = await evaluateEvents(recordings, protocol, {
      ...paper,
      windowSeconds: 4,
      hmm: { ...paper.hmm, states: 5 },
    });
    expect(Math.abs(raw.accuracyAtEer - 0.71)).toBeLessThan(0.06);
    expect(raw.eventF1).toBeLessThan(0.1);
    const mended = await evaluateEvents(recordings, protocol, { windowSeconds: 4, hmm: {} });
    expect(mended.eventF1).toBeGreaterThan(0.68);
  });
});

describeWithData('smoothing on HASC', () => {
  test('a timeline is more accurate than single windows, with far fewer changes', async () => {
    const [
      {
        rows: [windows, , timeline],
      },
    ] = await smoothingTables();
    expect(timeline[1]).toBeGreaterThan(Number(windows[1]) + 0.005);
    expect(timeline[1]).toBeGreaterThan(0.94);
    expect(Number(timeline[3])).toBeLessThan(Number(windows[3]) / 2);
  });
});
