import { checkKnownOptions } from '../base/checks.js';
import { JOB_OPTIONS, mapInTurn, type JobOptions } from '../base/context.js';
import { HarError } from '../base/error.js';
import type { LabelScores } from '../metrics/classification.js';
import type { Recognizer } from '../recognizer/recognizer.js';
import type { Recording } from '../signal/recording.js';
import {
  measureReliability,
  scoreAnswers,
  scorePeople,
  type AcrossPeople,
  type Reliability,
} from './judging.js';
import { clipsOf, play, streamsOf } from './playback.js';
import {
  applyNames,
  protocolNames,
  openExperiment,
  type PretrainedProtocol,
  type WindowProtocol,
  type Experiment,
} from './protocol.js';

/** Options of {@link evaluatePretrained}. */
export interface PretrainedOptions extends JobOptions {
  /** The recognizer to test, such as `await loadPretrained(protocol.placement, names)`. */
  recognizer: Recognizer;
}

/** For `checkKnownOptions`. Threads are of no use here, but `withWorkers` hands them to every task. */
export const PRETRAINED_OPTIONS = { recognizer: true, ...JOB_OPTIONS, workers: true };

/** What {@link evaluatePretrained} measured. */
export interface PretrainedResult extends LabelScores, Reliability, AcrossPeople {
  /** The kind of protocol. */
  task: 'pretrained';
  /** The people in the recordings, where they are known. */
  testSubjects: string[];
}

/**
 * Tests a ready recognizer on everybody, with the protocol's activities as its candidates. A
 * wearer's labelled stretches are played as one stream with gaps, walking first.
 *
 * @example
 * const recognizer = await loadPretrained('wrist', Object.values(protocol.activities));
 * const { macroF1 } = await evaluatePretrained(recordings, protocol, { recognizer });
 */
export async function evaluatePretrained(
  recordings: readonly Recording[],
  protocol: PretrainedProtocol,
  options: PretrainedOptions,
): Promise<PretrainedResult> {
  checkKnownOptions('A pretrained evaluation', options, PRETRAINED_OPTIONS);
  const experiment = openExperiment(recordings, protocol, options, 'pretrained');
  const { protocol: checked, context } = experiment;
  const names = protocolNames(checked);
  const ready = await readyRecognizer(experiment, names);
  const recognizer = ready.withStep((checked.window ?? ready.window).stepSeconds);
  const streams = streamsOf(clipsOf(applyNames(recordings, checked)));
  const played = await mapInTurn(context, 'recordings', streams, (it) => play(recognizer, it));
  const answers = played.flat();
  if (new Set(answers.map(({ truth }) => truth)).size < 2) {
    const { seconds } = recognizer.window;
    const problem = `A figure needs at least 2 activities with a stretch as long as a window of ${seconds} s.`;
    throw new HarError('input', problem);
  }
  const { people, spread } = scorePeople([answers]);
  return {
    task: 'pretrained',
    ...scoreAnswers(answers, names),
    ...measureReliability(answers),
    testSubjects: people.map(({ subject }) => subject),
    people,
    spread,
  };
}

/** The caller's recognizer with just these activities. */
export async function readyRecognizer(
  { protocol, options: { recognizer }, context }: Experiment<WindowProtocol, PretrainedOptions>,
  names: readonly string[],
): Promise<Recognizer> {
  if (!recognizer) throw new HarError('input', 'This protocol needs the option `recognizer`.');
  await recognizer.prepare(names);
  const { window, rateHz } = recognizer;
  const { seconds } = protocol.window ?? window;
  if (Math.abs(seconds - window.seconds) * rateHz >= 1) {
    context.warn(
      `The recognizer was trained on windows of ${window.seconds} s, so those are used in place of the protocol's ${seconds} s.`,
    );
  }
  return recognizer.withActivities(names);
}
