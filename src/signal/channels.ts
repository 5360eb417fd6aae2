import { quoteAll } from '../base/checks.js';
import { HarError } from '../base/error.js';
import type { Channel, Recording } from './recording.js';

/** The most channels that a recording may have. */
export const MAX_CHANNELS = 1024;

/** Refuses a list of channels that is empty, too long, malformed or names one twice. */
export function checkChannels(channels: readonly Channel[], place: string): void {
  const example = `like { name: 'acc_x', unit: 'g' }`;
  if (!Array.isArray(channels) || channels.length === 0) {
    throw new HarError('input', `${place} needs a list of at least one channel, ${example}.`);
  }
  if (channels.length > MAX_CHANNELS) {
    throw new HarError(
      'limit',
      `${place} has ${channels.length} channels; the limit is ${MAX_CHANNELS}.`,
    );
  }
  const names = new Set<string>();
  for (const channel of channels as readonly Partial<Channel>[]) {
    const { name, unit } = channel ?? {};
    if (typeof name !== 'string' || (typeof unit !== 'string' && unit !== null)) {
      throw new HarError(
        'input',
        `${place}: a channel needs a name and a unit (null if unknown), ${example}, but one is ${JSON.stringify(channel)}.`,
      );
    }
    if (names.has(name)) throw new HarError('input', `${place} has two channels named "${name}".`);
    names.add(name);
  }
}

/** A copy of some columns of interleaved values, each multiplied by its factor. */
export function pickColumns(
  values: Float32Array,
  width: number,
  columns: readonly number[],
  factors: readonly number[] = columns.map(() => 1),
): Float32Array {
  const count = values.length / width;
  const kept = columns.length;
  const picked = new Float32Array(count * kept);
  for (let c = 0; c < kept; c++) {
    const column = columns[c];
    const factor = factors[c];
    for (let i = 0; i < count; i++) picked[i * kept + c] = values[i * width + column] * factor;
  }
  return picked;
}

/**
 * The same recording with only the named channels, in the order given.
 *
 * @example
 * const accelerometer = selectChannels(recording, ['acc_x', 'acc_y', 'acc_z']);
 */
export function selectChannels(recording: Recording, names: readonly string[]): Recording {
  const columns = findColumns(recording, names);
  const channels = columns.map((column) => recording.channels[column]);
  checkChannels(channels, recording.source ?? 'The recording');
  const values = pickColumns(recording.values, recording.channels.length, columns);
  return { ...recording, channels, values };
}

/** Where each of the named channels is. An absent one is an error. */
export function findColumns(
  { channels, source = 'The recording' }: Pick<Recording, 'channels' | 'source'>,
  names: readonly string[],
): number[] {
  const present = channels.map(({ name }) => name);
  const absent = names.filter((name) => !present.includes(name));
  if (absent.length === 0) return names.map((name) => present.indexOf(name));
  const linear = absent.some((name) => present.includes(name.replace(/acc_.$/, 'linear_$&')));
  const problem = `${source} lacks the needed ${absent.length > 1 ? 'channels' : 'channel'} ${quoteAll(absent)}; it has ${quoteAll(present)}.`;
  if (linear) {
    const advice = 'Gravity was removed from it: record total acceleration.';
    throw new HarError('mismatch', `${problem} ${advice}`);
  }
  const allKnown = present.every((it) => /^(?:acc|gyro|mag)_.$/.test(it) || names.includes(it));
  const advice = 'If a file has them under other names, rename them with the columns option.';
  throw new HarError('mismatch', problem, allKnown ? {} : { option: 'columns', advice });
}
