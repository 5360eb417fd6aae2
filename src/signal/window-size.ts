import { checkInteger, checkPositive, checkRange, type OptionNames } from '../base/checks.js';
import { HarError } from '../base/error.js';

/** The most samples that a window, or the step between two, may have. */
export const MAX_WINDOW_SAMPLES = 1_000_000;

/** The length of a window and the step to the next, each in seconds or in samples. */
export interface WindowSize {
  /** The length in seconds, rounded to whole samples. */
  seconds?: number;
  /** The length in samples. */
  samples?: number;
  /** Seconds from one window's start to the next one's. Default: the window's length. */
  stepSeconds?: number;
  /** Samples from one window's start to the next one's. A fraction is kept on average. */
  stepSamples?: number;
}

/** For `checkKnownOptions`. */
export const WINDOW_OPTIONS: OptionNames<WindowSize> = {
  seconds: true,
  samples: true,
  stepSeconds: true,
  stepSamples: true,
};

/** A window's length and step in samples. */
export interface WindowSamples {
  samples: number;
  stepSamples: number;
}

/** Checks a window's size and puts it in samples. */
export function windowSamples(size: WindowSize, rateHz: number): WindowSamples {
  checkPositive('rateHz', rateHz);
  const samples = inSamples('seconds', size.seconds, 'samples', size.samples, rateHz);
  if (samples === undefined) {
    throw new HarError('input', 'A window needs a length: give seconds or samples.');
  }
  checkInteger("The window's samples", samples, 1);
  const step = inSamples('stepSeconds', size.stepSeconds, 'stepSamples', size.stepSamples, rateHz);
  return { samples, stepSamples: step ?? samples };
}

function inSamples(
  secondsName: string,
  seconds: number | undefined,
  samplesName: string,
  samples: number | undefined,
  rateHz: number,
): number | undefined {
  if (seconds !== undefined) {
    if (samples !== undefined) {
      throw new HarError('input', `Give a window's ${secondsName} or ${samplesName}, not both.`);
    }
    checkPositive(`The window's ${secondsName}`, seconds);
    samples = Math.round(seconds * rateHz);
    if (samples === 0) {
      throw new HarError(
        'input',
        `The window's ${secondsName} is ${seconds}, less than one sample at ${rateHz} Hz.`,
      );
    }
  }
  if (samples === undefined) return undefined;
  if (samples > MAX_WINDOW_SAMPLES) {
    throw new HarError(
      'limit',
      `A window or its step may be at most ${MAX_WINDOW_SAMPLES} samples, but is ${samples}.`,
    );
  }
  checkRange(`The window's ${samplesName}`, samples, 1);
  return samples;
}
