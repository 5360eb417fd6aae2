import { existsSync } from 'node:fs';
import { dirname, basename, join } from 'node:path';
import { HarError } from '../../base/error.js';
import { decodeText } from '../../formats/bytes/text.js';
import { stretchOver, stretchesOfRuns } from '../../formats/labels/stretches.js';
import type { Column, RowBlock, RowLayout } from '../../formats/table/row-layout.js';
import { scanRows } from '../../formats/table/row-scanner.js';
import { parseTable, tableNumber } from '../../formats/table/table.js';
import { joinSamples } from '../../signal/crop.js';
import type { Channel, Recording, Stretch } from '../../signal/recording.js';
import { triad } from '../../signal/sensors.js';
import { canonicalUnit } from '../../signal/units.js';
import { readBytes } from '../file-access.js';

/** One of a dataset's files, with what its path says. */
export interface DatasetFile {
  path: string;
  subject: string;
  /** The dataset's id of the one activity in the file, if it holds only one. */
  activity?: string;
}

/** How to find and read a public dataset as it is downloaded. */
export interface Dataset {
  /** Matches the end of a file's path, with the groups `subject` and perhaps `activity`. */
  files: RegExp;
  /** Such a path, for the message when none is found. */
  example: string;
  /** Readable names for the dataset's ids. */
  activities: Readonly<Record<string, string>>;
  /** Whether `02` is subject `2`. */
  trimsZeros?: boolean;
  /** Whether the files of one folder are consecutive cuts of one recording. */
  joinsFolder?: boolean;
  /** Reads one file, or one folder's cuts. Labels are the dataset's own ids. */
  read(files: readonly DatasetFile[], warn: (message: string) => void): Take[];
}

type Take = Omit<Recording, 'events'> & Partial<Recording>;

/** A column that is a channel in the file's own unit, or plays another role. */
type FileColumn = Channel | Column;

const UNUSED: Column = { name: 'unused', role: 'skip' };
const label = (name: string): Column => ({ name, role: 'label' });
const ticks = (perSecond: number, name = 'time'): Column => ({ name, role: 'ticks', perSecond });
const COMMAS = { separator: ',' };
const SPACES = { separator: ' ' };
/** The unit of values whose scale the dataset's authors leave open. */
const ARBITRARY = 'a.u.';

/** The sequences of the Human Activity Sensing Consortium's corpus. */
const hasc: Dataset = {
  files: /(?<subject>person\d+)\/HASC\d+-acc\.csv$/,
  example: 'sequence/person101/HASC1001-acc.csv',
  activities: {
    stay: 'stay',
    walk: 'walk',
    jog: 'jog',
    skip: 'skip',
    stUp: 'stair up',
    stDown: 'stair down',
  },
  read([{ path }], warn) {
    const labels = path.replace(/-acc\.csv$/, '.label');
    if (!existsSync(labels)) return [];
    const samples = readColumns(path, [ticks(1), ...triad('acc', 'g')], COMMAS, warn);
    return [{ ...samples, stretches: hascStretches(labels) }];
  },
};

function hascStretches(path: string): Stretch[] {
  const text = decodeText(readBytes(path));
  if (!/^[^#\s]/m.test(text)) return [];
  const table = parseTable(text, { source: path });
  // A row with no end marks a moment, such as the press of a button.
  return table.rows
    .filter(({ cells }) => cells[1] !== '')
    .map((row) => ({
      start: tableNumber(table, row, 0, 'the start'),
      end: tableNumber(table, row, 1, 'the end'),
      label: row.cells[2],
    }));
}

/** The 50 wrists of SelfBACK (Sani et al., 2017). Its other folders repeat these people. */
const selfback: Dataset = {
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
  read([{ path, activity = '' }], warn) {
    const columns: FileColumn[] = [{ name: 'time', role: 'clock' }, ...triad('acc', 'g')];
    const samples = readColumns(path, columns, COMMAS, warn);
    return [{ ...samples, stretches: [stretchOver(samples.times, activity)] }];
  },
};

/** Daily and Sports Activities (Barshan and Altun). */
const dsads: Dataset = {
  files: /(?<activity>a\d\d)\/p(?<subject>\d+)\/s\d\d\.txt$/,
  example: 'data/a01/p1/s01.txt',
  joinsFolder: true,
  activities: {
    a01: 'sitting',
    a02: 'standing',
    a03: 'lying on back',
    a04: 'lying on right side',
    a05: 'ascending stairs',
    a06: 'descending stairs',
    a07: 'standing in elevator',
    a08: 'moving around in elevator',
    a09: 'walking',
    a10: 'walking on treadmill',
    a11: 'walking uphill on treadmill',
    a12: 'running on treadmill',
    a13: 'exercising on stepper',
    a14: 'exercising on cross trainer',
    a15: 'cycling recumbent',
    a16: 'cycling upright',
    a17: 'rowing',
    a18: 'jumping',
    a19: 'playing basketball',
  },
  read(files, warn) {
    const columns = ['torso', 'right_arm', 'left_arm', 'right_leg', 'left_leg'].flatMap((place) => [
      ...triad(`${place}_acc`, 'm/s²'),
      ...triad(`${place}_gyro`, 'rad/s'),
      ...triad(`${place}_mag`, ARBITRARY),
    ]);
    const [rateHz, segmentSamples] = [25, 125];
    const segments = files.map(({ path }) => {
      const segment = readColumns(path, columns, COMMAS, warn);
      // Timed by its number, so that a missing segment leaves a gap.
      const first = (Number(path.slice(-6, -4)) - 1) * segmentSamples;
      return { ...segment, times: segment.times.map((_, i) => (first + i) / rateHz) };
    });
    const { times, values } = joinSamples(segments);
    const [start, end] = [times[0], times[times.length - 1] + 1 / rateHz];
    const stretches = [{ start, end, label: files[0].activity ?? '' }];
    return [{ channels: segments[0].channels, times, values, stretches }];
  },
};

/** The accelerometers of WISDM's smartphone and smartwatch dataset (Weiss, 2019). */
function wisdm(device: 'watch' | 'phone'): Dataset {
  return {
    files: new RegExp(`data_(?<subject>\\d+)_accel_${device}\\.txt$`),
    example: `raw/${device}/accel/data_1600_accel_${device}.txt`,
    activities: {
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
    },
    read([{ path }], warn) {
      const time = ticks(1e9, 'timestamp');
      const columns = [UNUSED, label('activity'), time, ...triad('acc', 'm/s²')];
      const { channels, changes, ...all } = readColumns(path, columns, COMMAS, warn);
      // The clock jumps both ways between activities, so each run is a recording of its own.
      return changes.map(({ row, text }, index) => {
        const next = changes[index + 1]?.row ?? all.times.length;
        const times = all.times.slice(row, next);
        const values = all.values.slice(3 * row, 3 * next);
        return { channels, times, values, stretches: [stretchOver(times, text)] };
      });
    },
  };
}

const HAPT_HZ = 50;
const HAPT_FIRST_TRANSITION = 7;

/** Human Activities and Postural Transitions (Reyes-Ortiz et al., 2015). */
const hapt: Dataset = {
  files: /acc_exp\d+_user(?<subject>\d+)\.txt$/,
  example: 'RawData/acc_exp01_user01.txt',
  trimsZeros: true,
  activities: {
    1: 'walking',
    2: 'walking upstairs',
    3: 'walking downstairs',
    4: 'sitting',
    5: 'standing',
    6: 'lying',
    7: 'stand to sit',
    8: 'sit to stand',
    9: 'sit to lie',
    10: 'lie to sit',
    11: 'stand to lie',
    12: 'lie to stand',
  },
  read([{ path }], warn) {
    const layout = { ...SPACES, rateHz: HAPT_HZ };
    const gyroPath = join(dirname(path), basename(path).replace('acc', 'gyro'));
    const acc = readColumns(path, triad('acc', 'g'), layout, warn);
    const gyro = readColumns(gyroPath, triad('gyro', 'rad/s'), layout, warn);
    const { times } = acc;
    if (gyro.times.length !== times.length) {
      throw new HarError(
        'input',
        `${gyroPath}: expected ${times.length} rows like ${path} but found ${gyro.times.length}.`,
      );
    }
    const values = new Float32Array(6 * times.length);
    for (let i = 0; i < acc.values.length; i++) {
      const at = 2 * i - (i % 3);
      values[at] = acc.values[i];
      values[at + 3] = gyro.values[i];
    }
    const stretches = haptStretches(path, warn);
    const events = stretches
      .filter(({ label }) => Number(label) >= HAPT_FIRST_TRANSITION)
      .map(({ start, end, label }) => ({ time: (start + end) / 2, label }));
    return [{ channels: [...acc.channels, ...gyro.channels], times, values, stretches, events }];
  },
};

function haptStretches(path: string, warn: (message: string) => void): Stretch[] {
  const names = ['experiment', 'user', 'activity', 'first sample', 'last sample'];
  const columns = names.map((name) => ({ name, unit: null }));
  const labels = join(dirname(path), 'labels.txt');
  const { values } = readColumns(labels, columns, SPACES, warn);
  const wanted = Number(/exp(\d+)/.exec(basename(path))?.[1]);
  const stretches: Stretch[] = [];
  for (let at = 0; at < values.length; at += names.length) {
    if (values[at] !== wanted) continue;
    const [activity, first, last] = values.subarray(at + 2, at + 5);
    stretches.push({ start: (first - 1) / HAPT_HZ, end: last / HAPT_HZ, label: String(activity) });
  }
  return stretches;
}

/** Physical Activity Monitoring (Reiss and Stricker, 2012): its Protocol and Optional runs. */
const pamap2: Dataset = {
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
  read([{ path }], warn) {
    // The ±6 g accelerometer saturates and the orientation is invalid, so both are left out.
    const units = ['hand', 'chest', 'ankle'].flatMap((place) => [
      { name: `${place}_temperature`, unit: '°C' },
      ...triad(`${place}_acc`, 'm/s²'),
      ...Array<FileColumn>(3).fill(UNUSED),
      ...triad(`${place}_gyro`, 'rad/s'),
      ...triad(`${place}_mag`, 'µT'),
      ...Array<FileColumn>(4).fill(UNUSED),
    ]);
    const columns = [ticks(1), label('activity'), { name: 'heart_rate', unit: 'bpm' }, ...units];
    const samples = readColumns(path, columns, SPACES, warn);
    return [{ ...samples, stretches: stretchesOfRuns(samples.times, samples.changes) }];
  },
};

/**
 * The daily-living runs of OPPORTUNITY (Roggen et al., 2010). As in Matsuki et al., the Drill runs
 * are left out, and numbered doors and drawers share a name.
 */
const opportunity: Dataset = {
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
  read([{ path }], warn) {
    const otherTracks = Array<FileColumn>(6).fill(UNUSED);
    const columns = [ticks(1000), ...opportunityChannels(), ...otherTracks, label('gesture')];
    const samples = readColumns(path, columns, SPACES, warn);
    return [{ ...samples, stretches: stretchesOfRuns(samples.times, samples.changes) }];
  },
};

function opportunityChannels(): Channel[] {
  const each = (places: string, columns: (place: string) => Channel[]): Channel[] =>
    places.split(' ').flatMap(columns);
  const numbered = (name: string, count: number): Channel[] =>
    Array.from({ length: count }, (_, i) => ({ name: `${name}${i + 1}`, unit: ARBITRARY }));
  const objects = 'cup salami water cheese bread knife1 milk spoon sugar knife2 plate glass';
  const acc = (place: string): Channel[] => triad(`${place}_acc`, 'mg');
  return [
    ...each('right_knee_top hip left_upper_arm_top right_upper_arm_bottom left_hand', acc),
    ...each('back_small right_knee_bottom right_wrist right_upper_arm_top', acc),
    ...each('left_upper_arm_bottom left_wrist right_hand', acc),
    ...each('back right_upper_arm right_lower_arm left_upper_arm left_lower_arm', (place) => [
      ...acc(place),
      ...triad(`${place}_gyro`, ARBITRARY),
      ...triad(`${place}_mag`, ARBITRARY),
      ...numbered(`${place}_quaternion`, 4),
    ]),
    ...each('left_shoe right_shoe', (place) => [
      ...triad(`${place}_euler`, '°'),
      ...acc(`${place}_navigation`),
      ...acc(place),
      ...triad(`${place}_gyro`, ARBITRARY),
      ...triad(`${place}_navigation_gyro`, ARBITRARY),
      { name: `${place}_compass`, unit: '°' },
    ]),
    ...each(objects, (place) => [...acc(place), ...numbered(`${place}_turn`, 2)]),
    ...numbered('reed_switch', 13),
    ...each('door1 lazychair door2 dishwasher upper_drawer lower_drawer middle_drawer fridge', acc),
    ...each('tag1 tag2 tag3 tag4', (place) => triad(`${place}_position`, 'mm')),
  ];
}

/** The datasets that can be read, by name. */
export const DATASETS: Record<string, Dataset> = {
  hasc,
  selfback,
  dsads,
  'wisdm2019-watch': /* @__PURE__ */ wisdm('watch'),
  'wisdm2019-phone': /* @__PURE__ */ wisdm('phone'),
  hapt,
  pamap2,
  opportunity,
};

/** Reads a file of known columns, in canonical units. Its first line is skipped if it names them. */
function readColumns(
  path: string,
  fileColumns: readonly FileColumn[],
  layout: Pick<RowLayout, 'separator' | 'rateHz'>,
  warn: (message: string) => void,
): RowBlock & { channels: Channel[] } {
  const channels: Channel[] = [];
  const columns = fileColumns.map((column): Column => {
    if ('role' in column) return column;
    const known = canonicalUnit(column.unit ?? '');
    const slot = channels.push({ name: column.name, unit: known?.unit ?? column.unit }) - 1;
    return { name: column.name, role: 'value', slot, scale: known?.factor ?? 1 };
  });
  const headerRows = [columns.map(({ name }) => name.replace('acc_', ''))];
  const rows = { ...layout, source: path, columns, headerRows };
  return { ...scanRows(readBytes(path), rows, warn), channels };
}
