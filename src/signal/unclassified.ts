/**
 * Why some time was not classified.
 *
 * - `gap`: there are no samples.
 * - `missing-values`: a motion channel is missing for over a second.
 * - `zeros`: an accelerometer reads exactly zero.
 * - `out-of-range`: it reads what no wearer could cause, such as -9999.
 * - `frozen`: it repeats a value that is not one of rest.
 * - `implausible`: its readings do not fit gravity, as when a device changes its range.
 * - `low-rate`: the samples come too slowly for the model.
 * - `too-short`: the samples are sound, but end before they fill a window.
 * - `not-worn`: the device lay still for an hour or more. Only timelines tell this.
 */
export type UnclassifiedCause =
  | 'gap'
  | 'missing-values'
  | 'zeros'
  | 'out-of-range'
  | 'frozen'
  | 'implausible'
  | 'low-rate'
  | 'too-short'
  | 'not-worn';

/** A span of a recording that no window covers. */
export interface Unclassified {
  /** Seconds, on the recording's clock. */
  start: number;
  /** Seconds. */
  end: number;
  /** Why. */
  cause: UnclassifiedCause;
}

/** A clock that falls back by less is still the same clock, and a shorter pause is no gap. */
const SLACK_SECONDS = 0.25;
/** A share of a window's length. */
const ROUNDING = 1e-3;

/** Whether a window carries on from the one before, across a hole of up to `maxGapSeconds`. */
export function follows(
  window: { start: number; end: number },
  last: { start: number; end: number },
  maxGapSeconds: number,
): boolean {
  const rounding = ROUNDING * (window.end - window.start);
  return window.start > last.start && window.start <= last.end + maxGapSeconds + rounding;
}

/** Accounts for every moment of a recording, in order: it is in a window, or else is reported. */
export class TimeLedger {
  private now = NaN;
  /** The latest window, unless time was reported since. */
  window?: { start: number; end: number };
  /** Spans that may yet grow, or be bridged by the next window. */
  private open: Unclassified[] = [];

  constructor(
    private readonly report: (span: Unclassified) => void,
    private readonly bridgeSeconds: number,
  ) {}

  /** Samples start, or start again, at this time. */
  resume(time: number): void {
    if (time > this.now + SLACK_SECONDS) this.lose(time, 'gap');
    if (time >= this.now - SLACK_SECONDS) return;
    this.close();
    this.now = time;
  }

  /** The time up to `end` that is not yet accounted for was lost. */
  lose(end: number, cause: UnclassifiedCause): void {
    const { open, window, now } = this;
    if (!(end - now > 1e-6)) return;
    const latest = open.at(-1);
    if (latest?.cause === cause) latest.end = end;
    else open.push({ start: now, end, cause });
    this.now = end;
    if (
      window &&
      follows({ start: end, end: end + window.end - window.start }, window, this.bridgeSeconds)
    )
      return;
    this.close(open.length - 1);
  }

  /** A window was cut. */
  cover(window: { start: number; end: number }): void {
    if (this.window && follows(window, this.window, this.bridgeSeconds)) this.open = [];
    else this.lose(window.start, 'too-short');
    this.close();
    this.window = window;
    this.now = window.end;
  }

  /** Reports the first `count` of the spans that were still open. */
  close(count = Infinity): void {
    for (const span of this.open.splice(0, count)) {
      this.window = undefined;
      this.report(span);
    }
  }
}
