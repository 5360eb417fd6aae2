import { selectRows, stackRows, type Rows } from '../numeric/rows.js';

/** A labelled event among the frames. */
export interface Mark {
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
  const groups = [...new Set([...runs].sort(eventsFirst).map(({ group }) => group))];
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

function eventsFirst(a: Run, b: Run): number {
  return Math.sign(b.marks.length) - Math.sign(a.marks.length);
}

/** The rows of the events of one kind, in order. */
export function eventRows(spans: readonly Span[], kind: number): number[] {
  return spans.flatMap(({ marks }) =>
    marks.filter((mark) => mark.kind === kind).map(({ row }) => row),
  );
}

/** The rows of some spans, evenly thinned to at most `most`. */
export function spanRows(spans: readonly Span[], most = Infinity): Int32Array {
  const total = spans.reduce((sum, { first, end }) => sum + end - first, 0);
  const rows = new Int32Array(Math.min(total, most));
  let [passed, taken] = [0, 0];
  for (const { first, end } of spans) {
    for (; taken < rows.length; taken++) {
      const row = first + Math.floor(((taken + 0.5) * total) / rows.length) - passed;
      if (row >= end) break;
      rows[taken] = row;
    }
    passed += end - first;
  }
  return rows;
}

/** Whether no fold holds nearly all the examples of a kind, which would leave none to learn from. */
function canHoldOutEveryKind(spans: readonly Span[], kinds: number): boolean {
  const counts = Array.from({ length: kinds }, () => new Array<number>(FOLDS).fill(0));
  for (const { fold, marks } of spans) for (const { kind } of marks) counts[kind][fold]++;
  return counts.every((each) => Math.max(...each) <= 0.75 * each.reduce((a, b) => a + b));
}

/** Cuts halfway between events, and gives the examples of each kind to the folds in turn. */
function dealByTime(spans: readonly Span[], kinds: number): Span[] {
  const dealt = Array.from({ length: kinds + 1 }, (_, kind) => kind);
  return spans.flatMap(({ first, end, marks }): Span[] => {
    if (marks.length === 0) return [{ first, end, marks, fold: dealt[kinds]++ % FOLDS }];
    const cuts = marks.slice(1).map(({ row }, i) => Math.ceil((marks[i].row + row) / 2));
    const pieces: Span[] = [];
    marks.forEach((mark, i) => {
      const stop = cuts[i] ?? end;
      const last = pieces.at(-1);
      if (last && marks[i - 1].row === mark.row) {
        Object.assign(last, { end: stop }).marks.push(mark);
      } else {
        pieces.push({
          first: last?.end ?? first,
          end: stop,
          marks: [mark],
          fold: dealt[mark.kind]++ % FOLDS,
        });
      }
    });
    return pieces;
  });
}
