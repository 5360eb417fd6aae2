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

  return ({ signal, offsets, starts, runs, length }) => {
    const uprights = new Float32Array(3 * offsets.length);
    offsets.forEach((offset, w) => {
      const seen = Math.round((seenUntil - starts[w]) * rateHz);
      const carriesOn = runs[w] === run && seen >= 0 && seen < length;
      if (!carriesOn) filled = 0;
      for (let i = offset + (carriesOn ? seen : 0); i < offset + length; i++) {
        for (let c = 0; c < 3; c++) block[c][filled] = signal[axes[c]][i];
        if (++filled < size) continue;
        const now = bounces(block) && isWalking(block) ? meanDirection(block) : undefined;
        // Hands at work pass for walking now and then, but seldom twice in a row.
        if (now && before && cosine(now, before) > SAME_DIRECTION) votes.add(now);
        [filled, before] = [0, now];
      }
      [run, seenUntil] = [runs[w], starts[w] + length / rateHz];
      uprights.set(votes.winner(), 3 * w);
    });
    return uprights;
  };
}

/** A fading vote between the direction held and one rival, so that two are never averaged. */
function createVotes(): { add(direction: Float32Array): void; winner(): Float32Array } {
  let sums = [new Float32Array(3), new Float32Array(3)];
  return {
    add(direction) {
      sums = sums.map((sum) => sum.map((value) => MEMORY * value));
      const alike = sums.find((sum) => cosine(sum, direction) > SAME_DIRECTION) ?? sums[1].fill(0);
      direction.forEach((value, c) => (alike[c] += value));
      if (lengthOf(sums[1]) > lengthOf(sums[0])) sums.reverse();
    },
    winner: () => toUnitLength(sums[0].slice()),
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
