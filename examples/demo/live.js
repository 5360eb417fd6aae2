// Shows a live source, and keeps its result as it grows.
import { countOf, percent } from './format.js';
import { keepResult, newResult, showResult } from './results.js';
import { createTracker } from './tracker.js';
import * as view from './view.js';

const PLOT_SECONDS = 6;
const TICK_MS = 250;
/** Silence is counted in ticks, since a busy page delays the samples and the ticks alike. */
const SILENT_TICKS = 8;
const TICKS_PER_SAVE = 20;

/**
 * Runs until `signal` aborts. `finished` rejects when the samples do not suit the model.
 * `silences()` tells how often the source has stopped sending. `onAnswer` gets each label.
 */
export function showLive(source, name, { recognizer }, signal, onAnswer) {
  const tracker = createTracker(source, recognizer);
  let result = newResult(name);
  let [ticks, quietTicks, silences] = [0, 0, 0];
  let frame, saved;
  const isSilent = () => quietTicks >= SILENT_TICKS;

  function render() {
    const { prediction, segments, origin } = tracker.state();
    const fromStart = (it) => ({ ...it, start: it.start - origin, end: it.end - origin });
    result = { ...result, segments: segments.map(fromStart) };
    showResult(result, { isLive: !signal.aborted });
    view.showChances(isSilent() ? undefined : prediction);
    if (isSilent()) {
      const why = 'A browser sends none while the screen is off or the page is hidden.';
      view.showHeadline('No signal', `The sensors have stopped sending motion. ${why}`);
    } else if (!prediction) {
      view.showHeadline('Listening…', `An answer takes ${recognizer.window.seconds} s of motion.`);
    } else if (prediction.label === null) {
      view.showHeadline(null, 'This is unlike any of the activities. Name it, or teach it.');
    } else {
      const last = segments.at(-1);
      const count = last?.label === prediction.label ? countOf(last) : '';
      const advice = prediction.confidence < 0.5 ? '. Teaching it will make this surer.' : '';
      view.showHeadline(
        prediction.label,
        `${percent(prediction.confidence)} confident${advice}`,
        count,
      );
    }
  }

  function save() {
    if (result !== saved) keepResult((saved = result));
  }

  async function follow() {
    render();
    for await (const chunk of source.chunks) {
      if (signal.aborted) break;
      const wasSilent = isSilent();
      quietTicks = 0;
      const isNew = tracker.push(chunk);
      if (isNew || wasSilent) render();
      if (isNew) onAnswer?.(tracker.state().prediction?.label);
      cancelAnimationFrame(frame);
      frame = requestAnimationFrame(() => view.showSignal(tracker.recent, PLOT_SECONDS));
    }
  }

  const timer = setInterval(() => {
    if (++ticks % TICKS_PER_SAVE === 0) save();
    if (++quietTicks !== SILENT_TICKS) return;
    silences++;
    render();
  }, TICK_MS);
  document.addEventListener('visibilitychange', save, { signal });
  signal.addEventListener('abort', () => {
    clearInterval(timer);
    cancelAnimationFrame(frame);
    source.stop();
    try {
      tracker.end();
    } catch {
      // A session that refused its samples refuses to end, and `finished` has said why.
    }
    render();
    save();
  });

  return {
    source,
    signal,
    finished: follow(),
    isSilent,
    silences: () => silences,
    use(next) {
      tracker.use((recognizer = next.recognizer));
      render();
    },
  };
}
