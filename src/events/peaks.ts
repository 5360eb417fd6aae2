import type { Rows } from '../numeric/rows.js';

/** How near a stronger peak may be before a peak is taken for part of the same event. */
export interface Spacing {
  /** For a peak of the same kind. */
  sameKind: number;
  /** For a peak of another kind; 0 when kinds do not compete. */
  otherKind: number;
}

/** A local maximum of one kind's trace. */
export interface Peak {
  time: number;
  kind: number;
  score: number;
}

/** Finds the peaks of traces as they arrive, in constant memory. Chunking never matters. */
export interface PeakPicker {
  /** Takes one row of scores per time, and returns the peaks that no later frame can outdo. */
  push(times: ArrayLike<number>, scores: Rows): Peak[];
  /** Returns the remaining peaks. */
  end(): Peak[];
}

/** Makes a picker for one kind per spacing. Times and spacings share their unit. */
export function createPeakPicker(spacings: readonly Spacing[]): PeakPicker {
  const kinds = spacings.length;
  const horizon = Math.max(...spacings.flatMap(({ sameKind, otherKind }) => [sameKind, otherKind]));
  const latest = new Float64Array(kinds).fill(-Infinity);
  const isRising = new Uint8Array(kinds);
  let latestTime = -Infinity;
  /** Local maxima in time order, of which the first `judged` are kept only as rivals. */
  const maxima: Peak[] = [];
  let judged = 0;

  function step(kind: number, score: number): void {
    if (isRising[kind] && !(score > latest[kind])) {
      maxima.push({ time: latestTime, kind, score: latest[kind] });
    }
    isRising[kind] = score > latest[kind] ? 1 : 0;
    latest[kind] = score;
  }

  function judgeBefore(time: number, peaks: Peak[]): void {
    for (; judged < maxima.length && maxima[judged].time + horizon < time; judged++) {
      while (maxima[0].time < maxima[judged].time - horizon) {
        maxima.shift();
        judged--;
      }
      if (!isOutdone(maxima, judged, spacings[maxima[judged].kind])) peaks.push(maxima[judged]);
    }
  }

  function finish(peaks: Peak[]): Peak[] {
    for (let kind = 0; kind < kinds; kind++) step(kind, -Infinity);
    judgeBefore(Infinity, peaks);
    maxima.length = judged = 0;
    return peaks;
  }

  return {
    push(times, { data }) {
      const peaks: Peak[] = [];
      for (let row = 0; row < times.length; row++) {
        // A short gap does not reset the search, or an event across it would be found twice.
        if (times[row] <= latestTime || times[row] > latestTime + horizon) finish(peaks);
        for (let kind = 0; kind < kinds; kind++) step(kind, data[row * kinds + kind]);
        latestTime = times[row];
        judgeBefore(latestTime, peaks);
      }
      return peaks;
    },
    end: () => finish([]),
  };
}

function isOutdone(maxima: readonly Peak[], index: number, spacing: Spacing): boolean {
  const { time, kind, score } = maxima[index];
  return maxima.some((rival, i) => {
    const isStronger = rival.score > score || (rival.score === score && i < index);
    const reach = rival.kind === kind ? spacing.sameKind : spacing.otherKind;
    return isStronger && Math.abs(rival.time - time) < reach;
  });
}
