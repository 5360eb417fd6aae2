import { groupIndices, indicesBelow, spreadOver } from '../numeric/indices.js';
import { selectRows, stackRows, type Rows } from '../numeric/rows.js';
import { sumOf } from '../numeric/vectors.js';

/** A labelled event among the frames. */
interface Mark {
  /** The frame that it falls in. */
  row: number;
  /** Its index among the kinds of event. */
  kind: number;
}

/** Frames with no gap between them, and their events in time order. */
export interface Run {
  frames: Rows;
  marks: Mark[];
  /** Runs of one person, or else of one recording, share this. */
  group: string;
}

/** Consecutive rows that are held out together. */
export interface Span {
  first: number;
  end: number;
  fold: number;
  marks: Mark[];
}

/** All training frames in one matrix. Each run is padded, so that a window fits at any frame. */
export interface Corpus {
  frames: Rows;
  /** The rows that are no padding, in order. */
  spans: Span[];
  /** The number of kinds of event. */
  kinds: number;
  folds: number;
}

const FOLDS = 3;

/** `count` copies of one row: what a window sees beyond the end of a run. */
export function repeatRow(frames: Rows, row: number, count: number): Rows {
  return selectRows(frames, new Int32Array(count).fill(row));
}

/** Joins the runs, and deals them into folds: by person where that works, and else by time. */
export function buildCorpus(runs: readonly Run[], kinds: number, padding: number): Corpus {
  const eventsFirst = [...runs.filter(({ marks }) => marks.length > 0), ...runs];
  const groups = [...new Set(eventsFirst.map(({ group }) => group))];
  let rows = 0;
  const whole = runs.map(({ frames, marks, group }): Span => {
    const first = rows + padding;
    rows = first + frames.rows + padding;
    return {
      first,
      end: first + frames.rows,
      fold: groups.indexOf(group) % FOLDS,
      marks: marks.map(({ row, kind }) => ({ row: first + row, kind })),
    };
  });
  const spans = canHoldOutEveryKind(whole, kinds) ? whole : dealByTime(whole, kinds);
  const padded = runs.flatMap(({ frames }) => [
    repeatRow(frames, 0, padding),
    frames,
    repeatRow(frames, frames.rows - 1, padding),
  ]);
  const folds = spans.reduce((most, { fold }) => Math.max(most, fold + 1), 0);
  return { frames: stackRows(padded), spans, kinds, folds };
}

/** The rows of the events of one kind, or of all, in order. */
export function eventRows(spans: readonly Span[], kind?: number): number[] {
  const marks = spans.flatMap((span) => span.marks);
  return marks.filter((mark) => mark.kind === (kind ?? mark.kind)).map(({ row }) => row);
}

/** The rows of some spans, evenly thinned to at most `most`. */
export function spanRows(spans: readonly Span[], most = Infinity): Int32Array {
  const all = new Int32Array(sumOf(spans.map(({ first, end }) => end - first)));
  let filled = 0;
  for (const { first, end } of spans) for (let row = first; row < end; row++) all[filled++] = row;
  return most < filled ? Int32Array.from(spreadOver(filled, most), (i) => all[i]) : all;
}

/** Whether no fold holds nearly all the examples of a kind, which would leave none to learn from. */
function canHoldOutEveryKind(spans: readonly Span[], kinds: number): boolean {
  const counts = Array.from({ length: kinds }, () => new Array<number>(FOLDS).fill(0));
  for (const { fold, marks } of spans) for (const { kind } of marks) counts[kind][fold]++;
  return counts.every((each) => Math.max(...each) <= 0.75 * sumOf(each));
}

/** Cuts halfway between events, and gives the examples of each kind to the folds in turn. */
function dealByTime(spans: readonly Span[], kinds: number): Span[] {
  const dealt = indicesBelow(kinds + 1);
  return spans.flatMap(({ first, end, marks }): Span[] => {
    if (marks.length === 0) return [{ first, end, marks, fold: dealt[kinds]++ % FOLDS }];
    const moments = groupIndices(marks.keys(), (i) => marks[i].row);
    const cuts = moments.slice(1).map(([i]) => Math.ceil((marks[i - 1].row + marks[i].row) / 2));
    return moments.map((together, m) => ({
      first: cuts[m - 1] ?? first,
      end: cuts[m] ?? end,
      marks: together.map((i) => marks[i]),
      fold: dealt[marks[together[0]].kind]++ % FOLDS,
    }));
  });
}
