import { HarError } from '../../base/error.js';
import { sliceSamples } from '../../signal/crop.js';
import type { Samples } from '../../signal/recording.js';
import type { PeekedFile } from '../bytes/input-file.js';
import { CHUNK_BYTES } from '../bytes/limits.js';
import { parseColumnName } from '../sensor/column-names.js';
import type { ReadOptions } from '../sensor/read-options.js';
import type { SensorFile } from '../sensor/sensor-file.js';
import { identifySensors } from '../sensor/sensors.js';
import { rescale } from '../sensor/units.js';
import { unixTimeIn } from '../table/time-zones.js';

/** A file in a device's own format, whose header has been read. */
export interface NativeFile {
  device: string;
  /** Whether a gyroscope's three axes, in deg/s, follow the acceleration in g. */
  hasGyroscope?: boolean;
  /** The zone that the file states for its wall clock. */
  timeZone?: string;
  /** Adds its samples to `out`, on the device's wall clock, and yields after each record. */
  decode(out: SampleBuffer, warn: (message: string) => void): Iterable<unknown>;
}

/** Room for decoded samples, which is emptied between records. */
export interface SampleBuffer extends Samples {
  width: number;
  /** The rows that it holds now, and all that it has held. */
  rows: number;
  total: number;
}

/** A moving view of a file, in which a record that starts before `limit` is whole or cut for good. */
export interface ByteWindow {
  bytes: Uint8Array;
  view: DataView;
  /** The next byte to read. */
  at: number;
  limit: number;
  end: number;
  /** The bytes passed over since the last sound record. */
  skipped: number;
}

const COLUMNS = 'acc_x (g),acc_y (g),acc_z (g),gyro_x (deg/s),gyro_y (deg/s),gyro_z (deg/s)';

/** Few enough rows to stay in the processor's cache. */
const BLOCK_ROWS = 2 ** 14;

/** The longest record of any of the formats, in bytes. */
export const LONGEST_RECORD = 2 ** 13;

/** Gives the next `count` rows, whose values are in place, their times. */
export function stampRows(out: SampleBuffer, count: number, start: number, rateHz: number): void {
  const { times, rows } = out;
  const period = 1 / rateHz;
  for (let i = 0; i < count; i++) times[rows + i] = start + i * period;
  out.rows += count;
  out.total += count;
}

/**
 * Yields a window at each sound record of a file, in constant memory. `sizeAt` gives the size of
 * the record at `window.at`, or 0 if it is not sound. Damage is passed over byte by byte, so that
 * it loses no other record, and is reported at the end.
 */
export function* soundRecords(
  chunks: Iterable<Uint8Array>,
  sizeAt: (window: ByteWindow) => number,
  warn: (message: string) => void,
): Generator<ByteWindow> {
  const bytes = new Uint8Array(CHUNK_BYTES + LONGEST_RECORD);
  const window = { bytes, view: new DataView(bytes.buffer), at: 0, limit: 0, end: 0, skipped: 0 };
  const lost = { parts: 0, bytes: 0 };
  function* scan(): Generator<ByteWindow> {
    while (window.at < window.limit) {
      const size = sizeAt(window);
      if (size > 0) yield window;
      else if (window.skipped === 0) lost.parts++;
      if (size === 0) lost.bytes++;
      window.skipped = size > 0 ? 0 : window.skipped + 1;
      window.at += size || 1;
    }
    bytes.copyWithin(0, window.at, window.end);
    [window.at, window.end] = [0, window.end - window.at];
  }
  for (const chunk of chunks) {
    for (let at = 0; at < chunk.length; at += CHUNK_BYTES) {
      const piece = chunk.subarray(at, at + CHUNK_BYTES);
      bytes.set(piece, window.end);
      window.limit = (window.end += piece.length) - LONGEST_RECORD;
      yield* scan();
    }
  }
  window.limit = window.end;
  yield* scan();
  const { skipped } = window;
  const parts = lost.parts - Math.sign(skipped);
  if (parts > 0)
    warn(
      `left out ${parts} damaged ${parts > 1 ? 'parts' : 'part'} of ${lost.bytes - skipped} bytes.`,
    );
  if (skipped > 0) warn(`left out the last ${skipped} bytes, which are cut short or damaged.`);
}

/** The value after `key:` in a header of such lines; empty if there is none. */
export function headerField(header: string, key: string): string {
  return new RegExp(`^${key}:(.*)`, 'im').exec(header)?.[1].replaceAll('\0', '').trim() ?? '';
}

/** The refusal of a file whose samples cannot be read without some part of its header. */
export function damagedHeader(name: string, what: string): HarError {
  return new HarError('input', `${name}: the file is damaged or cut short, and lacks ${what}.`);
}

/** A device's own file as a source of a recording. */
export function describeNative(
  file: PeekedFile,
  native: NativeFile,
  options: ReadOptions,
): SensorFile {
  const { name, isIncidental } = file;
  const timeZone = native.timeZone ?? options.timeZone;
  const names = COLUMNS.split(',', native.hasGyroscope ? 6 : 3);
  const columns = names.map((text, index) => ({ index, name: parseColumnName(text) }));
  const zoneNote = timeZone
    ? `The time zone is ${timeZone}.`
    : 'It states no time zone, so its clock is taken as UTC.';
  return {
    name,
    isIncidental,
    device: {},
    measures: identifySensors(columns, { source: name, device: {} }, options),
    notes: [`Recognized as a file of ${native.device}.`, zoneNote],
    clock: { perSecond: 1, timeZone, isWallClock: !timeZone },
    *read(measures, warn) {
      // A device's clock does not follow summer time, so the offset at its start holds throughout.
      let ahead: number | undefined;
      const report = (message: string): void => warn?.(`${name}: ${message}`);
      for (const { times, values } of blocksOf(native, columns.length, report)) {
        ahead ??= times[0] - unixTimeIn(timeZone, times[0]);
        if (ahead !== 0) for (let i = 0; i < times.length; i++) times[i] -= ahead;
        rescale(values, measures);
        yield { times, values, changes: [] };
      }
      if (ahead !== undefined) return;
      const problem = 'the file holds no sound raw samples. It is empty, damaged or cut short.';
      throw new HarError('input', `${name}: ${problem}`);
    },
  };
}

/** The samples in blocks, whose arrays are reused. A full block has room for one more record. */
function* blocksOf(
  native: NativeFile,
  width: number,
  warn: (message: string) => void,
): Generator<Samples> {
  const times = new Float64Array(BLOCK_ROWS + LONGEST_RECORD);
  const out = { times, values: new Float32Array(times.length * width), width, rows: 0, total: 0 };
  // eslint-disable-next-line @typescript-eslint/no-unused-vars -- a step only marks the end of a record
  for (const _ of native.decode(out, warn)) {
    if (out.rows < BLOCK_ROWS) continue;
    yield sliceSamples(out, 0, out.rows);
    out.rows = 0;
  }
  if (out.rows > 0) yield sliceSamples(out, 0, out.rows);
}
