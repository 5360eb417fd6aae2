import type { Channel } from '../recording.js';
import { isMotion } from '../sensors.js';
import type { SampleQueue } from './buffers.js';

/** How missing values are filled: along a line between their neighbors, or with zero. */
export type MissingValues = 'interpolate' | 'zero';

/** The choices of {@link MissingValues}. */
export const MISSING_VALUES = ['interpolate', 'zero'] as const;

const MOTION_HOLE_SECONDS = 1;
const SLOW_HOLE_SECONDS = 10;
const NO_HOLE = -1;

interface Track {
  /** Motion cannot be guessed through a long hole, whereas a heart rate or a switch is held. */
  motion: boolean;
  /** The queue index at which unfilled values begin. */
  hole: number;
  /** The latest value, and its time if that was in this run. */
  value: number;
  time: number;
  /** Whether the present hole has lasted too long to be bridged. */
  abandoned: boolean;
}

/** Fills missing values in a queue, run by run. Those that it cannot fill stay `NaN`. */
export class HoleFiller {
  /** Values before this index are final. */
  filled = 0;
  private scanned = 0;
  private gapSeconds = 0;
  private readonly tracks: Track[];

  constructor(
    private readonly queue: SampleQueue,
    private readonly channels: readonly Channel[],
    private readonly method: MissingValues,
  ) {
    this.tracks = channels.map((channel) => ({
      motion: isMotion(channel),
      hole: NO_HOLE,
      value: NaN,
      time: NaN,
      abandoned: false,
    }));
  }

  /** Starts a run at a queue index. */
  begin(start: number, gapSeconds: number): void {
    this.filled = this.scanned = start;
    this.gapSeconds = gapSeconds;
    for (const track of this.tracks) Object.assign(track, { time: NaN, abandoned: false });
  }

  /** Fills what can be filled before index `to`, where the run ends if `ended`. */
  advance(to: number, ended: boolean): void {
    this.filled = to;
    this.tracks.forEach((track, channel) => {
      if (this.method === 'zero') return this.zero(channel, to);
      this.scan(track, channel, to);
      if (track.hole === NO_HOLE) return;
      if (!ended) this.filled = Math.min(this.filled, track.hole);
      else this.close(track, channel, to, track.motion && isNaN(track.time) ? NaN : track.value);
    });
    this.scanned = to;
  }

  /** Follows the queue in forgetting its first `count` samples. */
  shift(count: number): void {
    this.filled -= count;
    this.scanned -= count;
    for (const track of this.tracks) if (track.hole !== NO_HOLE) track.hole -= count;
  }

  /** The names of the channels that there was nothing to interpolate from. */
  emptyChannels(): string[] {
    if (this.method === 'zero') return [];
    return this.channels.filter((_, c) => isNaN(this.tracks[c].value)).map(({ name }) => name);
  }

  private zero(channel: number, to: number): void {
    const { values, width } = this.queue;
    for (let i = this.scanned * width + channel; i < to * width; i += width) {
      if (!Number.isFinite(values[i])) values[i] = 0;
    }
  }

  private scan(track: Track, channel: number, to: number): void {
    const { times, values, width } = this.queue;
    let i = this.scanned;
    while (i < to) {
      const from = i;
      if (track.hole === NO_HOLE) {
        while (i < to && Number.isFinite(values[i * width + channel])) i++;
      }
      if (i > from) {
        track.value = values[(i - 1) * width + channel];
        track.time = times[i - 1];
        track.abandoned = false;
      } else if (this.extendHole(track, channel, i)) i++;
    }
  }

  /** Whether the sample at `index` is missing too; if it is not, the hole is bridged. */
  private extendHole(track: Track, channel: number, index: number): boolean {
    const { times, values, width } = this.queue;
    const value = values[index * width + channel];
    const missing = !Number.isFinite(value);
    if (track.hole === NO_HOLE) track.hole = index;
    const since = isNaN(track.time) ? times[track.hole] : track.time;
    const patience = track.motion ? MOTION_HOLE_SECONDS : SLOW_HOLE_SECONDS;
    track.abandoned ||= times[index] - since > Math.max(patience, this.gapSeconds);
    if (track.abandoned) {
      this.close(track, channel, missing ? index + 1 : index, track.motion ? NaN : track.value);
    } else if (!missing && isNaN(track.time)) {
      this.close(track, channel, index, value);
    } else if (!missing) {
      const slope = (value - track.value) / (times[index] - since);
      this.close(track, channel, index, track.value, slope);
    }
    return missing;
  }

  private close(track: Track, channel: number, to: number, value: number, slope = 0): void {
    const { times, values, width } = this.queue;
    for (let i = track.hole; i < to; i++) {
      values[i * width + channel] = slope === 0 ? value : value + slope * (times[i] - track.time);
    }
    track.hole = NO_HOLE;
  }
}
