import { describe, expect, test } from 'vitest';
import { loadCounts, setOf, stepError, stepsAnHour } from '../../../bench/accuracy/counting.js';
import { createRandom } from '../../../src/numeric/random.js';
import { joinSamples, sliceSamples } from '../../../src/signal/crop.js';
import {
  countRepetitions,
  countSteps,
  createRepetitionCounter,
  createStepCounter,
} from '../../../src/index.js';
import { curls, gait, hanging, inTurn, recordMotion } from '../../support/motion.js';
import { describeWithData } from '../../support/real-data.js';

const set = (lengths, options?) => {
  const spans = inTurn(5, lengths);
  return {
    spans,
    recording: recordMotion(
      Math.ceil(spans.at(-1)[0] + spans.at(-1)[1] + 5),
      curls(spans),
      options,
    ),
  };
};

function playLive(counter, { times, values }) {
  const counts = Array.from(
    times,
    (time: number, i) => counter.push(time, values.subarray(3 * i, 3 * i + 3)).count,
  );
  return { countAt: (time) => counts[times.findIndex((it) => it >= time)], last: counter.end() };
}

describe('repetitions', () => {
  test.each([
    [2, 2],
    [3, 4],
    [7, 0.8],
    [13, 2.5],
    [6, 9],
    [40, 0.35],
    [200, 2],
  ])('%d of %d s between idle ends are counted', (count, seconds) => {
    expect(countRepetitions(set(Array(count).fill(seconds)).recording).count).toBe(count);
  });

  test.each([12.5, 25, 100])(
    'each has the time of its middle, through slowing and pauses, at %d Hz',
    (rateHz) => {
      const { recording, spans } = set([2, 2, 2.1, 2.2, -6, 2.4, 2.6, 3, -1.5, 3.4, 3.8], {
        rateHz,
      });
      const { times } = countRepetitions(recording);
      expect(times).toHaveLength(9);
      spans.forEach(([start, seconds], i) =>
        expect(Math.abs(times[i] - start - seconds / 2)).toBeLessThan(seconds / 4),
      );
    },
  );

  test('stillness, noise, one movement and a moment count none', () => {
    const { normal } = createRandom(0);
    const noise = recordMotion(30, () => [normal(), normal() - 9.81, normal()]);
    for (const recording of [
      recordMotion(30, hanging),
      noise,
      set([3]).recording,
      recordMotion(1, hanging),
    ]) {
      expect(countRepetitions(recording)).toEqual({ count: 0, times: [] });
    }
  });

  test('a dropout of a second loses none', () => {
    const { recording } = set(Array(8).fill(2.5));
    const samples = joinSamples([
      sliceSamples(recording, 0, 600),
      sliceSamples(recording, 650, 9999),
    ]);
    expect(countRepetitions({ ...recording, ...samples }).count).toBe(8);
  });

  test('acceleration without gravity will do', () => {
    const recording = recordMotion(12, (t) => [3 * Math.sin(Math.PI * t), 0, 0], {
      sensor: 'linear_acc',
    });
    expect(countRepetitions(recording).count).toBe(6);
    expect(() => countSteps(recording)).toThrow('needs three axes of acceleration with gravity');
  });

  test.each([
    [12, 16],
    [6, 8],
    [3, 4],
  ])(
    'after an example of 6 cycles that is said to have %d, 8 cycles count %d',
    (count, expected) => {
      const example = { recording: set(Array(6).fill(3)).recording, count };
      expect(countRepetitions(set(Array(8).fill(2.7)).recording, { example }).count).toBe(expected);
    },
  );

  test('live, each from the third on is counted by half a period after its end, and none early', () => {
    const { recording, spans } = set([2, 2, 2, 2.2, 2.2, -4, 2.4, 2.6]);
    const { countAt, last } = playLive(createRepetitionCounter(recording), recording);
    spans.slice(2).forEach(([start, seconds], i) => {
      expect(countAt(start + 1.5 * seconds)).toBeGreaterThanOrEqual(i + 3);
      expect(countAt(start + 0.25 * seconds)).toBeLessThan(i + 3);
    });
    expect(last).toEqual(countRepetitions(recording));
  });

  test('live, a set after long idling is noticed soon, and followed for longer than a block', () => {
    const spans = inTurn(100, Array(120).fill(2.5));
    const recording = recordMotion(405, curls(spans), { rateHz: 20 });
    const { countAt, last } = playLive(createRepetitionCounter(recording), recording);
    spans.slice(3).forEach(([start, seconds], i) => {
      expect(countAt(start + 1.2 * seconds)).toBe(i + 4);
    });
    expect(last).toEqual(countRepetitions(recording));
  });

  test('a live count keeps the times that it had, however late they are read', () => {
    const { recording } = set(Array(200).fill(2));
    const counter = createRepetitionCounter(recording);
    const early = counter.pushChunk(sliceSamples(recording, 0, 50 * 205));
    counter.pushChunk(sliceSamples(recording, 50 * 205, Infinity));
    expect(counter.end().count).toBe(200);
    expect([early.count, early.times.length]).toEqual([100, 100]);
  });

  test('bad input is refused with its cause', () => {
    const { recording } = set([2, 2, 2]);
    const count = (options) => () => countRepetitions(recording, options);
    expect(count({ count: 10 })).toThrow('has no option "count"');
    expect(count({ example: { recording, count: 2.5 } })).toThrow('whole number');
    expect(count({ example: { recording: recordMotion(9, hanging), count: 4 } })).toThrow(
      'no movement repeats',
    );
    expect(() => countRepetitions(recordMotion(9, hanging, { sensor: 'mag' }))).toThrow(
      'needs an accelerometer',
    );
  });
});

describe('steps', () => {
  test.each([
    ['a slow walk', 75, { bounce: 1, swing: 1 }, 50],
    ['a walk at 12.5 Hz', 110, {}, 12.5],
    ['a walk with the device in a bag', 110, { swing: 0 }, 100],
    ['a jog', 163, { bounce: 8, swing: 9 }, 25],
    ['a fast and faint walk', 128, { bounce: 1.2, swing: 0 }, 50],
  ])('%s is counted in steps, not strides', (_, perMinute, manner, rateHz) => {
    const { count, times } = countSteps(recordMotion(60, gait(perMinute, manner), { rateHz }));
    expect(Math.abs(count - perMinute)).toBeLessThanOrEqual(2);
    expect(times[21] - times[20]).toBeCloseTo(60 / perMinute, 1);
  });

  test('curls, a shake and stillness are no steps', () => {
    const shake = recordMotion(20, (t) => (t > 5 && t < 6 ? gait(120)(t) : hanging()));
    for (const recording of [
      set(Array(12).fill(1.6)).recording,
      shake,
      recordMotion(20, hanging),
    ]) {
      expect(countSteps(recording).count).toBe(0);
    }
  });

  test('live, the count is seconds behind, and ends as that of the recording', () => {
    const recording = recordMotion(60, (t) => (t < 40 ? gait(120)(t) : hanging()));
    const { countAt, last } = playLive(createStepCounter(recording), recording);
    expect(countAt(20)).toBeGreaterThanOrEqual(2 * 16);
    expect(countAt(46)).toBe(last.count);
    expect(last).toEqual(countSteps(recording));
  });
});

describeWithData('real recordings', () => {
  test("97% of six uLift people's sets are within one, and 93% with some rest around", async () => {
    const sets = await loadCounts('ulift-wrist', /^s[12]/);
    const share = (around) =>
      sets.filter((it) => Math.abs(countRepetitions(setOf(it, around)).count - it.count) <= 1)
        .length / sets.length;
    expect(share(0)).toBeGreaterThan(0.97);
    expect(share(6)).toBeGreaterThan(0.93);
  });

  test.each([
    ['clemson-wrist', /^walking\/p00/, 0.015],
    ['clemson-hip', /^walking\/p00/, 0.005],
    ['clemson-wrist', /stops\/p00/, 0.1],
    ['clemson-hip', /stops\/p00/, 0.07],
    ['bangle-wrist', /^walking\/(?!hughb_[45])/, 0.06],
  ])('the step error on %s %s is under %d', async (dataset, files, most) => {
    expect(stepError(await loadCounts(dataset, files))).toBeLessThan(most);
  });

  test('driving and a train give next to no steps', async () => {
    expect(stepsAnHour(await loadCounts('bangle-wrist', /^(driving|riding)/))).toBeLessThan(10);
  });
});
