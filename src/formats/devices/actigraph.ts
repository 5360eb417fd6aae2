import { HarError } from '../../base/error.js';
import type { PeekedFile } from '../bytes/input-file.js';
import { CHUNK_BYTES } from '../bytes/limits.js';
import { decodeText, firstBytes } from '../bytes/text.js';
import type { ZipEntry } from '../bytes/zip.js';
import { parseNumber } from '../table/numbers.js';
import { DAY, parseZone } from '../table/time-zones.js';
import {
  type ByteWindow,
  damagedHeader,
  headerField,
  LONGEST_RECORD,
  type NativeFile,
  type SampleBuffer,
  soundRecords,
  stampRows,
} from './native-file.js';

// ActiGraph's .gt3x files, after its GT3X-File-Format and NHANES-GT3X-File-Format: a zip of
// info.txt with log.bin, a series of records, or on older devices with activity.bin, bare samples.

/** What `info.txt` says. Times are seconds on the device's wall clock; unknown numbers are NaN. */
interface Info {
  source: string;
  rateHz: number;
  countsPerG: number;
  start: number;
  end: number;
  /** One firmware turned the axes by a quarter about z. */
  isTurned: boolean;
}

const enum Type {
  PackedActivity = 0,
  Event = 3,
  Parameters = 21,
}

/** The records that hold a second of samples, and the size of one sample in each. */
const SAMPLE_BYTES: Record<number, number | undefined> = { 0: 4.5, 26: 6 };
const RECORD_MARK = 0x1e;
const [ENTER_SLEEP, FEATURES, SLEEP_FEATURE, SCALE] = [0x08, 0x20001, 0b100, 0x370000];
/** .NET's ticks of 100 ns count from the year 1. */
const SECONDS_BEFORE_1970 = 62_135_596_800;
const YEAR_2005 = 1.1e9;

/** Opens a `.gt3x` file, if this is one. */
export function openActigraph(file: PeekedFile): NativeFile | undefined {
  const entry = (name: string): ZipEntry | undefined =>
    file.entries?.find((each) => each.name === name);
  const textOf = (name: string): string =>
    decodeText(firstBytes(entry(name)?.chunks() ?? [], CHUNK_BYTES));
  const samples = entry('log.bin') ?? entry('activity.bin');
  if (!samples) return undefined;
  if (/"isCalibrated"\s*:\s*false/.test(textOf('calibration.json'))) {
    throw new HarError(
      'unsupported',
      `${file.name} holds samples that are not calibrated. Export it as raw CSV.`,
    );
  }
  // A last line with no end may be cut short.
  const text = file.isCut ? textOf('info.txt').replace(/.*$/, '') : textOf('info.txt');
  const field = (key: string): string => headerField(text, key);
  const timeOf = (key: string): number => (Number(field(key)) || NaN) / 1e7 - SECONDS_BEFORE_1970;
  const serial = field('Serial Number');
  const info = {
    source: file.name,
    rateHz: parseNumber(field('Sample Rate')),
    countsPerG:
      parseNumber(field('Acceleration Scale')) ||
      (/^(?:NEO|CLE|MRA)/.test(serial) ? 341 : serial ? 256 : NaN),
    start: timeOf('Start Date'),
    end: timeOf('Last Sample Time') || timeOf('Download Date'),
    isTurned: serial.startsWith('MOS') && field('Firmware') === '1.6.0',
  };
  const timeZone = parseZone(field('TimeZone').replace(/^(?=\d)/, '+'));
  return {
    device: 'ActiGraph',
    timeZone,
    *decode(out, warn) {
      if (samples.name === 'log.bin') yield* decodeLog(samples, { ...info }, out, warn);
      else yield* decodeBare(samples, info, out);
      if (file.isCut) warn('the file is cut short. The samples before the cut are read.');
      if (!timeZone) warn('it has lost its time zone, which is in its info.txt.');
    },
  };
}

function* decodeBare(entry: ZipEntry, info: Info, out: SampleBuffer): Generator<void> {
  const { rateHz, start } = info;
  if (!(rateHz >= 1 && rateHz <= 1000 && start > 0))
    throw damagedHeader(info.source, 'the rate and the start in its info.txt');
  info.countsPerG ||= 341;
  // Two samples fill nine bytes.
  const sizeAt = ({ at, end }: ByteWindow): number => Math.min(9 * 512, end - at);
  for (const window of soundRecords(entry.chunks(), sizeAt, () => undefined)) {
    const count = Math.floor(sizeAt(window) / 4.5);
    unpackTwelves(window.bytes, window.at, count, info, out);
    stampRows(out, count, start + out.total / rateHz, rateHz);
    yield;
  }
}

/**
 * A device that lies still stores nothing until it moves ("idle sleep"), so its last sample is
 * repeated through the pause. Time on a USB cable, and time lost to damage, stay gaps.
 */
function* decodeLog(
  entry: ZipEntry,
  info: Info,
  out: SampleBuffer,
  warn: (message: string) => void,
): Generator<void> {
  const held = new Float32Array(3);
  /** The second after the last sample, while the device may be asleep; and the latest record's. */
  let [sleepsFrom, latest] = [NaN, NaN];
  let [rateHz, canSleep, isAsleep, hasWarned] = [0, true, false, false];
  function* sleepUntil(time: number): Generator<void> {
    for (; sleepsFrom < time; sleepsFrom++) {
      for (let i = 0; i < rateHz; i++) out.values.set(held, 3 * (out.rows + i));
      stampRows(out, rateHz, sleepsFrom, rateHz);
      yield;
    }
    [sleepsFrom, isAsleep] = [NaN, false];
  }
  const report = (message: string): void => {
    hasWarned = true;
    warn(message);
  };
  let [isIntact, followsZeros] = [true, false];
  function* chunks(): Generator<Uint8Array> {
    try {
      yield* entry.chunks();
    } catch (error) {
      // Damage to compressed bytes spreads, further than a checksum of one byte can be trusted.
      if (!entry.isStored || !(error instanceof HarError)) throw error;
      isIntact = false;
    }
  }
  for (const window of soundRecords(chunks(), (next) => recordSize(next, info), report)) {
    const { bytes, view, at, skipped } = window;
    const isPadding = bytes[at] === 0;
    const time = isPadding ? latest : view.getUint32(at + 2, true);
    // Even in its sleep a device notes its battery, so a day of silence is none.
    if (skipped > 0 || (isPadding && !isAsleep) || time - latest > DAY)
      yield* sleepUntil(isAsleep ? latest : 0);
    if (followsZeros && time - latest > 1 && !isAsleep)
      report(`left out ${time - latest} s whose bytes are zeros, so damaged.`);
    followsZeros = isPadding;
    if (isPadding) continue;
    const type = bytes[at + 1];
    const size = view.getUint16(at + 6, true);
    latest = time;
    if (type === Type.Event && bytes[at + 8] === ENTER_SLEEP) isAsleep = true;
    for (let pair = at + 8; type === Type.Parameters && pair < at + 1 + size; pair += 8) {
      const [key, value] = [view.getUint32(pair, true), view.getInt32(pair + 4, true)];
      if (key === FEATURES) canSleep = (value & SLEEP_FEATURE) !== 0;
      // A fraction of 24 bits under an exponent of 8.
      if (key === SCALE)
        info.countsPerG = ((value << 8) >> 8) * 2 ** ((value >> 24) - 23) || info.countsPerG;
    }
    const sampleBytes = SAMPLE_BYTES[type];
    if (!sampleBytes) continue;
    if (sleepsFrom < time && (canSleep || isAsleep)) yield* sleepUntil(time);
    isAsleep = false;
    sleepsFrom = NaN;
    // One byte in place of samples notes that the cable was plugged in.
    if (size < 4) continue;
    if (!(info.countsPerG >= 16)) throw damagedHeader(info.source, 'the scale of its samples');
    const count = Math.floor(size / sampleBytes);
    if (type === Type.PackedActivity) unpackTwelves(bytes, at + 8, count, info, out);
    else readShorts(view, at + 8, count, info, out);
    rateHz = info.rateHz >= count && info.rateHz <= 1000 ? info.rateHz : count;
    stampRows(out, count, time, rateHz);
    for (let axis = 0; axis < 3; axis++) held[axis] = out.values[3 * out.rows - 3 + axis];
    sleepsFrom = time + 1;
    yield;
  }
  if (isAsleep)
    yield* sleepUntil(info.end - latest < DAY && isIntact && !hasWarned ? info.end : latest);
  if (!isIntact && !hasWarned)
    warn('its log fails the checksum of the zip, so some of it is damaged.');
}

/** A sound record has its mark, a time within the recording, and bytes whose exclusive or is 255. */
function recordSize({ bytes, view, at, end }: ByteWindow, info: Info): number {
  // Zeros may stand between records.
  let zeros = 0;
  while (bytes[at + zeros] === 0 && at + zeros < end && zeros < LONGEST_RECORD) zeros++;
  if (zeros > 0 || bytes[at] !== RECORD_MARK || at + 9 > end) return zeros;
  const time = view.getUint32(at + 2, true);
  const size = 9 + view.getUint16(at + 6, true);
  if (size > LONGEST_RECORD || at + size > end || time < YEAR_2005 || time > info.end + 366 * DAY)
    return 0;
  // A checksum of one byte lets one wrong size in 256 pass, so the size must make sense too.
  const sampleBytes = SAMPLE_BYTES[bytes[at + 1]];
  const endsWell = at + size === end || bytes[at + size] === RECORD_MARK || bytes[at + size] === 0;
  if (sampleBytes ? size - 10 >= sampleBytes * info.rateHz : !endsWell) return 0;
  let checksum = 0;
  for (let i = at; i < at + size; i++) checksum ^= bytes[i];
  return checksum === 0xff ? size : 0;
}

function readShorts(
  view: DataView,
  first: number,
  count: number,
  info: Info,
  { values, rows }: SampleBuffer,
): void {
  for (let i = 0; i < 3 * count; i++)
    values[3 * rows + i] = view.getInt16(first + 2 * i, true) / info.countsPerG;
}

/** Signed numbers of twelve bits, highest bit first, in the order y, x, z. */
function unpackTwelves(
  bytes: Uint8Array,
  first: number,
  count: number,
  { countsPerG, isTurned }: Info,
  { values, rows }: SampleBuffer,
): void {
  for (let i = 0; i < 3 * count; i += 3) {
    const y = twelveBits(bytes, first, i) / countsPerG;
    const x = twelveBits(bytes, first, i + 1) / countsPerG;
    values[3 * rows + i] = isTurned ? y : x;
    values[3 * rows + i + 1] = isTurned ? -x : y;
    values[3 * rows + i + 2] = twelveBits(bytes, first, i + 2) / countsPerG;
  }
}

function twelveBits(bytes: Uint8Array, first: number, index: number): number {
  const at = first + ((3 * index) >> 1);
  return (((bytes[at] << 24) | (bytes[at + 1] << 16)) << (4 * (index & 1))) >> 20;
}
