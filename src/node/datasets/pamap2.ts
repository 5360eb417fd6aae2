import { stretchesOfRuns } from '../../formats/labels/stretches.js';
import { triad } from '../../signal/sensors.js';
import { type Dataset, type FileColumn, readColumns, UNUSED } from './dataset.js';

/** Physical Activity Monitoring (Reiss and Stricker, 2012): its Protocol and Optional runs. */
export const pamap2: Dataset = {
  files: /subject(?<subject>1\d\d)\.dat$/,
  example: 'PAMAP2_Dataset/Protocol/subject101.dat',
  activities: {
    1: 'lying',
    2: 'sitting',
    3: 'standing',
    4: 'walking',
    5: 'running',
    6: 'cycling',
    7: 'Nordic walking',
    9: 'watching TV',
    10: 'computer work',
    11: 'car driving',
    12: 'ascending stairs',
    13: 'descending stairs',
    16: 'vacuum cleaning',
    17: 'ironing',
    18: 'folding laundry',
    19: 'house cleaning',
    20: 'playing soccer',
    24: 'rope jumping',
  },
  read([{ path, subject }], warn) {
    const { changes, ...samples } = readColumns(
      path,
      [
        { name: 'time', role: 'ticks', perSecond: 1 },
        { name: 'activity', role: 'label' },
        { name: 'heart_rate', unit: 'bpm' },
        ...['hand', 'chest', 'ankle'].flatMap(unitColumns),
      ],
      { separator: ' ' },
      warn,
    );
    const stretches = stretchesOfRuns(samples.times, changes);
    return [{ ...samples, subject, source: path, stretches, events: [] }];
  },
};

/** The ±6 g accelerometer saturates and the orientation is invalid, so both are left out. */
function unitColumns(place: string): FileColumn[] {
  return [
    { name: `${place}_temperature`, unit: '°C' },
    ...triad(`${place}_acc`, 'm/s²'),
    ...Array<FileColumn>(3).fill(UNUSED),
    ...triad(`${place}_gyro`, 'rad/s'),
    ...triad(`${place}_mag`, 'µT'),
    ...Array<FileColumn>(4).fill(UNUSED),
  ];
}
