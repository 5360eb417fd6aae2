import { greatest } from 'd3-array';
import { type PeekedFile, peekOne } from '../bytes/input-file.js';
import { MAX_LINE_BYTES } from '../bytes/limits.js';
import { lineOf } from '../bytes/text.js';
import { chooseDevice } from '../sensor/channel-plan.js';
import { BODY_PLACE, sensorInName, wordsOf } from '../sensor/column-names.js';
import { isDatum, splitRow } from '../table/cells.js';
import type { Head } from '../table/head.js';
import { lineTooLong } from '../table/row-scanner.js';

const MONITOR_STAMP = /^(\d\d:\d\d:\d\d\.\d+) -> /;
const NAMED_VALUE =
  /(?<![\w([/^])([a-z][\w()[\]/^]{0,40}) ?[:=] *([-+]?[\d.]+(?:e[-+]?\d+)?|nan)/gi;
const STREAM_NAME =
  /^(?:sensor|device|imu|node)(?: ?(?:name|type|id|address))?$|^(?:type|mac(?: address)?|address)$/;
const MOST_STREAMS = 16;

/**
 * Rewrites the logs that are no plain table, line for line: a serial monitor's `x:0.1 y:0.2` and
 * time stamps, and rows of several sensors in turn, which give a table for each. Of several
 * devices in turn, `device` chooses one.
 */
export function asPlainTables(file: PeekedFile, head: Head, device?: string): PeekedFile[] {
  const last = head.lines
    .slice(-9, head.endsOpen && head.lines.length > 1 ? -1 : undefined)
    .map(({ text }) => text.slice(0, 2000));
  const most = (test: (text: string) => boolean): boolean =>
    2 * last.filter(test).length > last.length;
  if (most((text) => [...text.matchAll(NAMED_VALUE)].length > 1))
    return [{ ...rewrite(file, file.name, () => namedValues(last)), addedLines: 1 }];
  if (most((text) => MONITOR_STAMP.test(text))) return [rewrite(file, file.name, () => unstamp)];
  const streams = streamsIn(head);
  if (!streams) return [file];
  const { column, names } = streams;
  const arePlaces = names.every((name) => wordsOf(name).some((word) => BODY_PLACE.test(word)));
  const areDevices = !names.some(sensorInName) && (device !== undefined || !arePlaces);
  return (areDevices ? [chooseDevice(names, device, file.name)] : names).map((name) =>
    rewrite(file, areDevices ? file.name : `${file.name}/${name}.csv`, () => (line) => {
      const cells = splitRow(line, head.separator);
      return cells[column] !== name && cells.length > column && cells.some(isDatum) ? '' : line;
    }),
  );
}

function unstamp(line: string): string {
  const stamp = MONITOR_STAMP.exec(line);
  if (!stamp) return line;
  const cells = line
    .slice(stamp[0].length)
    .trim()
    .split(/ *[,;\t] *| +(?![([])/);
  return [cells.some(isDatum) ? stamp[1] : 'monitor time', ...cells].join(',');
}

/** Adds a header. Messages between the samples are dropped; values under other names are not. */
function namedValues(sample: readonly string[]): (line: string) => string {
  const pairs = (line: string): string[][] => {
    const stamp = MONITOR_STAMP.exec(line);
    const named = [...line.matchAll(NAMED_VALUE)].map(([, name, value]) => [name, value]);
    return stamp && named.length > 0 ? [['monitor time', stamp[1]], ...named] : named;
  };
  const usual = greatest(sample, (line: string) => pairs(line).length) ?? '';
  const header = pairs(usual).map(([name]) => name);
  const wording = (line: string): string => line.replace(NAMED_VALUE, '$1').replace(/[\s\d]/g, '');
  const usualWording = wording(usual);
  let hasHeader = false;
  return (line) => {
    const found = pairs(line);
    if (wording(line) !== usualWording) return hasHeader && found.length > 0 ? line : '';
    const row = found.map(([, value]) => value).join(',');
    const text = hasHeader ? row : `${header.join(',')}\n${row}`;
    hasHeader = true;
    return text;
  };
}

/** A column of text that says which sensor or device each row is from, if it changes. */
function streamsIn({ lines }: Head): { column: number; names: string[] } | undefined {
  const rows = lines
    .slice(-200, -1)
    .filter(({ cells }) => cells.length > 3 && cells.slice(-3).some(isDatum));
  const headers = lines
    .slice(0, 100)
    .filter(({ cells }) => cells.length > 3 && !cells.some((cell) => /^-?\d/.test(cell)));
  for (let column = 0; column < Math.min(64, rows[0]?.cells.length ?? 0); column++) {
    const isNamed = headers
      .slice(-2)
      .some(({ cells }) => STREAM_NAME.test(wordsOf(cells[column] ?? '').join(' ')));
    if (!isNamed && (headers.length > 0 || column >= 6)) continue;
    const names = [...new Set(rows.map(({ cells }) => cells[column]))].filter(Boolean).sort();
    if (names.length < 2 || names.length > MOST_STREAMS) continue;
    if (isNamed || names.some(sensorInName)) return { column, names };
  }
  return undefined;
}

/** `start` makes the change of each line anew for every pass through the file. */
function rewrite(
  file: PeekedFile,
  name: string,
  start: () => (line: string) => string,
): PeekedFile {
  function* chunks(): Generator<Uint8Array> {
    const change = start();
    const lineEnd = file.head.includes(10) ? '\n' : '\r';
    const decoder = new TextDecoder();
    let rest = '';
    let count = 1;
    for (const chunk of file.chunks()) {
      const lines = (rest + decoder.decode(chunk, { stream: true })).split(lineEnd);
      rest = lines.pop() ?? '';
      count += lines.length;
      if (rest.length > MAX_LINE_BYTES) throw lineTooLong(lineOf(file.name, count));
      yield new TextEncoder().encode(lines.map((line) => `${change(line)}\n`).join(''));
    }
    yield new TextEncoder().encode(change(rest));
  }
  return peekOne({ name, isIncidental: file.isIncidental || name !== file.name, chunks });
}
