import type { PeekedFile } from '../bytes/input-file.js';
import { zoneOfOffset } from '../table/time-zones.js';
import {
  type ByteWindow,
  damagedHeader,
  type NativeFile,
  type SampleBuffer,
  soundRecords,
  stampRows,
} from './native-file.js';

// The .cwa files of the AX3 and the AX6, after Docs/ax3/cwa.h of the Open Movement project.

const HEADER_BYTES = 1024;
const BLOCK_BYTES = 512;
/** "MD" and "AX", each with the length of what follows. */
const [HEADER_MARK, BLOCK_MARK] = [0x03fc444d, 0x01fc5841];

/** Where a block's fields are. */
const enum At {
  Fraction = 4,
  Sequence = 10,
  Stamp = 14,
  Scales = 18,
  Rate = 24,
  Packing = 25,
  StampedSample = 26,
  Count = 28,
  Samples = 30,
}

/** The bytes of a sample, by its number of axes and its packing. */
const SAMPLE_BYTES: Record<number, number | undefined> = { 0x30: 4, 0x32: 6, 0x62: 12, 0x92: 18 };

/** Opens a `.cwa` file, if this is one. The blocks describe themselves, so the header may be lost. */
export function openAxivity(file: PeekedFile): NativeFile | undefined {
  const view = new DataView(file.head.buffer, file.head.byteOffset, file.head.length);
  const end = view.byteLength;
  const hasHeader = end >= 4 && view.getUint32(0, true) === HEADER_MARK;
  let at = -1;
  do at = file.head.indexOf(0x41, at + 1) >>> 0;
  while (at < end && !blockSize({ view, at, end }));
  if (!hasHeader && at >= end) return undefined;
  if (end < HEADER_BYTES) throw damagedHeader(file.name, 'its samples');
  const hasGyroscope = at < end ? holdsGyroscope(view, at) : view.getUint8(35) % 255 > 0;
  // In minutes. Most software leaves it at -1 or 0.
  const ahead = hasHeader ? view.getInt16(42, true) : 0;
  const isZone = ahead !== 0 && ahead % 15 === 0 && Math.abs(ahead) <= 840;
  const timeZone = isZone ? zoneOfOffset(60 * ahead) : undefined;
  const sizeAt = (window: ByteWindow): number => {
    const { view, at, end } = window;
    if (at + HEADER_BYTES <= end && view.getUint32(at, true) === HEADER_MARK) return HEADER_BYTES;
    return blockSize(window) && holdsGyroscope(view, at) === hasGyroscope ? BLOCK_BYTES : 0;
  };
  function* decode(out: SampleBuffer, warn: (message: string) => void): Generator<void> {
    const before = { sequence: NaN, end: NaN };
    for (const { view, at } of soundRecords(file.chunks(), sizeAt, warn)) {
      if (view.getUint32(at, true) === HEADER_MARK) continue;
      const count = view.getUint16(at + At.Count, true);
      if (view.getUint8(at + At.Packing) === 0x30) unpackTens(view, at + At.Samples, count, out);
      else readShorts(view, at, count, out);
      stamp(view, at, count, before, out);
      yield;
    }
  }
  return { device: 'Axivity', hasGyroscope, timeZone, decode };
}

function holdsGyroscope(view: DataView, block: number): boolean {
  return view.getUint8(block + At.Packing) > 0x32;
}

/** A sound block has its mark, words that add up to zero, a date, and samples that fit in it. */
function blockSize({ view, at, end }: Pick<ByteWindow, 'view' | 'at' | 'end'>): number {
  if (at + BLOCK_BYTES > end || view.getUint32(at, true) !== BLOCK_MARK) return 0;
  let sum = 0;
  // Two words at a time: only the low 16 bits of the sum count.
  for (let pair = at; pair < at + BLOCK_BYTES; pair += 4) {
    const words = view.getInt32(pair, true);
    sum = (sum + words + (words >> 16)) | 0;
  }
  const bytes =
    view.getUint16(at + At.Count, true) * (SAMPLE_BYTES[view.getUint8(at + At.Packing)] ?? NaN);
  const month = (view.getUint32(at + At.Stamp, true) >> 22) & 15;
  return (sum & 0xffff) === 0 && bytes <= 480 && month >= 1 && month <= 12 ? BLOCK_BYTES : 0;
}

/**
 * The sensor runs a few percent off its nominal rate. So a block's stamp only says when the block
 * ends, and its samples are spread evenly from the end of the one before.
 */
function stamp(
  view: DataView,
  at: number,
  count: number,
  before: { sequence: number; end: number },
  out: SampleBuffer,
): void {
  const date = view.getUint32(at + At.Stamp, true);
  const midnight =
    Date.UTC(2000 + (date >>> 26), ((date >> 22) & 15) - 1, (date >> 17) & 31) / 1000;
  const second = midnight + 3600 * ((date >> 12) & 31) + 60 * ((date >> 6) & 63) + (date & 63);
  const rateHz = 3200 / 2 ** (15 - (view.getUint8(at + At.Rate) & 15));
  const fraction = Math.max(0, view.getUint16(at + At.Fraction, true) / 0x8000 - 1);
  // The device has moved the index back by the fraction's whole samples, for readers that ignore it.
  const index = view.getInt16(at + At.StampedSample, true) + Math.floor(fraction * rateHz);
  const nominal = second + fraction - index / rateHz;
  const sequence = view.getUint32(at + At.Sequence, true);
  const goesOn =
    sequence === before.sequence + 1 && Math.abs(nominal - before.end) < count / rateHz / 2;
  const start = goesOn ? before.end : nominal;
  before.sequence = sequence;
  before.end = nominal + count / rateHz;
  stampRows(out, count, start, count / (before.end - start));
}

/** Three signed numbers of ten bits, z highest, under an exponent of two bits; 256 to the g. */
function unpackTens(view: DataView, first: number, count: number, out: SampleBuffer): void {
  const { values, rows } = out;
  for (let i = 0, to = 3 * rows; i < count; i++, to += 3) {
    const word = view.getInt32(first + 4 * i, true);
    const exponent = word >>> 30;
    values[to] = (((word << 22) >> 22) << exponent) / 256;
    values[to + 1] = (((word << 12) >> 22) << exponent) / 256;
    values[to + 2] = (((word << 2) >> 22) << exponent) / 256;
  }
}

/** Signed numbers of 16 bits, the gyroscope's first. Each block states their scales. */
function readShorts(view: DataView, at: number, count: number, out: SampleBuffer): void {
  const { values, rows, width } = out;
  const scales = view.getUint16(at + At.Scales, true);
  const perG = 256 << (scales >> 13);
  const perDegree = 32768 / (8000 >> ((scales >> 10) & 7 || 2));
  const stride = SAMPLE_BYTES[view.getUint8(at + At.Packing)] ?? 0;
  for (let channel = 0; channel < width; channel++) {
    const first = at + At.Samples + 2 * ((channel + 3) % width);
    const scale = 1 / (channel < 3 ? perG : perDegree);
    for (let i = 0; i < count; i++)
      values[(rows + i) * width + channel] = view.getInt16(first + stride * i, true) * scale;
  }
}
