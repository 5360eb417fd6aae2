import { execFileSync } from 'node:child_process';
import { cpSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { build, preview } from 'vite';
import { afterAll, afterEach, beforeAll, expect, test } from 'vitest';
import { cropRecording, simulateRecording } from 'zeroshot-har';
import { clock, duration } from '../../examples/demo/format.js';
import { useBuiltPackage } from '../support/built-package.js';
import { describeWithChromium, launchChromium } from '../support/chromium.js';
import { cwa } from '../support/native-files.js';
import { playMotion, takeOverMotion } from '../support/phone.js';

const PHONE = { viewport: { width: 375, height: 740 }, hasTouch: true, isMobile: true };
const PATIENCE = { timeout: 60_000 };
const EVERYDAY = ['walking', 'jogging', 'resting'];

const motionOf = (...plan) =>
  simulateRecording(
    plan.map(([activity, seconds]) => ({ activity, seconds })),
    { placement: 'body', rateHz: 60 },
  );

function csvOf({ times, values }, header = 'time,acc_x (g),acc_y (g),acc_z (g)') {
  const inG = (i) => Array.from(values.subarray(3 * i, 3 * i + 3), (it) => (it / 9.81).toFixed(3));
  return [header, ...Array.from(times, (time, i) => [time.toFixed(3), ...inG(i)].join())].join(
    '\n',
  );
}

test.each([
  [45, '0:45', '45 s'],
  [119.7, '2:00', '2 min'],
  [245, '4:05', '4 min 5 s'],
  [69_000, '19:10:00', '19 h 10 min'],
  [183_605, '2 d 3:00:05', '51 h'],
])('%d s read as %s on the timeline and as %s in the totals', (seconds, time, length) => {
  expect([clock(seconds), duration(seconds)]).toEqual([time, length]);
});

describeWithChromium('the demo page', () => {
  const { folder, cli } = useBuiltPackage();
  let browser, server, url, requests, faults;

  beforeAll(async () => {
    const root = join(folder, 'demo');
    cpSync(new URL('../../examples/demo', import.meta.url), root, { recursive: true });
    // With no configuration, as an app would have it.
    const settings = { root, configFile: false, logLevel: 'error' };
    await build(settings);
    server = await preview({ ...settings, preview: { host: '127.0.0.1', port: 0 } });
    [url] = server.resolvedUrls.local;
    browser = await launchChromium();
  });
  afterEach(async () => {
    await Promise.all(browser.contexts().map((context) => context.close()));
    expect(requests.filter((it) => !it.url().startsWith(url) || it.method() !== 'GET')).toEqual([]);
    expect(faults).toEqual([]);
  });
  afterAll(async () => {
    await browser?.close();
    await server?.close();
  });

  async function open({ policy, native, fakeClock, ...options } = {}) {
    const page = await (await browser.newContext(options)).newPage();
    page.setDefaultTimeout(PATIENCE.timeout);
    [requests, faults] = [[], []];
    page.on('request', (request) => requests.push(request));
    page.on('pageerror', (error) => faults.push(error.message));
    // The page's own policy would block a request to elsewhere before it is seen above.
    page.on('console', (line) => {
      if (line.type() === 'error' && !/WebAssembly|ERR_FAILED/.test(line.text()))
        faults.push(line.text());
    });
    if (policy) {
      await page.route(url, async (route) => {
        const response = await route.fetch();
        const headers = { ...response.headers(), 'content-security-policy': policy };
        await route.fulfill({ response, headers });
      });
    }
    if (!native) await takeOverMotion(page);
    if (fakeClock) await page.clock.install();
    await page.goto(url);
    await shows(page, '#label', 'Ready');
    return page;
  }

  const shows = (page, selector, text) =>
    expect.poll(() => page.locator(selector).textContent(), PATIENCE).toMatch(text);
  const lists = (page, selector, names) =>
    expect.poll(() => page.locator(`${selector} .name`).allTextContents(), PATIENCE).toEqual(names);
  /** A live timeline may hold a moment of anything where two activities meet. */
  const lasting = (page) =>
    expect.poll(async () => {
      const rows = await page
        .locator('#segments li')
        .evaluateAll((items) =>
          items.map(({ children: [span, name] }) => [span.textContent, name.textContent]),
        );
      const seconds = (span) =>
        span.match(/\d+/g).reduce((sum, it, i) => sum + it * [-60, -1, 60, 1][i], 0);
      return rows.filter(([span]) => seconds(span) > 10).map(([, name]) => name);
    }, PATIENCE);
  const fetchedVectors = () => requests.some((it) => it.url().includes('english-vectors'));
  const click = (page, name) => page.getByRole('button', { name, exact: true }).click();
  const pick = (page, name, text) =>
    page.setInputFiles('#file', { name, mimeType: 'text/csv', buffer: Buffer.from(text) });

  async function startSensors(page) {
    const timer = await page.evaluate(() => setInterval(() => window.emit(0, [0, 0, 9.8]), 5));
    await click(page, 'Use my sensors');
    await shows(page, '#source', 'Live sensors');
    await page.evaluate((timer) => clearInterval(timer), timer);
  }

  /** Plays the plan at once. Its last activity then goes on, in real time, until `fallSilent`. */
  async function perform(page, start, ...plan) {
    const seconds = plan.reduce((sum, [, length]) => sum + length, 0);
    const motion = motionOf(...plan.with(-1, [plan.at(-1)[0], plan.at(-1)[1] + 60]));
    await fallSilent(page);
    await playMotion(page, cropRecording(motion, 0, seconds), start);
    const { times, values } = cropRecording(motion, seconds, Infinity);
    await page.evaluate(
      ([times, values]) => {
        window.going = setInterval(() => window.emit(times.shift(), values.splice(0, 3)), 100);
      },
      [Array.from(times, (time) => start + time), [...values]],
    );
  }
  const fallSilent = (page) => page.evaluate(() => clearInterval(window.going));

  /** Lets time pass on a fake clock, in leaps that the simulator can follow. */
  async function pass(page, seconds) {
    for (let i = 0; i < seconds; i++) await page.clock.fastForward(1000);
  }

  async function holdFor(page, name, motion) {
    await page.getByLabel('Activity to teach').fill(name);
    await page.hover('#hold');
    await page.mouse.down();
    await motion();
    await page.mouse.up();
  }

  async function downloaded(page, button) {
    const [download] = await Promise.all([page.waitForEvent('download'), click(page, button)]);
    const path = join(folder, download.suggestedFilename());
    await download.saveAs(path);
    return path;
  }

  /** The table of totals, as { activity: [seconds, repetitions, steps] }. */
  async function totals(page) {
    const rows = await page
      .locator('#totals tr')
      .evaluateAll((all) => all.map(({ cells }) => [...cells].map((it) => it.textContent)));
    const seconds = (text) =>
      60 * (/(\d+) min/.exec(text)?.[1] ?? 0) + +(/(\d+) s/.exec(text)?.[1] ?? 0);
    return Object.fromEntries(
      rows.map(([name, time, ...counts]) => [
        name,
        [seconds(time), ...counts.map((it) => +it || 0)],
      ]),
    );
  }
  const about = (value, share = 0.15) =>
    expect.toSatisfy((it) => Math.abs(it - value) <= share * value, `about ${value}`);

  async function add(page, names) {
    await page.getByLabel('Activities to add').fill(names);
    await click(page, 'Add');
  }

  test.each([
    ['allows', undefined, true],
    ['forbids', "script-src 'self'", false],
  ])('recognizes motion events where the policy %s WebAssembly', async (_, policy, compiles) => {
    const page = await open({ ...PHONE, policy });
    await page.addInitScript(() => {
      const empty = Uint8Array.of(0, 97, 115, 109, 1, 0, 0, 0);
      addEventListener('load', () => {
        window.compiles = WebAssembly.compile(empty).then(Boolean, () => false);
      });
    });
    await page.reload();
    await shows(page, '#label', 'Ready');
    expect(await page.evaluate(() => window.compiles)).toBe(compiles);

    await startSensors(page);
    await perform(page, 100, ['walking', 25], ['jogging', 25], ['resting', 25]);
    await shows(page, '#label', 'resting');
    await lasting(page).toEqual(['resting', 'jogging', 'walking']);
    const shares = (await page.locator('.share').allTextContents()).map((it) => parseInt(it));
    expect(shares[2]).toBeGreaterThan(shares[0] + shares[1]);
    expect(await page.locator('#detail').textContent()).toMatch(/^\d+% confident/);
    expect(shares[0] + shares[1] + shares[2]).toBeLessThanOrEqual(101);
    expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(375);
    expect(fetchedVectors()).toBe(false);
  });

  test('fetches the word vectors only for a name outside the lexicon', async () => {
    const page = await open();
    await add(page, 'cycling, Brushing Teeth');
    await lists(page, '#activities', [
      'walking',
      'jogging',
      'resting',
      'cycling',
      'Brushing Teeth',
    ]);
    expect(fetchedVectors()).toBe(false);
    await add(page, 'joging');
    await shows(page, '#name-errors', /Did you mean "jogging"/);
    expect(await page.getByLabel('Activities to add').inputValue()).toBe('joging');
    await add(page, 'beekeeping');
    await shows(page, '#activities', 'beekeeping');
    expect(fetchedVectors()).toBe(true);

    requests.length = 0;
    await page.reload();
    await shows(page, '#activities', 'beekeeping');
    expect(fetchedVectors()).toBe(false);
  });

  test('learns while the button is held, keeps the name as text, and survives a reload', async () => {
    const name = '<img src=x onerror=alert(1)> & "__proto__"';
    const page = await open(PHONE);
    await startSensors(page);
    await perform(page, 50, ['resting', 1]);
    await page.getByLabel('Activity to teach').fill(name);
    await click(page, 'Hold to teach');
    await shows(page, '#teach-message', /only 0 s.*at least 5 s/);

    await holdFor(page, name, () => perform(page, 100, ['kettlebell swing', 12]));
    await shows(page, '#teach-message', `Learned "${name}" from 1`);
    await shows(page, '#label', name);

    await page.reload();
    await lists(page, '#activities', ['walking', 'jogging', 'resting', name]);
    await startSensors(page);
    await perform(page, 100, ['walking', 20], ['kettlebell swing', 20]);
    await lasting(page).toEqual([name, 'walking']);
    expect(await page.locator('img').count()).toBe(0);
    expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(375);

    await add(page, 'cycling');
    await click(page, `Remove ${name}`);
    await lists(page, '#activities', ['walking', 'jogging', 'resting', 'cycling']);
  });

  test('can be taught from the keyboard, and keeps a model for each placement', async () => {
    const page = await open();
    await startSensors(page);
    await page.getByLabel('Activity to teach').fill('__proto__');
    await page.keyboard.press('Tab');
    await page.keyboard.press('Tab');
    await page.keyboard.down(' ');
    await perform(page, 100, ['rowing', 12]);
    await page.keyboard.up(' ');
    await shows(page, '#label', '__proto__');
    await page.selectOption('#placement', 'wrist');
    await lists(page, '#activities', ['walking', 'jogging', 'resting']);
    await page.selectOption('#placement', 'body');
    await lists(page, '#activities', ['walking', 'jogging', 'resting', '__proto__']);
    page.once('dialog', (dialog) => dialog.accept());
    await click(page, 'Start afresh');
    await lists(page, '#activities', ['walking', 'jogging', 'resting']);
  });

  test("two tabs keep each other's activities", async () => {
    const page = await open();
    const other = await page.context().newPage();
    await other.goto(url);
    await shows(other, '#label', 'Ready');
    await add(other, 'rowing');
    await shows(page, '#activities', 'rowing');
    await add(page, 'cycling');
    await lists(other, '#activities', ['walking', 'jogging', 'resting', 'rowing', 'cycling']);
  });

  test('holds a wake lock while live, and takes it again when the page returns', async () => {
    const page = await open();
    await page.evaluate(() => {
      window.locks = 0;
      navigator.wakeLock.request = async () => (window.locks++, { release: () => window.locks-- });
    });
    const locks = () => page.evaluate(() => window.locks);
    await startSensors(page);
    expect(await locks()).toBe(1);
    await page.evaluate(() => document.dispatchEvent(new Event('visibilitychange')));
    expect(await locks()).toBe(2);
    await click(page, 'Stop');
    expect(await locks()).toBe(0);
  });

  test('on a computer, says that there is no sensor', async () => {
    const page = await open({ native: true, permissions: ['accelerometer', 'gyroscope'] });
    await click(page, 'Use my sensors');
    await shows(page, '#source-message', 'no accelerometer');
  });

  test.each(['body', 'wrist'])(
    'each activity simulated for the %s is recognized once named',
    async (placement) => {
      const page = await open({ fakeClock: true });
      await page.selectOption('#placement', placement);
      await expect.poll(() => page.inputValue('#placement'), PATIENCE).toBe(placement);
      await click(page, 'Simulate');
      for (const name of await page.locator('#simulated-activity option').allTextContents()) {
        await page.selectOption('#simulated-activity', name);
        expect(await page.isVisible('#offer')).toBe(!EVERYDAY.includes(name));
        if (!EVERYDAY.includes(name)) await click(page, 'Add it');
        await page.locator('#offer').waitFor({ state: 'hidden' });
        const isRight = async () => (await page.textContent('#label')) === name;
        await pass(page, 6);
        for (let i = 0; i < 10 && !(await isRight()); i++) await pass(page, 1);
        expect(await page.textContent('#label')).toBe(name);
      }
    },
  );

  test('offers to teach a simulated activity that its name does not find', async () => {
    const page = await open({ fakeClock: true });
    await click(page, 'Simulate');
    await page.getByLabel('motion to ignore').check();
    await click(page, 'Hands-free');
    await pass(page, 19);
    await shows(page, '#teach-message', 'Learned what to ignore');
    await pass(page, 10);
    await click(page, 'Teach it');
    await pass(page, 19);
    await shows(page, '#teach-message', 'Learned "walking"');
    expect(await page.isVisible('#offer')).toBe(false);
  });

  test('hands-free teaching can be cancelled, and never reaches another placement', async () => {
    const page = await open({ fakeClock: true });
    await click(page, 'Simulate');
    await page.selectOption('#simulated-activity', 'kettlebell swing');
    await page.getByLabel('Activity to teach').fill('swing');
    async function begin() {
      await click(page, 'Hands-free');
      await pass(page, 10);
      await shows(page, '#teach .progress', /recording for \d+ s more/);
    }
    await begin();
    await click(page, 'Cancel');
    await shows(page, '#teach-message', 'Cancelled');
    await begin();
    await page.selectOption('#placement', 'wrist');
    await shows(page, '#teach-message', 'nothing was learned');
    await pass(page, 10);
    await lists(page, '#activities', EVERYDAY);

    await page.selectOption('#placement', 'body');
    await shows(page, '#simulated-activity', 'kettlebell swing');
    await lists(page, '#activities', EVERYDAY);
    await page.selectOption('#simulated-activity', 'kettlebell swing');
    await begin();
    await pass(page, 10);
    await shows(page, '#teach-message', 'Learned "swing"');
    await shows(page, '#label', /^swing$/);
  });

  test('can be shown what to ignore', async () => {
    const page = await open();
    await startSensors(page);
    await page.getByLabel('motion to ignore').check();
    await page.hover('#hold');
    await page.mouse.down();
    await perform(page, 100, ['jogging', 20]);
    await shows(page, '#label', 'jogging');
    await page.mouse.up();
    await shows(page, '#teach-message', 'Learned what to ignore');
    await shows(page, '#label', 'none fits');
  });

  test('says when the sensors stop, and does not blame the user for it', async () => {
    const page = await open();
    await startSensors(page);
    await perform(page, 100, ['walking', 10]);
    await shows(page, '#label', 'walking');
    await holdFor(page, 'march', async () => {
      await fallSilent(page);
      await shows(page, '#label', 'No signal');
    });
    await shows(page, '#teach-message', 'The sensors stopped sending');
    expect(await page.locator('.share').allTextContents()).toEqual(['', '', '']);

    await perform(page, 300, ['jogging', 2]);
    await shows(page, '#label', 'Listening…');
    await perform(page, 400, ['jogging', 8]);
    await shows(page, '#label', 'jogging');
  });

  test('adds the sound names of a list, says which were not, and makes no twins', async () => {
    const page = await open();
    await startSensors(page);
    await holdFor(page, 'Circles', () => perform(page, 100, ['rowing', 8]));
    await shows(page, '#teach-message', 'Learned');
    await add(page, 'cycling, joging, walk, circles, swimming');
    await shows(page, '#name-errors', /"joging" was not added.*Did you mean "jogging"/);
    await shows(page, '#name-message', 'Added "cycling", "swimming".');
    await shows(page, '#name-message', '"walk" is already there, as "walking".');
    await lists(page, '#activities', [...EVERYDAY, 'Circles', 'cycling', 'swimming']);
    await lists(page, '#activities li:has(.badge:visible)', ['Circles']);
    expect(await page.inputValue('#name')).toBe('joging');
  });

  test('a stalled download of the word vectors shows, blocks nothing and can be cancelled', async () => {
    const page = await open();
    await page.route(/english-vectors/, () => {});
    await add(page, 'beekeeping, cycling');
    await shows(page, '#names .progress', /Downloading the word vectors.* \d+ s/);
    await click(page, 'Remove jogging');
    await startSensors(page);
    await holdFor(page, 'erg', () => perform(page, 100, ['rowing', 8]));
    await lists(page, '#activities', ['walking', 'resting', 'cycling', 'erg']);
    await click(page, 'Cancel');
    await shows(page, '#name-errors', '"beekeeping" was not added.');
    expect(await page.locator('.progress').count()).toBe(0);
  });

  test('while a model is late or fails to come, the selector names the one in use', async () => {
    const page = await open();
    const held = new Promise((resolve) => page.route(/pretrained-wrist/, resolve));
    await page.selectOption('#placement', 'wrist');
    await shows(page, '#names .progress', 'Downloading the model');
    expect(await page.inputValue('#placement')).toBe('body');
    await (await held).abort();
    await shows(page, '#model-message', /^Could not download the model. Check your connection/);
    expect(await page.inputValue('#placement')).toBe('body');
  });

  test('no two names in use share a color', async () => {
    const page = await open();
    const names = 'cycling,rowing,swimming,typing,boxing,waving,clapping,squats,lunges,eating';
    await add(page, names);
    await shows(page, '#name-message', 'eating');
    await click(page, 'Remove rowing');
    await add(page, 'drinking');
    await shows(page, '#activities', 'drinking');
    const colors = await page
      .locator('.bar span')
      .evaluateAll((bars) => bars.map((it) => getComputedStyle(it).backgroundColor));
    expect(new Set(colors).size).toBe(13);
  });

  // The simulated person takes 1.85 steps and makes 0.65 swings a second.
  const WORKOUT = [
    ['walking', 40],
    ['kettlebell swing', 40],
    ['resting', 30],
  ];
  const WORKOUT_TOTALS = {
    walking: [about(40), 0, about(74)],
    swing: [about(40), about(26), 0],
    resting: [about(30), 0, 0],
  };

  async function teachSwing(page, name = 'swing') {
    await startSensors(page);
    await holdFor(page, name, () => perform(page, 100, ['kettlebell swing', 15]));
    await shows(page, '#teach-message', 'Learned');
    await fallSilent(page);
    await click(page, 'Stop');
  }

  test('totals time, repetitions and steps, live and for a file', async () => {
    const page = await open();
    await teachSwing(page);
    await startSensors(page);
    await perform(page, 100, ...WORKOUT.slice(0, 2));
    await shows(page, '#count', /^2\d reps$/);
    await click(page, 'Stop');

    await fallSilent(page);
    await startSensors(page);
    const motion = motionOf(...WORKOUT);
    await playMotion(page, cropRecording(motion, 0, 60), 100);
    // A change of model in the middle of a set counts nothing twice.
    await click(page, 'Remove jogging');
    await lists(page, '#activities', ['walking', 'resting', 'swing']);
    await playMotion(page, cropRecording(motion, 60, 110), 100);
    await expect.poll(() => totals(page), PATIENCE).toMatchObject(WORKOUT_TOTALS);

    await pick(page, 'workout.csv', csvOf(motion));
    await shows(page, '#detail', 'of 1 min 50 s');
    expect(await totals(page)).toMatchObject(WORKOUT_TOTALS);
    expect((await page.locator('.share').allTextContents()).join('')).toBe('');
  });

  test('keeps results through Simulate and a reload, until they are deleted', async () => {
    const page = await open();
    await startSensors(page);
    await playMotion(page, motionOf(['jogging', 20]), 100);
    await lists(page, '#totals', ['jogging']);
    await pick(page, 'walk.csv', csvOf(motionOf(['walking', 20])));
    await lists(page, '#totals', ['walking']);
    await click(page, 'Simulate');
    await lists(page, '#totals', []);
    await page.reload();
    await lists(page, '#totals', ['walking']);
    page.once('dialog', (dialog) => dialog.accept());
    await click(page, 'Delete');
    await page.selectOption('#results', { index: 1 });
    await lists(page, '#totals', ['jogging']);
    await page.reload();
    await lists(page, '#totals', ['jogging']);
    expect(await page.locator('#results option').count()).toBe(1);
  });

  test('the command line and another browser open the downloaded model, and agree', async () => {
    const [page, name] = [await open(), '=swing, "fast"'];
    const recording = join(folder, 'workout.csv');
    writeFileSync(recording, csvOf(motionOf(...WORKOUT)));
    await teachSwing(page, name);
    await page.setInputFiles('#file', recording);
    await shows(page, '#detail', 'of 1 min 50 s');
    const labels = await page.locator('#segments .name').allTextContents();
    expect(labels).toContain(name);
    const timeline = readFileSync(await downloaded(page, 'Download timeline'), 'utf8');
    const [header, ...rows] = timeline.trim().split('\r\n');
    expect(header).toBe('start,end,activity,confidence,count,unit,cadence');
    expect(readFileSync(await downloaded(page, 'Download totals'), 'utf8')).toMatch(
      /^"'=swing, ""fast""",[\d.]+,\d+,0\r$/m,
    );

    const model = await downloaded(page, 'Download model');
    const args = [cli, 'classify', recording, '--model', model, '--timeline', '--json'];
    const lines = execFileSync(process.execPath, args, { encoding: 'utf8' }).trim().split('\n');
    const segments = lines.map((line) => JSON.parse(line)).filter((it) => 'confidence' in it);
    expect(segments.map(({ label }) => label ?? 'none fits')).toEqual(labels);
    rows.forEach((row, i) => expect(parseFloat(row)).toBeCloseTo(segments[i].start, 1));

    const other = await open();
    await other.setInputFiles('#model-file', recording);
    await shows(other, '#model-message', /^workout\.csv was not loaded/);
    await other.setInputFiles('#model-file', model);
    await lists(other, '#activities li:has(.badge:visible)', [name]);
    await other.reload();
    await shows(other, '#label', 'Ready');
    await other.setInputFiles('#file', recording);
    await lists(other, '#segments', labels);
    await other.selectOption('#placement', 'body');
    await lists(other, '#activities', EVERYDAY);
  });

  test('a long timeline tells hours, and says how many rows a phone leaves out', async () => {
    const page = await open(PHONE);
    const motion = motionOf(['walking', 120]);
    // Twelve walks of 10 s, two hours apart.
    const times = motion.times.map((time, i) => (i % 600) / 60 + 7200 * Math.floor(i / 600));
    await pick(page, 'day.csv', csvOf({ ...motion, times }));
    await shows(page, '#detail', /Left out: 21 h 58 min \(no samples\)/);
    await click(page, 'Show 6 more');
    await shows(page, '#segments li:last-child', '22:00:00 – 22:00:10');
    expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(375);
  });

  test('a large file shows its progress, and can be cancelled', async () => {
    const page = await open();
    // Long pauses between blocks, so that the test does not depend on the speed of this machine.
    await page.evaluate(() => {
      const { setTimeout: wait } = window;
      window.setTimeout = (resume, ms) => wait(resume, ms ?? 1000);
    });
    const { values } = motionOf(['walking', 60]);
    const minute = csvOf({ times: new Float64Array(3600), values }).replaceAll(/^.*?,/gm, '');
    const [header, ...rows] = minute.split('\n');
    await pick(page, 'long.csv', header + `\n${rows.join('\n')}`.repeat(120));
    await page.getByLabel('How many samples a second').fill('60');
    await click(page, 'Read');
    await shows(page, '#files .progress', /\d+ (min|s).* of motion so far/);
    await click(page, 'Cancel');
    await shows(page, '#label', 'Cancelled');
  });

  test('gives the timeline of a dropped file', async () => {
    const page = await open();
    const text = csvOf(motionOf(['walking', 40], ['resting', 20]));
    await page.evaluate((text) => {
      const dataTransfer = new DataTransfer();
      dataTransfer.items.add(new File([text], '<b>walk.csv'));
      document.body.dispatchEvent(new DragEvent('drop', { dataTransfer, bubbles: true }));
    }, text);
    await lists(page, '#segments', ['walking', 'resting']);
    await shows(page, '#source', '<b>walk.csv');
    await click(page, 'Remove walking');
    await expect
      .poll(() => page.locator('#segments').textContent(), PATIENCE)
      .not.toMatch('walking');
  });

  test("reads a wearable's own binary file", async () => {
    const page = await open();
    const plan = [{ activity: 'walking', seconds: 30 }];
    const { times, values } = simulateRecording(plan, { placement: 'body', rateHz: 100 });
    const counts = Array.from(values, (value) => Math.round((256 * value) / 9.81));
    await pick(page, 'walk.cwa', cwa(Array.from(times, (_, i) => counts.slice(3 * i, 3 * i + 3))));
    await lists(page, '#totals', ['walking']);
    await shows(page, '#detail', 'of 30 s');
  });

  test('asks for the unit that a file does not tell, and again after a wrong answer', async () => {
    const page = await open();
    await pick(page, 'walk.csv', csvOf(motionOf(['walking', 20]), 'time,acc_x,acc_y,acc_z'));
    await page.getByLabel('Which unit').selectOption('m/s²');
    await click(page, 'Read');
    await shows(page, '#file-message.error', /walk\.csv.* g/);
    await page.getByLabel('Which unit').selectOption('g');
    await click(page, 'Read');
    await lists(page, '#segments', ['walking']);
  });

  test('asks for each fact that a file leaves open, and names no flag or option', async () => {
    const page = await open();
    const walk = motionOf(['walking', 20]);
    async function answer(question, value) {
      const field = page.getByLabel(question);
      await field.waitFor();
      expect(await page.textContent('#files')).not.toMatch(/--|option/);
      if (await field.evaluate((it) => 'options' in it)) await field.selectOption(value);
      else await field.fill(value);
      await click(page, 'Read');
    }
    await pick(page, 'bare.csv', csvOf(walk, 'time,acc_x,acc_y,acc_z').replaceAll(/^.*?,/gm, ''));
    await answer('How many samples a second', '60');
    await answer('Which unit is the acceleration', 'g');
    await shows(page, '#detail', 'of 20 s');

    const dated = (time) => `01/02/2024 10:00:${time.padStart(6, '0')}`;
    await pick(page, 'dated.csv', csvOf(walk).replaceAll(/^[\d.]+/gm, dated));
    await answer('How are its dates written', 'dmy');
    await shows(page, '#detail', 'of 20 s');
    const timeline = readFileSync(await downloaded(page, 'Download timeline'), 'utf8');
    expect(timeline).toContain(`\n${Date.UTC(2024, 1, 1, 10) / 1000},`);
  });

  test('says what is wrong with a file, and takes down the last result', async () => {
    const page = await open();
    await pick(page, 'walk.csv', csvOf(motionOf(['walking', 20])));
    await lists(page, '#segments', ['walking']);
    await pick(page, 'short.csv', csvOf(motionOf(['walking', 1])));
    await shows(page, '#file-message', /short\.csv is too short/);
    await pick(page, 'notes.txt', 'Dear diary');
    await shows(page, '#file-message', /notes\.txt/);
    await shows(page, '#label', 'Not read');
    expect(await page.isVisible('#result')).toBe(false);
    await page.selectOption('#results', { index: 1 });
    await lists(page, '#totals', ['walking']);
  });
});
