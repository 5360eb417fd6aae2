import { HarError } from '../base/error.js';
import type { Input } from '../pipeline/input.js';
import type { Candidate } from '../projections/projection.js';
import type { TimedWindows } from '../signal/windower.js';
import { meaningIn, type Meaning } from '../spaces/space.js';
import { nothingRepeats } from '../timeline/counting/counters.js';
import { findRepetitions, meanSeconds, paceOf } from '../timeline/counting/repetitions.js';
import {
  isGaitIn,
  LEAST_REPETITIONS,
  type Kind,
  type Rhythms,
  type ShownSet,
} from '../timeline/counting/sets.js';
import { findPeriods } from '../timeline/counting/periods.js';
import { shapeOf } from '../timeline/counting/shapes.js';
import { createStepFinder } from '../timeline/counting/steps.js';
import { accelerometerOf, RATE_HZ, Track } from '../timeline/counting/track.js';
import type { RecognizerState } from './state.js';

/** The activity lexicon's id, and the columns of two of its attributes. */
export const LEXICON = { id: 'lexicon@1', periodicity: 2, stepping: 9 };
/** An example is a set if repetitions this slow and regular fill this share of its first minutes. */
const SET = { leastSeconds: 0.6, share: 0.5, regularity: 0.15, mostSeconds: 600 };

/** How each of a recognizer's activities is counted. */
export function rhythmsOf(state: RecognizerState): Rhythms {
  const { candidates, refusal } = state;
  return {
    kinds: new Map(
      candidates.map(({ name, meaning, set }) => [name, set ? 'other' : kindOf(state, meaning)]),
    ),
    sets: new Map(candidates.flatMap(({ name, set }) => (set ? [[name, set]] : []))),
    mayRefuse: refusal !== false,
  };
}

/**
 * What is kept of a shown set of repetitions, from the longest unbroken part of its windows. A gait
 * is no set, and neither is what does not repeat.
 */
export function shownSet(
  state: RecognizerState,
  { name, meaning = meaningByName(state, name) }: Candidate,
  shown: readonly TimedWindows[],
  count?: number,
): ShownSet | undefined {
  const { input } = state.pipeline;
  const track = shown
    .flatMap((windows) => tracksOf(input, windows))
    .reduce((a, b) => (b.length > a.length ? b : a));
  const end = count === undefined ? Math.min(track.end, track.origin + SET.mostSeconds) : track.end;
  const whole = { start: track.origin, end };
  const cycles = findRepetitions(track, { core: whole, reach: whole });
  if (count !== undefined) {
    if (cycles.length === 0) throw nothingRepeats(`The example of "${name}"`, count);
    return { ...paceOf(cycles, count), shape: shapeOf(track, cycles) };
  }
  const seconds = meanSeconds(cycles);
  const [period] = findPeriods(track.during(whole));
  const isSet =
    cycles.length >= LEAST_REPETITIONS &&
    seconds >= SET.leastSeconds &&
    period.strength / RATE_HZ > SET.regularity * seconds * cycles.length &&
    seconds * cycles.length > SET.share * (whole.end - whole.start);
  const kind = kindOf(state, meaning);
  if (!isSet || kind === 'gait') return undefined;
  const steps: number[] = [];
  if (kind !== 'other' && accelerometerOf(input).hasGravity)
    createStepFinder(track, (time) => steps.push(time)).advance(true);
  return isGaitIn(steps, whole) ? undefined : { ...paceOf(cycles), shape: shapeOf(track, cycles) };
}

function tracksOf(input: Input, windows: TimedWindows): Track[] {
  const { axes, scale } = accelerometerOf(input);
  const tracks: Track[] = [];
  windows.starts.forEach((start, w) => {
    if (!tracks.at(-1)?.continuesIn(windows, w)) tracks.push(new Track(start, axes, scale));
    tracks[tracks.length - 1].extend(windows, w);
  });
  return tracks;
}

function kindOf({ spaceId }: RecognizerState, meaning?: Meaning): Kind | undefined {
  if (!meaning || spaceId?.split('+')[0] !== LEXICON.id) return undefined;
  const { [LEXICON.periodicity]: periodicity, [LEXICON.stepping]: stepping } = meaning.vectors.data;
  // The limits lie between the lexicon's values, which single precision moves a little.
  if (stepping > 0.79) return 'gait';
  if (periodicity < 0.31) return 'none';
  return stepping < 0.21 && periodicity > 0.59 ? 'other' : undefined;
}

/** A shown activity's name is the user's own, and need not mean anything. */
function meaningByName({ space }: RecognizerState, name: string): Meaning | undefined {
  try {
    const meaning = space && meaningIn(space, name);
    return meaning?.guess ? undefined : meaning;
  } catch (error) {
    if (error instanceof HarError) return undefined;
    throw error;
  }
}
