import { checkKnownOptions, checkPositive, checkRange, type OptionNames } from '../base/checks.js';
import { HarError } from '../base/error.js';
import { follows, type Unclassified } from '../signal/unclassified.js';
import { LabelPath } from './label-path.js';
import {
  createSegmenter,
  type ScoredWindow,
  type Segment,
  type Segmenter,
  type Total,
} from './segments.js';

export type { ScoredWindow, Segment, Total };

/** How windows become segments. */
export interface SmoothingOptions {
  /** How long an activity usually lasts. Longer asks more evidence of a change. Default 20. */
  typicalSeconds?: number;
  /** The longest that a window's label stays undecided, which bounds memory. Default 60. */
  maxDelaySeconds?: number;
  /** A longer hole between two windows ends the segment and counts as no time. Default 0. */
  maxGapSeconds?: number;
}

/** For `checkKnownOptions`. */
export const SMOOTHING_OPTIONS: OptionNames<SmoothingOptions> = {
  typicalSeconds: true,
  maxDelaySeconds: true,
  maxGapSeconds: true,
};

/** What was done when, and for how long in all. */
export interface Timeline {
  /** In the order of the windows. */
  segments: Segment[];
  /** From the longest to the shortest. */
  totals: Total[];
  /** The time that is in no segment, in order. With the segments it makes up the recording. */
  unclassified: Unclassified[];
}

/** A recognizer's timeline, which also knows the motion. */
export interface CountedTimeline extends Timeline {
  /** The middle of each repetition that a segment counts, other than a gait's steps, in seconds. */
  repetitions: number[];
  /** The time of each step, in any segment but those of a rhythm that takes none, such as rowing. */
  steps: number[];
}

/** Smooths windows as they arrive, in constant memory. */
export interface Smoother {
  /** Takes the next window, and returns the segments that are now final. */
  push(window: ScoredWindow): Segment[];
  /** The best guess at the segment under way, which later windows may change. */
  current(): Segment | undefined;
  /** The time per activity that is settled so far, from the longest to the shortest. */
  totals(): Total[];
  /** Returns the remaining segments. Windows pushed later start a new one. */
  end(): Segment[];
}

/**
 * Turns flickering windows into a timeline: the most probable sequence of activities, given that
 * activities last. It gives the same segments as {@link createSmoother}.
 *
 * @example
 * const { segments, totals } = smoothWindows(recognizer.classify(recording));
 */
export function smoothWindows(
  windows: Iterable<ScoredWindow>,
  options?: SmoothingOptions,
): Timeline {
  const smoother = createSmoother(options);
  const segments: Segment[] = [];
  for (const window of windows) segments.push(...smoother.push(window));
  segments.push(...smoother.end());
  const unclassified = segments
    .slice(1)
    .map(({ start }, i): Unclassified => ({ start: segments[i].end, end: start, cause: 'gap' }))
    .filter(({ start, end }) => end > start);
  return { segments, totals: smoother.totals(), unclassified };
}

/**
 * Smooths a live stream of windows. A segment is final as soon as no later window could change it.
 *
 * @example
 * const smoother = createSmoother();
 * for (const segment of smoother.push(prediction)) log(segment);
 * show(smoother.current()?.label);
 */
export function createSmoother(options: SmoothingOptions = {}): Smoother {
  const segments: Segment[] = [];
  const segmenter = createSegmenter((segment) => segments.push(segment));
  const { push, current, end } = smoothInto(segmenter, options);
  return {
    push: (window) => (checkWindow(window), push(window), segments.splice(0)),
    current,
    totals: () => segmenter.totals(),
    end: () => (end(true), segments.splice(0)),
  };
}

/** Labels windows, and hands each to the segmenter once no later one could change its label. */
export function smoothInto(
  segmenter: Segmenter,
  options: SmoothingOptions,
): Pick<Smoother, 'current'> & { push(window: ScoredWindow): void; end(isLast: boolean): void } {
  checkKnownOptions('Smoothing', options, SMOOTHING_OPTIONS);
  const { typicalSeconds = 20, maxDelaySeconds = 60, maxGapSeconds = 0 } = options;
  checkPositive('typicalSeconds', typicalSeconds);
  checkRange('maxDelaySeconds', maxDelaySeconds, 0);
  checkRange('maxGapSeconds', maxGapSeconds, 0);
  let path: LabelPath | undefined;
  let last: ScoredWindow | undefined;

  function decide(time: number): void {
    if (path) for (const slice of path.decide(time)) segmenter.add(slice);
  }

  function end(isLast: boolean): void {
    decide(Infinity);
    segmenter.close(isLast);
    path = last = undefined;
  }

  function push(window: ScoredWindow): void {
    if (last && !follows(window, last, maxGapSeconds)) end(false);
    if (!path?.accepts(window)) {
      decide(Infinity);
      path = new LabelPath(window, typicalSeconds);
    }
    const length = window.end - window.start;
    // Overlapping windows repeat each other's evidence, so each counts for its new samples alone.
    path.push(window, last ? Math.min(1, (window.start - last.start) / length) : 0.5);
    last = window;
    decide(window.start - maxDelaySeconds);
  }

  return { push, current: () => segmenter.preview(path?.guess() ?? []), end };
}

function checkWindow({ start, end, scores }: ScoredWindow): void {
  if (!(Number.isFinite(start) && Number.isFinite(end) && end > start)) {
    throw new HarError(
      'input',
      `A window must end after it starts, but this one runs from ${start} to ${end} s.`,
    );
  }
  for (const [name, score] of Object.entries(scores)) {
    if (score >= 0 && score <= 1.001) continue;
    throw new HarError(
      'input',
      `The window at ${start} s scores ${JSON.stringify(name)} as ${score}, but smoothing needs ` +
        'probabilities from 0 to 1. Pass logits through a softmax first.',
    );
  }
}
