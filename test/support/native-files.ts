import { zipSync } from 'fflate';

// Encoders of the devices' own formats, written from their makers' descriptions. Each takes rows of
// whole counts, and starts at WALL on the device's clock.

export const WALL = Date.UTC(2024, 2, 7, 9) / 1000;

/** Rows of counts that differ from their neighbours, within ±`size`. */
export const countsOf = (rows, axes = 3, size = 500) =>
  Array.from({ length: rows }, (_, row) =>
    Array.from(
      { length: axes },
      (_, axis) => Math.round(size * Math.sin(0.37 * row + 2 * axis)) + 0,
    ),
  );

const groups = (rows, size) =>
  Array.from({ length: Math.ceil(rows.length / size) }, (_, i) =>
    rows.slice(i * size, (i + 1) * size),
  );

/** Sets the last word of a block of `.cwa`, so that all add up to zero. */
export function sealBlock(block) {
  let sum = 0;
  for (let at = 0; at < 510; at += 2) sum += block.readUInt16LE(at);
  block.writeUInt16LE(-sum & 0xffff, 510);
  return block;
}

/** Axivity at a nominal 100 Hz. Rows of six are the gyroscope, then the acceleration. */
export function cwa(
  rows,
  { packed = false, exponent = 0, scales = 0, trueHz = 100, zone = -1, firstBlock = 0 } = {},
) {
  const axes = rows[0].length;
  const size = packed ? 120 : 240 / axes;
  const header = Buffer.alloc(1024, 0x20);
  header.write('MD\xfc\x03', 'latin1');
  header.writeInt16LE(zone, 42);
  const blocks = groups(rows, size).map((own, nth) => {
    const index = firstBlock + nth;
    const block = Buffer.alloc(512);
    const time = WALL + (index * size + own.length) / trueHz;
    const date = new Date(1000 * Math.floor(time));
    const fraction = Math.floor((time % 1) * 32768);
    const fields = [
      date.getUTCMonth() + 1,
      date.getUTCDate(),
      date.getUTCHours(),
      date.getUTCMinutes(),
      date.getUTCSeconds(),
    ];
    block.write('AX\xfc\x01', 'latin1');
    block.writeUInt16LE(0x8000 | fraction, 4);
    block.writeUInt32LE(index, 10);
    block.writeUInt32LE(
      fields.reduce(
        (bits, field, i) => bits * [16, 32, 32, 64, 64][i] + field,
        date.getUTCFullYear() - 2000,
      ),
      14,
    );
    block.writeUInt16LE(scales | 0x155, 18);
    block.set([0x4a, packed ? 0x30 : 16 * axes + 2], 24);
    block.writeInt16LE(own.length - Math.floor((100 * fraction) / 32768), 26);
    block.writeUInt16LE(own.length, 28);
    if (!packed) own.flat().forEach((count, i) => block.writeInt16LE(count, 30 + 2 * i));
    else {
      const word = ([x, y, z]) =>
        (exponent << 30) | ((z & 1023) << 20) | ((y & 1023) << 10) | (x & 1023);
      own.forEach((row, i) => block.writeInt32LE(word(row), 30 + 4 * i));
    }
    return sealBlock(block);
  });
  return Buffer.concat([header, ...blocks]);
}

const hex = (count) => (count & 0xfff).toString(16).padStart(3, '0').toUpperCase();

/** GENEActiv at 50 Hz, with a gain of 25,000 and offsets of 100, -200 and 300. */
export function geneactiv(rows, { zone = 'GMT -04:00', end = '\r\n', rate = '50.0' } = {}) {
  const pages = groups(rows, 300).flatMap((own, index) => [
    'Recorded Data',
    'Device Unique Serial Code:000001',
    `Sequence Number:${index}`,
    `Page Time:${new Date(1000 * (WALL + 6 * index)).toISOString().replace(/T(.*)\.(.*)Z/, ' $1:$2')}`,
    ...['Unassigned:', 'Temperature:28.2', 'Battery voltage:4.1', 'Device Status:Recording'],
    `Measurement Frequency:${rate}`,
    own.map((row) => `${row.map(hex).join('')}01C`).join(''),
  ]);
  const calibration = [...'xyz'].flatMap((axis, i) => [
    `${axis} gain:25000`,
    `${axis} offset:${[100, -200, 300][i]}`,
  ]);
  const top = [
    'Device Identity',
    'Device Type:GENEActiv',
    `Time Zone:${zone}`,
    'Subject Notes:\0\0\0',
    ...calibration,
  ];
  return Buffer.from(
    [...top, `Number of Pages:${Math.ceil(rows.length / 300)}`, '', ...pages, ''].join(end),
  );
}

/** ActiGraph's samples of twelve bits. */
export function twelves(rows) {
  const digits = rows.map(([x, y, z]) => [y, x, z].map(hex).join('')).join('');
  return Buffer.from(digits.length % 2 ? `${digits}0` : digits, 'hex');
}

/** A record of `log.bin`, `second`s after the start. */
export function logRecord(type, second, payload) {
  const record = Buffer.concat([
    Buffer.of(0x1e, type, 0, 0, 0, 0, 0, 0),
    Buffer.from(payload),
    Buffer.of(0),
  ]);
  record.writeUInt32LE(WALL + second, 2);
  record.writeUInt16LE(record.length - 9, 6);
  record[record.length - 1] = ~record.reduce((sum, byte) => sum ^ byte);
  return record;
}

/** A record for each second of rows at 30 Hz, of type 0 or 26. */
export const activityRecords = (rows, type, from = 0) =>
  groups(rows, 30).map((own, i) =>
    logRecord(
      type,
      from + i,
      type === 0 ? twelves(own) : new Uint8Array(Int16Array.from(own.flat()).buffer),
    ),
  );

/** The parameters of a device with 256 counts to the g. */
export const parameters = (features = 4) =>
  logRecord(21, 0, Buffer.from(`0000370000004009010002000${features}000000`, 'hex'));

export const ticks = (second) => `${WALL + second + 62_135_596_800}0000000`;

/** The zip around a `log.bin` or an `activity.bin`. */
export function gt3x(files, info = {}, level = 0) {
  const fields = {
    'Serial Number': 'TAS000',
    'Sample Rate': 30,
    'Start Date': ticks(0),
    TimeZone: '01:00:00',
    ...info,
  };
  const text = Object.entries(fields)
    .map(([key, value]) => `${key}: ${value}\r\n`)
    .join('');
  return Buffer.from(zipSync({ ...files, 'info.txt': Buffer.from(text) }, { level }));
}
