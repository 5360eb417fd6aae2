import type { Stretch } from '../../signal/recording.js';
import type { TextChange } from '../table/row-layout.js';

const STEPS_TO_JUDGE = 1001;

/** The median step between the first thousand or so distinct times; 0 if there is none. */
export function usualStep(times: Float64Array): number {
  const steps: number[] = [];
  for (let i = 1; i < times.length && steps.length < STEPS_TO_JUDGE; i++) {
    if (times[i] > times[i - 1]) steps.push(times[i] - times[i - 1]);
  }
  return Float64Array.from(steps).sort()[steps.length >> 1] ?? 0;
}

/** The stretch that holds all of these times. */
export function stretchOver(times: Float64Array, label: string, step = usualStep(times)): Stretch {
  let start = Infinity;
  let last = -Infinity;
  for (let i = 0; i < times.length; i++) {
    if (times[i] < start) start = times[i];
    if (times[i] > last) last = times[i];
  }
  return { start, end: last + step, label };
}

/** One stretch for each run of rows with the same label. An empty label is none. */
export function stretchesOfRuns(times: Float64Array, changes: readonly TextChange[]): Stretch[] {
  const step = usualStep(times);
  const labels = changes.filter(({ role }) => role === 'label');
  return labels.flatMap(({ row, text }, index) => {
    const next = labels[index + 1]?.row ?? times.length;
    if (text === '' || next === row) return [];
    const stretch = stretchOver(times.subarray(row, next), text, step);
    if (times[next] > times[next - 1]) stretch.end = Math.min(stretch.end, times[next]);
    return [stretch];
  });
}
