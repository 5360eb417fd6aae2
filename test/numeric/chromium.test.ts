import { build } from 'esbuild';
import { fileURLToPath } from 'node:url';
import { afterAll, beforeAll, expect, test } from 'vitest';
import reference from '../fixtures/svr/scikit-learn.json';
import { describeWithChromium, launchChromium } from '../support/chromium.js';
import { largestDifference } from '../support/rows.js';

const app = `
  import { numericBackend } from './numeric/workspace.js';
  import { fitSvr } from './projections/support-vector/svr.js';
  const { inputs, targets, queries } = ${JSON.stringify(reference)};
  const model = await fitSvr(inputs, targets);
  document.body.textContent = JSON.stringify([numericBackend(), ...model.predict(queries).data]);`;

describeWithChromium('on the main thread of Chromium', () => {
  let browser, script;
  beforeAll(async () => {
    const resolveDir = fileURLToPath(new URL('../../src', import.meta.url));
    const options = { stdin: { contents: app, resolveDir }, bundle: true, write: false };
    script = (await build({ ...options, format: 'esm' })).outputFiles[0].text;
    browser = await launchChromium();
  });
  afterAll(() => browser?.close());

  test.each([
    ["'unsafe-inline' 'wasm-unsafe-eval'", 'simd'],
    ["'unsafe-inline'", 'plain'],
  ])('under script-src %s an SVR is fitted on the %s kernels', async (sources, expected) => {
    const page = await browser.newPage();
    await page.setContent(`
      <meta http-equiv="Content-Security-Policy" content="script-src ${sources}">
      <script type="module">${script}</script><body></body>`);
    const [backend, ...predictions] = JSON.parse(
      await page.getByText(/^\[/).innerText({ timeout: 120_000 }),
    );
    expect(backend).toBe(expected);
    expect(largestDifference(predictions, reference.svr[0].predictions.flat())).toBeLessThan(0.005);
  });
});
