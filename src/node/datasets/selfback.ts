import { stretchOver } from '../../formats/labels/stretches.js';
import { triad } from '../../signal/sensors.js';
import { type Dataset, readColumns } from './dataset.js';

/** The 50 wrists of SelfBACK (Sani et al., 2017). Its other folders repeat these people. */
export const selfback: Dataset = {
  files: /wrist50\/(?<activity>[^/]+)\/(?<subject>[^/]+)\.csv$/,
  example: 'raw/9_class/wrist50/jogging/026.csv',
  activities: {
    downstairs: 'walking downstairs',
    jogging: 'jogging',
    lying: 'lying',
    sitting: 'sitting',
    standing: 'standing',
    upstairs: 'walking upstairs',
    walk_fast: 'walking fast',
    walk_mod: 'walking moderately',
    walk_slow: 'walking slowly',
  },
  read([{ path, subject, activity = '' }], warn) {
    const { channels, times, values } = readColumns(
      path,
      [{ name: 'time', role: 'clock' }, ...triad('acc', 'g')],
      { separator: ',' },
      warn,
    );
    const stretches = [stretchOver(times, activity)];
    return [{ channels, times, values, subject, source: path, stretches, events: [] }];
  },
};
