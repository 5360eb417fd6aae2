import { HarError } from '../base/error.js';
import { checkChannels, findColumns, pickColumns } from '../signal/channels.js';
import { checkRecording, checkSampleCount } from '../signal/create-recording.js';
import type { Channel, Recording, Samples } from '../signal/recording.js';
import { cutWhole, type RecordingWindows } from '../signal/sliding-windows.js';
import { canonicalChannel, canonicalUnit } from '../signal/units.js';
import type { WindowSize } from '../signal/window-size.js';
import { createWindower, type Windower } from '../signal/windower.js';
import { guardGravity } from './gravity.js';
import type { Input } from './input.js';

/** What is known of samples before they come. */
export interface SampleSource {
  /** What each value of a sample measures, in order, in any known unit. */
  channels: readonly Channel[];
  /** Where the samples come from, for error messages. */
  source?: string;
}

/**
 * A windower for a source's samples that gives windows in a model's channels, units and rate.
 * It throws a `mismatch` error when the source, or later its data, does not fit the model.
 */
export function openIntake(input: Input, from: SampleSource, size: WindowSize): Windower {
  const place = from?.source ?? 'The recording';
  checkChannels(from?.channels, place);
  const { channels, rateHz, missing, gravity } = input;
  const columns = findColumns(
    from,
    channels.map(({ name }) => name),
  );
  const factors = columns.map((column, c) => factorFor(from.channels[column], channels[c], place));
  const width = from.channels.length;
  const asIs = width === columns.length && columns.every((at, c) => at === c && factors[c] === 1);
  const pick = ({ times, values }: Samples): Samples => {
    checkSampleCount(times.length, values.length, width, place);
    return { times, values: asIs ? values : pickColumns(values, width, columns, factors) };
  };

  const guards = gravity.map((expected) =>
    guardGravity(expected, { channels, rateHz, place, zeroIsMissing: missing === 'zero' }),
  );
  const windower = createWindower(channels, {
    ...size,
    ...input,
    source: place,
    inspect: (signal, start, end) => guards.forEach((guard) => guard.inspect(signal, start, end)),
  });
  return {
    ...windower,
    push: (samples) => windower.push(pick(samples)),
    feed: (samples) => windower.feed(pick(samples)),
    end() {
      const windows = windower.end();
      guards.forEach((guard) => guard.end());
      return windows;
    },
  };
}

/** All the windows of a recording, or of its labelled stretches, through {@link openIntake}. */
export function cutRecording(
  input: Input,
  recording: Recording,
  { labelled, ...size }: WindowSize & { labelled?: boolean },
): RecordingWindows {
  checkRecording(recording);
  return cutWhole(openIntake(input, recording, size), recording, labelled);
}

function factorFor(given: Channel, needed: Channel, place: string): number {
  const { channel, factor } = canonicalChannel(given);
  if (channel.unit === needed.unit) return factor;
  const refuse = (problem: string): never => {
    throw new HarError('mismatch', `${place}: ${problem}`);
  };
  if (channel.unit === null) {
    return refuse(
      `the unit of "${given.name}" is not known, and the model needs it to convert to ${needed.unit}. State it with the units option (--units).`,
    );
  }
  if (needed.unit === null) {
    if (!canonicalUnit(channel.unit)) return factor;
    return refuse(
      `"${given.name}" is in ${given.unit}, but the model was trained on values of unknown unit. Train it again with the units option (--units).`,
    );
  }
  if (channel.unit.toLowerCase() === needed.unit.toLowerCase()) return factor;
  return refuse(
    `"${given.name}" is in ${given.unit}, which cannot be converted to the model's ${needed.unit}. If that unit is wrong, state the right one with the units option (--units) or, if the header states it, correct the header.`,
  );
}
