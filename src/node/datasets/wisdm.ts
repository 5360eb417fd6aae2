import { stretchOver } from '../../formats/labels/stretches.js';
import { triad } from '../../signal/sensors.js';
import { type Dataset, readColumns, UNUSED } from './dataset.js';

const ACTIVITIES = {
  A: 'walking',
  B: 'jogging',
  C: 'climbing stairs',
  D: 'sitting',
  E: 'standing',
  F: 'typing',
  G: 'brushing teeth',
  H: 'eating soup',
  I: 'eating chips',
  J: 'eating pasta',
  K: 'drinking from cup',
  L: 'eating sandwich',
  M: 'kicking ball',
  O: 'playing catch',
  P: 'dribbling basketball',
  Q: 'writing',
  R: 'clapping',
  S: 'folding clothes',
};

/** The accelerometers of WISDM's smartphone and smartwatch dataset (Weiss, 2019). */
export function wisdm(device: 'watch' | 'phone'): Dataset {
  return {
    files: new RegExp(`data_(?<subject>\\d+)_accel_${device}\\.txt$`),
    example: `raw/${device}/accel/data_1600_accel_${device}.txt`,
    activities: ACTIVITIES,
    read([{ path, subject }], warn) {
      const { channels, changes, ...all } = readColumns(
        path,
        [
          UNUSED,
          { name: 'activity', role: 'label' },
          { name: 'timestamp', role: 'ticks', perSecond: 1e9 },
          ...triad('acc', 'm/s²'),
        ],
        { separator: ',' },
        warn,
      );
      // The clock jumps both ways between activities, so each run is a recording of its own.
      return changes.map(({ row, text }, index) => {
        const next = changes[index + 1]?.row ?? all.times.length;
        const times = all.times.slice(row, next);
        const values = all.values.slice(3 * row, 3 * next);
        const stretches = [stretchOver(times, text)];
        return { channels, times, values, subject, source: path, stretches, events: [] };
      });
    },
  };
}
