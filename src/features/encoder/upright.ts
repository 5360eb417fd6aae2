import { cosine, lengthOf, toUnitLength } from '../../numeric/vectors.js';
import { GRAVITY } from '../../signal/units.js';
import type { TimedWindows } from '../../signal/windower.js';

/** Gives three values for each window: the upright known at its end, or zeros until there is one. */
export type UprightFollower = (windows: TimedWindows) => Float32Array;

const BLOCK_SECONDS = 3;
/** Outside this spread of the magnitude, in g, a block is not worth asking about. */
const BOUNCE = { least: 0.05, most: 0.6 };
const SAME_DIRECTION = Math.cos(Math.PI / 6);
/** At each block of walking, earlier ones keep this much of their weight: five outvote them all. */
const MEMORY = 0.85;
/** A direction is firm with the weight of four blocks. Then it is checked once in so many. */
const FIRM = { weight: 3, everyBlocks: 10 };

/**
 * Learns the direction of gravity while the wearer walks, from a stream's windows in order. It
 * keeps 3 s of samples, and how the windows are grouped into calls never matters.
 *
 * @param axes The channels of the accelerometer, in m/s².
 */
export function followUpright(
  axes: readonly number[],
  rateHz: number,
  isWalking: (block: Float32Array[]) => boolean,
): UprightFollower {
  const size = Math.ceil(BLOCK_SECONDS * rateHz);
  const block = axes.map(() => new Float32Array(size));
  const votes = createVotes();
  let [filled, run, seenUntil] = [0, -1, 0];
  let before: Float32Array | undefined;
  let unasked = 0;

  function endBlock(): void {
    if (unasked > 0) return void unasked--;
    const asks = bounces(block);
    const now = asks && isWalking(block) ? meanDirection(block) : undefined;
    // Hands at work pass for walking now and then, but seldom twice in a row.
    if (now && before && cosine(now, before) > SAME_DIRECTION) votes.add(now);
    before = now;
    const held = votes.held();
    const isNews = now && cosine(now, held) <= SAME_DIRECTION;
    if (asks && !isNews && lengthOf(held) > FIRM.weight) unasked = FIRM.everyBlocks - 1;
  }

  return ({ signal, offsets, starts, runs, length }) => {
    const uprights = new Float32Array(3 * offsets.length);
    offsets.forEach((offset, w) => {
      const seen = Math.round((seenUntil - starts[w]) * rateHz);
      const carriesOn = runs[w] === run && seen >= 0 && seen < length;
      if (!carriesOn) filled = 0;
      for (let from = offset + (carriesOn ? seen : 0), end = offset + length; from < end;) {
        const to = Math.min(end, from + size - filled);
        if (unasked === 0)
          axes.forEach((c, a) => block[a].set(signal[c].subarray(from, to), filled));
        filled = (filled + to - from) % size;
        from = to;
        if (filled === 0) endBlock();
      }
      [run, seenUntil] = [runs[w], starts[w] + length / rateHz];
      uprights.set(toUnitLength(votes.held().slice()), 3 * w);
    });
    return uprights;
  };
}

/** A fading vote between the direction held and one rival, so that two are never averaged. */
function createVotes(): { add(direction: Float32Array): void; held(): Float32Array } {
  let sums = [new Float32Array(3), new Float32Array(3)];
  return {
    add(direction) {
      sums = sums.map((sum) => sum.map((value) => MEMORY * value));
      const alike = sums.find((sum) => cosine(sum, direction) > SAME_DIRECTION) ?? sums[1].fill(0);
      direction.forEach((value, c) => (alike[c] += value));
      if (lengthOf(sums[1]) > lengthOf(sums[0])) sums.reverse();
    },
    held: () => sums[0],
  };
}

function bounces([x, y, z]: Float32Array[]): boolean {
  let [sum, squares] = [0, 0];
  for (let i = 0; i < x.length; i++) {
    const square = x[i] * x[i] + y[i] * y[i] + z[i] * z[i];
    sum += Math.sqrt(square);
    squares += square;
  }
  const spread = Math.sqrt(squares / x.length - (sum / x.length) ** 2) / GRAVITY;
  return spread > BOUNCE.least && spread < BOUNCE.most;
}

function meanDirection(block: Float32Array[]): Float32Array {
  return toUnitLength(Float32Array.from(block, (axis) => axis.reduce((a, b) => a + b)));
}
