import { groupBy } from '../metrics/splits.js';
import { firstAtLeast } from '../numeric/indices.js';
import { argMax } from '../numeric/softmax.js';
import type { Recognizer } from '../recognizer/recognizer.js';
import { indexByTime, joinSamples } from '../signal/crop.js';
import type { Recording, Samples, Stretch } from '../signal/recording.js';
import type { Answer } from './judging.js';

/** A labelled span of one recording. */
export interface Clip extends Stretch {
  recording: Recording;
}

/** Long enough that no window spans it. */
const GAP_SECONDS = 10;

/** The labelled stretches of some recordings. */
export function clipsOf(recordings: readonly Recording[]): Clip[] {
  return recordings.flatMap((recording) => recording.stretches.map((it) => ({ ...it, recording })));
}

/**
 * The clips as each wearer would give them to a recognizer: in one stream, with the recordings of
 * walking first, from which it can learn which way is up without any label.
 */
export function streamsOf(clips: readonly Clip[]): Clip[][] {
  const walks = ({ recording }: Clip): number =>
    Number(recording.stretches.some(({ label }) => /\bwalk/i.test(label)));
  const ordered = [...clips].sort((a, b) => walks(b) - walks(a));
  const recordings = new Map(clips.map(({ recording }, index) => [recording, index]));
  return groupBy(ordered, ({ recording }) =>
    JSON.stringify([recording.subject ?? recordings.get(recording), recording.channels]),
  );
}

/** Classifies one stream of clips with gaps between them, so that each window lies inside one. */
export function play(recognizer: Recognizer, clips: readonly Clip[]): Answer[] {
  const lookups = new Map<Recording, ReturnType<typeof indexByTime>>();
  const pieces: Samples[] = [];
  const starts: number[] = [];
  let clock = 0;
  for (const { recording, start, end } of clips) {
    const samplesBetween = lookups.get(recording) ?? indexByTime(recording);
    lookups.set(recording, samplesBetween);
    starts.push(clock - GAP_SECONDS / 2);
    for (const { times, values } of samplesBetween(start, end)) {
      const shift = clock - times[0];
      pieces.push({ times: times.map((time) => time + shift), values });
      clock = times[times.length - 1] + shift + GAP_SECONDS;
    }
  }
  const stream = { ...clips[0].recording, ...joinSamples(pieces), stretches: [], events: [] };
  if (stream.times.length < 2) return [];
  const { activities } = recognizer;
  return recognizer.classify(stream).map(({ start, label, confidence, scores }) => ({
    truth: clips[firstAtLeast(starts, start) - 1].label,
    subject: stream.subject ?? '',
    best: activities[argMax(activities.map((name) => scores[name]))],
    score: Math.max(...Object.values(scores)),
    confidence,
    refused: label === null,
  }));
}
