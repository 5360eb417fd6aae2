import type { Random } from '../numeric/random.js';
import { GRAVITY } from '../signal/units.js';
import { bursts, DEGREE, TURN, wander, type Pose } from './pose.js';

/** How a limb or the trunk is held and swung, like a pendulum with the sensor at its end. */
interface Swing {
  /** Degrees from hanging straight down; 90 is level. */
  pitch: number;
  /** Degrees by which the forearm is bent up from that line. */
  elbow?: number;
  /** Degrees of twist about its own length. */
  roll?: number;
  /** Degrees to either side of `pitch`. */
  swing?: number;
  /** Cycles per beat of the activity: an arm swings once in two steps. Default 1. */
  perBeat?: number;
  /** The m/s² of a to-and-fro along the limb. */
  stroke?: number;
  /** The m/s² of a to-and-fro sideways. */
  sideways?: number;
  /** The m/s² of irregular motion. */
  fidget?: number;
  /** The m/s² of quick motion across the limb that comes in bursts. */
  taps?: number;
}

/** An everyday activity, as steady oscillations. */
export interface Rhythm {
  /** Beats per second: steps, strokes or repetitions. */
  beatHz: number;
  /** The m/s² by which the whole body rises and falls at each beat. */
  bounce?: number;
  /** From 0 for a smooth beat to 1 for a hard landing. */
  impact?: number;
  /** Meters from the floor to the hips. Default 0.95. */
  height?: number;
  wrist: Swing;
  body: Swing;
}

const UPRIGHT: Swing = { pitch: 3, fidget: 0.04 };
const SEATED: Swing = { pitch: 28, fidget: 0.02 };

const sitting: Rhythm = {
  beatHz: 0.25,
  height: 0.5,
  wrist: { pitch: 72, roll: 65, fidget: 0.03 },
  body: SEATED,
};

function gait(beatHz: number, bounce: number, impact: number, arm: Swing, lean: number): Rhythm {
  return {
    beatHz,
    bounce,
    impact,
    wrist: { perBeat: 0.5, fidget: 0.12 * bounce, ...arm },
    // On one hip, the steps of that side land harder.
    body: {
      pitch: lean,
      swing: 6 + bounce / 2,
      perBeat: 0.5,
      stroke: 0.55 * bounce,
      sideways: 0.7 * bounce,
      fidget: 0.3 * bounce,
    },
  };
}

/** The everyday activities, on which people differ little. */
export function rhythms(): Record<string, Rhythm> {
  return {
    walking: gait(1.85, 2.6, 0.45, { pitch: 10, swing: 20 }, 4),
    jogging: gait(2.65, 9, 0.45, { pitch: 0, elbow: 88, swing: 16 }, 8),
    running: gait(3, 11.5, 0.55, { pitch: 0, elbow: 95, swing: 21 }, 12),
    'walking upstairs': gait(1.5, 2.5, 0.2, { pitch: 28, swing: 12 }, 14),
    'walking downstairs': gait(2, 3.8, 0.8, { pitch: 20, swing: 8 }, 2),
    resting: { ...sitting, wrist: { pitch: 80, roll: 75, fidget: 0.015 } },
    sitting,
    standing: { beatHz: 0.25, wrist: { pitch: 8, fidget: 0.07 }, body: UPRIGHT },
    lying: {
      beatHz: 0.22,
      height: 0.2,
      wrist: { pitch: 100, roll: -40, fidget: 0.008 },
      body: { pitch: -86, fidget: 0.008 },
    },
    cycling: {
      beatHz: 2.4,
      bounce: 0.5,
      wrist: { pitch: 55, roll: 60, sideways: 0.4, perBeat: 0.5, fidget: 0.9 },
      body: { pitch: 38, swing: 9, perBeat: 0.5, fidget: 0.5 },
    },
    jumping: { ...gait(2.05, 12, 0.6, { pitch: 35, swing: 6, perBeat: 1 }, 3), body: UPRIGHT },
    rowing: {
      beatHz: 0.45,
      height: 0.35,
      wrist: { pitch: 85, roll: 80, swing: 10, stroke: 4.5, fidget: 0.3 },
      body: { pitch: 10, swing: 28, fidget: 0.2 },
    },
    typing: { ...sitting, wrist: { pitch: 92, roll: 80, fidget: 0.1, taps: 0.4 } },
    'brushing teeth': {
      beatHz: 4.4,
      wrist: { pitch: 130, roll: 25, stroke: 1.6, sideways: 2.8, fidget: 0.1, taps: 0.3 },
      body: { ...UPRIGHT, sideways: 0.15 },
    },
    clapping: {
      beatHz: 2.9,
      impact: 1,
      wrist: { pitch: 110, sideways: 9, stroke: 2, fidget: 0.7 },
      body: { ...UPRIGHT, stroke: 0.2 },
    },
    waving: {
      beatHz: 1.9,
      wrist: { pitch: 160, swing: 16, fidget: 0.3 },
      body: { ...UPRIGHT, sideways: 0.2 },
    },
    drinking: { ...sitting, beatHz: 0.18, wrist: { pitch: 115, swing: 32, fidget: 0.12 } },
    stirring: {
      beatHz: 1.6,
      wrist: { pitch: 78, roll: 30, stroke: 2.4, sideways: 2.4, fidget: 0.2 },
      body: { ...UPRIGHT, sideways: 0.1 },
    },
    boxing: {
      beatHz: 1.3,
      bounce: 1.2,
      impact: 0.9,
      wrist: { pitch: 115, roll: 45, swing: 18, stroke: 14, fidget: 1.5 },
      body: { pitch: 10, swing: 5, sideways: 1.2, fidget: 0.5 },
    },
    'kettlebell swing': {
      beatHz: 0.65,
      bounce: 2,
      wrist: { pitch: 35, roll: 80, swing: 55, fidget: 0.3 },
      body: { pitch: 32, swing: 30, fidget: 0.2 },
    },
  };
}

/** One take of an everyday activity in one person's style, as a function of time. */
export function playRhythm(
  movement: Rhythm,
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
