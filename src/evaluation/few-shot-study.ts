import { quoteAll } from '../base/checks.js';
import type { FitContext } from '../base/context.js';
import { HarError } from '../base/error.js';
import { groupIndices } from '../numeric/indices.js';
import { shownStep } from '../recognizer/enroll.js';
import type { Cut } from '../pipeline/examples.js';
import type { Recording } from '../signal/recording.js';
import type { ModelOptions } from './model-options.js';
import { protocolNames, type FewShotProtocol } from './protocol.js';
import { cutStudy, finishStudy, type Study } from './study.js';

/** What one test person shows of one activity and is then asked, as window numbers. */
export interface Showing {
  activity: string;
  /** For each number of shots in turn, the windows cut from the samples that are shown. */
  shown: number[][];
  queries: number[];
}

/** A study whose windows include the shown ones, which are on neither side of its split. */
export interface FewShotStudy {
  study: Study;
  /** The showings of each test person. */
  people: Showing[][];
  /** The activities that are queried, each of which is left out in turn. */
  activities: string[];
}

interface Place {
  cut: Cut;
  index: number;
}

/** Cuts and describes the windows to train on, to show and to query. */
export async function prepareFewShot(
  recordings: readonly Recording[],
  protocol: FewShotProtocol,
  shots: readonly number[],
  options: ModelOptions & { shownOverlap?: number },
  context: FitContext,
): Promise<FewShotStudy> {
  const study = await cutStudy(recordings.map(inTimeOrder), protocol, options, context);
  const { labels, subjects, source } = study;
  const places = source.cuts.flatMap((cut) => cut.labels.map((_, index) => ({ cut, index })));
  const step = shownStep(source.pipeline.window.samples, options.shownOverlap);

  function append(cut: Cut): number[] {
    source.cuts.push(cut);
    return cut.labels.map((label) => {
      subjects.push(cut.subject);
      return labels.push(label) - 1;
    });
  }

  function show(windows: number[]): Showing[] {
    const reserved = windows.slice(0, protocol.reservedWindows).map((window) => places[window]);
    // Where a protocol's windows overlap, the first few after the reserved ones hold shown samples.
    const queries = windows
      .slice(protocol.reservedWindows)
      .filter((window) => !reserved.some((place) => shareSamples(place, places[window])));
    if (queries.length === 0) return [];
    const shown = shots.map((count) => recut(reserved.slice(0, count), step).flatMap(append));
    return [{ activity: labels[windows[0]], shown, queries }];
  }

  const people = groupIndices(study.test, (window) => subjects[window])
    .map((own) => groupIndices(own, (window) => labels[window]).flatMap(show))
    .filter((showings) => showings.length > 0);
  const activities = queriedActivities(people, protocol, context);
  return { study: await finishStudy(study, options, context), people, activities };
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

function queriedActivities(
  people: readonly Showing[][],
  protocol: FewShotProtocol,
  context: FitContext,
): string[] {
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
