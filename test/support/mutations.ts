import { zipSync } from 'fflate';
import { gzipSync } from 'node:zlib';
import { HarError } from '../../src/base/error.js';
import { inspectRecording, parseRecordings } from '../../src/formats/index.js';
import { parseTable } from '../../src/formats/table/table.js';

const PIECES = [
  ...',;\t |"\n\r\0#-+.:eE()[]{}=%/xT0'.split(''),
  ...[
    '\r\n',
    '""',
    '\uFEFF',
    'NaN',
    '1e999',
    '-1e-999',
    '9'.repeat(40),
    '0'.repeat(400),
    ',,,,',
    'sep=;\n',
  ],
  ...[
    'label',
    'subject',
    'time',
    'date',
    '__proto__',
    'constructor',
    'sensor',
    ' (g)',
    'gravity_x',
    'gyro',
  ],
  ...[
    '01/02/2024 ',
    '23:59:60',
    '2024-02-30',
    'rate: 0 Hz\n',
    ' -> ',
    'x:1 y:2',
    'end',
    'duration',
  ],
].map((piece) => Buffer.from(piece));

/** A file with a few pieces cut, repeated, overwritten or put in. `next` gives numbers in [0, 1). */
export function mutate(file, next) {
  const below = (count) => Math.floor(next() * count);
  const change = (bytes) => {
    const at = below(next() < 0.5 ? Math.min(bytes.length, 120) : bytes.length);
    const [before, after] = [bytes.subarray(0, at), bytes.subarray(at)];
    const piece = PIECES[below(PIECES.length)];
    const everywhere = () =>
      Buffer.from(
        bytes
          .toString('latin1')
          .replaceAll(String.fromCharCode(bytes[at]), piece.toString('latin1')),
        'latin1',
      );
    return [
      () => Buffer.concat([before, piece, after]),
      () => Buffer.concat([before, piece, after.subarray(1 + below(8))]),
      () => Buffer.concat([before, after.subarray(1 + below(40))]),
      () => Buffer.concat([before, after.subarray(0, below(200)), after]),
      () => Buffer.concat([before, Buffer.of(below(256)), after.subarray(1)]),
      () => before,
      () => (bytes.length < 1e4 ? everywhere() : bytes),
    ][below(7)]();
  };
  let bytes = file;
  for (let count = 1 + below(4); count > 0; count--) bytes = change(bytes);
  if (next() > 0.1) return bytes;
  const packed = Buffer.from(
    next() < 0.5 ? gzipSync(bytes) : zipSync({ 'a.csv': bytes, 'Gyroscope.csv': file }),
  );
  return next() < 0.5 ? packed : change(packed);
}

/** Gives the bytes to every parser, and counts the sound results. Only a HarError is let pass. */
export function tryParsers(bytes, recording) {
  const check = (recordings) => {
    for (const { times, values, channels, stretches, events } of recordings) {
      const moments = [
        ...times,
        ...stretches.flatMap(({ start, end }) => [start, end]),
        ...events.map(({ time }) => time),
      ];
      const isSound =
        times.length > 0 &&
        values.length === times.length * channels.length &&
        moments.every(Number.isFinite) &&
        values.every((value) => Math.abs(value) !== Infinity);
      if (!isSound) throw new Error('The recording is malformed.');
    }
  };
  const parsers = [
    () => check(parseRecordings(bytes)),
    () => inspectRecording(bytes, { rateHz: 50, units: 'g', dateOrder: 'dmy' }),
    () =>
      check(
        parseRecordings([
          { name: 'walk.csv', bytes: recording },
          { name: 'walk.labels.csv', bytes },
        ]),
      ),
    () => parseTable(bytes),
  ];
  return parsers.filter((parse) => {
    try {
      parse();
      return true;
    } catch (error) {
      if (error instanceof HarError) return false;
      throw error;
    }
  }).length;
}
