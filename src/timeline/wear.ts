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

/** The least and greatest of an axis's values in some blocks, and the sums of their means and mean squares. */
type Moments = Record<'least' | 'most' | 'sum' | 'squares', number>;

interface Block extends Span {
  axes: Moments[];
}

/** Tells when a device was not worn. It keeps a few numbers for each 10 s of the last hour. */
export class WearRule {
  /** The latest span in which the device was not worn. It grows as long as that lasts. */
  private unworn: Span = { start: NaN, end: NaN };
  private undecidedFrom = -Infinity;
  private blocks: Block[] = [];
  /** For each axis, the latest blocks that stay within the range together, and how many they are. */
  private readonly calm = [0, 1, 2].map(noBlocks);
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
      const motion = track.view(this.next, this.next + length);
      const axes = [describeAxis(motion, 0), describeAxis(motion, 1), describeAxis(motion, 2)];
      this.add({ start: track.timeAt(this.next), end: track.timeAt(this.next + length), axes });
    }
  }

  private add(block: Block): void {
    const { blocks, calm } = this;
    blocks.push(block);
    while (blocks.length > 1 && block.end - blocks[1].start >= HOUR_SECONDS - 1e-3) {
      const [oldest] = blocks;
      blocks.shift();
      calm.forEach((it, axis) => it.count >= blocks.length && remove(it, oldest.axes[axis]));
    }
    calm.forEach((it, axis) => {
      if (blocks.length > 1 && include(it, block.axes[axis])) return;
      calm[axis] = it = noBlocks();
      for (let at = blocks.length - 1; at >= 0 && include(it, blocks[at].axes[axis]);) at--;
    });
    // No later hour can pass that starts before the range holds on enough axes.
    const [a, b, c] = calm;
    const middle = Math.max(
      Math.min(a.count, b.count),
      Math.min(Math.max(a.count, b.count), c.count),
    );
    this.undecidedFrom = middle > 0 ? blocks[blocks.length - middle].start : block.end;
    const { start } = blocks[0];
    if (middle < blocks.length || block.end - start < HOUR_SECONDS - 1e-3) return;
    const still = calm.filter(
      ({ count, sum, squares }) =>
        count === blocks.length && squares / count - (sum / count) ** 2 < MOST_DEVIATION ** 2,
    );
    if (still.length < STILL_AXES) return;
    const continues = start >= this.unworn.start && start <= this.unworn.end;
    this.unworn = { start: continues ? this.unworn.start : start, end: block.end };
  }
}

function describeAxis(motion: Motion, axis: number): Moments {
  let least = Infinity;
  let most = -Infinity;
  let sum = 0;
  let squares = 0;
  for (let at = axis; at < motion.length; at += 4) {
    const value = motion[at];
    if (value < least) least = value;
    if (value > most) most = value;
    // A block that is out of range takes no part in any hour.
    if (most - least >= MOST_RANGE) break;
    sum += value;
    squares += value * value;
  }
  return { least, most, sum: (4 * sum) / motion.length, squares: (4 * squares) / motion.length };
}

type Calm = Moments & { count: number };

function noBlocks(): Calm {
  return { least: Infinity, most: -Infinity, sum: 0, squares: 0, count: 0 };
}

/** Takes a block if the range allows it. */
function include(calm: Calm, { least, most, sum, squares }: Moments): boolean {
  calm.least = Math.min(calm.least, least);
  calm.most = Math.max(calm.most, most);
  if (calm.most - calm.least >= MOST_RANGE) return false;
  calm.sum += sum;
  calm.squares += squares;
  calm.count++;
  return true;
}

function remove(calm: Calm, { sum, squares }: Moments): void {
  calm.sum -= sum;
  calm.squares -= squares;
  calm.count--;
}
