import { quoteAll } from '../base/checks.js';
import { HarError } from '../base/error.js';
import { runJobs, type Job } from '../base/jobs.js';
import type { LabelScores } from '../metrics/classification.js';
import type { Candidate } from '../projections/projection.js';
import { groupIndices } from '../numeric/indices.js';
import { shownStep } from '../recognizer/enroll.js';
import type { Cut } from '../pipeline/examples.js';
import type { Recording } from '../signal/recording.js';
import { answer, withoutLabels, scoreAnswers } from './judging.js';
import { protocolNames, type FewShotProtocol } from './protocol.js';
import {
  cutStudy,
  finishStudy,
  prepareTraining,
  type Parts,
  type Study,
  type Trial,
} from './study.js';
import { prototypes } from '../projections/prototypes/prototypes.js';
import { protocolCandidates } from './folds.js';
import { mapInTurn, type FitContext } from '../base/context.js';

/** What one test person shows of one activity and is then asked, as window numbers. */
interface Showing {
  activity: string;
  /** For each number of shots in turn, the windows cut from the samples that are shown. */
  shown: number[][];
  queries: number[];
}

/** What the folds read. */
export interface FewShotInput {
  /** Its windows include the shown ones, which are on neither side of its split. */
  study: Study;
  /** The showings of each test person. */
  people: Showing[][];
  /** The activities that are queried, each of which is left out in turn. */
  activities: string[];
  /** Every activity of the protocol, with its meaning if it has one. */
  candidates: Candidate[];
}

/** The test people's queries to a model that was trained without one activity. */
interface FewShotFold {
  /** That activity. */
  label: string;
  seen: Candidate[];
  /** A person's activities as shown, at this index among the numbers of shots. */
  enroll(own: Showing[], shots: number): Candidate[];
  /** Scores each person's queries, or those of one activity, against their own candidates, pooled. */
  ask(declare: (own: Showing[]) => Candidate[], only?: string): Promise<LabelScores>;
}

interface Place {
  cut: Cut;
  index: number;
}

/** Runs `job` once for each activity that the test people are queried on. */
export async function leaveEachOut<Outcome>(
  trial: Trial<FewShotProtocol>,
  shots: readonly number[],
  job: Job<FewShotInput, Parts, Outcome>,
): Promise<{ outcomes: Outcome[]; testSubjects: string[] }> {
  const { features, projection, workers } = trial.options;
  const { addsBy, shownOverlap } = projection ?? prototypes();
  if (!addsBy.includes('examples')) {
    throw new HarError(
      'unsupported',
      'This projection cannot add an activity by examples, which a few-shot protocol needs.',
    );
  }
  const candidates = await protocolCandidates(trial);
  const cut = await cutStudy({ ...trial, recordings: trial.recordings.map(inTimeOrder) });
  const step = shownStep(cut.source.pipeline.window.samples, shownOverlap);
  const people = addShowings(cut, trial.protocol.reservedWindows, shots, step);
  const activities = queriedActivities(people, trial);
  const study = await finishStudy(cut, trial);
  const input = { study, people, activities, candidates };
  const options = { features, projection };
  const batch = { stage: 'folds', count: activities.length, input, options };
  const outcomes = await runJobs(job, batch, trial.context, workers);
  return { outcomes, testSubjects: study.testSubjects };
}

/** Each test person's showings, whose windows, cut every `step` samples, are added to the study. */
function addShowings(
  { labels, subjects, source, splits }: Awaited<ReturnType<typeof cutStudy>>,
  reservedWindows: number,
  shots: readonly number[],
  step: number,
): Showing[][] {
  const places = source.cuts.flatMap((cut) => cut.labels.map((_, index) => ({ cut, index })));

  function append(cut: Cut): number[] {
    source.cuts.push(cut);
    return cut.labels.map((label) => {
      subjects.push(cut.subject);
      return labels.push(label) - 1;
    });
  }

  function show(windows: number[]): Showing[] {
    const reserved = windows.slice(0, reservedWindows).map((window) => places[window]);
    // Where a protocol's windows overlap, the first few after the reserved ones hold shown samples.
    const queries = windows
      .slice(reservedWindows)
      .filter((window) => !reserved.some((place) => shareSamples(place, places[window])));
    if (queries.length === 0) return [];
    const shown = shots.map((count) => recut(reserved.slice(0, count), step).flatMap(append));
    return [{ activity: labels[windows[0]], shown, queries }];
  }

  return groupIndices(splits[0].test, (window) => subjects[window])
    .map((own) => groupIndices(own, (window) => labels[window]).flatMap(show))
    .filter((showings) => showings.length > 0);
}

function inTimeOrder(recording: Recording): Recording {
  return { ...recording, stretches: [...recording.stretches].sort((a, b) => a.start - b.start) };
}

function shareSamples(a: Place, b: Place): boolean {
  return (
    a.cut === b.cut && Math.abs(a.cut.offsets[a.index] - b.cut.offsets[b.index]) < a.cut.length
  );
}

/** The windows that a recognizer would cut if it were shown just the samples of these. */
function recut(windows: readonly Place[], step: number): Cut[] {
  const spans: (Place & { last: number })[] = [];
  for (const { cut, index } of windows) {
    const span = spans.at(-1);
    const offset = cut.offsets[index];
    const isUnbroken = span?.cut === cut && cut.runs[span.index] === cut.runs[index];
    if (isUnbroken && offset <= span.last + cut.length) span.last = offset;
    else spans.push({ cut, index, last: offset });
  }
  return spans.map(({ cut, index, last }) => {
    const count = Math.floor((last - cut.offsets[index]) / step) + 1;
    const steps = Array.from({ length: count }, (_, i) => i * step);
    return {
      ...cut,
      offsets: Int32Array.from(steps, (samples) => cut.offsets[index] + samples),
      starts: Float64Array.from(steps, (samples) => cut.starts[index] + samples / cut.rateHz),
      runs: new Int32Array(count).fill(cut.runs[index]),
      labels: steps.map(() => cut.labels[index]),
    };
  });
}

function queriedActivities(people: Showing[][], trial: Trial<FewShotProtocol>): string[] {
  const { protocol, context } = trial;
  const queried = new Set(people.flat().map(({ activity }) => activity));
  const names = protocolNames(protocol);
  const absent = names.filter((name) => !queried.has(name));
  const problem = `No test person has a window of ${quoteAll(absent)} after the first ${protocol.reservedWindows}`;
  if (queried.size === 0) {
    throw new HarError('input', `${problem}. Lower reservedWindows, or use a shorter window.`);
  }
  if (absent.length > 0) context.warn(`${problem}, so there is no figure for that.`);
  return names.filter((name) => queried.has(name));
}

/** Trains without the activity at `index`. */
export async function fitWithout(
  { study, people, activities, candidates }: FewShotInput,
  index: number,
  parts: Parts,
  context: FitContext,
): Promise<FewShotFold> {
  const label = activities[index];
  const others = candidates.filter(({ name }) => name !== label);
  const training = await prepareTraining(study, study.splits[0].train, others, parts, context);
  const { seen, examples, examplesAt } = training;
  const model = await (parts.projection ?? prototypes()).fit(examples, seen, context);
  return {
    label,
    seen,
    enroll: (own, shots) =>
      candidates.flatMap((candidate) => {
        const shown = own.find(({ activity }) => activity === candidate.name)?.shown[shots];
        return shown ? { ...candidate, shown: withoutLabels(examplesAt(shown)) } : [];
      }),
    async ask(declare, only) {
      const asked = await mapInTurn(context, 'queries', people, (own) => {
        const queried = own.filter(({ activity }) => activity === (only ?? activity));
        const queries = examplesAt(queried.flatMap((showing) => showing.queries));
        const declared = queries.rows > 0 ? declare(own) : [];
        // With no candidate at all, every query is missed.
        const answers = declared.length > 0 ? answer(model, declared, queries) : [];
        return queries.labels.map((truth, row) => ({ truth, best: answers[row]?.best ?? null }));
      });
      return scoreAnswers(asked.flat());
    },
  };
}
