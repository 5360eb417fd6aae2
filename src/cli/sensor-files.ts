import { statSync } from 'node:fs';
import { resolve, sep } from 'node:path';
import { sensorIn, wordsOf } from '../formats/sensor/column-names.js';
import type { ReadOptions } from '../formats/sensor/read-options.js';
import { streamRecording } from '../node/recording-files.js';

/** Some apps put each sensor's own rate in its file's name. */
const RATE = /\d+(?:\.\d+)?\s?hz/gi;

/**
 * Sorts files into recordings. Each file is one, except that paths which differ only in the sensor
 * that they name are one together, and so are two files of an accelerometer and a gyroscope.
 */
export async function groupSensorFiles(
  files: readonly string[],
  options: ReadOptions,
): Promise<string[][]> {
  const recordings = groupByName(files);
  if (recordings.length !== 2 || files.length !== 2) return recordings;
  const sensors = await Promise.all(files.map((file) => sensorsIn(file, options)));
  const gyroscope = sensors.findIndex((names) => names.join() === 'gyro');
  const other = sensors[1 - gyroscope];
  if (gyroscope < 0 || !other.includes('acc') || other.includes('gyro')) return recordings;
  options.onWarning?.(`${files.join(' and ')} are read as the two sensors of one recording.`);
  return [[files[1 - gyroscope], files[gyroscope]]];
}

function groupByName(files: readonly string[]): string[][] {
  const recordings: string[][] = [];
  const begun = new Map<string, { paths: string[]; sensors: Set<string> }>();
  for (const file of files) {
    const names = resolve(file).replace(RATE, '').split(sep);
    const parts = names.map((name) => sensorIn(wordsOf(name).join(' ')));
    // The words left over run digits together, as if 1_12 were 11_2.
    const key = parts
      .map((part, i) => (part ? [part.rest, names[i].match(/\d+/g)] : names[i]))
      .join(sep);
    const sensors = parts.flatMap((part) => part?.sensor ?? []);
    let recording = begun.get(key);
    if (!recording || recording.sensors.has(sensors.join())) {
      recording = { paths: [], sensors: new Set() };
      begun.set(key, recording);
      recordings.push(recording.paths);
    }
    recording.sensors.add(sensors.join());
    // The accelerometer's file names the recording, in whatever order they were given.
    recording.paths[sensors.at(-1) === 'acc' ? 'unshift' : 'push'](file);
  }
  return recordings;
}

/** None for a pipe, which a look would use up, or for a file that reading will report on. */
async function sensorsIn(file: string, options: ReadOptions): Promise<string[]> {
  try {
    if (!statSync(file).isFile()) return [];
    const { channels } = await streamRecording(file, { ...options, onWarning: undefined });
    return [...new Set(channels.map(({ name }) => name.split('_')[0]))];
  } catch {
    return [];
  }
}
