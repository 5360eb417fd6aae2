import { significant } from '../../base/rounding.js';
import { chunksAfter, type PeekedFile } from '../bytes/input-file.js';
import { decodeText } from '../bytes/text.js';
import { rescale, type Scale } from '../sensor/units.js';
import { parseNumber } from '../table/numbers.js';
import { parseZone } from '../table/time-zones.js';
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

// The .bin files of GENEActiv, after "Understanding .bin files" in its instructions for use: a
// header, then pages of a few lines and 300 samples of twelve hexadecimal digits each.

const PAGE_TOP =
  /^Recorded Data\s+(?:[\w ]+:.*\s+){0,3}Page Time:(\d{4})-([01]\d)-([0-3]\d) ([0-2]\d):([0-5]\d):([0-5]\d)[:.](\d{3})\s+(?:[\w ]+:.*\s+){0,6}Measurement Frequency:(\d{1,4}(?:[.,]\d+)?)[ Hz]*\r?\n/;
const LONGEST_TOP = 400;
const PAGE_SAMPLES = 300;
const DIGITS = /* @__PURE__ */ Int32Array.from({ length: 256 }, (_, byte) => {
  const digit = parseInt(String.fromCharCode(byte), 16);
  return Number.isNaN(digit) ? -1 : digit;
});

/** Opens a `.bin` file of GENEActiv, if this is one. */
export function openGeneactiv(file: PeekedFile): NativeFile | undefined {
  if (!/^\s*Device Identity\s/.test(decodeText(file.head.subarray(0, 32)))) return undefined;
  const text = String.fromCharCode(...file.head.subarray(0, 2 * LONGEST_RECORD));
  const [header] = text.split('Recorded Data');
  // In g, a value is (100 × count - offset) / gain.
  const scales = [...'xyz'].map((axis) => {
    const [gain, offset] = ['gain', 'offset'].map((key) =>
      parseNumber(headerField(header, `${axis} ${key}`)),
    );
    if (!(gain > 15_000 && gain < 40_000 && Math.abs(offset) < gain))
      throw damagedHeader(file.name, `the calibration of its ${axis} axis`);
    return { factor: 100 / gain, offset: -offset / gain };
  });
  const pages = Number(headerField(header, 'Number of Pages'));
  return {
    device: 'GENEActiv',
    timeZone: parseZone(headerField(header, 'Time Zone')),
    *decode(out, warn) {
      const chunks = chunksAfter(file, header.length);
      yield* soundRecords(chunks, (window) => readPage(window, scales, out), warn);
      const whole = significant(out.total / PAGE_SAMPLES, 7);
      if (out.total < pages * PAGE_SAMPLES)
        warn(
          `its header promises ${pages} pages, but ${whole} are whole. It is cut short or damaged.`,
        );
    },
  };
}

/** Adds a page's samples to `out` and gives its size. With no checksum, its form has to do. */
function readPage({ bytes, at, end }: ByteWindow, scales: Scale[], out: SampleBuffer): number {
  if (bytes[at] !== 0x52 || bytes[at + 8] !== 0x20) return 0;
  const top = PAGE_TOP.exec(decodeText(bytes.subarray(at, Math.min(end, at + LONGEST_TOP))));
  if (!top) return 0;
  const [year, month, day, hour, minute, second, millisecond, rateHz] = top
    .slice(1)
    .map((field) => Number(field.replace(',', '.')));
  const start = Date.UTC(year, month - 1, day, hour, minute, second, millisecond) / 1000;
  const { values, rows } = out;
  const digits = DIGITS;
  let next = at + top[0].length;
  const count = Math.min(PAGE_SAMPLES, Math.floor((end - next) / 12));
  // Negative once any byte is no digit.
  let all = 0;
  for (let i = 0; i < count; i++, next += 3) {
    for (let axis = 0; axis < 3; axis++, next += 3) {
      const bits =
        (digits[bytes[next]] << 8) | (digits[bytes[next + 1]] << 4) | digits[bytes[next + 2]];
      all |= bits;
      values[3 * (rows + i) + axis] = (bits << 20) >> 20;
    }
  }
  const isWhole = count < PAGE_SAMPLES || next === end || bytes[next] <= 0x20;
  if (all < 0 || !isWhole || !(rateHz > 0)) return 0;
  rescale(values.subarray(3 * rows, 3 * (rows + count)), scales);
  stampRows(out, count, start, rateHz);
  while (next < end && next - at < LONGEST_RECORD && bytes[next] <= 0x20) next++;
  return next - at;
}
