// Times the pretrained recognizer on the main thread of Chromium, with and without WebAssembly.
import { build } from 'esbuild';
import { fileURLToPath } from 'node:url';
import { chromium } from 'playwright-core';
import { executablePath } from '../test/support/chromium-path.js';

const RUNS = 3;
/** What each page's policy allows, and how long its sessions last. */
const PAGES = {
  simd: { sources: "'unsafe-inline' 'wasm-unsafe-eval'", minutes: 60 },
  plain: { sources: "'unsafe-inline'", minutes: 4 },
};

const app = `
  import { numericBackend, simulateRecording } from 'zeroshot-har';
  import { loadPretrained } from 'zeroshot-har/pretrained';
  const simulate = (...parts) =>
    simulateRecording(parts.map(([activity, seconds]) => ({ activity, seconds })), { rateHz: 60 });
  async function time(work) {
    const start = performance.now();
    await work();
    return performance.now() - start;
  }
  function play(recognizer, { channels, times, values }, unit) {
    const session = recognizer.live({ channels });
    let isShown = false;
    for (let i = 0; i < times.length; i++) {
      const { current } = session.push(times[i], [values[3 * i], values[3 * i + 1], values[3 * i + 2]]);
      isShown ||= current?.unit === unit;
    }
    if (!isShown) throw new Error('No segment was shown with the unit ' + unit + '.');
  }
  window.run = async (minutes) => {
    const [first, shown] = [simulate(['sitting', 6]), simulate(['bicep curls', 20])];
    const walk = simulate(['walking', 60 * minutes]);
    const workout = simulate(...Array(minutes).fill([['bicep curls', 30], ['standing', 30]]).flat());
    let named, taught;
    const times = [
      await time(async () => (named = (await loadPretrained('wrist')).withStep(1))),
      await time(() => play(named, first, null)),
      await time(() => (taught = named.withExamples('curls', shown))),
      await time(() => play(named, walk, 'steps')),
      await time(() => play(taught, workout, 'repetitions')),
    ];
    return { backend: numericBackend(), times };
  };`;

const { outputFiles } = await build({
  stdin: { contents: app, resolveDir: fileURLToPath(new URL('..', import.meta.url)) },
  tsconfig: fileURLToPath(new URL('../tsconfig.json', import.meta.url)),
  external: ['*/english-vectors.js'],
  bundle: true,
  write: false,
});
if (!executablePath) throw new Error('This benchmark needs chromium on the PATH.');
const browser = await chromium.launch({ executablePath });
console.log(
  `Chromium ${browser.version()}, the quickest of ${RUNS} fresh pages, without downloads\n`,
);
console.log('Live sessions take 60 Hz, sample by sample, and predict and count every second.\n');
console.log(
  '| Kernels | Load | First prediction | Teach a set of 20 s | Live walk | Live workout |',
);
console.log('| --- | --- | --- | --- | --- | --- |');
try {
  for (const [name, { sources, minutes }] of Object.entries(PAGES)) {
    let best: number[] = [];
    for (let run = 0; run < RUNS; run++) {
      const page = await browser.newPage();
      await page.setContent(
        `<meta http-equiv="Content-Security-Policy" content="script-src ${sources}">`,
      );
      await page.addScriptTag({ content: outputFiles[0].text });
      const { backend, times } = await page.evaluate<{ backend: string; times: number[] }>(
        `run(${minutes})`,
      );
      if (backend !== name) throw new Error(`Expected the ${name} kernels, but got ${backend}.`);
      best = times.map((time, i) => Math.min(time, best[i] ?? Infinity));
      await page.close();
    }
    const cells = best.map((ms, i) =>
      i < 3 ? `${ms.toFixed(0)} ms` : `${((60_000 * minutes) / ms).toFixed(0)}x real time`,
    );
    console.log(`| ${name} | ${cells.join(' | ')} |`);
  }
} finally {
  await browser.close();
}
