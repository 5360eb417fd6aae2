import { Option, type Command } from 'commander';
import { HarError } from '../base/error.js';
import { printable } from '../base/printable.js';
import { checkReplaceable, type FileKind } from '../node/atomic-write.js';
import { csvText, tableKind } from '../node/csv-tables.js';
import { streamRecording } from '../node/recording-files.js';
import type { SampleStream, Unclassified } from '../signal/index.js';
import { hashSettings, outputPath, planOutput, type Output } from './out-dir.js';
import { readingOptions, type ReadingFlags } from './reading.js';
import { groupSensorFiles } from './sensor-files.js';
import { jsonLine, print, reportFailure, withProgress } from './terminal.js';
import { cellText } from './text-table.js';
import { saveUnclassified, warnOfUnclassified } from './unclassified.js';

/** The flags that say how and where records are written. */
export interface OutputFlags {
  json?: boolean;
  csv?: boolean;
  outDir?: string;
  skipFinished?: boolean;
}

/** Declares the flags of {@link OutputFlags}. */
export function addOutputFlags(command: Command): Command {
  return command
    .optionsGroup('Output:')
    .option('--json', 'one line of JSON per result')
    .addOption(new Option('--csv', 'CSV; the default with --out-dir').conflicts('json'))
    .option('--out-dir <folder>', 'write one output per input, each whole or not at all')
    .option('--skip-finished', 'pass over inputs whose output is up to date');
}

/** One column of a command's table and CSV. */
export interface Column<Item> {
  name: string;
  /** Its width in the table. A column with none is in the CSV only. */
  width?: number;
  /** The decimal places of its numbers in the table, which aligns those to the right. */
  decimals?: number;
  value(record: Item): string | number | null;
}

/** What a command makes of each recording. */
export interface Records<Item> {
  /** What the records are, like `'windows'`. Outputs' names end in it. */
  name: string;
  /** The model that gives them, which a finished output must have been made with. */
  model: { save(): Uint8Array };
  columns: readonly Column<Item>[];
  /** The records of one recording, as they come. Time that it leaves out goes in `lost`. */
  read(samples: SampleStream, lost: Unclassified[]): AsyncIterable<readonly Item[]>;
}

/** A way to write records. */
type Format<Item> = (
  file: string,
  records: readonly Item[],
  withHeader: boolean,
) => string | Promise<string>;

const JSON_LINES: FileKind = { name: "this command's JSON", start: /^\{"file":/ };

/**
 * Writes each recording's records as they come, under the name of its first file, to standard
 * output or to a file of its own. One that fails is reported, and the others are still done.
 */
export async function writeRecords<Item extends object>(
  files: readonly string[],
  flags: OutputFlags & ReadingFlags,
  records: Records<Item>,
): Promise<void> {
  const reading = readingOptions(flags);
  const recordings = await groupSensorFiles(files, reading);
  const format = chooseFormat(recordings, flags, records.columns);
  const leading = records.columns.slice(0, 3).map(({ name }) => name);
  const kind = flags.json
    ? JSON_LINES
    : tableKind(`a table of ${records.name}`, ['file', ...leading]);
  const jobs = planJobs(recordings, flags, records);
  for (const { output } of jobs) if (output) await checkReplaceable(output.path, kind);

  let withHeader = true;
  async function* text(paths: readonly string[], output?: Output): AsyncGenerator<string> {
    const lost: Unclassified[] = [];
    if (output) withHeader = true;
    for await (const items of records.read(await streamRecording(paths, reading), lost)) {
      if (items.length === 0) continue;
      yield format(paths[0], items, withHeader);
      withHeader = false;
    }
    yield format(paths[0], [], withHeader);
    withHeader = false;
    warnOfUnclassified(paths[0], lost);
    if (output)
      await saveUnclassified(output.path.replace(/\w+$/, 'unclassified.csv'), paths[0], lost);
  }
  await withProgress(
    async ({ onProgress }) => {
      for (const [index, { paths, output }] of jobs.entries()) {
        onProgress?.({ stage: 'files', fraction: index / jobs.length });
        try {
          if (output) await output.write(text(paths, output), kind);
          else for await (const piece of text(paths)) await print(piece);
        } catch (error) {
          reportFailure(error);
        }
      }
    },
    jobs.length > 1 && (flags.outDir !== undefined || !process.stdout.isTTY),
  );
}

/** The recordings that are left to do, each with its output under `--out-dir`. */
function planJobs<Item>(
  recordings: readonly (readonly string[])[],
  { outDir, skipFinished, ...flags }: OutputFlags,
  { name, model }: Records<Item>,
): { paths: readonly string[]; output?: Output }[] {
  if (outDir === undefined) {
    if (!skipFinished) return recordings.map((paths) => ({ paths }));
    throw new HarError('input', '--skip-finished needs --out-dir, where it looks for outputs.');
  }
  // A model counts by its contents, not by its path, and --csv is the default here.
  const settings = hashSettings(model.save(), { ...flags, model: true, csv: true });
  const ending = `.${name}.${flags.json ? 'jsonl' : 'csv'}`;
  return recordings.flatMap((paths) => {
    const output = planOutput(outputPath(outDir, paths[0], ending), paths, settings);
    return skipFinished && output.isFinished() ? [] : { paths, output };
  });
}

function chooseFormat<Item>(
  recordings: readonly (readonly string[])[],
  { json, csv, outDir }: OutputFlags,
  columns: readonly Column<Item>[],
): Format<Item> {
  if (json) return (file, items) => items.map((item) => jsonLine({ file, ...item })).join('');
  const files = recordings.map(([file]) => file);
  if (!csv && outDir === undefined) return tableFormat(files, columns);
  const header = ['file', ...columns.map(({ name }) => name)];
  return (file, items, withHeader) => {
    const rows = items.map((item) => [file, ...columns.map(({ value }) => value(item))]);
    return csvText(withHeader ? [header, ...rows] : rows);
  };
}

/** Widths are fixed beforehand, since rows are printed as they come. */
function tableFormat<Item>(files: readonly string[], all: readonly Column<Item>[]): Format<Item> {
  const columns = all.filter(({ width }) => width !== undefined);
  const fileWidth = files.reduce((widest, file) => Math.max(widest, file.length), 'file'.length);
  const row = (file: string, cell: (column: Column<Item>) => string): string => {
    const cells = columns.map((column) => {
      const width = Math.max(column.width ?? 0, column.name.length);
      return cell(column)[column.decimals === undefined ? 'padEnd' : 'padStart'](width);
    });
    if (files.length > 1) cells.unshift(printable(file).padEnd(fileWidth));
    return `${cells.join('  ').trimEnd()}\n`;
  };
  return (file, items, withHeader) =>
    (withHeader ? row('file', ({ name }) => name) : '') +
    items
      .map((item) => row(file, ({ value, decimals = 0 }) => cellText(value(item), decimals)))
      .join('');
}
