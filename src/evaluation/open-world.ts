import { checkKnownOptions } from '../base/checks.js';
import { mapInTurn } from '../base/context.js';
import { HarError } from '../base/error.js';
import { average, harmonicMean } from '../metrics/average.js';
import { deal, groupBy, sample } from '../metrics/splits.js';
import { firstAtLeast } from '../numeric/indices.js';
import { createRandom, type Random } from '../numeric/random.js';
import type { Recognizer } from '../recognizer/recognizer.js';
import { cropRecording } from '../signal/crop.js';
import type { Recording } from '../signal/recording.js';
import { slidingWindows } from '../signal/sliding-windows.js';
import { namesOf, planFolds, protocolCandidates, runFolds } from './folds.js';
import { measureReliability, type Answer, type Reliability } from './judging.js';
import { subjectOf } from './leakage.js';
import { clipsOf, play, streamsOf, type Clip } from './playback.js';
import { PRETRAINED_OPTIONS, readyRecognizer, type PretrainedOptions } from './pretrained.js';
import {
  applyNames,
  protocolNames,
  openExperiment,
  type OpenWorldProtocol,
  type Experiment,
} from './protocol.js';
import { MODEL_OPTIONS, prepareStudy, type ModelOptions, type Trial } from './study.js';

/** How one activity fared in {@link evaluateOpenWorld}. A share is `null` where it had no window. */
export interface OpenWorldActivity {
  /** The activity. */
  label: string;
  /** When it was declared, the share of its windows that got its label. */
  right: number | null;
  /** The same share with refusal off. */
  closed: number | null;
  /** When it was not declared, the share of its windows that got `null`. */
  refused: number | null;
}

/** What {@link evaluateOpenWorld} measured, with the windows of all episodes pooled. */
export interface OpenWorldResult extends Omit<Reliability, 'refusedShare'> {
  /** The kind of protocol. */
  task: 'open-world';
  /** How the activities were declared. */
  declared: OpenWorldProtocol['declared'];
  /** The harmonic mean of `right` and `refused`. */
  openScore: number;
  /** The share of declared activities' windows that got their own label. */
  right: number;
  /** The share of the other windows that got `null`. */
  refused: number;
  /** What `right` is with refusal off. */
  closed: number;
  /** Each activity's own figures. */
  activities: OpenWorldActivity[];
  /** The people whose windows were classified. */
  testSubjects: string[];
}

/** Each episode declares some activities, and has answers for windows of all activities. */
interface Episodes {
  episodes: { declared: readonly string[]; answers: Answer[] }[];
  testSubjects: string[];
}

/** The windows of one labelled stretch, in time order. */
type Take = Clip[];

/** The sizes that define the task. Counts of windows are for each activity. */
const TASK = {
  declared: 3,
  taught: { episodes: 40, shownSeconds: 15, declaredWindows: 10, otherWindows: 6 },
  named: { episodes: 20, windows: 40 },
  trained: { folds: 3 },
};

/** A clip is this much longer than its window, so that resampling does not cost the last sample. */
const MARGIN = 1.05;

/**
 * Declares some activities and classifies windows of all of them, as in real use, where most of the
 * day is something else. The calibration error is that of `confidence`, over all windows: the best label of an undeclared
 * one counts as wrong. `'taught'` and `'named'` need the option `recognizer`; `'trained'` takes the
 * options of `train`.
 *
 * @example
 * const protocol = { task: 'open-world', declared: 'taught', activities } as const;
 * const recognizer = await loadPretrained('wrist');
 * const { openScore } = await evaluateOpenWorld(recordings, protocol, { recognizer });
 */
export async function evaluateOpenWorld(
  recordings: readonly Recording[],
  protocol: OpenWorldProtocol,
  options: ModelOptions | PretrainedOptions = {},
): Promise<OpenWorldResult> {
  const experiment = openExperiment(recordings, protocol, options ?? {}, 'open-world');
  const { declared } = experiment.protocol;
  const known = declared === 'trained' ? MODEL_OPTIONS : PRETRAINED_OPTIONS;
  checkKnownOptions(`An open-world evaluation of ${declared} activities`, options, known);
  const { episodes, testSubjects } =
    declared === 'trained'
      ? await trainedEpisodes(experiment)
      : await drawnEpisodes({ ...experiment, options: options as PretrainedOptions });
  const [inside, outside] = [true, false].map((isDeclared) =>
    episodes.flatMap(({ declared, answers }) =>
      answers.filter(({ truth }) => declared.includes(truth) === isDeclared),
    ),
  );
  const { right, closed, refused } = shares(inside, outside);
  if (right === null || closed === null || refused === null) throw tooFewActivities();
  const all = [...inside, ...outside];
  const { calibrationError, calibration } = measureReliability(all, 'confidence');
  const activities = protocolNames(experiment.protocol).map((label) => {
    const isOwn = ({ truth }: Answer): boolean => truth === label;
    return { label, ...shares(inside.filter(isOwn), outside.filter(isOwn)) };
  });
  return {
    task: 'open-world',
    declared,
    openScore: harmonicMean(right, refused),
    right,
    refused,
    closed,
    calibrationError,
    calibration,
    activities,
    testSubjects,
  };
}

function shares(declared: Answer[], others: Answer[]): Omit<OpenWorldActivity, 'label'> {
  const share = (answers: Answer[], counts: (answer: Answer) => unknown): number | null =>
    answers.length === 0 ? null : average(answers.map((it) => (counts(it) ? 1 : 0)));
  return {
    right: share(declared, ({ best, truth, refused }) => best === truth && !refused),
    closed: share(declared, ({ best, truth }) => best === truth),
    refused: share(others, ({ refused }) => refused),
  };
}

/** Trains without every third activity in turn, and classifies the test people's windows. */
async function trainedEpisodes(trial: Trial): Promise<Episodes> {
  const study = await prepareStudy(trial);
  const [{ seen: all }] = planFolds(trial, study, await protocolCandidates(trial));
  if (all.length < TASK.trained.folds) throw tooFewActivities();
  const folds = deal(all, TASK.trained.folds).map((undeclared) => ({
    seen: all.filter((it) => !undeclared.includes(it)),
  }));
  const answers = await runFolds(trial, study, folds);
  const episodes = folds.map((it, i) => ({ declared: namesOf(it.seen), answers: answers[i].seen }));
  return { episodes, testSubjects: study.testSubjects };
}

/** Episodes in which a ready recognizer is taught three activities, or given their names. */
async function drawnEpisodes(
  experiment: Experiment<OpenWorldProtocol, PretrainedOptions>,
): Promise<Episodes> {
  const { recordings, protocol, context } = experiment;
  const isTaught = protocol.declared === 'taught';
  const ready = await readyRecognizer(experiment, isTaught ? [] : protocolNames(protocol));
  const recognizer = ready.withStep(ready.window.seconds);
  const takes = applyNames(recordings, protocol).flatMap((it) => takesOf(it, recognizer));
  const draw = isTaught ? taughtDraws(takes, recognizer) : namedDraws(takes, recognizer);
  const count = protocol.episodes ?? TASK[isTaught ? 'taught' : 'named'].episodes;
  const random = createRandom(context.seed);
  const people = new Set<string>();
  const episodes = await mapInTurn(context, 'episodes', Array.from({ length: count }), () => {
    const { declaring, queries } = draw(random);
    for (const { recording } of queries) if (recording.subject) people.add(recording.subject);
    const answers = streamsOf(queries).flatMap((stream) => play(declaring, stream));
    return { declared: declaring.activities, answers };
  });
  return { episodes, testSubjects: [...people].sort() };
}

type Draw = (random: Random) => { declaring: Recognizer; queries: Clip[] };

function namedDraws(takes: Take[], recognizer: Recognizer): Draw {
  const activities = groupBy(takes, ([{ label }]) => label).map((own) => own.flat());
  if (activities.length <= TASK.declared) throw tooFewActivities();
  return (random) => ({
    declaring: recognizer.withActivities(
      sample(activities, TASK.declared, random).map(([{ label }]) => label),
    ),
    queries: activities.flatMap((windows) => sample(windows, TASK.named.windows, random)),
  });
}

function taughtDraws(takes: Take[], recognizer: Recognizer): Draw {
  const { shownSeconds, declaredWindows, otherWindows } = TASK.taught;
  const { seconds } = recognizer.window;
  const shownWindows = Math.ceil(shownSeconds / seconds - 1e-6);
  /** The windows of a take at which enough of them follow without a gap. */
  const openings = (take: Take): Clip[] =>
    take.filter(
      ({ start }, i) => take[i + shownWindows - 1]?.start < start + (shownWindows - 0.5) * seconds,
    );
  const canTeach = (own: Take[]): boolean =>
    own.flat().length > shownWindows && own.some((take) => openings(take).length > 0);
  const people = groupBy(takes, ([{ recording }]) => subjectOf(recording))
    .map((own) => groupBy(own, ([{ label }]) => label))
    .filter((own) => own.length > TASK.declared && own.filter(canTeach).length >= TASK.declared);
  if (people.length === 0) {
    throw new HarError(
      'input',
      `Nobody has ${TASK.declared} activities to teach, each with ${shownSeconds} s in one stretch and a window more, and another activity besides.`,
    );
  }
  return (random) => {
    const [activities] = sample(people, 1, random);
    const taught = sample(activities.filter(canTeach), TASK.declared, random);
    let declaring = recognizer;
    const queries = activities.flatMap((own) => {
      if (!taught.includes(own)) return sample(own.flat(), otherWindows, random);
      const longEnough = own.filter((it) => openings(it).length > 0);
      const [take] = sample(longEnough, 1, random);
      const [opening] = sample(openings(take), 1, random);
      const { recording, start, label } = opening;
      const shown = cropRecording(recording, start, start + shownWindows * seconds);
      declaring = declaring.withExamples(label, shown);
      const first = take.indexOf(opening);
      const rest = take.filter((_, i) => i < first || i >= first + shownWindows);
      const others = own.filter((it) => it !== take).flat();
      return sample(others.length > 0 ? others : rest, declaredWindows, random);
    });
    return { declaring, queries };
  };
}

/** The windows that the recognizer would cut from each stretch, without overlap. */
function takesOf(recording: Recording, { rateHz, window: { seconds } }: Recognizer): Take[] {
  const { starts } = slidingWindows(recording, { rateHz, seconds, labelled: true });
  const rising = starts.slice().sort();
  // A window belongs to the stretch that holds its middle.
  const firstFrom = (time: number): number => firstAtLeast(rising, time - seconds / 2);
  return clipsOf([recording])
    .map((clip) =>
      Array.from(rising.subarray(firstFrom(clip.start), firstFrom(clip.end)), (start) => ({
        ...clip,
        start,
        end: Math.min(clip.end, start + seconds * MARGIN),
      })),
    )
    .filter((take) => take.length > 0);
}

function tooFewActivities(): HarError {
  return new HarError(
    'input',
    'An open-world protocol needs windows of activities to declare and of others besides: at least 3 activities to train, or 4 to teach or name.',
  );
}
