import { checkChoice, checkPositive, checkRange } from '../base/checks.js';
import { HarError } from '../base/error.js';
import { fingerprint } from '../base/hash.js';
import { createRandom, type Random } from '../numeric/random.js';
import type { Recording, Stretch } from '../signal/recording.js';
import { movements, type Movement, type SimulatedActivity } from './activities.js';
import { ACCELERATION, GRAVITY } from '../signal/units.js';

/** One part of a simulated recording. */
export interface SimulatedStretch {
  /** What is done. */
  activity: SimulatedActivity;
  /** For how long. */
  seconds: number;
}

/** Who is simulated, and how. */
export interface SimulationOptions {
  /** Another seed gives another take by the same person. Default 0. */
  seed?: number;
  /** Samples per second. The motion is the same at any rate. Default 50. */
  rateHz?: number;
  /** Each name has a tempo, a vigor and a way of wearing the sensor of its own. */
  subject?: string;
  /** On the wrist (the default) or at the waist. */
  placement?: 'wrist' | 'body';
}

/** The sensor's attitude in radians, and its acceleration in the room and along the limb. */
type Pose = Record<
  'pitch' | 'elbow' | 'roll' | 'up' | 'forward' | 'along' | 'across' | 'side',
  number
>;

const DEGREE = Math.PI / 180;
const TURN = 2 * Math.PI;
const CHANGE_SECONDS = 1.6;
const SENSOR_NOISE = 0.015;
const MAX_SAMPLES = 100_000_000;

/**
 * Simulates an accelerometer, for tests and examples. The limb is a pendulum on a bouncing body;
 * it is plausible, but far tidier than real people, so never measure accuracy on it.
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
  { seed = 0, rateHz = 50, subject, placement = 'wrist' }: SimulationOptions = {},
): Recording {
  checkPositive('rateHz', rateHz);
  checkChoice('placement', placement, ['wrist', 'body']);
  const stretches = layOut(plan);
  const count = Math.round(stretches[stretches.length - 1].end * rateHz);
  checkRange('The number of simulated samples', count, 0, MAX_SAMPLES);
  const randomFor = (...key: string[]): Random =>
    createRandom(parseInt(fingerprint(subject ?? '', ...key).slice(0, 7), 16));
  const take = randomFor('take', String(seed));
  const table = movements();
  const parts = plan.map(({ activity }) => ({
    height: table[activity].height ?? 0.95,
    poseAt: perform(table[activity], placement, randomFor(activity), take),
  }));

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

function layOut(plan: readonly SimulatedStretch[]): Stretch[] {
  if (!Array.isArray(plan) || plan.length === 0) {
    throw new HarError('input', `Give a list like [{ activity: 'walking', seconds: 30 }].`);
  }
  const known = Object.keys(movements());
  let end = 0;
  return plan.map(({ activity, seconds }: SimulatedStretch) => {
    checkChoice('A simulated activity', activity, known);
    checkPositive('seconds', seconds);
    return { start: end, end: (end += seconds), label: activity };
  });
}

/** One take of a movement in one person's style, as a function of time. */
function perform(
  movement: Movement,
  placement: 'wrist' | 'body',
  style: Random,
  take: Random,
): (time: number) => Pose {
  const { bounce = 0, impact = 0, [placement]: limb } = movement;
  const { elbow = 0, swing = 0, perBeat = 1, stroke = 0, sideways = 0, fidget = 0 } = limb;
  const beatHz = movement.beatHz * (1 + 0.04 * style.normal() + 0.01 * take.normal());
  const vigor = Math.exp(0.1 * style.normal() + 0.03 * take.normal());
  const pitch = (limb.pitch + 4 * style.normal() + take.normal()) * DEGREE;
  const roll = ((limb.roll ?? 0) + 6 * style.normal() + take.normal()) * DEGREE;
  const radius = placement === 'wrist' ? 0.45 : 0.3;
  const speed = TURN * beatHz * perBeat;
  const firstPhase = 2 * TURN * take.uniform();
  const [drift, swell, sway] = [0, 1, 2].map(() => wander(take, 0.03, 0.4));
  const shake = [0, 1, 2].map(() => wander(take, 0.5, 9));
  const tap = limb.taps ? bursts(take, limb.taps) : () => 0;
  const beat = (phase: number): number =>
    Math.cos(phase) + impact * (0.6 * Math.cos(2 * phase - 0.6) + 0.4 * Math.cos(3 * phase - 1));

  return (time) => {
    const phase = firstPhase + TURN * beatHz * time + 0.15 * beatHz * drift(time);
    const gain = vigor * (1 + 0.06 * swell(time));
    const arc = gain * swing * DEGREE;
    const cycle = phase * perBeat;
    const centripetal = radius * (arc * speed * Math.cos(cycle)) ** 2;
    const tangential = -radius * arc * speed ** 2 * Math.sin(cycle);
    return {
      pitch: pitch + arc * Math.sin(cycle) + Math.min(0.05, 0.2 * fidget) * sway(time),
      elbow: elbow * DEGREE,
      roll,
      // A body in flight feels no gravity, and never less.
      up: Math.max(-GRAVITY, gain * bounce * beat(phase)),
      forward: 0.4 * gain * bounce * beat(phase + 1.2),
      along:
        centripetal + gain * (stroke * beat(cycle) + fidget * shake[0](time) + 0.4 * tap(time, 0)),
      across: tangential + gain * fidget * shake[1](time) + gain * tap(time, 1),
      side:
        gain * (sideways * beat(cycle + 1.4) + fidget * shake[2](time) + tap(time, 2)) +
        0.25 * gain * bounce * Math.sin(phase / 2),
    };
  };
}

/** Smooth noise of unit variance within a band, the same at any sampling rate. */
function wander(random: Random, lowHz: number, highHz: number): (time: number) => number {
  const count = 8;
  const waves = Array.from({ length: count }, (_, k) => ({
    speed: TURN * lowHz * (highHz / lowHz) ** ((k + random.uniform()) / count),
    phase: TURN * random.uniform(),
  }));
  return (time) =>
    Math.sqrt(2 / count) *
    waves.reduce((sum, { speed, phase }) => sum + Math.sin(speed * time + phase), 0);
}

/** Quick noise on each of three axes, which swells and fades on all of them together. */
function bursts(random: Random, size: number): (time: number, axis: number) => number {
  const swell = wander(random, 0.2, 1.5);
  const noise = [0, 1, 2].map(() => wander(random, 2.5, 10));
  return (time, axis) => size * Math.exp(0.7 * swell(time)) * noise[axis](time);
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

function turn(a: number, b: number, angle: number): [number, number] {
  const [sin, cos] = [Math.sin(angle), Math.cos(angle)];
  return [a * cos - b * sin, a * sin + b * cos];
}
