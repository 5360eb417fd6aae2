import { GRAVITY } from '../signal/units.js';
import { RATE_HZ, type Motion, type Track } from './counting/track.js';
import type { Span } from './segments.js';

// The rule of van Hees and others (2011, revised in 2013), with the thresholds and the marking of
// whole windows that GGIR has used since 2023: a device is not worn during any hour in which, on at
// least two axes, the standard deviation is under 13 mg and the range under 50 mg. GGIR moves the
// hour by 15 minutes; here it moves by 10 s, which finds the edges as sharply.
const HOUR_SECONDS = 3600;
const MOST_DEVIATION = 0.013 * GRAVITY;
const MOST_RANGE = 0.05 * GRAVITY;
const STILL_AXES = 2;
const BLOCK_SECONDS = 10;
/** After a longer gap in the samples, nothing is known of the hour. */
const MOST_GAP_SECONDS = 600;

interface Block extends Span {
  axes: { least: number; most: number; mean: number; square: number }[];
}

/** Tells when a device was not worn. It keeps a few numbers for each 10 s of the last hour. */
export class WearRule {
  /** The latest span in which the device was not worn. It grows as long as that lasts. */
  private unworn: Span = { start: NaN, end: NaN };
  private undecidedFrom = -Infinity;
  private blocks: Block[] = [];
  private track?: Track;
  private next = 0;

  /** Whether the device was not worn in a recent moment. The blocks in which it was put down and picked up count. */
  isUnworn({ start, end }: Span): boolean {
    return (
      end > this.unworn.start - BLOCK_SECONDS && start < this.unworn.end + BLOCK_SECONDS + 1e-3
    );
  }

  /** Whether later samples may yet show that it was not. */
  isUndecided({ start, end }: Span): boolean {
    return end > this.undecidedFrom - BLOCK_SECONDS && start <= (this.track?.end ?? NaN);
  }

  /** Whether it is not worn now. */
  lasts(): boolean {
    return this.unworn.end === this.blocks.at(-1)?.end;
  }

  /** Takes the whole blocks that are new in a track. */
  advance(track: Track): void {
    if (track !== this.track) {
      const gap = track.origin - (this.track?.end ?? -Infinity);
      if (gap < -BLOCK_SECONDS || gap > MOST_GAP_SECONDS)
        [this.blocks, this.undecidedFrom] = [[], track.origin];
      [this.track, this.next] = [track, 0];
    }
    const length = BLOCK_SECONDS * RATE_HZ;
    for (; this.next + length <= track.length; this.next += length) {
      const [start, end] = [track.timeAt(this.next), track.timeAt(this.next + length)];
      const motion = track.view(this.next, this.next + length);
      this.add({ start, end, axes: [0, 1, 2].map((axis) => describeAxis(motion, axis)) });
    }
  }

  private add(block: Block): void {
    const { blocks } = this;
    blocks.push(block);
    while (block.end - blocks[1]?.start >= HOUR_SECONDS - 1e-3) blocks.shift();
    const axes = [0, 1, 2].map((axis) => stillness(blocks, axis));
    // No later hour can pass that starts before the range holds on enough axes.
    const first = axes.map(({ from }) => from).sort((a, b) => a - b)[STILL_AXES - 1];
    this.undecidedFrom = blocks[first]?.start ?? block.end;
    const { start } = blocks[0];
    const still = axes.filter(({ from, deviation }) => from === 0 && deviation < MOST_DEVIATION);
    if (still.length < STILL_AXES || block.end - start < HOUR_SECONDS - 1e-3) return;
    const continues = start >= this.unworn.start && start <= this.unworn.end;
    this.unworn = { start: continues ? this.unworn.start : start, end: block.end };
  }
}

function describeAxis(motion: Motion, axis: number): Block['axes'][number] {
  let [least, most, sum, squares] = [Infinity, -Infinity, 0, 0];
  // Once a block is out of range, nothing else about it matters.
  for (let at = axis; at < motion.length && most - least < MOST_RANGE; at += 4) {
    const value = motion[at];
    if (value < least) least = value;
    if (value > most) most = value;
    sum += value;
    squares += value * value;
  }
  return { least, most, mean: (4 * sum) / motion.length, square: (4 * squares) / motion.length };
}

/** From which block on an axis has stayed within the range, and its deviation since then. */
function stillness(blocks: readonly Block[], axis: number): { from: number; deviation: number } {
  let [least, most, sum, squares] = [Infinity, -Infinity, 0, 0];
  let from = blocks.length;
  for (; from > 0; from--) {
    const block = blocks[from - 1].axes[axis];
    if (block.least < least) least = block.least;
    if (block.most > most) most = block.most;
    if (most - least >= MOST_RANGE) break;
    sum += block.mean;
    squares += block.square;
  }
  const count = blocks.length - from;
  return { from, deviation: Math.sqrt(Math.max(0, squares / count - (sum / count) ** 2)) };
}
