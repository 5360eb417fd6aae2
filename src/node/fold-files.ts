import { mkdir } from 'node:fs/promises';
import { join } from 'node:path';
import { quoteAll } from '../base/checks.js';
import { HarError } from '../base/error.js';
import type { ExportedFold } from '../evaluation/exchange.js';
import { decodeText } from '../formats/bytes/text.js';
import { rowAt, type Rows } from '../numeric/rows.js';
import type { Examples } from '../projections/projection.js';
import { csvText, writeTable } from './csv-tables.js';
import { readBytes } from './file-access.js';

const MAX_PREDICTION_BYTES = 256e6;

/**
 * Writes labelled features as CSV, with a row for each window: `subject`, `label`, `feature_1`, ...
 *
 * @example
 * await writeFeatures('features.csv', await extractExamples(recordings));
 */
export async function writeFeatures(path: string, examples: Examples): Promise<void> {
  if (!examples?.labels || !examples.subjects) {
    throw new HarError('input', 'Expected labelled features, as extractExamples gives them.');
  }
  function* rows(): Generator<(string | number)[]> {
    for (const [row, label] of examples.labels.entries()) {
      yield [examples.subjects[row], label, ...cellsOf(examples, row)];
    }
  }
  const header = ['subject', 'label', ...numbered('feature', examples.columns)];
  await writeTable(path, { name: 'a table of features', header, rows: rows(), keyColumns: 3 });
}

/**
 * Writes each fold into a folder as `fold-1-train.csv`, `fold-1-test.csv` and
 * `fold-1-activities.csv`, which says whether each activity is `seen` and a `candidate`, with a row
 * for each vector of its meaning.
 *
 * @example
 * await writeFolds('folds', await exportFolds(recordings, protocol, { space }));
 */
export async function writeFolds(folder: string, folds: readonly ExportedFold[]): Promise<void> {
  await mkdir(folder, { recursive: true });
  for (const [index, { train, test, seen, candidates }] of folds.entries()) {
    await writeFeatures(foldFile(folder, index, 'train'), train);
    await writeFeatures(foldFile(folder, index, 'test'), test);
    const activities = [...new Set([...seen, ...candidates])];
    const width = Math.max(...activities.map(({ meaning }) => meaning?.vectors.columns ?? 0));
    const rows = activities.flatMap((it) => {
      const key = [it.name, Number(seen.includes(it)), Number(candidates.includes(it))];
      const vectors = it.meaning?.vectors;
      if (!vectors) return [[...key, ...Array(width).fill(null)]];
      return Array.from({ length: vectors.rows }, (_, row) => [...key, ...cellsOf(vectors, row)]);
    });
    const header = ['activity', 'seen', 'candidate', ...numbered('meaning', width)];
    const table = { name: "a table of a fold's activities", header, rows, keyColumns: 3 };
    await writeTable(foldFile(folder, index, 'activities'), table);
  }
}

/**
 * Reads `fold-1-predictions.csv` and so on, for `scorePredictions`. Each has a row for each test
 * window, and either a column `prediction`, empty for a miss, or a column of scores under the name
 * of each candidate. Other columns are ignored.
 *
 * @example
 * const { macroF1 } = scorePredictions(folds, await readPredictions('folds', folds));
 */
export async function readPredictions(
  folder: string,
  folds: readonly ExportedFold[],
): Promise<((string | null)[] | number[][])[]> {
  const predictions = [];
  for (const [index, { candidates }] of folds.entries()) {
    const names = candidates.map(({ name }) => name);
    predictions.push(await readFold(foldFile(folder, index, 'predictions'), names));
  }
  return predictions;
}

async function readFold(path: string, names: string[]): Promise<(string | null)[] | number[][]> {
  const text = decodeText(readBytes(path, MAX_PREDICTION_BYTES));
  const [header = [], ...rows] = await parseCsv(text.replace(/[\r\n]+$/, ''), path);
  // A name that would run as a formula was written with an apostrophe, and comes back with it.
  const [written] = await parseCsv(await csvText([names]), path);
  const nameOf = (cell: string): string => names[written.indexOf(cell)] ?? cell;
  const column = header.indexOf('prediction');
  if (column >= 0) return rows.map((cells) => (cells[column] ? nameOf(cells[column]) : null));
  const columns = names.map((name) => header.map(nameOf).indexOf(name));
  if (columns.includes(-1)) {
    throw new HarError(
      'input',
      `${path}: expected a column "prediction", or one for each of ${quoteAll(names)}, but found ${quoteAll(header) || 'none'}.`,
    );
  }
  return rows.map((cells, row) =>
    columns.map((at) => {
      const score = Number(cells[at]?.trim().replace(/inf$/i, 'Infinity') || NaN);
      if (!Number.isNaN(score)) return score;
      const found = JSON.stringify(cells[at] ?? '');
      throw new HarError('input', `${path}, row ${row + 2}: expected a score but found ${found}.`);
    }),
  );
}

async function parseCsv(text: string, path: string): Promise<string[][]> {
  const { parseString } = await import('fast-csv');
  const rows: string[][] = [];
  try {
    for await (const row of parseString(text)) rows.push(row);
  } catch (cause) {
    throw new HarError('input', `${path} is no valid CSV: a quotation mark is astray.`, { cause });
  }
  return rows;
}

function foldFile(folder: string, index: number, part: string): string {
  return join(folder, `fold-${index + 1}-${part}.csv`);
}

function numbered(name: string, count: number): string[] {
  return Array.from({ length: count }, (_, index) => `${name}_${index + 1}`);
}

/** Nine digits give back a single-precision number exactly. */
function cellsOf(rows: Rows, row: number): number[] {
  return Array.from(rowAt(rows, row), (value) => Number(value.toPrecision(9)));
}
