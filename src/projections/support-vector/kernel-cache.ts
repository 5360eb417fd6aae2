import type { Heap } from '../../numeric/workspace.js';
import type { RowWriter } from './kernel-rows.js';
import type { Layout } from './layout.js';

/** The kernel rows of the examples, computed on demand and shared by all outputs. */
export interface KernelCache {
  /** Per example, the place of its row in the workspace, or 0 while it is not held. */
  places: Int32Array;
  /** Whether a new row must now push another out. */
  isFull(): boolean;
  /** Brings in a working set's rows, over others not used lately. Returns how many were missing. */
  hold(members: readonly number[]): number;
}

/** An empty cache for `count` examples. */
export function createKernelCache(
  { doubles }: Heap,
  layout: Layout,
  count: number,
  write: RowWriter,
): KernelCache {
  const { cache, slots, width, batch } = layout;
  const places = new Int32Array(count);
  const charges = doubles.subarray(layout.charges / 2, layout.charges / 2 + count).fill(1);
  const owners = new Int32Array(slots);
  const lastUse = new Float64Array(count);
  let now = 0;
  let lapStart = 0;
  let hand = 0;
  let filled = 0;

  // A hand goes round the slots, and takes the first whose row has not been used in this lap.
  function stalest(): number {
    for (;;) {
      hand = (hand + 1) % slots;
      if (hand === 0) lapStart = now;
      if (lastUse[owners[hand]] < lapStart) return hand;
    }
  }

  function claim(example: number): number {
    const slot = filled < slots ? filled : stalest();
    if (filled < slots) filled++;
    else {
      places[owners[slot]] = 0;
      charges[owners[slot]] = 1;
    }
    charges[example] = 0;
    owners[slot] = example;
    return (places[example] = cache + slot * width);
  }

  function hold(members: readonly number[]): number {
    now++;
    const missing: number[] = [];
    for (const example of members) {
      lastUse[example] = now;
      if (places[example] === 0) missing.push(example);
    }
    for (let i = 0; i < missing.length; i += batch) {
      const examples = missing.slice(i, i + batch);
      write(examples, examples.map(claim));
    }
    return missing.length;
  }

  return { places, isFull: () => filled === slots, hold };
}
