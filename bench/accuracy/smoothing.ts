import { scoreLabels, train, createSmoother, type Recording } from 'zeroshot-har';
import { loadBenchmark, type Table } from './table.js';

interface Tally {
  truth: string[];
  labels: (string | null)[];
  changes: number;
}

function labelAt(
  spans: readonly { start: number; end: number; label: string | null }[],
  time: number,
) {
  return spans.find(({ start, end }) => start <= time && time < end)?.label;
}

/** Whole recordings are classified, and scored at each window's middle where that has a label. */
function count(
  tally: Tally,
  { stretches }: Recording,
  middles: number[],
  labels: (string | null)[],
) {
  middles.forEach((time, w) => {
    const truth = labelAt(stretches, time);
    if (w > 0 && labels[w] !== labels[w - 1]) tally.changes++;
    if (!truth) return;
    tally.truth.push(truth);
    tally.labels.push(labels[w]);
  });
}

export default async function (): Promise<Table[]> {
  const { protocol, recordings } = await loadBenchmark('zero-shot', 'hasc');
  const names = ['Single windows', 'Smoothed, live (`current`)', 'Smoothed (`timeline`)'];
  const tallies = names.map((): Tally => ({ truth: [], labels: [], changes: 0 }));
  for (const person of new Set(recordings.map(({ subject }) => subject))) {
    const others = recordings.filter(({ subject }) => subject !== person);
    const recognizer = await train(others, { window: protocol.window, refusal: false });
    for (const recording of recordings.filter(({ subject }) => subject === person)) {
      const windows = recognizer.classify(recording);
      const middles = windows.map(({ start, end }) => (start + end) / 2);
      const { segments } = recognizer.timeline(recording);
      const smoother = createSmoother();
      const versions = [
        windows.map(({ label }) => label),
        windows.map((window) => (smoother.push(window), smoother.current()?.label ?? null)),
        middles.map((time) => labelAt(segments, time) ?? null),
      ];
      versions.forEach((labels, i) => count(tallies[i], recording, middles, labels));
    }
  }
  const changes = recordings.flatMap(({ stretches }) =>
    stretches.filter(({ label }, i) => i > 0 && label !== stretches[i - 1].label),
  );
  return [
    {
      title: 'Smoothing: HASC sequences, the default recognizer, each person left out in turn',
      columns: ['Labels', 'Accuracy', 'macroF1', 'Changes of label'],
      rows: tallies.map(({ truth, labels, changes }, i) => {
        const { accuracy, macroF1 } = scoreLabels(truth, labels);
        return [names[i], accuracy, macroF1, `${changes}`];
      }),
      notes: [`The true activity changes ${changes.length} times. Refusal is off.`],
    },
  ];
}
