import { checkKnownOptions, checkRange } from '../base/checks.js';
import { HICCUP_SECONDS } from '../signal/rate.js';
import type { Recording, Samples, SampleStream } from '../signal/recording.js';
import { firstReading, requestMotion, createEventReader, type Reading } from './motion-events.js';

/** A little over a minute, at the usual 60 Hz. */
const MOST_WAITING = 4096;
const MOST_RECORDED_SECONDS = 3600;

/** Settings of {@link openDeviceMotion}. */
export interface DeviceMotionOptions {
  /** Stops the sensors as `stop` does. Before they are open, the call rejects with its reason. */
  signal?: AbortSignal;
}

/**
 * A device's motion sensors, running. The channels are `acc_x`, `acc_y` and `acc_z` in m/s² with
 * gravity, then `gyro_x`, `gyro_y` and `gyro_z` in rad/s if there is a gyroscope. Each loop over
 * `chunks` gets every sample from its start on; one that falls over 4,096 samples behind loses the
 * oldest. That loss, a hidden page and a locked screen all appear as gaps in time.
 */
export interface DeviceMotion extends SampleStream {
  /**
   * Records from now on, as for `withExamples`, while any streams go on. It ends at `stop` too.
   *
   * @param until - The seconds to record, pauses aside, or a promise that ends the recording, such
   * as of a button's release. A recording lasts at most an hour.
   */
  record(until: number | PromiseLike<unknown>): Promise<Recording>;
  /** Releases the sensors. Streams and recordings end with the samples that they have. */
  stop(): void;
}

/** Gets each reading, and `undefined` once there will be no more. */
type Listener = (reading?: Reading) => void;

/** Adds a listener, and returns the function that removes it. */
type Subscribe = (listener: Listener) => () => void;

/**
 * Starts the motion sensors of a phone or tablet. Call it in a click handler before any `await`,
 * since iOS shows its permission prompt only then. An insecure page, a refusal and a device with
 * no accelerometer are `unsupported` errors that say which it is.
 *
 * @example
 * button.onclick = async () => {
 *   const motion = await openDeviceMotion();
 *   for await (const { current } of recognizer.stream(motion)) show(current?.label);
 * };
 */
export async function openDeviceMotion(options: DeviceMotionOptions = {}): Promise<DeviceMotion> {
  checkKnownOptions('openDeviceMotion', options, { signal: true });
  const { signal } = options;
  signal?.throwIfAborted();
  await requestMotion();
  const { channels, read } = createEventReader(await firstReading(signal));
  const listeners = new Set<Listener>();
  let stopped = false;

  function publish(event: DeviceMotionEvent): void {
    const reading = read(event);
    for (const listener of listeners) listener(reading);
  }
  function stop(): void {
    stopped = true;
    removeEventListener('devicemotion', publish);
    signal?.removeEventListener('abort', stop);
    for (const listener of listeners) listener();
  }
  const subscribe: Subscribe = (listener) => {
    if (stopped) listener();
    else listeners.add(listener);
    return () => listeners.delete(listener);
  };

  addEventListener('devicemotion', publish);
  signal?.addEventListener('abort', stop);
  if (signal?.aborted) stop();
  const source = "This device's motion";
  return {
    channels,
    source,
    chunks: { [Symbol.asyncIterator]: () => follow(subscribe) },
    async record(until) {
      return { channels, source, ...(await collect(subscribe, until)), stretches: [], events: [] };
    },
    stop,
  };
}

async function* follow(subscribe: Subscribe): AsyncGenerator<Samples> {
  const waiting: Reading[] = [];
  let ended = false;
  let wake: (() => void) | undefined;
  const unsubscribe = subscribe((reading) => {
    if (!reading) ended = true;
    // Dropping many at once makes a gap, where a few would be interpolated over.
    else if (waiting.push(reading) > MOST_WAITING) waiting.splice(0, MOST_WAITING / 4);
    wake?.();
  });
  try {
    while (!ended || waiting.length > 0) {
      if (waiting.length > 0) yield toSamples(waiting.splice(0));
      else await new Promise<void>((resolve) => (wake = resolve));
    }
  } finally {
    unsubscribe();
  }
}

async function collect(
  subscribe: Subscribe,
  until: number | PromiseLike<unknown>,
): Promise<Samples> {
  const timed = typeof (until as PromiseLike<unknown> | undefined)?.then !== 'function';
  let secondsLeft = timed ? (until as number) : MOST_RECORDED_SECONDS;
  checkRange('The seconds to record', secondsLeft, 0, MOST_RECORDED_SECONDS);
  const readings: Reading[] = [];
  let unsubscribe: (() => void) | undefined;
  const full = new Promise<void>((resolve) => {
    unsubscribe = subscribe((reading) => {
      if (reading && secondsLeft > 0) {
        const step = reading.time - (readings.at(-1) ?? reading).time;
        if (step > 0 && step <= HICCUP_SECONDS) secondsLeft -= step;
        readings.push(reading);
      }
      if (!reading || secondsLeft <= 0) resolve();
    });
  });
  await Promise.race(timed ? [full] : [full, until]).finally(unsubscribe);
  return toSamples(readings);
}

function toSamples(readings: readonly Reading[]): Samples {
  return {
    times: Float64Array.from(readings, ({ time }) => time),
    values: Float32Array.from(readings.flatMap(({ values }) => values)),
  };
}
