// Classifies a live source with a recognizer that may be replaced at any moment.
const RECENT_SECONDS = 8;
const STEP_SECONDS = 1;
/** A prediction says nothing of samples that are this much later. */
const STALE_SECONDS = 3;
// The default smoothing suits a day, and would erase a few seconds of trying something out.
const OPTIONS = { smoothing: { typicalSeconds: 1 } };

export function createTracker(source, recognizer) {
  const width = source.channels.length;
  const recent = { channels: source.channels, times: [], values: [] };
  const settled = [];
  /** A segment becomes final some time after it ends. Until then its last guess stands in. */
  let guessed = [];
  let session = recognizer.withStep(STEP_SECONDS).live(source, OPTIONS);
  /** Answers from the recent samples, until a new session has a window of its own. */
  let standIn;
  let origin, prediction;

  function take({ predictions, segments, current }) {
    segments.reduce(append, settled);
    if (current) {
      guessed = guessed.flatMap((it) => within(it, -Infinity, current.start));
      guessed.push(current);
    }
    if (segments.length > 0) {
      guessed = guessed.flatMap((it) => within(it, segments.at(-1).end, Infinity));
    }
    if (predictions.length > 0) [prediction, standIn] = [predictions.at(-1)];
  }

  function end() {
    take(session.end());
    guessed = [];
  }

  const askStandIn = (samples) =>
    (prediction = standIn?.pushChunk(samples).predictions.at(-1) ?? prediction);

  return {
    /** The last few seconds of samples. */
    recent,
    /** Takes samples, and tells whether the prediction changed. */
    push(chunk) {
      const before = prediction;
      origin ??= chunk.times[0];
      recent.times = recent.times.concat([...chunk.times]);
      recent.values = recent.values.concat([...chunk.values]);
      const old = recent.times.findIndex((time) => time > recent.times.at(-1) - RECENT_SECONDS);
      recent.times.splice(0, old);
      recent.values.splice(0, old * width);
      take(session.pushChunk(chunk));
      askStandIn(chunk);
      if (recent.times.at(-1) - prediction?.end > STALE_SECONDS) prediction = undefined;
      return prediction !== before;
    },
    /** The new session starts where the old one ends, so nothing is counted twice. */
    use(next) {
      const paced = next.withStep(STEP_SECONDS);
      const opened = paced.live(source, OPTIONS);
      end();
      [session, standIn, prediction] = [opened, paced.live(source, { smoothing: false })];
      askStandIn(recent);
    },
    end,
    state: () => ({ origin, prediction, segments: guessed.reduce(append, [...settled]) }),
  };
}

/** The part of a guessed segment between two times, with its share of the count. */
function within(segment, from, to) {
  const [start, end] = [Math.max(segment.start, from), Math.min(segment.end, to)];
  if (end - start < STEP_SECONDS / 2) return [];
  const share = (end - start) / (segment.end - segment.start);
  return [{ ...segment, start, end, count: segment.count && Math.round(share * segment.count) }];
}

/** Joins a segment to the last one, if only a change of recognizer parted them. */
function append(list, segment) {
  const last = list.at(-1);
  const countsAlike = !last?.unit || !segment.unit || last.unit === segment.unit;
  if (last?.label === segment.label && countsAlike && segment.start - last.end < 1.5) {
    const count = (last.count ?? 0) + (segment.count ?? 0) || null;
    list[list.length - 1] = {
      ...segment,
      start: last.start,
      count,
      unit: segment.unit ?? last.unit,
    };
  } else list.push(segment);
  return list;
}
