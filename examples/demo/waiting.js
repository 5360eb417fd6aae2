// Work that may take long shows what it is doing and can be cancelled. It holds up nothing else.
import { HarError } from 'zeroshot-har';
import { byId, fromTemplate } from './view.js';

const QUICK_MS = 200;

export const isCancel = (error) => error.name === 'AbortError';

/**
 * Runs `work({ signal, report })` with a progress line before the element `id`, and rejects as soon
 * as it is cancelled there or by `outer`. `report(text, share)` replaces the seconds waited.
 */
export async function withProgress(id, title, work, outer) {
  outer?.throwIfAborted();
  const controller = new AbortController();
  const cancel = () => controller.abort();
  const line = fromTemplate('progress');
  const [text, button, bar] = line.children;
  const start = performance.now();
  let reported;
  const timer = setInterval(() => {
    text.textContent = `${title} ${reported ?? `${Math.floor((performance.now() - start) / 1000)} s`}`;
    if (!line.isConnected) byId(id).before(line);
  }, QUICK_MS);
  function report(detail, share) {
    reported = detail;
    if (share !== undefined) bar.value = share;
  }
  bar.ariaLabel = title;
  button.onclick = cancel;
  outer?.addEventListener('abort', cancel);
  const { signal } = controller;
  try {
    return await new Promise((resolve, reject) => {
      signal.onabort = () => reject(signal.reason);
      work({ signal, report }).then(resolve, reject);
    });
  } finally {
    outer?.removeEventListener('abort', cancel);
    clearInterval(timer);
    line.remove();
  }
}

/** The library fetches its data by `import()`, whose failures each browser words in its own way. */
export function download(id, what, load, outer) {
  const work = () =>
    load().catch((cause) => {
      if (cause instanceof HarError) throw cause;
      // Some browsers remember a failed import for as long as the page lives.
      const advice = 'Check your connection and reload the page; your work is kept.';
      throw new Error(`Could not download ${what}. ${advice}`, { cause });
    });
  return withProgress(id, `Downloading ${what}…`, work, outer);
}
