import type { Samples } from '../../signal/recording.js';
import type { RowBlock } from '../table/row-layout.js';

/** The rows of one file, and the channel to which each of their values is added. */
export interface Track {
  blocks: Iterator<RowBlock>;
  channels: readonly number[];
  /** The longest step across which values are interpolated. */
  gapSeconds: number;
}

/** Adds a track's values at the given times into `values`, whose rows are `width` long. */
type Follower = (target: Samples, width: number) => void;

/**
 * Joins files on the clock of the first. The others are interpolated linearly, and are missing
 * where they have a gap, have not begun or have ended.
 */
export function* mergeTracks(
  [lead, ...others]: readonly Track[],
  width: number,
): Generator<RowBlock> {
  const followers = others.map(follow);
  let buffer = new Float32Array(0);
  try {
    for (let next = lead.blocks.next(); !next.done; next = lead.blocks.next()) {
      const block = next.value;
      const size = block.times.length * width;
      if (buffer.length < size) buffer = new Float32Array(2 * size);
      const merged = { ...block, values: buffer.subarray(0, size).fill(0) };
      const own = lead.channels.length;
      lead.channels.forEach((channel, slot) => {
        for (let row = 0; row < block.times.length; row++) {
          merged.values[row * width + channel] += block.values[row * own + slot];
        }
      });
      for (const add of followers) add(merged, width);
      yield merged;
    }
    // Read to their ends, so that a fault or a cut there is still reported.
    for (const { blocks } of others) while (!blocks.next().done);
  } finally {
    for (const { blocks } of [lead, ...others]) blocks.return?.();
  }
}

function follow({ blocks, channels, gapSeconds }: Track): Follower {
  const own = channels.length;
  const before = { time: -Infinity, values: new Float32Array(own) };
  let block: Samples | undefined = { times: new Float64Array(0), values: new Float32Array(0) };
  let row = 0;

  /** Moves on to the first sample at or after `time`, and gives its time. */
  function advance(time: number): number {
    while (block) {
      if (row === block.times.length) {
        block = blocks.next().value;
        row = 0;
      } else if (block.times[row] >= time) return block.times[row];
      else {
        before.time = block.times[row];
        for (let slot = 0; slot < own; slot++) before.values[slot] = block.values[row * own + slot];
        row++;
      }
    }
    return Infinity;
  }

  return ({ times, values }, width) => {
    for (let i = 0; i < times.length; i++) {
      const time = times[i];
      const after = advance(time);
      const isBridged = after - before.time <= gapSeconds && before.time - time <= gapSeconds;
      const share = Math.max(0, (time - before.time) / (after - before.time));
      for (let slot = 0; slot < own; slot++) {
        const next = block ? block.values[row * own + slot] : NaN;
        const between = before.values[slot] + share * (next - before.values[slot]);
        values[i * width + channels[slot]] += after === time ? next : isBridged ? between : NaN;
      }
    }
  };
}
