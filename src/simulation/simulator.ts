import { checkChoice, checkKnownOptions, checkPositive, checkRange } from '../base/checks.js';
import { HarError } from '../base/error.js';
import { fingerprint } from '../base/hash.js';
import { once } from '../base/once.js';
import { createRandom, type Random } from '../numeric/random.js';
import type { Recording, Stretch } from '../signal/recording.js';
import { ACCELERATION, GRAVITY } from '../signal/units.js';
import { playRhythm, rhythms, type Rhythm } from './activities.js';
import { MOVEMENT_TABLE } from './descriptions.js';
import { playMovement } from './kinematics.js';
import { checkMovement, parseMovements, type Movement } from './movement.js';
import { DEGREE, turn, TURN, type Pose } from './pose.js';

/** One of 20 everyday activities, or the lexicon's main name of one whose movement is described. */
export type SimulatedActivity = string;

/** One part of a simulated recording. */
export interface SimulatedStretch {
  /** What is done. */
  activity: SimulatedActivity;
  /** For how long. */
  seconds: number;
  /** How it is done, for an activity of your own. */
  movement?: Movement;
}

/** Who is simulated, and how. */
export interface SimulationOptions {
  /** Another seed gives another take by the same person. Default 0. */
  seed?: number;
  /** Samples per second. The motion is the same at any rate. Default 50. */
  rateHz?: number;
  /** Each name has a tempo, a vigor and a way of wearing the sensor of its own. */
  subject?: string;
  /** On the wrist (the default) or on the body: at the waist or, for some people's described movements, in a pocket. */
  placement?: 'wrist' | 'body';
}

const CHANGE_SECONDS = 1.6;
const SENSOR_NOISE = 0.015;
const MAX_SAMPLES = 100_000_000;
const HIP_METERS = 0.95;
const OPTIONS = { seed: true, rateHz: true, subject: true, placement: true };

const described = once(() => parseMovements(MOVEMENT_TABLE));

/**
 * Simulates an accelerometer, for tests and examples. It plays 20 everyday activities, over 100
 * described exercises, strokes and gestures, and any {@link Movement} of your own. The result is
 * plausible, but far tidier than real people, so never measure accuracy on it.
 * Each part is a labelled stretch, and each change an event such as `'sitting to standing'`.
 *
 * @example
 * const recording = simulateRecording(
 *   [{ activity: 'walking', seconds: 30 }, { activity: 'resting', seconds: 20 }],
 *   { subject: 'a', rateHz: 50 },
 * );
 */
export function simulateRecording(
  plan: readonly SimulatedStretch[],
  options: SimulationOptions = {},
): Recording {
  checkKnownOptions('simulateRecording', options, OPTIONS);
  const { seed = 0, rateHz = 50, subject, placement = 'wrist' } = options;
  checkPositive('rateHz', rateHz);
  checkChoice('placement', placement, ['wrist', 'body']);
  const stretches = layOut(plan);
  const count = Math.round(stretches[stretches.length - 1].end * rateHz);
  checkRange('The number of simulated samples', count, 0, MAX_SAMPLES);
  const randomFor = (...key: string[]): Random =>
    createRandom(parseInt(fingerprint(subject ?? '', ...key).slice(0, 7), 16));
  const take = randomFor('take', String(seed));
  const everyday = new Map<string, Rhythm>(Object.entries(rhythms()));
  const parts = plan.map(({ activity, movement }) => {
    const style = randomFor(activity);
    const rhythm = movement ? undefined : everyday.get(activity);
    const poseAt = rhythm
      ? playRhythm(rhythm, placement, style, take)
      : playMovement(movement ?? wayOfDoing(activity, style), placement, style, take);
    return { height: rhythm?.height ?? HIP_METERS, poseAt };
  });

  const times = Float64Array.from({ length: count }, (_, i) => i / rateHz);
  const values = new Float32Array(3 * count);
  const askew = 8 * DEGREE * randomFor('strap').normal();
  for (let i = 0, part = 0; i < count; i++) {
    const time = times[i];
    while (part + 1 < parts.length && time >= stretches[part].end + CHANGE_SECONDS / 2) part++;
    const pose = parts[part].poseAt(time);
    const progress = (time - stretches[part].end) / CHANGE_SECONDS + 0.5;
    if (progress > 0 && part + 1 < parts.length) {
      const rise = parts[part + 1].height - parts[part].height;
      blend(pose, parts[part + 1].poseAt(time), progress, rise);
    }
    sense(pose, askew).forEach((value, axis) => {
      values[3 * i + axis] = value + SENSOR_NOISE * take.normal();
    });
  }
  return {
    channels: ['acc_x', 'acc_y', 'acc_z'].map((name) => ({ name, unit: ACCELERATION })),
    times,
    values,
    ...(subject === undefined ? {} : { subject }),
    source: 'The simulated recording',
    stretches,
    events: stretches.slice(1).flatMap(({ start, label }, before) => {
      const from = stretches[before].label;
      return from === label ? [] : [{ time: start, label: `${from} to ${label}` }];
    }),
  };
}

/** Every activity that can be played without a movement of your own. */
export function simulatedActivities(): string[] {
  return [...new Set([...Object.keys(rhythms()), ...described().keys()])];
}

function layOut(plan: readonly SimulatedStretch[]): Stretch[] {
  if (!Array.isArray(plan) || plan.length === 0) {
    throw new HarError('input', `Give a list like [{ activity: 'walking', seconds: 30 }].`);
  }
  let end = 0;
  return plan.map(({ activity, seconds, movement }: SimulatedStretch) => {
    if (typeof activity !== 'string' || activity === '') {
      const found = JSON.stringify(activity);
      throw new HarError('input', `A simulated activity must be a name, but is ${found}.`);
    }
    if (movement !== undefined) checkMovement(movement);
    checkPositive('seconds', seconds);
    return { start: end, end: (end += seconds), label: activity };
  });
}

/** One person's choice among the described ways of doing an activity. */
function wayOfDoing(activity: string, style: Random): Movement {
  checkChoice('A simulated activity with no movement of its own', activity, simulatedActivities());
  const ways = described().get(activity) ?? [];
  return ways[style.integer(ways.length)];
}

/** Moves `pose` part of the way to `next`, while the body rises by some meters. */
function blend(pose: Pose, next: Pose, progress: number, rise: number): void {
  const share = progress - Math.sin(TURN * progress) / TURN;
  for (const key of Object.keys(pose) as (keyof Pose)[]) {
    pose[key] += share * (next[key] - pose[key]);
  }
  pose.up += (rise * TURN * Math.sin(TURN * progress)) / CHANGE_SECONDS ** 2;
}

/** What an accelerometer reads whose x axis points up the limb. */
function sense(pose: Pose, askew: number): number[] {
  const up = GRAVITY + pose.up;
  const [along, across] = turn(up, pose.forward, pose.pitch);
  const [x, bent] = turn(along + pose.along, across + pose.across, pose.elbow);
  return [x, ...turn(bent, pose.side, pose.roll + askew)];
}
