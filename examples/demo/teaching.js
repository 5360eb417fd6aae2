// The two ways to show an activity: while a button is held, or for a fixed time.
import { withLesson } from './model.js';
import { byId, say } from './view.js';
import { isCancel, withProgress } from './waiting.js';

const COUNTDOWN_SECONDS = 3;
const TIMED_SECONDS = 15;
const KEYS = [' ', 'Enter'];

const sleep = (seconds) => new Promise((resolve) => setTimeout(resolve, 1000 * seconds));

/** `live()` gives what `showLive` returned, while a source runs. */
export function setUpTeaching({ live, model, whileChosen, change }) {
  const hold = byId('hold');
  let busy = false;
  let release = () => {};

  async function teach(record) {
    if (busy) return;
    busy = true;
    const [from, chosen] = [live(), whileChosen()];
    try {
      const [name, ignores] = [byId('taught-name').value.trim(), byId('ignore').checked];
      if (!name && !ignores) throw new Error('Type a name first.');
      if (!from?.source) throw new Error('Start the sensors or the simulator first.');
      say('teach-message');
      const silences = from.silences();
      const recording = await record(from.source, either(chosen, from.signal));
      const seconds = recordedSeconds(recording);
      const needed = model().recognizer.window.seconds;
      if (seconds < needed) {
        const whole = Math.floor(seconds);
        throw new Error(
          from.isSilent() || from.silences() > silences
            ? `The sensors stopped sending, so only ${whole} s were recorded. Keep the screen on and this page in front, and try again.`
            : `That was only ${whole} s. Keep going for at least ${needed} s.`,
        );
      }
      await change((it) => {
        chosen.throwIfAborted();
        if (ignores) return { ...it, recognizer: it.recognizer.withIgnored(recording) };
        return withLesson(it, name, recording);
      });
      const what = ignores ? 'what to ignore' : `"${name}"`;
      say('teach-message', `Learned ${what} from ${Math.round(seconds)} s.`);
    } catch (error) {
      if (!isCancel(error)) say('teach-message', error.message, true);
      else if (chosen.aborted) say('teach-message', 'The model changed, so nothing was learned.');
      else say('teach-message', 'Cancelled. Nothing was learned.');
    }
    busy = false;
  }

  async function whileHeld(source, signal) {
    const [start, text] = [performance.now(), hold.textContent];
    const tick = () => (hold.textContent = `${Math.floor((performance.now() - start) / 1000)} s`);
    const timer = setInterval(tick, 200);
    hold.style.width = `${hold.offsetWidth}px`;
    hold.classList.add('recording');
    say('teach-message', 'Recording…');
    const recording = await source.record(
      new Promise((resolve) => (signal.onabort = release = resolve)),
    );
    clearInterval(timer);
    hold.textContent = text;
    hold.style.width = '';
    hold.classList.remove('recording');
    signal.throwIfAborted();
    return recording;
  }

  function handsFree(source, outer) {
    async function work({ signal, report }) {
      async function countDown(seconds, describe) {
        for (let left = seconds; left > 0 && !signal.aborted; left--) {
          report(describe(left), 1 - left / seconds);
          await sleep(1);
        }
      }
      await countDown(COUNTDOWN_SECONDS, (left) => `start moving. Recording in ${left} s.`);
      const recording = await source.record(
        countDown(TIMED_SECONDS, (left) => `recording for ${left} s more.`),
      );
      if (!signal.aborted) navigator.vibrate?.(200);
      return recording;
    }
    return withProgress('teach-message', 'Hands-free:', work, outer);
  }

  hold.onpointerdown = ({ button, pointerId }) => {
    if (button !== 0) return;
    hold.setPointerCapture(pointerId);
    teach(whileHeld);
  };
  hold.onkeydown = ({ key, repeat }) => void (KEYS.includes(key) && !repeat && teach(whileHeld));
  hold.onkeyup = ({ key }) => void (KEYS.includes(key) && release());
  hold.onpointerup = hold.onpointercancel = hold.onblur = () => release();
  // A long press would open a menu on Android.
  hold.oncontextmenu = (event) => event.preventDefault();
  byId('timed').onclick = () => teach(handsFree);
  byId('ignore').onchange = ({ target }) => (byId('taught-name').disabled = target.checked);
}

/** Pauses in the samples do not count. */
function recordedSeconds({ times }) {
  const steps = times.slice(1).map((time, i) => time - times[i]);
  return steps.reduce((sum, step) => (step > 0 && step < 1 ? sum + step : sum), 0);
}

/** As `AbortSignal.any`, which older phones lack. */
function either(...signals) {
  const controller = new AbortController();
  for (const signal of signals) signal.addEventListener('abort', () => controller.abort());
  return controller.signal;
}
