import { sort } from 'd3-array';
import * as v from 'valibot';
import { HarError } from '../../base/error.js';
import type { InputFile, PeekedFile } from '../bytes/input-file.js';
import { decodeText, quote } from '../bytes/text.js';
import { readJson, tableOf } from './json-recording.js';

/** One of the many short recordings that a teaching tool exports together. */
interface Take {
  file: InputFile;
  /** From each row on, the label that holds; an empty one is none. */
  labels: { row: number; text: string }[];
}

const LABELS_FILE = /(?:^|[/\\])info\.labels$/;
const EDGE_IMPULSE_FILE = /([^/\\.]+)\.[^/\\]*\bingestion-[^/\\]*$/;

/** Whether these are the files of an export of Edge Impulse, in the folders that it came with. */
export function isEdgeImpulseExport(names: readonly string[]): boolean {
  const samples = names.filter((name) => EDGE_IMPULSE_FILE.test(name));
  const folders = new Set(samples.map((name) => /([^/\\]*)[/\\][^/\\]*$/.exec(name)?.[1] ?? ''));
  const areSplits = [...folders].every((folder) =>
    /^(?:training|testing|validation)$/.test(folder),
  );
  return (
    names.some((name) => LABELS_FILE.test(name)) ||
    (samples.length > 1 && (areSplits || folders.size === 1))
  );
}

/** The takes in an export of Edge Impulse or micro:bit CreateAI, if these files are one. */
export function takesIn(files: readonly PeekedFile[]): Take[] | undefined {
  if (files.length > 1)
    return isEdgeImpulseExport(files.map(({ name }) => name)) ? edgeImpulseTakes(files) : undefined;
  const start = decodeText(files[0]?.head.subarray(0, 4096) ?? new Uint8Array(0));
  return /^\s*\[\s*\{[^]*"recordings"\s*:/.test(start) ? createAiTakes(files[0]) : undefined;
}

/** Labels are in `info.labels`, or else before the first point of a file's name. */
function edgeImpulseTakes(files: readonly PeekedFile[]): Take[] {
  const index = v.pipe(v.number(), v.integer(), v.minValue(0));
  const spans = v.array(v.object({ label: v.string(), startIndex: index, endIndex: index }));
  const label = v.object({ label: v.optional(v.string()), labels: v.optional(spans) });
  const schema = v.object({ files: v.array(v.object({ path: v.string(), label })) });
  const slashed = (name: string): string => name.replaceAll('\\', '/');
  const listed = new Map<string, v.InferOutput<typeof label>>();
  for (const info of files.filter(({ name }) => LABELS_FILE.test(name))) {
    const folder = slashed(info.name).replace(/info\.labels$/, '');
    const list = checkedJson(info, schema, "Edge Impulse's list of files and labels");
    for (const { path, label } of list.files) listed.set(folder + path, label);
  }
  return files.flatMap((file) => {
    const own = listed.get(slashed(file.name));
    const text = own ? (own.label ?? '') : EDGE_IMPULSE_FILE.exec(file.name)?.[1];
    if (text === undefined) return [];
    const labels = sort(own?.labels ?? [], (span) => span.startIndex).flatMap((span) => [
      { row: span.startIndex, text: span.label },
      { row: span.endIndex + 1, text: '' },
    ]);
    return [{ file: { ...file, isIncidental: false }, labels: [{ row: 0, text }, ...labels] }];
  });
}

/** A micro:bit sends its acceleration in g every 20 ms, and the file says neither. */
function createAiTakes(file: PeekedFile): Take[] {
  const axis = v.array(v.number());
  const recordings = v.array(v.object({ data: v.object({ x: axis, y: axis, z: axis }) }));
  const schema = v.array(v.object({ name: v.string(), recordings }));
  const actions = checkedJson(file, schema, "micro:bit CreateAI's actions and recordings");
  return actions.flatMap(({ name, recordings: own }) =>
    own.map(({ data: { x, y, z } }) => {
      const rows = x.map((_, i) => [x[i], y[i], z[i]]);
      const table = tableOf(file.name, [['micro:bit CreateAI'], ['x', 'y', 'z']], rows);
      return { file: table, labels: [{ row: 0, text: name }] };
    }),
  );
}

function checkedJson<Output>(
  file: PeekedFile,
  schema: v.GenericSchema<unknown, Output>,
  expected: string,
): Output {
  const result = v.safeParse(schema, readJson(file), { abortEarly: true });
  if (result.success) return result.output;
  throw new HarError(
    'input',
    `${file.name}: expected ${expected}, but ${quote(v.getDotPath(result.issues[0]) ?? 'it')} is missing or malformed.`,
  );
}
