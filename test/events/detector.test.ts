import { beforeAll, describe, expect, test } from 'vitest';
import {
  createRecording,
  cropRecording,
  customFeatures,
  loadDetector,
  resample,
  selectChannels,
  trainDetector,
} from 'zeroshot-har';
import { decodeModelFile, encodeModelFile } from '../../src/model-file/container.js';
import { simulateGestures } from '../support/scenes.js';
import { inChunks } from '../support/signals.js';

const people = [1, 2, 3].map((seed) => simulateGestures(seed));
const fresh = simulateGestures(9);

function expectFound(detections, events, toleranceSeconds = 0.7) {
  expect(detections.map(({ label }) => label)).toEqual(events.map(({ label }) => label));
  detections.forEach(({ time }, i) =>
    expect(Math.abs(time - events[i].time)).toBeLessThan(toleranceSeconds),
  );
}

/** The recording with each sample changed, or dropped where `change` gives nothing. */
function rewrite(recording, change) {
  const rows = [...recording.times]
    .map((time, i) => change(time, [...recording.values.subarray(2 * i, 2 * i + 2)]))
    .filter(Boolean);
  return createRecording({
    ...recording,
    values: undefined,
    times: rows.map(([time]) => time),
    samples: rows.map(([, values]) => values),
  });
}

describe.each([
  ['The default detector', { windowSeconds: 2 }],
  [
    'A detector with left-to-right HMMs',
    { windowSeconds: 3, hmm: { states: 4, backgroundStates: 3 } },
  ],
])('%s', (_, options) => {
  let detector;
  beforeAll(async () => void (detector = await trainDetector(people, options)));

  test('gives one detection for each event of a new person', () => {
    expect(detector.labels).toEqual(['down', 'shake', 'up']);
    expectFound(detector.detect(fresh), fresh.events);
  });

  test('gives the same detections in any chunks, through gaps, holes and a clock jump', () => {
    const rough = rewrite(fresh, (time, values) => {
      if ((time > 17 && time < 19) || (time > 60 && time < 60.6)) return undefined;
      return [
        time > 102 ? time - 500 : time,
        time > 30 && time < 30.1 ? [null, values[1]] : values,
      ];
    });
    const whole = detector.detect(rough);
    expect(whole.length).toBeGreaterThan(10);
    for (const sizes of [[1], [7, 300, 2], [5]]) {
      const live = detector.live(rough);
      const found = [...inChunks(rough, sizes)].flatMap((chunk) => live.pushChunk(chunk));
      expect([...found, ...live.end()]).toEqual(whole);
    }
  });

  test('reports an event within its stated delay, sample by sample', () => {
    const live = detector.live(fresh);
    const reports = [...fresh.times].flatMap((now, i) =>
      live
        .push(now, fresh.values.subarray(2 * i, 2 * i + 2))
        .map((detection) => ({ now, detection })),
    );
    expect(reports.map(({ detection }) => detection)).toEqual(detector.detect(fresh));
    for (const { now, detection } of reports)
      expect(now - detection.time).toBeLessThan(detector.delaySeconds + 0.5);
    expect(live.end()).toEqual([]);
    expect(() => live.push(999, [0, 0])).toThrow(/has ended/);
  });

  test('never finds an event twice because a gap cuts through it', () => {
    const isLost = (time) => fresh.events.some((event) => Math.abs(time - event.time) < 0.2);
    const found = detector.detect(
      rewrite(fresh, (time, values) => !isLost(time) && [time, values]),
    );
    for (const { time } of fresh.events) {
      expect(found.filter((detection) => Math.abs(detection.time - time) < 3).length).toBeLessThan(
        2,
      );
    }
  });

  test('has detections at the peaks of its traces', () => {
    const traces = detector.traces(fresh);
    expect(traces[0].times).toHaveLength(156 * 5);
    for (const { time, label, score } of detector.detect(fresh)) {
      const { times, scores, threshold } = traces.find((trace) => trace.label === label);
      const at = times.indexOf(time);
      expect(score).toBe(Math.max(threshold, ...scores.subarray(at - 3, at + 4)));
    }
  });

  test('is the same after saving and loading', () => {
    const loaded = loadDetector(detector.save());
    expect(loaded.kinds).toEqual(detector.kinds);
    expect(loaded.detect(fresh)).toEqual(detector.detect(fresh));
    expect(loaded.save()).toEqual(detector.save());
  });

  test('refuses a saved state whose parts do not fit', () => {
    const edits = [
      (state) => state.kinds.pop(),
      (state) => (state.experts[0].kinds[0] = 1),
      (state) => (state.frameSamples = 1),
      (state) => (state.experts[0].model.state.length = 1e9),
      (state) => (state.experts[0].model.kind = 'zeroshot-har/kernel-events@2'),
    ];
    for (const edit of edits) {
      const state = decodeModelFile(detector.save(), 'detector');
      edit(state);
      expect(() => loadDetector(encodeModelFile('detector', state))).toThrow(
        expect.objectContaining({ code: 'model-file' }),
      );
    }
  });

  test('finds nothing in a recording too short for a frame', () => {
    const brief = cropRecording(fresh, 0, 0.1);
    expect(detector.detect(brief)).toEqual([]);
    expect(detector.traces(brief)[2].scores).toHaveLength(0);
  });
});

describe('The default detector', () => {
  let detector;
  beforeAll(async () => void (detector = await trainDetector(people, { windowSeconds: 2 })));

  test('takes another rate and order of channels, and refuses a missing channel', () => {
    const other = selectChannels(resample(fresh, { rateHz: 40 }), ['pressure', 'strain']);
    expectFound(detector.detect(other), fresh.events);
    expect(() => detector.detect(selectChannels(fresh, ['strain']))).toThrow(/"pressure"/);
  });

  test('finds events at the very start and end of a recording', () => {
    const events = fresh.events.slice(0, 2);
    expectFound(
      detector.detect(cropRecording(fresh, events[0].time - 1.3, events[1].time + 1.3)),
      events,
    );
  });

  test('takes a new threshold for one kind', () => {
    const deaf = loadDetector(detector.withThreshold('up', 5).save());
    expect(deaf.detect(fresh)).toEqual(
      detector.detect(fresh).filter(({ label }) => label !== 'up'),
    );
    expect(() => detector.withThreshold('sideways', 1)).toThrow(/no event "sideways"/);
  });

  test('learns from one recording with two examples of each kind, under any names', async () => {
    const labels = ['__proto__', '10', 'constructor'];
    const few = await trainDetector([simulateGestures(1, { count: 6, labels })]);
    const other = simulateGestures(9, { labels });
    expectFound(few.detect(other), other.events);
  });

  test('learns from a single example, and warns that it could not check it', async () => {
    const warnings = [];
    const one = await trainDetector([simulateGestures(1, { count: 1 })], {
      onWarning: (text) => warnings.push(text),
    });
    expectFound(
      one.detect(fresh),
      fresh.events.filter(({ label }) => label === 'up'),
    );
    expect(warnings).toEqual([expect.stringMatching(/"up" has too few examples/)]);
  });

  test.each([
    ['brief events in quick succession', { seconds: 0.4, apartSeconds: 2, count: 30 }, 0.4],
    ['long events', { seconds: 14, apartSeconds: 50, count: 9 }, 2],
  ])('adapts to %s', async (_, style, tolerance) => {
    const adapted = await trainDetector([1, 2].map((seed) => simulateGestures(seed, style)));
    const other = simulateGestures(9, style);
    expectFound(adapted.detect(other), other.events, tolerance);
  });

  test('reports two kinds that are labelled at the same moment', async () => {
    const doubled = (recording) => ({
      ...recording,
      events: recording.events.flatMap((event) =>
        event.label === 'up' ? [event, { ...event, label: 'up too' }] : [event],
      ),
    });
    const both = await trainDetector([doubled(people[0])], { windowSeconds: 2 });
    const labelsOf = (events) => events.map(({ label }) => label).sort();
    expect(labelsOf(both.detect(fresh))).toEqual(labelsOf(doubled(fresh).events));
  });

  test('warns of labels that nothing in the signal marks', async () => {
    const warnings = [];
    const events = [6, 18, 42, 66, 78, 102, 126, 138].map((time) => ({ time, label: 'thought' }));
    const noise = simulateGestures(1, { count: 0, apartSeconds: 150 });
    await trainDetector([{ ...noise, events }], {
      windowSeconds: 2,
      onWarning: (text) => warnings.push(text),
    });
    expect(warnings).toEqual([expect.stringMatching(/"thought" is hard to detect/)]);
  });

  test('keeps features of your own through a loader', async () => {
    const features = customFeatures('acme/peak@1', (samples) => [
      Math.max(...samples),
      Math.min(...samples),
    ]);
    const bytes = (await trainDetector(people, { windowSeconds: 2, features })).save();
    expect(() => loadDetector(bytes)).toThrow(/acme\/peak@1/);
    expectFound(
      loadDetector(bytes, { loaders: { 'acme/peak@1': () => features } }).detect(fresh),
      fresh.events,
    );
  });

  test('stops when aborted in the middle of its search', async () => {
    const controller = new AbortController();
    const onProgress = ({ stage }) => stage === 'search' && controller.abort(new Error('enough'));
    await expect(trainDetector(people, { signal: controller.signal, onProgress })).rejects.toThrow(
      'enough',
    );
  });

  test('passes over a stray label with a warning', async () => {
    const warnings = [];
    const events = [...fresh.events, { time: 900, label: 'up' }];
    await trainDetector([{ ...fresh, events }], {
      windowSeconds: 2,
      onWarning: (text) => warnings.push(text),
    });
    expect(warnings).toEqual([expect.stringMatching(/1 of 13 events .* "up" at 900 s/)]);
  });
});

test.each([
  [{ events: [] }, {}, /No recording has a labelled event/],
  [
    { events: fresh.events.map((event) => ({ ...event, time: 1000 * event.time })) },
    {},
    /same clock/,
  ],
  [{}, { windowSeconds: -1 }, /windowSeconds must be a number above 0/],
  [{}, { windowSeconds: [] }, /lists nothing/],
  [{}, { windowSeconds: 1e6 }, /limit is 5000/],
  [{}, { frameRateHz: 0 }, /frameRateHz/],
  [{}, { windowSeconds: 1, hmm: { states: 8 } }, /8 states needs as many frames/],
  [
    { events: fresh.events.slice(0, 1) },
    { windowSeconds: 2, hmm: {} },
    /No threshold could be set for "up"/,
  ],
])('bad training input %# is refused', async (change, options, message) => {
  await expect(trainDetector([{ ...fresh, ...change }], options)).rejects.toThrow(message);
});

test('time that could not be searched is reported, with its cause', async () => {
  const detector = await trainDetector(people.slice(0, 1), { windowSeconds: 2 });
  const broken = rewrite(fresh, (time, values) => (time < 20 || time > 30) && [time, values]);
  const spans = [];
  detector.detect(broken, { onUnclassified: (span) => spans.push(span) });
  expect(spans).toEqual([
    { start: expect.closeTo(20, 0), end: expect.closeTo(30, 0), cause: 'gap' },
  ]);
});
