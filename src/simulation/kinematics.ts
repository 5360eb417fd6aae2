import type { Random } from '../numeric/random.js';
import { GRAVITY } from '../signal/units.js';
import type { Movement, Track } from './movement.js';
import { bursts, DEGREE, turn, TURN, wander, type Pose } from './pose.js';

/**
 * Where the sensor is (meters ahead, out and up), how it is turned (radians of pitch, out and
 * roll), and how far the hips that carry it have risen.
 */
type Place = [number, number, number, number, number, number, number];

/** A place for each count of repetitions. */
type Poser = (cycle: number) => Place;

/** The detours in each of a place's first six values, for each meter that the sensor travels. */
const DETOURS = [0.05, 0.05, 0.03, 0.22, 0.22, 0.4];
const CENTIMETER = 0.01;
const TRUNK_METERS = 0.5;
/** Acceleration is the second difference of positions this far apart. */
const STEP_SECONDS = 0.03;
const MOST_ACCELERATION = 2 * GRAVITY;
const BLOW_HZ = 7;
const BLOW_SECONDS = 0.07;

/**
 * One take of a described movement in one person's style, as a function of time. People differ
 * widely: in tempo, range, posture, grip, pauses and steadiness, and on the body in whether the
 * sensor is at the waist or in a trouser pocket.
 */
export function playMovement(
  movement: Movement,
  placement: 'wrist' | 'body',
  style: Random,
  take: Random,
): (time: number) => Pose {
  const vary = (spread: number): number => Math.exp(spread * (style.normal() + take.normal() / 5));
  const posed = poser(movement, placement, style);
  const seconds = Math.max((movement.seconds ?? 2) * vary(0.18), leastSeconds(posed));
  // A slow movement there and back rests a little even when no pause is described.
  const isToAndFro = Object.values(movement).every((it) => !Array.isArray(it) || it.length < 3);
  const rest = isToAndFro && seconds > 1.5 ? 0.06 * seconds * vary(0.9) : 0;
  const pause = (movement.pause ?? 0) * vary(0.6) + rest;
  const cycleAt = cycleClock(seconds, pause, isToAndFro && seconds > 1.5, style, take);
  const onWrist = placement === 'wrist';
  const sway = (onWrist ? 0.15 + 2.5 * Math.sqrt(movement.fidget ?? 0) : 0.1) * vary(0.9) * DEGREE;
  const placeAt = withHabits(posed, sway, style, take);

  const [jolt, landing] = [vary(0.4) * (onWrist ? 1 : 0.1), vary(0.4)];
  const shake = (movement.shake ?? 0) * vary(0.4) * (onWrist ? 1 : 0.05);
  const shakeHz = (movement.shakeHz ?? 4) * vary(0.15);
  const fidget = (0.02 + (movement.fidget ?? 0) * (onWrist ? 1 : 0.15)) * vary(0.6);
  const vibration = (movement.vibration ?? 0) * vary(0.5);
  const unsteadiness = 0.07 * vary(0.6);
  const [blowAxis, shakeAxis] = [0, 1].map(() => [0, 1, 2].map(() => 0.6 * style.normal()));
  const [drift, swell] = [0, 1].map(() => wander(take, 0.1, 0.8));
  const road = [0, 1, 2].map(() => wander(take, 0.3, 10));
  const tremor = bursts(take, 1);

  return (time) => {
    const [before, now, after] = [-1, 0, 1].map((step) => {
      const at = time + step * STEP_SECONDS;
      return placeAt(cycleAt(at), at);
    });
    const felt = now.map((value, k) => (before[k] - 2 * value + after[k]) / STEP_SECONDS ** 2);
    const [, , , pitch, out, roll] = now;
    const effort = (felt[0] ** 2 + felt[1] ** 2 + felt[2] ** 2) ** 0.25;
    // A body in flight feels no gravity, and never less.
    const flight = Math.max(0, -GRAVITY - felt[6]);
    const cycle = cycleAt(time);
    felt[2] += GRAVITY + flight + landing * blow(movement.landing, cycle, seconds);
    const struck = jolt * blow(movement.jolt, cycle, seconds);
    const shaken =
      shake * Math.exp(0.3 * swell(time)) * Math.sin(TURN * shakeHz * time + drift(time));

    const [down, ahead] = turn(felt[2], felt[0], pitch);
    const [limb, side] = turn(down, felt[1], out);
    const [along, across, sideways] = [limb, ahead, side].map(
      (value, axis) =>
        value +
        struck * blowAxis[axis] +
        shaken * shakeAxis[axis] +
        (fidget + 2 * unsteadiness * effort) * 0.6 * tremor(time, axis) +
        (vibration && vibration * road[axis](time)),
    );
    // A pose holds gravity in its pitch, so that is taken out again.
    const weight = turn(GRAVITY, 0, pitch);
    const own = { along: along - weight[0], across: across - weight[1], side: sideways };
    return { pitch, elbow: 0, roll, up: 0, forward: 0, ...own };
  };
}

/** The time of a repetition at which its mean acceleration is all that a person can keep up. */
function leastSeconds(placeAt: Poser): number {
  const count = 24;
  const places = Array.from({ length: count + 2 }, (_, i) => placeAt(i / count));
  const bends = places.slice(2).map((after, i) => {
    const bend = [0, 1, 2].map((k) => places[i][k] - 2 * places[i + 1][k] + after[k]);
    return Math.hypot(...bend) * count ** 2;
  });
  return Math.sqrt(bends.reduce((a, b) => a + b) / count / MOST_ACCELERATION);
}

/** How many repetitions are done at a time. No two take equally long, nor do their two halves. */
function cycleClock(
  seconds: number,
  pause: number,
  lingers: boolean,
  style: Random,
  take: Random,
): (time: number) => number {
  const period = seconds + pause;
  const first = 10 + take.uniform();
  const drift = wander(take, 0.05 / period, 0.4 / period);
  const [unevenness, skew] = [0.02 + 0.06 * style.uniform(), 0.025 * style.normal()];
  const dwell = lingers ? (0.6 * style.uniform() ** 2) / (2 * TURN) : 0;
  return (time) => {
    const done = first + time / period + unevenness * drift(time);
    const share = Math.min(1, ((done % 1) * period) / seconds);
    const warp = skew * (1 - Math.cos(TURN * share)) - dwell * Math.sin(2 * TURN * share);
    return Math.floor(done) + share + warp;
  };
}

/** Where the sensor is after some repetitions, by forward kinematics from the hips. */
function poser(movement: Movement, placement: 'wrist' | 'body', style: Random): Poser {
  const manner = { range: Math.exp(0.12 * style.normal()), pauses: Boolean(movement.pause), style };
  const length = (track: Track = 0): Curve => curve(track, CENTIMETER, 0, manner);
  const angle = (track: Track = 0, stray = 8): Curve => curve(track, DEGREE, stray, manner);
  const [lean, roll, thigh] = [movement.lean, movement.roll, movement.thigh].map((it) => angle(it));
  const hips = length(movement.hips);

  if (placement === 'body') {
    const inPocket = style.uniform() < 0.4;
    const arm = inPocket ? -0.15 : 0.35 * style.uniform();
    return (cycle) => {
      // The thigh hangs from the hips and the trunk stands on them.
      const pitch = inPocket ? thigh(cycle) : -lean(cycle);
      const [rise, turned] = [hips(cycle), roll(cycle) * (inPocket ? 0.5 : 1)];
      const [ahead, up] = [-arm * Math.sin(pitch), rise + arm * Math.cos(pitch)];
      return [ahead, 0.1 * Math.sin(turned), up, pitch, 0, turned, rise];
    };
  }

  const [forearm, out] = [angle(movement.forearm, 11), angle(movement.out, 11)];
  const twist = angle(movement.twist, 20);
  const [lift, push, side] = [movement.lift, movement.push, movement.side].map((it) => length(it));
  const reach = CENTIMETER * (movement.reach ?? 27) * Math.exp(0.1 * style.normal());
  const follows = 1 - (movement.planted ?? 0);
  return (cycle) => {
    const [bow, rise, pitch, wide] = [
      lean(cycle),
      follows * hips(cycle),
      forearm(cycle),
      out(cycle),
    ];
    const [trunk, arm] = [follows * TRUNK_METERS, reach * Math.cos(wide)];
    // The hips go back as the trunk bows, which keeps the shoulders nearer the feet.
    const ahead = 0.6 * trunk * Math.sin(bow) + push(cycle) + arm * Math.sin(pitch);
    const up = rise + trunk * Math.cos(bow) + lift(cycle) - arm * Math.cos(pitch);
    return [ahead, side(cycle) + reach * Math.sin(wide), up, pitch, wide, twist(cycle), rise];
  };
}

/**
 * Adds what no description says: a person's own detours, which come back in each repetition and
 * grow with the movement, and a sway that comes and goes.
 */
function withHabits(
  placeAt: Poser,
  sway: number,
  style: Random,
  take: Random,
): (cycle: number, time: number) => Place {
  const [start, ...later] = [0, 0.25, 0.5, 0.75].map(placeAt);
  const travels = later.map((it) => Math.hypot(...[0, 1, 2].map((k) => it[k] - start[k])));
  const size = Math.min(0.5, Math.max(...travels)) * Math.exp(0.4 * style.normal());
  const detours = DETOURS.map((share) => {
    const keys = [0, 1, 1, 1].map((strays) => strays * share * size * style.normal());
    return curve(keys, 1, 0, { range: 1, pauses: true, style });
  });
  const swell = wander(take, 0.1, 0.5);
  const sways = [0, 1, 2].map(() => wander(take, 0.05, 0.7));
  return (cycle, time) => {
    const [place, gain] = [placeAt(cycle), 1 + 0.5 * swell(time)];
    detours.forEach((detour, k) => (place[k] += gain * detour(cycle)));
    sways.forEach((wave, k) => (place[3 + k] += (k < 2 ? 0.5 : 1) * sway * wave(time) ** 3));
    return place;
  };
}

type Curve = (cycle: number) => number;

/**
 * A closed curve through a track's values, in one person's range and shifted by about `stray`. It
 * is a monotone cubic spline, so it comes to rest at each turn and never overshoots.
 */
function curve(
  track: Track,
  unit: number,
  stray: number,
  { range, pauses, style }: { range: number; pauses: boolean; style: Random },
): Curve {
  const given = typeof track === 'number' ? [track] : track;
  const count = given.length;
  const lap =
    unit === DEGREE && count > 2 ? 360 * Math.round((given[count - 1] - given[0]) / 360) : 0;
  const middle = given.reduce((a, b) => a + b) / count;
  const scale = lap ? 1 : range * Math.exp(0.1 * style.normal());
  const span = Math.max(...given) - Math.min(...given);
  const shift = stray * style.normal();
  const strays = new Map(given.map((value) => [value, 0.05 * span * style.normal()]));
  const keys = given.map((it) => middle + shift + scale * (it - middle) + (strays.get(it) ?? 0));
  const at = (k: number): number => keys[(k + count) % count] + lap * Math.floor(k / count);
  const slopes = keys.map((key, k) => {
    const [into, onward] = [key - at(k - 1), at(k + 1) - key];
    const passes = into * onward > 0 && !(pauses && k === 0);
    return passes ? (2 * into * onward) / (into + onward) : 0;
  });
  return (cycle) => {
    const position = (cycle % 1) * count;
    const k = Math.floor(position);
    const t = position - k;
    const bend = t * (1 - t) * ((1 - t) * slopes[k] - t * slopes[(k + 1) % count]);
    return unit * (keys[k] + (at(k + 1) - keys[k]) * t * t * (3 - 2 * t) + bend);
  };
}

/** The ringing that follows the latest of a track's blows. */
function blow(track: Track | undefined, cycle: number, seconds: number): number {
  if (track === undefined) return 0;
  const sizes = typeof track === 'number' ? [track] : track;
  const position = (cycle % 1) * sizes.length;
  const since = ((position % 1) * seconds) / sizes.length;
  const ringing = 2 * Math.exp(-since / BLOW_SECONDS) * Math.sin(TURN * BLOW_HZ * since);
  return sizes[Math.floor(position)] * ringing;
}
