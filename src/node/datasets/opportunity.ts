import { stretchesOfRuns } from '../../formats/labels/stretches.js';
import type { Channel } from '../../signal/recording.js';
import { triad } from '../../signal/sensors.js';
import { ARBITRARY_UNIT, type Dataset, type FileColumn, readColumns, UNUSED } from './dataset.js';

const WORN = [
  'right_knee_top hip left_upper_arm_top right_upper_arm_bottom left_hand back_small',
  'right_knee_bottom right_wrist right_upper_arm_top left_upper_arm_bottom left_wrist right_hand',
];
const INERTIAL = ['back right_upper_arm right_lower_arm left_upper_arm left_lower_arm'];
const OBJECTS = ['cup salami water cheese bread knife1 milk spoon sugar knife2 plate glass'];
const FURNITURE = [
  'door1 lazychair door2 dishwasher upper_drawer lower_drawer middle_drawer fridge',
];
const REED_SWITCHES = 13;
const OTHER_LABEL_TRACKS = 6;

/**
 * The daily-living runs of OPPORTUNITY (Roggen et al., 2010). As in Matsuki et al., the Drill runs
 * are left out, and numbered doors and drawers share a name.
 */
export const opportunity: Dataset = {
  files: /S(?<subject>\d)-ADL\d\.dat$/,
  example: 'OpportunityUCIDataset/dataset/S1-ADL1.dat',
  activities: {
    406516: 'Open Door',
    406517: 'Open Door',
    404516: 'Close Door',
    404517: 'Close Door',
    406520: 'Open Fridge',
    404520: 'Close Fridge',
    406505: 'Open Dishwasher',
    404505: 'Close Dishwasher',
    406519: 'Open Drawer',
    406511: 'Open Drawer',
    406508: 'Open Drawer',
    404519: 'Close Drawer',
    404511: 'Close Drawer',
    404508: 'Close Drawer',
    408512: 'Clean Table',
    407521: 'Drink from Cup',
    405506: 'Toggle Switch',
  },
  read([{ path, subject }], warn) {
    const { changes, ...samples } = readColumns(
      path,
      [
        { name: 'time', role: 'ticks', perSecond: 1000 },
        ...sensorColumns(),
        ...Array<FileColumn>(OTHER_LABEL_TRACKS).fill(UNUSED),
        { name: 'gesture', role: 'label' },
      ],
      { separator: ' ' },
      warn,
    );
    const stretches = stretchesOfRuns(samples.times, changes);
    return [{ ...samples, subject, source: path, stretches, events: [] }];
  },
};

function sensorColumns(): Channel[] {
  const each = (places: string[], columns: (place: string) => Channel[]): Channel[] =>
    places.join(' ').split(' ').flatMap(columns);
  const acc = (place: string): Channel[] => triad(`${place}_acc`, 'mg');
  return [
    ...each(WORN, acc),
    ...each(INERTIAL, (place) => [
      ...acc(place),
      ...triad(`${place}_gyro`, ARBITRARY_UNIT),
      ...triad(`${place}_mag`, ARBITRARY_UNIT),
      ...numbered(`${place}_quaternion`, 4),
    ]),
    ...each(['left_shoe right_shoe'], (place) => [
      ...triad(`${place}_euler`, '°'),
      ...acc(`${place}_navigation`),
      ...acc(place),
      ...triad(`${place}_gyro`, ARBITRARY_UNIT),
      ...triad(`${place}_navigation_gyro`, ARBITRARY_UNIT),
      { name: `${place}_compass`, unit: '°' },
    ]),
    ...each(OBJECTS, (place) => [...acc(place), ...numbered(`${place}_turn`, 2)]),
    ...numbered('reed_switch', REED_SWITCHES),
    ...each(FURNITURE, acc),
    ...each(['tag1 tag2 tag3 tag4'], (place) => triad(`${place}_position`, 'mm')),
  ];
}

function numbered(name: string, count: number): Channel[] {
  return Array.from({ length: count }, (_, i) => ({
    name: `${name}${i + 1}`,
    unit: ARBITRARY_UNIT,
  }));
}
