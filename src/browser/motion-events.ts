import { HarError } from '../base/error.js';
import type { Channel } from '../signal/recording.js';
import { triad } from '../signal/sensors.js';
import { ACCELERATION, ANGULAR_VELOCITY } from '../signal/units.js';

const DEGREE = Math.PI / 180;
const LEAST_SLEEP_MS = 500;
const WAIT_SECONDS = 3;
const CHECKS_PER_SECOND = 4;
const NO_SENSOR = "This device has no accelerometer, or the site's settings block motion sensors.";
const SILENCE = `No acceleration was reported in ${WAIT_SECONDS} s. The device may have no accelerometer, or the site's settings may block it. A frame needs allow="accelerometer; gyroscope".`;

/** One sample: its time in seconds, and one value per channel. */
export interface Reading {
  time: number;
  values: number[];
}

/** Safari on iOS has the prompt; browsers that need none may lack the method. */
interface Prompt {
  requestPermission?(): Promise<PermissionState>;
}

/** Asks for the motion sensors. It reaches the prompt before it first awaits, within the user's tap. */
export async function requestMotion(): Promise<void> {
  // An insecure page has no DeviceMotionEvent either, so this cause is named first.
  if (globalThis.isSecureContext === false) {
    throw new HarError(
      'unsupported',
      `Motion sensors need a secure page, but this one is on ${location.origin}. Serve it over https, or from localhost.`,
    );
  }
  if (typeof DeviceMotionEvent === 'undefined') {
    throw new HarError(
      'unsupported',
      "There are no motion events here: they need a page in a phone's or tablet's browser. Elsewhere, push samples to recognizer.live().",
    );
  }
  const state = await (DeviceMotionEvent as Prompt).requestPermission?.().catch((cause) => {
    throw new HarError(
      'unsupported',
      'The browser asks for motion access only after a tap. Call openDeviceMotion in a click handler, before any await.',
      { cause },
    );
  });
  if (state !== 'denied') return;
  throw new HarError(
    'unsupported',
    "Motion access was refused. Allow motion sensors in this site's settings; on iOS, close and reopen the browser to be asked again.",
    { cause: new DOMException('Permission denied', 'NotAllowedError') },
  );
}

/** The first event with an acceleration. Time for which the page is hidden does not count as waiting. */
export function firstReading(signal?: AbortSignal): Promise<DeviceMotionEvent> {
  signal?.throwIfAborted();
  const waiting = new AbortController();
  let timer: ReturnType<typeof setInterval>;
  return new Promise<DeviceMotionEvent>((resolve, reject) => {
    const refuse = (problem: string): void => reject(new HarError('unsupported', problem));
    let checks = 0;
    timer = setInterval(() => {
      if (document.visibilityState === 'visible') checks++;
      if (checks >= WAIT_SECONDS * CHECKS_PER_SECOND) refuse(SILENCE);
    }, 1000 / CHECKS_PER_SECOND);
    const listen = (event: DeviceMotionEvent): void => {
      if (accelerationOf(event).some(Number.isFinite)) resolve(event);
      // An event with nothing in it is how a browser says that it never will have anything.
      else if (!rotationOf(event).some(Number.isFinite)) refuse(NO_SENSOR);
    };
    addEventListener('devicemotion', listen, { signal: waiting.signal });
    signal?.addEventListener('abort', () => reject(signal.reason), { signal: waiting.signal });
  }).finally(() => {
    clearInterval(timer);
    waiting.abort();
  });
}

/** A reader for the sensors that the first event shows the device to have. */
export function createEventReader(first: DeviceMotionEvent): {
  channels: Channel[];
  read(event: DeviceMotionEvent): Reading;
} {
  const turns = rotationOf(first).some(Number.isFinite);
  const sign = isIos() ? -1 : 1;
  const clock = createClock();
  return {
    channels: [...triad('acc', ACCELERATION), ...(turns ? triad('gyro', ANGULAR_VELOCITY) : [])],
    read: (event) => ({
      time: clock(event.timeStamp),
      values: [
        ...accelerationOf(event).map((value) => sign * value),
        ...(turns ? rotationOf(event).map((value) => DEGREE * value) : []),
      ],
    }),
  };
}

function accelerationOf({ accelerationIncludingGravity: it }: DeviceMotionEvent): number[] {
  return [it?.x ?? NaN, it?.y ?? NaN, it?.z ?? NaN];
}

/** Here alpha, beta and gamma are about x, y and z; in orientation events, about z, x and y. */
function rotationOf({ rotationRate: it }: DeviceMotionEvent): number[] {
  return [it?.alpha ?? NaN, it?.beta ?? NaN, it?.gamma ?? NaN];
}

/**
 * WebKit passes on Core Motion's sign, so that a phone lying face up reads z = -9.8 where the
 * specification has +9.8. No feature test can tell that from a phone lying face down.
 */
function isIos(): boolean {
  const { userAgent, maxTouchPoints } = navigator;
  // An iPad calls itself a Macintosh.
  return /iPhone|iPad|iPod/.test(userAgent) || (/Macintosh/.test(userAgent) && maxTouchPoints > 1);
}

/**
 * Converts time stamps to seconds. The page's clock may stand still while the device sleeps, which
 * would join the motion before and after; the time of day then tells how long the pause was.
 */
function createClock(): (timeStamp: number) => number {
  const lag = (): number => Date.now() - performance.now();
  let [lastLag, sleptMs] = [lag(), 0];
  return (timeStamp) => {
    const lost = lag() - lastLag;
    lastLag += lost;
    if (lost > LEAST_SLEEP_MS) sleptMs += lost;
    return (timeStamp + sleptMs) / 1000;
  };
}
