// Reads and classifies a recording in the page, piece by piece.
import { parseRecordingStream } from 'zeroshot-har';
import { duration } from './format.js';
import { ask, canAsk, stopAsking } from './questions.js';
import { keepResult, newResult, showResult, totalsOf } from './results.js';
import { createOutline } from './signal-plot.js';
import { byId, say, showHeadline, showSignal } from './view.js';
import { isCancel, withProgress } from './waiting.js';

const MOST_MEGABYTES = 500;
const CAUSES = {
  gap: 'no samples',
  'not-worn': 'not worn',
  'too-short': 'too short to judge',
  'low-rate': 'too few samples a second',
};

/** Shows the files of one recording until `signal` aborts. `use(model)` reads them again. */
export function showFiles(files, model, signal) {
  const name = files.map((file) => file.name).join(', ');
  const blank = newResult(name);
  let answers = {};
  let reading, asked;

  async function read() {
    reading?.abort();
    const { signal: latest } = (reading = new AbortController());
    stopAsking();
    say('file-message');
    showHeadline('Reading…');
    showSignal();
    showResult();
    try {
      const work = (job) => classify(files, model, answers, job);
      const found = await withProgress('file-message', 'Reading…', work, latest);
      const result = { ...blank, origin: found.origin, segments: found.segments };
      keepResult(result);
      showResult(result);
      showHeadline(totalsOf(result)[0].activity, describe(result, found.unclassified));
      showSignal(found.outline);
      say('file-message', found.notes.join('\n'));
      byId('now').scrollIntoView({ block: 'nearest' });
    } catch (error) {
      if (latest.aborted) return;
      if (isCancel(error)) return showHeadline('Cancelled', `${name} was not read.`);
      // A wrong answer may show as any fault, so its question stays open.
      const question = canAsk(error.option) && !isAbout(asked, error) ? error.option : asked;
      showHeadline(question ? 'One question' : 'Not read', 'See "Open a recording".');
      say('file-message', inPageTerms(error.problem ?? error.message), !question || !!asked);
      if (question) ask(question, answers, answer);
      byId('files').scrollIntoView({ block: 'nearest' });
    }
  }

  function answer(all, question) {
    [answers, asked] = [all, question];
    read();
  }

  signal.addEventListener('abort', () => {
    reading.abort();
    stopAsking();
    say('file-message');
  });
  read();
  return {
    use(next) {
      model = next;
      read();
    },
  };
}

const isAbout = (question, { option }) => question === 'typedUnits' && option === 'units';

async function classify(files, { key, recognizer }, answers, { signal, report }) {
  const notes = new Set();
  const stream = parseRecordingStream(await bytesOf(files), {
    ...answers,
    placement: ['wrist', 'body'].includes(key) ? key : undefined,
    onWarning: (note) => notes.add(inPageTerms(note)),
  });
  const session = recognizer.live(stream);
  const outline = createOutline(stream.channels);
  const [segments, unclassified] = [[], []];
  function take(update) {
    for (const segment of update.segments) segments.push(segment);
    for (const span of update.unclassified) unclassified.push(span);
  }
  let origin;
  for await (const chunk of stream.chunks) {
    signal.throwIfAborted();
    if (chunk.times.length === 0) continue;
    origin ??= chunk.times[0];
    take(session.pushChunk(chunk));
    outline.add(chunk);
    report(`${duration(Math.abs(chunk.times.at(-1) - origin))} of motion so far.`);
  }
  take(session.end());
  if (segments.length > 0) return { origin, segments, unclassified, outline, notes: [...notes] };
  const isShort = unclassified.every(({ cause }) => cause === 'too-short' || cause === 'gap');
  throw new Error(
    isShort
      ? `${stream.source} is too short: a few seconds of motion without a gap are needed.`
      : `${stream.source} holds no motion to classify. ${leftOut(unclassified)}`,
  );
}

function bytesOf(files) {
  const megabytes = Math.ceil(files.reduce((sum, { size }) => sum + size, 0) / 1e6);
  if (megabytes > MOST_MEGABYTES) {
    const limit = `This page reads up to ${MOST_MEGABYTES} MB; the command line reads any size.`;
    throw new Error(`That is ${megabytes} MB. ${limit}`);
  }
  return Promise.all(files.map(async (it) => ({ name: it.name, bytes: await it.arrayBuffer() })));
}

function describe(result, unclassified) {
  const totals = totalsOf(result);
  const all = totals.reduce((sum, { seconds }) => sum + seconds, 0);
  return `For ${duration(totals[0].seconds)} of ${duration(all)}. ${leftOut(unclassified)}`.trim();
}

function leftOut(unclassified) {
  const seconds = new Map();
  for (const { start, end, cause } of unclassified) {
    const why = CAUSES[cause] ?? 'faulty readings';
    seconds.set(why, (seconds.get(why) ?? 0) + end - start);
  }
  const parts = [...seconds].flatMap(([why, sum]) => (sum < 1 ? [] : `${duration(sum)} (${why})`));
  return parts.length > 0 ? `Left out: ${parts.join(', ')}.` : '';
}

/** The page has questions where the library has options. */
const inPageTerms = (text) => text.replace(/\b(t)he \w+ option/gi, '$1he answer');

/** Calls `open(files)` for what is picked or dropped. */
export function setUpFiles(open) {
  for (const id of ['file', 'model-file']) {
    byId(id).onchange = ({ target }) => {
      if (target.files.length > 0) open([...target.files], id === 'model-file' || undefined);
      target.value = '';
    };
  }
  for (const type of ['dragover', 'dragleave', 'drop']) {
    addEventListener(type, (event) => {
      if (!event.dataTransfer.types.includes('Files')) return;
      event.preventDefault();
      document.body.classList.toggle('dragging', type === 'dragover');
      if (type === 'drop') open([...event.dataTransfer.files]);
    });
  }
}
