// A stand-in for openDeviceMotion, for computers with no sensors.
import { cropRecording, simulateRecording } from 'zeroshot-har';

const TAKE_SECONDS = 60;
const TICK_MS = 50;

export const SIMULATED = {
  body: ['walking', 'jogging', 'resting', 'jumping', 'cycling', 'squats', 'kettlebell swing'],
  wrist: [
    'walking',
    'jogging',
    'resting',
    'typing',
    'brushing teeth',
    'waving',
    'jumping',
    'boxing',
    'bicep curls',
  ],
};

/** `choose` gives the present { activity, placement }. */
export function openSimulatedMotion(choose) {
  const recordings = new Set();
  let take = nextTake(0);
  let stopped = false;

  function nextTake(start) {
    const { activity, placement } = choose();
    const plan = [{ activity, seconds: TAKE_SECONDS }];
    const recording = simulateRecording(plan, { placement, seed: Math.round(start) });
    return {
      ...recording,
      times: recording.times.map((time) => start + time),
      activity,
      placement,
    };
  }

  async function* chunks() {
    for (let time = 0, last = performance.now(); !stopped;) {
      await new Promise((resolve) => setTimeout(resolve, TICK_MS));
      const seconds = Math.min((performance.now() - last) / 1000, 2);
      last = performance.now();
      const { activity, placement } = choose();
      const changed = activity !== take.activity || placement !== take.placement;
      if (changed || time + seconds > take.times.at(-1)) take = nextTake(time);
      const chunk = cropRecording(take, time, (time += seconds));
      for (const recording of recordings) recording.push(chunk);
      yield chunk;
    }
  }

  async function record(until) {
    const recording = [];
    recordings.add(recording);
    await until;
    recordings.delete(recording);
    return {
      channels: take.channels,
      times: Float64Array.from(recording.flatMap(({ times }) => [...times])),
      values: Float32Array.from(recording.flatMap(({ values }) => [...values])),
      stretches: [],
      events: [],
    };
  }

  return { channels: take.channels, chunks: chunks(), record, stop: () => (stopped = true) };
}
