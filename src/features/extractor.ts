import { HarError } from '../base/error.js';
import type { Part } from '../base/part.js';
import { checkFinite, toRows, type Rows, type RowsLike } from '../numeric/rows.js';
import type { Channel } from '../signal/recording.js';
import { isMagnetometer, isMotion } from '../signal/sensors.js';
import type { TimedWindows } from '../signal/windower.js';
import type { Windows } from '../signal/windows.js';

/** One row per window. */
export interface Features extends Rows {
  /** A row is this many equally wide frames in time order: 1, or several for a sequence model. */
  frames: number;
  /**
   * What each column measures, such as `'posture'` or `'tempo'`; `''` where that is not known. A
   * model may match these with the `aspects` of a meaning.
   */
  aspects?: readonly string[];
}

/** The aspect of columns that tell recorded activities apart, but that no name predicts. */
export const DETAIL_ASPECT = 'detail';

/** The columns that a name is judged without: the details, unless there is nothing else. */
export function detailColumns(aspects: readonly string[] = []): number[] {
  const details = aspects.flatMap((aspect, c) => (aspect === DETAIL_ASPECT ? c : []));
  return details.length < aspects.length ? details : [];
}

/** Turns windows into feature rows. It learns nothing, and a row depends on its own window alone. */
export interface FeatureExtractor<Output extends RowsLike = Features> extends Part {
  /** What it asks of its input. The `channels` and `rateHz` options of training outrank this. */
  readonly wants?: {
    /**
     * Picks its channels from those that every recording has. Default: the accelerometers and
     * gyroscopes or, where there are none, all that are no magnetometer.
     */
    channels?(available: readonly Channel[]): readonly Channel[];
    /** A rate that is enough: faster recordings are lowered to about this. Default: their own. */
    rateHz?: number;
  };
  /** The shortest and the longest window, in seconds, if rows of different lengths are comparable. */
  readonly anyLength?: readonly [least: number, most: number];
  /** One row per window: {@link Features} or, from one of your own, a `Matrix` or nested arrays. */
  extract(windows: Windows): Output;
  /** Starts to learn `upright` from one stream of windows of this shape, in an extractor that uses it. */
  readonly followUpright?: (shape: Windows) => (windows: TimedWindows) => Float32Array;
}

/** A {@link FeatureExtractor} that gives its rows in any form: {@link Features}, a `Matrix` or nested arrays. */
export type AnyExtractor = FeatureExtractor<RowsLike>;

/** Runs an extractor, and checks what it gives. */
export function extractFeatures(extractor: AnyExtractor, windows: Windows): Features {
  const count = windows.offsets.length;
  const output = extractor.extract(windows);
  const { frames = 1, aspects } = (output ?? {}) as Partial<Features>;
  const { rows, columns, data } = toRows(output);
  if (rows !== count) {
    const problem = `${extractor.kind} must give one row per window, but gave ${rows} for ${count}.`;
    throw new HarError('input', problem);
  }
  checkFinite(`The features of ${extractor.kind}`, { rows, columns, data });
  const result = { rows, columns, data, frames, ...(aspects && { aspects }) };
  if (rows > 0 || columns > 0) return result;
  // An empty list has no width, so a blank window has to tell it.
  const signal = windows.signal.map(() => new Float32Array(windows.length));
  const blank = extractor.extract({ ...windows, signal, offsets: Int32Array.of(0) });
  return { ...result, columns: toRows(blank).columns };
}

const PART_OF_ACCELERATION = /(?<=^|_)(?:linear_acc|gravity)(?=_[xyz]$)/;

/**
 * The channels that an extractor wants. By default those are left out that tell where and when a
 * recording was made, or restate its acceleration: a model would learn the session from them, and
 * refuse every file that lacks them.
 */
export function wantedChannels(
  extractor: AnyExtractor | undefined,
  available: readonly Channel[],
): readonly Channel[] {
  if (extractor?.wants?.channels) return extractor.wants.channels(available);
  const motion = available.filter((it) => isMotion(it) || PART_OF_ACCELERATION.test(it.name));
  if (motion.length > 0) return motion.filter(({ name }) => !restates(name, available));
  const others = available.filter(({ name }) => !isMagnetometer(name));
  return others.length > 0 ? others : available;
}

/** Whether a channel is a part of an acceleration that is there whole. */
export function restates(name: string, channels: readonly Channel[]): boolean {
  const whole = name.replace(PART_OF_ACCELERATION, 'acc');
  return whole !== name && channels.some((channel) => channel.name === whole);
}
