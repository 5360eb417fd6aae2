import { HarError } from '../../base/error.js';
import type { Recording } from '../../signal/recording.js';
import { createCollector, onlyRecording } from './collect.js';
import { fileOfBytes } from '../bytes/input-file.js';
import { type Inspection, inspectSteps } from './inspection.js';
import { type OpenRecording, openRecording, recordingBlocks } from './open-recording.js';
import type { ReadOptions } from './read-options.js';

/** A file's bytes with its name, which may be all that tells the sensor. */
export interface NamedBytes {
  /** Such as `'Gyroscope.csv'`. */
  name: string;
  /** The content. */
  bytes: Uint8Array | ArrayBuffer;
}

/** One file, or the sensor files and label files of one recording. A string is the text itself. */
export type RecordingInput = Uint8Array | ArrayBuffer | string | NamedBytes | readonly NamedBytes[];

/** How to parse a recording. */
export interface ParseOptions extends ReadOptions {
  /** The file's name, for messages and for what it tells of the sensor. */
  name?: string;
}

/**
 * Reads what an app or a device saved: CSV in any dialect, JSON, gzip or zip. Several files are
 * merged by time, and known units become canonical.
 *
 * @example
 * const recording = parseRecording(await file.arrayBuffer(), { name: file.name });
 */
export function parseRecording(input: RecordingInput, options: ParseOptions = {}): Recording {
  return onlyRecording(parseRecordings(input, options));
}

/**
 * Like {@link parseRecording}, for a file with a `subject` column or with a clock that starts again
 * between labels: gives one recording for each.
 *
 * @example
 * const recognizer = await train(parseRecordings(bytes, { name: 'study.csv' }));
 */
export function parseRecordings(input: RecordingInput, options: ParseOptions = {}): Recording[] {
  const opened = open(input, options);
  const collector = createCollector(opened, options);
  for (const block of recordingBlocks(opened, options.onWarning)) collector.add(block);
  return collector.finish();
}

/**
 * Tells what a file holds and how it is understood, with means and units as the file has them.
 *
 * @example
 * const { rateHz, channels, notes } = inspectRecording(bytes, { name: 'wrist.csv' });
 */
export function inspectRecording(input: RecordingInput, options: ParseOptions = {}): Inspection {
  const steps = inspectSteps(open(input, options), options.onWarning);
  for (;;) {
    const step = steps.next();
    if (step.done) return step.value;
  }
}

function open(input: RecordingInput, options: ParseOptions): OpenRecording {
  const list: readonly unknown[] = Array.isArray(input) ? input : [input];
  const named = list.map((item) => {
    const isNamed = typeof item === 'object' && item !== null && 'bytes' in item && 'name' in item;
    const { name = 'recording', bytes } = isNamed ? item : { name: options.name, bytes: item };
    return fileOfBytes(String(name), toBytes(bytes));
  });
  return openRecording(named, options.name ?? named[0]?.name ?? 'recording', options);
}

function toBytes(content: unknown): Uint8Array {
  if (typeof content === 'string') return new TextEncoder().encode(content);
  if (ArrayBuffer.isView(content))
    return new Uint8Array(content.buffer, content.byteOffset, content.byteLength);
  if (Object.prototype.toString.call(content) === '[object ArrayBuffer]')
    return new Uint8Array(content as ArrayBuffer);
  throw new HarError(
    'input',
    'Expected the bytes or the text of a file, or a list of { name, bytes }. For a File, pass await file.arrayBuffer().',
  );
}
