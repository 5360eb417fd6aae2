import { groups } from 'd3-array';
import { HarError } from '../../base/error.js';
import { type InputFile, type PeekedFile, wholeBytes } from '../bytes/input-file.js';
import { MAX_COLUMNS, MAX_JSON_BYTES } from '../bytes/limits.js';
import { decodeText } from '../bytes/text.js';

type Fields = Record<string, unknown>;

const ROWS_A_CHUNK = 1000;
const RECORDS_FOR_NAMES = 1000;
const DEEPEST = 4;

/** Whether a file starts as JSON does. */
export function isJson({ head }: PeekedFile): boolean {
  return /^(?:(?:```|\/\/).*\n)*\s*(?:\{\s*["}]|\[\s*[[{\]])/.test(
    decodeText(head.subarray(0, 256)),
  );
}

/**
 * Rewrites JSON as CSV, so that one reader serves both: Edge Impulse's `payload`, or a list of
 * samples, also one a line. Samples with a `sensor` field give a table for each sensor.
 */
export function jsonAsTables(file: PeekedFile): InputFile[] {
  const { name } = file;
  const json = readJson(file);
  const body = isFields(json) && isFields(json.payload) ? json.payload : json;
  if (isFields(body) && Array.isArray(body.sensors) && Array.isArray(body.values)) {
    const header = body.sensors.map((sensor) =>
      isFields(sensor) ? `${textOf(sensor.name)} (${textOf(sensor.units)})` : sensor,
    );
    const interval = [`sampling interval ${textOf(body.interval_ms)} ms`];
    return [tableOf(name, [interval, header], body.values)];
  }
  const list = isFields(body) ? Object.values(body).find(Array.isArray) : body;
  if (Array.isArray(list) && list.length > 0) {
    if (list.every(Array.isArray)) return [tableOf(name, [], list)];
    if (list.every(isFields)) return recordsAsTables(list, name);
  }
  throw new HarError(
    'input',
    `${name}: expected JSON with a list of samples, like [{"time": 0, "acc_x": 0.1, …}], or Edge Impulse's payload of sensors and values.`,
  );
}

/** The content of a file of JSON, or of JSON Lines as a list. */
export function readJson(file: InputFile): unknown {
  const text = decodeText(wholeBytes(file, MAX_JSON_BYTES, 'a JSON recording'));
  const isOneALine = /^\s*\{.*\}\s*\n\s*\{/.test(text.slice(0, 1e4));
  try {
    return JSON.parse(isOneALine ? `[${text.trim().replace(/\r?\n\s*/g, ',')}]` : text);
  } catch (cause) {
    const reason = (cause as Error).message.slice(0, 200);
    throw new HarError('input', `${file.name}: the JSON is damaged or cut short (${reason}).`, {
      cause,
    });
  }
}

function recordsAsTables(records: readonly Fields[], name: string): InputFile[] {
  const bySensor = groups(records, (record) => textOf(record.sensor));
  return bySensor.slice(0, 100).map(([sensor, own]) => {
    const keys = own.slice(0, RECORDS_FOR_NAMES).flatMap((record) => [...flatten(record).keys()]);
    const header = [...new Set(keys)].slice(0, MAX_COLUMNS + 1);
    const table = tableOf(sensor ? `${name}/${sensor}.csv` : name, [header], own, (record) => {
      const fields = flatten(record);
      return header.map((key) => fields.get(key));
    });
    return { ...table, isIncidental: sensor !== '' };
  });
}

/** `{ acc: { x } }` and `{ acc: [x, y, z] }` both give `acc x`. */
function flatten(
  record: Fields,
  prefix = '',
  into = new Map<string, unknown>(),
  depth = 0,
): Map<string, unknown> {
  for (const [key, value] of Object.entries(record)) {
    const isTriad = Array.isArray(value) && value.length === 3;
    const inner = isTriad ? { x: value[0], y: value[1], z: value[2] } : value;
    if (isFields(inner) && depth < DEEPEST) flatten(inner, `${prefix}${key} `, into, depth + 1);
    else into.set(prefix + key, value);
  }
  return into;
}

/** Rows as a CSV file, under the lines of `top`. */
export function tableOf<Row>(
  name: string,
  top: unknown[][],
  rows: readonly Row[],
  cellsOf = (row: Row): unknown[] => (Array.isArray(row) ? row : [row]),
): InputFile {
  const encode = (lines: unknown[][]): Uint8Array =>
    new TextEncoder().encode(lines.map((cells) => `${cells.map(quoted).join(',')}\n`).join(''));
  return {
    name,
    *chunks() {
      yield encode(top);
      for (let at = 0; at < rows.length; at += ROWS_A_CHUNK)
        yield encode(rows.slice(at, at + ROWS_A_CHUNK).map(cellsOf));
    },
  };
}

function quoted(value: unknown): string {
  if (typeof value === 'number') return String(value);
  const text = textOf(value).replace(/[\r\n]/g, ' ');
  return `"${text.replaceAll('"', '""')}"`;
}

function textOf(value: unknown): string {
  if (value === null || value === undefined) return '';
  return typeof value === 'object' ? '[…]' : String(value);
}

function isFields(value: unknown): value is Fields {
  return typeof value === 'object' && value !== null && !Array.isArray(value);
}
