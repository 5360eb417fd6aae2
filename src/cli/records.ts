import { Option, type Command } from 'commander';
import { HarError } from '../base/error.js';
import { csvLine } from '../formats/table/csv-output.js';
import { writeFileAtomically } from '../node/atomic-write.js';
import { isFinished, outputPath, protectInputs } from './output-paths.js';
import { withProgress } from './progress.js';
import { jsonLine, print, printable, reportFailure } from './terminal.js';
import { cellText } from './text-table.js';

/** The flags that say how and where records are written. */
export interface OutputFlags {
  /** One line of JSON per record. */
  json?: boolean;
  /** CSV, which is also the default in `outDir`. */
  csv?: boolean;
  /** A folder that takes one output per input. */
  outDir?: string;
  /** Passes over inputs whose output is up to date. */
  skipFinished?: boolean;
  /** The model file, which outputs depend on. */
  model?: string;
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
  /** Its heading. */
  name: string;
  /** Its width in the table. A column with none is in the CSV only. */
  width?: number;
  /** The decimal places of its numbers in the table, which aligns those to the right. */
  decimals?: number;
  /** Its cell for a record. */
  value(record: Item): string | number | null;
}

/** A way to write records. */
interface Format<Item> {
  header: string;
  line(file: string, record: Item): string;
}

/**
 * Writes each file's records as they come, to standard output or to a file of its own whose name
 * ends in `kind`. A file that fails is reported, and the others are still done.
 */
export async function writeRecords<Item extends object>(
  files: readonly string[],
  flags: OutputFlags,
  columns: readonly Column<Item>[],
  read: (file: string) => AsyncIterable<readonly Item[]>,
  kind = 'events',
): Promise<void> {
  const { json, outDir, skipFinished, model } = flags;
  if (skipFinished && outDir === undefined) {
    throw new HarError('input', '--skip-finished needs --out-dir, where it looks for outputs.');
  }
  const format = chooseFormat(files, flags, columns);
  const models = model === undefined ? [] : [model];
  const ending = `.${kind}.${json ? 'jsonl' : 'csv'}`;
  const outputs = outDir === undefined ? [] : files.map((file) => outputPath(outDir, file, ending));
  protectInputs(outputs, [...files, ...models]);

  let header = format.header;
  async function* text(file: string): AsyncGenerator<string> {
    if (outDir !== undefined) header = format.header;
    for await (const records of read(file)) {
      if (records.length === 0) continue;
      yield header + records.map((record) => format.line(file, record)).join('');
      header = '';
    }
    yield header;
    header = '';
  }
  const write = async (file: string, output?: string): Promise<void> => {
    if (output === undefined) for await (const piece of text(file)) await print(piece);
    else if (!(skipFinished && isFinished(output, [file, ...models]))) {
      await writeFileAtomically(output, text(file));
    }
  };
  await withProgress(
    async ({ onProgress }) => {
      for (const [index, file] of files.entries()) {
        onProgress?.({ stage: 'files', fraction: index / files.length });
        await write(file, outputs[index]).catch(reportFailure);
      }
    },
    files.length > 1 && (outDir !== undefined || !process.stdout.isTTY),
  );
}

function chooseFormat<Item>(
  files: readonly string[],
  { json, csv, outDir }: OutputFlags,
  columns: readonly Column<Item>[],
): Format<Item> {
  if (json) return { header: '', line: (file, record) => jsonLine({ file, ...record }) };
  if (!csv && outDir === undefined) return tableFormat(files, columns);
  const onScreen = outDir === undefined && process.stdout.isTTY;
  const row = (cells: (string | number | null)[]): string =>
    csvLine(cells.map((cell) => (onScreen && typeof cell === 'string' ? printable(cell) : cell)));
  return {
    header: row(['file', ...columns.map(({ name }) => name)]),
    line: (file, record) => row([file, ...columns.map(({ value }) => value(record))]),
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
  return {
    header: row('file', ({ name }) => name),
    line: (file, record) =>
      row(file, ({ value, decimals = 0 }) => cellText(value(record), decimals)),
  };
}
