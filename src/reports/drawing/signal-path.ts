import { measurePace } from '../../signal/rate.js';
import type { Axis } from './axes.js';
import { coordinate } from './markup.js';

/** The style of a signal's path. Round ends make a lone sample a dot. */
export const CURVE = { fill: 'none', 'stroke-linejoin': 'round', 'stroke-linecap': 'round' };

/** Values over time. The one at `times[i]` is `values[offset + i * stride]`. */
interface Series {
  times: Float64Array;
  values: ArrayLike<number>;
  offset: number;
  stride: number;
}

/**
 * The SVG path of a series, reduced to its lowest and highest value in each column of pixels: it
 * looks the same, keeps every spike, and is as short for a day as for a minute. It breaks at gaps.
 */
export function signalPath(series: Series, x: Axis, y: Axis): string {
  const { lows, highs, firsts, lasts, rising } = columnsOf(series, x);
  const gapSeconds = measurePace(presentTimes(series))?.gapSeconds ?? Infinity;
  const commands: string[] = [];
  let previous = -1;
  lows.forEach((low, column) => {
    if (low === Infinity) return;
    const ends = rising[column] ? [low, highs[column]] : [highs[column], low];
    const [from, to] = ends.map((value) => coordinate(y.at(value)));
    const isBreak =
      previous < 0 || (column > previous + 1 && firsts[column] - lasts[previous] > gapSeconds);
    commands.push(`${isBreak ? 'M' : ' '}${Math.round(x.from) + column} ${from}`);
    if (isBreak || to !== from) commands.push(` ${Math.round(x.from) + column} ${to}`);
    previous = column;
  });
  return commands.join('');
}

type Columns = Record<'lows' | 'highs' | 'firsts' | 'lasts' | 'rising', Float64Array>;

function columnsOf({ times, values, offset, stride }: Series, x: Axis): Columns {
  const filled = (value: number): Float64Array =>
    new Float64Array(Math.round(x.to - x.from) + 1).fill(value);
  const [lows, highs, firsts, lasts, rising] = [Infinity, -Infinity, Infinity, -Infinity, 0].map(
    filled,
  );
  for (let i = 0; i < times.length; i++) {
    const value = values[offset + i * stride];
    const column = Math.round(x.at(times[i]) - x.from);
    if (!(Number.isFinite(value) && column >= 0 && column < lows.length)) continue;
    if (value < lows[column]) {
      lows[column] = value;
      rising[column] = 0;
    }
    if (value > highs[column]) {
      highs[column] = value;
      rising[column] = 1;
    }
    firsts[column] = Math.min(firsts[column], times[i]);
    lasts[column] = Math.max(lasts[column], times[i]);
  }
  return { lows, highs, firsts, lasts, rising };
}

/** Enough of the times that have a value to tell their pace; a slow sensor's are far apart. */
function presentTimes({ times, values, offset, stride }: Series): Float64Array {
  const present: number[] = [];
  for (let i = 0; i < times.length && present.length < 4096; i++) {
    if (Number.isFinite(values[offset + i * stride])) present.push(times[i]);
  }
  return Float64Array.from(present);
}
