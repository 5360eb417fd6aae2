import {
  checkChoice,
  checkInteger,
  checkKnownOptions,
  checkPositive,
  checkRange,
  type OptionNames,
} from '../base/checks.js';
import { JOB_OPTIONS } from '../base/context.js';
import { HarError } from '../base/error.js';
import type { ParallelOptions } from '../base/jobs.js';
import type { AnyExtractor } from '../features/extractor.js';
import { MAX_STATES, resolveShape, SHAPE_OPTIONS } from '../hmm/parameters.js';
import { INPUT_OPTIONS, type InputOptions } from '../pipeline/input.js';
import { LEAST_LENGTH } from './kernel-model.js';
import { MAX_WINDOW_FRAMES, type Cell, type Method } from './model.js';

/** At 5 frames a second, from 1 to 16 s. */
const USUAL_LENGTHS = [5, 10, 20, 40, 80];

/** One HMM per kind of event, as in Clarkson et al. */
export interface EventHmmOptions {
  /** The number of states, or several to choose from. Default 5. */
  states?: number | readonly number[];
  /** Default `'left-to-right'`: a window must pass through every state in turn. */
  topology?: 'ergodic' | 'left-to-right';
  /** Default `'diagonal'`. */
  covariance?: 'diagonal' | 'full';
  /** The states of an HMM of everything, which scores are relative to; 0 for none. Default 10. */
  backgroundStates?: number;
}

/** How a detector is trained. */
export interface DetectorOptions extends InputOptions, ParallelOptions {
  /** Frames per second. Default 5, or the rate of a slower recording. */
  frameRateHz?: number;
  /** Describes each frame. Default {@link frameFeatures}. */
  features?: AnyExtractor;
  /** How long an event takes, or several lengths to choose from. Default 5 to 80 frames. */
  windowSeconds?: number | readonly number[];
  /** A detection counts as right within this time of its label. Default 2, or 2 frames if longer. */
  toleranceSeconds?: number;
  /** What windows, states and thresholds are chosen for. Default `'f1'`. */
  criterion?: 'f1' | 'equal-error';
  /** For `'equal-error'`: a frame is a negative when further than this from an event. Default 5. */
  exclusionSeconds?: number;
  /** Scores windows by HMMs, in place of the default kernel model. */
  hmm?: EventHmmOptions;
}

/** For `checkKnownOptions`. */
export const DETECTOR_OPTIONS: OptionNames<DetectorOptions> = /* @__PURE__ */ Object.assign(
  { frameRateHz: true, features: true, windowSeconds: true, toleranceSeconds: true } as const,
  { criterion: true, exclusionSeconds: true, hmm: true, workers: true } as const,
  INPUT_OPTIONS,
  JOB_OPTIONS,
);

/** The cells to try: for each number of states in turn, each length. */
export interface Grid {
  states: number[];
  lengths: number[];
  cells: Cell[];
}

/** Checks the options that all cells share, and puts their times in frames. */
export function resolveMethod(options: DetectorOptions, frameRateHz: number): Method {
  const { criterion = 'f1', exclusionSeconds = 5, hmm } = options;
  const { toleranceSeconds = Math.max(2, 2 / frameRateHz) } = options;
  checkChoice('criterion', criterion, ['f1', 'equal-error']);
  checkPositive('toleranceSeconds', toleranceSeconds);
  checkRange('exclusionSeconds', exclusionSeconds, 0);
  const [tolerance, exclusion] = [toleranceSeconds * frameRateHz, exclusionSeconds * frameRateHz];
  const method = { frameRateHz, tolerance, exclusion, criterion };
  if (!hmm) return method;
  checkKnownOptions('The hmm option', hmm, { ...SHAPE_OPTIONS, backgroundStates: true });
  const { backgroundStates = 10 } = hmm;
  checkInteger('backgroundStates', backgroundStates, 0, MAX_STATES);
  const { covariance, topology } = resolveShape({
    covariance: hmm.covariance,
    topology: hmm.topology ?? 'left-to-right',
  });
  return { ...method, hmm: { covariance, topology, backgroundStates } };
}

/** Checks the windows and states to choose from. */
export function resolveGrid({ windowSeconds, hmm }: DetectorOptions, method: Method): Grid {
  const lengths =
    windowSeconds === undefined
      ? USUAL_LENGTHS
      : distinct('windowSeconds', windowSeconds, (seconds) =>
          Math.max(hmm ? 1 : LEAST_LENGTH, inFrames(seconds, method.frameRateHz)),
        );
  const states = hmm
    ? distinct('states', hmm.states ?? 5, (count) => resolveShape({ states: count }).states)
    : [0];
  const most = Math.max(...states);
  if (method.hmm?.topology === 'left-to-right' && most > lengths[0]) {
    throw new HarError(
      'input',
      `A left-to-right HMM of ${most} states needs as many frames in a window, but the shortest ` +
        `has ${lengths[0]}. Use fewer states or a longer windowSeconds.`,
    );
  }
  const cells = states.flatMap((count) => lengths.map((length) => ({ length, states: count })));
  return { states, lengths, cells };
}

function inFrames(seconds: number, frameRateHz: number): number {
  checkPositive('windowSeconds', seconds);
  const frames = Math.round(seconds * frameRateHz);
  if (frames <= MAX_WINDOW_FRAMES) return frames;
  throw new HarError(
    'limit',
    `A window of ${seconds} s has ${frames} frames; the limit is ${MAX_WINDOW_FRAMES}. Lower frameRateHz.`,
  );
}

function distinct(
  name: string,
  given: number | readonly number[],
  convert: (value: number) => number,
): number[] {
  const values = [...new Set([given].flat().map(convert))].sort((a, b) => a - b);
  if (values.length === 0) throw new HarError('input', `${name} lists nothing to choose from.`);
  return values;
}
