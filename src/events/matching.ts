import { firstAtLeast } from '../numeric/indices.js';

/** The index of the nearest of some rising times; -1 if there are none. */
export function nearestIndex(times: ArrayLike<number>, time: number): number {
  const next = Math.min(firstAtLeast(times, time), times.length - 1);
  return next > 0 && time - times[next - 1] < times[next] - time ? next - 1 : next;
}

/** How far a time is from the nearest of some rising times; Infinity if there are none. */
export function distanceToNearest(times: ArrayLike<number>, time: number): number {
  return times.length > 0 ? Math.abs(times[nearestIndex(times, time)] - time) : Infinity;
}

/**
 * Whether each detection is right. In the order given, each takes the nearest event within the
 * tolerance that is not taken yet. `events` are rising times.
 */
export function matchDetections(
  detections: readonly { time: number }[],
  events: readonly number[],
  tolerance: number,
): boolean[] {
  const taken = new Set<number>();
  return detections.map(({ time }) => {
    let best = -1;
    for (let i = firstAtLeast(events, time - tolerance); events[i] <= time + tolerance; i++) {
      const isNearer = best < 0 || Math.abs(events[i] - time) < Math.abs(events[best] - time);
      if (isNearer && !taken.has(i)) best = i;
    }
    taken.add(best);
    return best >= 0;
  });
}
