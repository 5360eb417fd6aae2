/**
 * One measured quantity. The axes of a three-axis sensor end in `_x`, `_y` and `_z`, after the
 * sensor's name: `acc` (acceleration with gravity), `linear_acc` (without), `gravity`, `gyro` or
 * `mag`. A body position may come first, as in `torso_acc_x`.
 */
export interface Channel {
  /** Such as `'acc_x'` or `'heart_rate'`. */
  name: string;
  /** Such as `'m/s²'`, `'rad/s'` or `'µT'`; `null` when it is not known. */
  unit: string | null;
}

/** A span of time in which one activity was done. */
export interface Stretch {
  /** Seconds, on the recording's clock. */
  start: number;
  /** Seconds; a sample at exactly this time is outside the stretch. */
  end: number;
  /** The activity's name. */
  label: string;
}

/** Something that happened at one moment. */
export interface LabelledEvent {
  /** Seconds, on the recording's clock. */
  time: number;
  /** The kind of event. */
  label: string;
}

/** Consecutive samples of some channels. */
export interface Samples {
  /** The time of each sample in seconds. Steps may be uneven, repeat, jump or go back. */
  times: Float64Array;
  /** For each time in turn, one value per channel. A missing value is `NaN`. */
  values: Float32Array;
}

/** Sensor samples with what is known about them. */
export interface Recording extends Samples {
  /** What each value of a sample measures, in order. */
  channels: readonly Channel[];
  /** Who wore the sensor. */
  subject?: string;
  /** Where on the body it was worn, such as `'pocket'`, when one model learns from several places. */
  site?: string;
  /** Where it came from, such as a file name, for error messages. */
  source?: string;
  /** What was being done when. */
  stretches: readonly Stretch[];
  /** What happened when. */
  events: readonly LabelledEvent[];
}

/** A recording that arrives piece by piece, from a long file or a live sensor. */
export interface SampleStream {
  /** What each value of a sample measures, in order. */
  channels: readonly Channel[];
  /** Where it comes from, for error messages. */
  source?: string;
  /** Whether it is of a file, which is judged as a whole. A live source that starts wrong is refused. */
  recorded?: boolean;
  /** The zone of its clock, where a file states one. */
  timeZone?: string;
  /** The samples. A chunk's arrays may be reused once the next chunk is asked for. */
  chunks: AsyncIterable<Samples>;
}
