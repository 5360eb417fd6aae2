import { HarError } from '../../base/error.js';
import { readHead } from '../table/head.js';
import { type InputFile, peek, type PeekedFile, stemOf } from '../bytes/input-file.js';
import { isJson, jsonAsTables } from './json-recording.js';
import { isLabelFile } from '../labels/label-file.js';
import type { ReadOptions } from '../sensor/read-options.js';
import { describeFile, type SensorFile } from '../sensor/sensor-file.js';
import { sensorInFileName } from '../sensor/sensors.js';
import { asPlainTables } from './serial-log.js';
import { decodeText } from '../bytes/text.js';

/** The files of one recording, by what they hold. */
export interface ExportFiles {
  sensorFiles: SensorFile[];
  labelFiles: PeekedFile[];
  /** Which files were left out. */
  notes: string[];
}

const METADATA_FILE = /(?:^|[/\\_-])(?:metadata\.csv|meta[/\\][^/\\]+)$/i;

/** An app's own marks and guesses, such as `Annotation.csv` and `Activity.csv`, are no labels. */
const OWN_LABELS = /labels?|events?|stretches/i;

/**
 * Unpacks and sorts the files of one recording. Of those that only came along in a zip or a folder,
 * the ones with a motion sensor are kept.
 */
export function sortExport(
  inputs: readonly InputFile[],
  source: string,
  options: ReadOptions,
): ExportFiles {
  const failures: HarError[] = [];
  const leftOut: string[] = [];
  const orLeftOut = <T>(file: PeekedFile, read: () => T[]): T[] => {
    try {
      return read();
    } catch (error) {
      if (!(error instanceof HarError) || isNeeded(file)) throw error;
      failures.push(error);
      leftOut.push(file.name);
      return [];
    }
  };
  const files = inputs
    .flatMap(peek)
    .flatMap((file) =>
      isJson(file) ? orLeftOut(file, () => jsonAsTables(file).flatMap(peek)) : [file],
    );
  const isMetadata = ({ name }: InputFile): boolean => files.length > 1 && METADATA_FILE.test(name);
  const metadata = files
    .filter(isMetadata)
    .flatMap((file) => orLeftOut(file, () => keysAndValues(file)))
    .join('\n');
  const labelFiles: PeekedFile[] = [];
  const describe = (file: PeekedFile): SensorFile[] => {
    const head = readHead(file);
    if (files.length > 1 && isLabelFile(head)) {
      if (!file.isIncidental || OWN_LABELS.test(file.name.replace(/.*[/\\]/, '')))
        labelFiles.push(file);
      else leftOut.push(file.name);
      return [];
    }
    return asPlainTables(file, head).map((table) =>
      describeFile(table, table === file ? head : readHead(table), metadata, options),
    );
  };
  const described = files.flatMap((file) =>
    isMetadata(file) ? [] : orLeftOut(file, () => describe(file)),
  );
  const isWanted = (file: SensorFile): boolean =>
    !file.file.isIncidental || hasMotion(file) || !described.some(hasMotion);
  const sensorFiles = described.filter(isWanted);
  if (sensorFiles.length === 0)
    throw failures[0] ?? new HarError('input', `${source}: found no file of samples.`);
  leftOut.push(...described.filter((file) => !isWanted(file)).map(({ file }) => file.name));
  const notes =
    leftOut.length > 0 ? [`No motion sensor in, and left out: ${leftOut.join(', ')}.`] : [];
  return { sensorFiles, labelFiles, notes };
}

function hasMotion({ measures }: SensorFile): boolean {
  return measures.some(({ sensor }) => sensor);
}

/** A fault in a file that was asked for, or that is named after a sensor and has rows, counts. */
function isNeeded({ name, head, isIncidental }: PeekedFile): boolean {
  if (!isIncidental) return true;
  return sensorInFileName(stemOf(name)) !== undefined && /\n\s*\S/.test(decodeText(head));
}

/** A header with one row under it, as `key=value` lines. */
function keysAndValues(file: PeekedFile): string[] {
  const [keys, values] = readHead(file).lines;
  return values ? keys.cells.map((key, i) => `${key}=${values.cells[i]}`) : [];
}
