import { build } from 'esbuild';
import { fileURLToPath } from 'node:url';
import { afterAll, afterEach, beforeAll, expect, test } from 'vitest';
import {
  simulateRecording,
  statisticalFeatures,
  slidingWindows,
  createRecording,
} from 'zeroshot-har';
import * as inNode from 'zeroshot-har/browser';
import { describeWithChromium, launchChromium } from '../support/chromium.js';
import { playMotion, takeOverMotion } from '../support/phone.js';

const IPHONE = 'Mozilla/5.0 (iPhone; CPU iPhone OS 18_0 like Mac OS X) AppleWebKit/605.1.15';
const MACINTOSH = 'Mozilla/5.0 (Macintosh; Intel Mac OS X 10_15_7) AppleWebKit/605.1.15';

const app = `
  import { openDeviceMotion } from './browser/index.js';
  import { loadPretrained } from './pretrained/index.js';
  const plain = ({ channels, times, values }) => ({ channels, times: [...times], values: [...values] });
  const failure = (promise) =>
    promise.then(() => 'opened', ({ code, message, cause }) => ({ code, message, cause: cause?.name }));
  async function start(acceleration = [0, 0, 9.8], rotation, options) {
    const timer = setInterval(() => emit(0, acceleration, rotation), 5);
    return (window.motion = await openDeviceMotion(options).finally(() => clearInterval(timer)));
  }
  async function drain(chunks) {
    const times = [];
    for await (const chunk of chunks) times.push(...chunk.times);
    return times;
  }
  Object.assign(window, { openDeviceMotion, loadPretrained, plain, failure, start, drain });`;

test('outside a browser, the error points to live sessions', async () => {
  await expect(inNode.openDeviceMotion()).rejects.toMatchObject({
    code: 'unsupported',
    message: expect.stringContaining('recognizer.live()'),
  });
});

describeWithChromium('motion events in Chromium', () => {
  let browser, script;
  beforeAll(async () => {
    const resolveDir = fileURLToPath(new URL('../../src', import.meta.url));
    const stdin = { contents: app, resolveDir };
    const external = ['*/english-vectors.js'];
    const { outputFiles } = await build({ stdin, bundle: true, write: false, external });
    script = outputFiles[0].text;
    browser = await launchChromium();
  });
  afterEach(() => Promise.all(browser.contexts().map((context) => context.close())));
  afterAll(() => browser?.close());

  /** The page is answered by the test itself, so no request is made. */
  async function open({ origin = 'https://phone.test', native = false, ...options } = {}) {
    const page = await browser.newPage(options);
    await page.route('**/*', (route) => route.fulfill({ contentType: 'text/html', body: '<p>' }));
    if (!native) await takeOverMotion(page);
    await page.goto(origin);
    await page.addScriptTag({ content: script });
    return page;
  }

  const recordOne = (page, acceleration, rotation) =>
    page.evaluate(
      async ([acceleration, rotation]) => {
        const recording = (await start(acceleration, rotation)).record(10);
        emit(1.5, acceleration, rotation);
        motion.stop();
        return plain(await recording);
      },
      [acceleration, rotation],
    );

  test("the browser's own sensors come through with their axes and units", async () => {
    const page = await open({ native: true, permissions: ['accelerometer', 'gyroscope'] });
    const protocol = await page.context().newCDPSession(page);
    const sensors = {
      accelerometer: { x: 1, y: 2, z: 9.5 },
      'linear-acceleration': { x: 0, y: 0, z: 0 },
      gyroscope: { x: 0.5, y: 1, z: -2 },
    };
    for (const [type, xyz] of Object.entries(sensors)) {
      await protocol.send('Emulation.setSensorOverrideEnabled', { enabled: true, type });
      await protocol.send('Emulation.setSensorOverrideReadings', { type, reading: { xyz } });
    }
    const { channels, times, values } = await page.evaluate(async () =>
      plain(await (await openDeviceMotion()).record(0.3)),
    );
    expect(channels.map(({ name, unit }) => `${name} ${unit}`).join()).toBe(
      'acc_x m/s²,acc_y m/s²,acc_z m/s²,gyro_x rad/s,gyro_y rad/s,gyro_z rad/s',
    );
    expect(values.slice(-6)).toEqual([1, 2, 9.5, 0.5, 1, -2].map((it) => expect.closeTo(it, 2)));
    expect(times.at(-1) - times[0]).toBeGreaterThanOrEqual(0.3);
  });

  test('a computer with no sensor is told so', async () => {
    const page = await open({ native: true, permissions: ['accelerometer', 'gyroscope'] });
    expect(await page.evaluate(() => failure(openDeviceMotion()))).toMatchObject({
      code: 'unsupported',
      message: expect.stringContaining('no accelerometer'),
    });
  });

  test('a browser that stays silent is an error, but not while the page is hidden', async () => {
    const page = await open();
    await page.clock.install();
    await page.evaluate(() => {
      Object.defineProperty(document, 'visibilityState', { value: 'hidden', configurable: true });
      failure(openDeviceMotion()).then((outcome) => (window.outcome = outcome));
    });
    await page.clock.runFor(10_000);
    expect(await page.evaluate(() => window.outcome)).toBeUndefined();
    await page.evaluate(() => delete document.visibilityState);
    await page.clock.runFor(3500);
    expect((await page.evaluate(() => window.outcome)).message).toMatch(/No acceleration .* 3 s/);
  });

  test('an insecure page is told to use https', async () => {
    const page = await open({ origin: 'http://phone.test' });
    const { message } = await page.evaluate(() => failure(openDeviceMotion()));
    expect(message).toMatch(/http:\/\/phone\.test.*https/);
  });

  test('permission is asked for within the tap, and each outcome is told apart', async () => {
    const page = await open();
    const [granted, denied, noTap] = await page.evaluate(async () => {
      const ask = async (answer) => {
        let asked = false;
        DeviceMotionEvent.requestPermission = () => ((asked = true), answer());
        const outcome = failure(start());
        return { askedAtOnce: asked, outcome: await outcome };
      };
      return [
        await ask(async () => 'granted'),
        await ask(async () => 'denied'),
        await ask(() => Promise.reject(new DOMException('', 'NotAllowedError'))),
      ];
    });
    expect(granted).toEqual({ askedAtOnce: true, outcome: 'opened' });
    expect(denied.outcome).toMatchObject({ code: 'unsupported', cause: 'NotAllowedError' });
    expect(denied.outcome.message).toMatch(/refused/);
    expect(noTap.outcome.message).toMatch(/click handler/);
  });

  test('an axis that is null is a missing value, not 0', async () => {
    const { times, values } = await recordOne(await open(), [0, null, 9.5], [180, null, 0]);
    expect(times).toEqual([1.5]);
    expect(values).toEqual([0, NaN, 9.5, Math.fround(Math.PI), NaN, 0]);
  });

  test('a device with no gyroscope has three channels', async () => {
    const { channels, values } = await recordOne(await open(), [1, 2, 3]);
    expect(channels.map(({ name }) => name)).toEqual(['acc_x', 'acc_y', 'acc_z']);
    expect(values).toEqual([1, 2, 3]);
  });

  test.each([
    ['an iPhone', IPHONE, 5, -1],
    ['an iPad, which calls itself a Macintosh', MACINTOSH, 5, -1],
    ['a real Macintosh', MACINTOSH, 0, 1],
  ])('the sign of %s is that of the specification', async (_, userAgent, touchPoints, sign) => {
    const page = await open({ userAgent });
    await page.evaluate(
      (value) => Object.defineProperty(navigator, 'maxTouchPoints', { value }),
      touchPoints,
    );
    const { values } = await recordOne(page, [sign, 2 * sign, 9.5 * sign], [180, 0, 0]);
    expect(values.slice(0, 4)).toEqual([1, 2, 9.5, Math.fround(Math.PI)]);
  });

  test('an iPhone at rest in a browser has the features of one that reports z = -1.01 g', async () => {
    const { channels, values } = await recordOne(
      await open({ userAgent: IPHONE }),
      [0, 0, -9.9047],
    );
    const meanOf = (channels, sample) => {
      const recording = createRecording({ channels, rateHz: 50, samples: Array(100).fill(sample) });
      const windows = slidingWindows(recording, { rateHz: 50, seconds: 2 });
      return statisticalFeatures(['mean']).extract(windows).data[2];
    };
    const native = channels.map(({ name }) => ({ name, unit: '-g' }));
    expect(meanOf(channels, values)).toBeCloseTo(meanOf(native, [0, 0, -1.01]), 3);
  });

  test('a sleep in which the page clock stood still is a gap, and is not counted as recorded', async () => {
    const page = await open();
    const { times } = await page.evaluate(async () => {
      const recording = (await start()).record(1);
      const now = Date.now;
      for (let i = 0; i < 20; i++) {
        if (i === 2) Date.now = () => now() + 60_000;
        emit(i / 4, [0, 0, 9.8]);
      }
      return plain(await recording);
    });
    expect(times).toEqual([0, 0.25, 60.5, 60.75, 61, 61.25].map((it) => expect.closeTo(it, 0)));
  });

  test('a slow reader loses the oldest samples, while a quick one beside it gets all', async () => {
    const page = await open();
    const [quick, slow] = await page.evaluate(async () => {
      const { chunks, stop } = await start();
      const quick = drain(chunks);
      const slow = chunks[Symbol.asyncIterator]();
      slow.next();
      for (let i = 0; i < 10_000; i++) {
        emit(i, [0, 0, 9.8]);
        if (i % 500 === 0) await new Promise((resolve) => setTimeout(resolve));
      }
      stop();
      return [await quick, await drain(slow)];
    });
    expect(quick).toHaveLength(10_000);
    expect(slow.length).toBeGreaterThan(3000);
    expect(slow.length).toBeLessThanOrEqual(4096);
    expect(slow).toEqual(quick.slice(-slow.length));
  });

  test('a signal rejects the opening, and later ends streams and recordings', async () => {
    const page = await open();
    const outcome = await page.evaluate(async () => {
      const early = await openDeviceMotion({ signal: AbortSignal.timeout(20) }).catch(
        (it) => it.name,
      );
      const controller = new AbortController();
      await start(undefined, undefined, { signal: controller.signal });
      const [stream, recording] = [drain(motion.chunks), motion.record(new Promise(() => {}))];
      emit(1, [0, 0, 9.8]);
      controller.abort();
      emit(2, [0, 0, 9.8]);
      return [early, await stream, plain(await recording).times, await drain(motion.chunks)];
    });
    expect(outcome).toEqual(['TimeoutError', [1], [1], []]);
  });

  test.each([[undefined], ['10'], [-1], [4000]])('record(%j) is refused', async (until) => {
    const page = await open();
    const error = await page.evaluate(
      async (until) => failure((await start()).record(until)),
      until,
    );
    expect(error).toMatchObject({ code: 'input', message: expect.stringContaining('0 to 3600') });
  });

  test('a stream equals the batch result, and no window spans the time the page was hidden', async () => {
    const page = await open();
    await page.evaluate(async () => {
      window.recognizer = (await loadPretrained('body')).withStep(1);
      window.recording = (await start()).record(600);
      window.streamed = Array.fromAsync(recognizer.stream(motion));
    });
    const take = (activity) =>
      simulateRecording([{ activity, seconds: 12 }], { placement: 'body', rateHz: 60 });
    await playMotion(page, take('walking'));
    await playMotion(page, take('resting'), 40);
    const [live, batch] = await page.evaluate(async () => {
      motion.stop();
      return [
        (await streamed).flatMap((it) => it.predictions),
        recognizer.classify(await recording),
      ];
    });
    expect(live).toEqual(batch);
    expect(new Set(live.flatMap(({ label }) => label ?? []))).toEqual(
      new Set(['walking', 'resting']),
    );
    expect(live.filter(({ start, end }) => end > 12.1 && start < 39.9)).toEqual([]);
  });
});
