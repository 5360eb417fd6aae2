import { existsSync } from 'node:fs';
import { decodeText } from '../../formats/bytes/text.js';
import { parseTable, tableNumber } from '../../formats/table/table.js';
import type { Stretch } from '../../signal/recording.js';
import { triad } from '../../signal/sensors.js';
import { readBytes } from '../file-access.js';
import { type Dataset, readColumns } from './dataset.js';

/** The sequences of the Human Activity Sensing Consortium's corpus. */
export const hasc: Dataset = {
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
  read([{ path, subject }], warn) {
    const labels = path.replace(/-acc\.csv$/, '.label');
    if (!existsSync(labels)) return [];
    const { channels, times, values } = readColumns(
      path,
      [{ name: 'time', role: 'ticks', perSecond: 1 }, ...triad('acc', 'g')],
      { separator: ',' },
      warn,
    );
    const stretches = readStretches(labels);
    return [{ channels, times, values, subject, source: path, stretches, events: [] }];
  },
};

function readStretches(path: string): Stretch[] {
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
