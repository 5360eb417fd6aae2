import { afterAll, beforeAll, expect, test } from 'vitest';
import { describeWithChromium, launchChromium } from '../support/chromium.js';
import { gallery } from './gallery.js';

const names = [
  'WALKING WITH A WHEELBARROW ON A MUDDY MEADOW',
  '在跑步机上以每小时八公里的速度跑步',
  '<b>"A" & co</b> \0\ud800',
  ...Array.from(
    { length: 16 },
    (_, i) => `walking on a treadmill at ${i} km/h in a 15 degree inclined position`,
  ),
];

describeWithChromium('with 19 long class names, in Chromium,', () => {
  let browser;
  let page;
  beforeAll(async () => {
    browser = await launchChromium();
    page = await browser.newPage();
  });
  afterAll(() => browser?.close());

  test.each(
    [960, 356].flatMap((width) =>
      Object.entries(gallery(names, { width })).map(([name, svg]) => [name, width, svg]),
    ),
  )('the %s chart in %d pixels is well-formed, and its text fits', async (_, width, svg) => {
    // Nineteen columns cannot be narrower than their heads, and are scaled a little.
    expect(Number(/width="(\d+)"/.exec(svg)[1])).toBeLessThanOrEqual(1.2 * width);
    const faults = await page.evaluate((source) => {
      const parsed = new DOMParser().parseFromString(source, 'image/svg+xml');
      if (parsed.querySelector('parsererror')) return ['it is not XML'];
      document.body.replaceChildren(parsed.documentElement);
      const frame = document.querySelector('svg').getBoundingClientRect();
      const texts = [...document.querySelectorAll('text')].map((text) => ({
        name: text.textContent,
        box: text.getBoundingClientRect(),
        isSlanted: /-45/.test(text.getAttribute('transform')),
      }));
      const outside = texts.filter(
        ({ box }) =>
          box.left < frame.left ||
          box.right > frame.right ||
          box.top < frame.top ||
          box.bottom > frame.bottom,
      );
      const level = texts.filter(({ isSlanted }) => !isSlanted);
      const touch = (a, b) =>
        Math.min(a.right, b.right) - Math.max(a.left, b.left) > 1 &&
        Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top) > 3;
      const covered = level.filter((a) => level.some((b) => a !== b && touch(a.box, b.box)));
      return [
        ...outside.map(({ name }) => `outside: ${name}`),
        ...covered.map(({ name }) => `covered: ${name}`),
      ];
    }, svg);
    expect(faults).toEqual([]);
  });
});
