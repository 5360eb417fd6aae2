/**
 * The attributes of the activity lexicon, in the order of its columns, each with the anchors of its
 * scale from 0 to 10. Amounts of motion grow with the logarithm of acceleration, rhythms with their
 * rate and postures with their angle.
 *
 * @example
 * ACTIVITY_ATTRIBUTES.impact; // 'Jolts through the feet or body: 0 none, ...'
 */
export const ACTIVITY_ATTRIBUTES = {
  /** Acceleration of the whole body. */
  intensity:
    'Acceleration of the whole body: 0 lying, 1 typing, 3.5 vacuuming, 5.5 walking, 8 jogging, 9 jumping',
  /** Rate of the body's rhythm. */
  cadence:
    'Steps or beats of the body a minute, divided by 20: 0 none, 1.5 rowing, 5.5 walking, 8 jogging',
  /** How exactly the main movement repeats. */
  periodicity:
    'How exactly the main movement repeats: 0 never, 2.5 eating, 6 vacuuming, 9 walking, 10 paced by a machine',
  /** Jolts through the feet or body. */
  impact:
    'Jolts through the feet or body: 0 none, 4 walking, 6 walking downstairs, 8 jogging, 10 falling',
  /** Vertical acceleration of the trunk. */
  bounce:
    'Vertical acceleration of the trunk: 0 none, 2 cycling, 4.5 walking, 8 jogging, 10 jumping',
  /** Twisting, swaying and bending of the trunk. */
  trunkMotion:
    'Twisting, swaying and bending of the trunk: 0 none, 3 walking, 5 jogging, 7.5 rowing, 10 burpees',
  /** Stop-and-go motion. */
  bursts: 'Stop-and-go motion: 0 steady, 5 eating, 7 basketball, 10 a single sudden event',
  /** Shaking by a vehicle or a tool. */
  vibration:
    'Shaking by a vehicle or a tool: 0 none, 1.5 elevator, 5 car, 8 motorcycle, 10 jackhammer',
  /** Acceleration of the legs. */
  legMotion:
    'Acceleration of the legs: 0 still, 1 shifting weight, 6 walking, 8 jogging, 10 sprinting',
  /** Share of the time spent taking steps. */
  stepping: 'Share of the time spent taking steps: 0 none, 3.5 housework, 7 basketball, 10 walking',
  /** Speed on foot. */
  pace: 'Speed on foot, over the ground or a belt: 0 none, 2.5 for 3 km/h, 4 for 5 km/h, 7 for 11 km/h, 10 for 25 km/h',
  /** Height lost or gained. */
  verticalTravel: 'Height lost or gained: 0 down stairs, 5 level, 7.5 uphill, 10 up stairs',
  /** Acceleration of the dominant wrist. */
  armMotion:
    'Acceleration of the dominant wrist: 0 still, 2.5 typing, 3.5 eating, 5.5 walking, 8.5 jogging, 10 sprinting',
  /** Main frequency at the wrist. */
  armTempo:
    'Main frequency at the wrist: 0 none, 2.5 for 0.4 Hz, 4.5 for 1 Hz, 6.5 for 2 Hz, 8 for 3 Hz, 9 for 4.5 Hz',
  /** Abruptness of arm movements. */
  armSharpness:
    'Abruptness of arm movements: 0 smooth, 2 walking, 4 typing, 7 catching, 10 clapping',
  /** How far the wrist changes its orientation. */
  wristRotation:
    'How far the wrist changes its orientation: 0 fixed, 1 typing, 3 walking, 5 eating, 9 swimming',
  /** Fine work with the fingers. */
  fingerMotion: 'Fine work with the fingers: 0 none, 4 eating, 7 assembling, 10 typing',
  /** Arms swinging in time with the legs. */
  armSwing:
    'Arms swinging in time with the legs: 0 not at all, 4 moving around, 8 walking, 10 jogging',
  /** Where the hand is along the body. */
  handHeight:
    'Where the hand is along the body: 0 feet, 2 hanging, 4.5 at a desk, 6 chest, 8 face, 10 overhead',
  /** Mean angle of the forearm to gravity. */
  forearmTilt: 'Mean angle of the forearm to gravity: 0 hanging, 5 horizontal, 10 pointing up',
  /** How much the hand is at the face. */
  handToFace: 'How much the hand is at the face: 0 never, 5 eating, 10 brushing teeth',
  /** How far the trunk is from upright. */
  recline: 'How far the trunk is from upright: 0 upright, 1.5 against a chair, 5 lounging, 10 flat',
  /** How far the chest faces the ground. */
  forwardLean:
    'How far the chest faces the ground: 0 not at all, 2.5 writing, 5 for 45°, 10 face down',
  /** Mean angle of the thigh to gravity. */
  thighRaise:
    'Mean angle of the thigh to gravity: 0 standing, 3 walking upstairs, 6 cycling, 9 sitting, 10 horizontal',
  /** How far the body is rolled onto its side. */
  sideLying: 'How far the body is rolled onto its side: 0 not at all, 10 fully',
} as const;

/** The name of one of the lexicon's attributes. */
export type AttributeName = keyof typeof ACTIVITY_ATTRIBUTES;

/** A rating from 0 to 10 for each attribute. */
export type Attributes = Record<AttributeName, number>;

/** The top of every attribute's scale. */
export const TOP_RATING = 10;

/** The attributes' names, in the order of the columns. */
export function attributeNames(): AttributeName[] {
  return Object.keys(ACTIVITY_ATTRIBUTES) as AttributeName[];
}

/** Builds ratings one attribute at a time, keeping each on the scale. */
export function rateEach(rate: (name: AttributeName, column: number) => number): Attributes {
  const rated = attributeNames().map((name, column) => [
    name,
    Math.min(TOP_RATING, Math.max(0, rate(name, column))),
  ]);
  return Object.fromEntries(rated) as Attributes;
}

/** The weighted mean of some ratings; the weights are equal by default. */
export function blend(all: readonly Attributes[], weights = all.map(() => 1)): Attributes {
  const total = weights.reduce((sum, weight) => sum + weight);
  return rateEach((name) => all.reduce((sum, one, i) => sum + weights[i] * one[name], 0) / total);
}

const HAND_POSITION: AttributeName[] = ['handHeight', 'forearmTilt', 'handToFace'];
const BODY_POSITION: AttributeName[] = ['recline', 'forwardLean', 'thighRaise', 'sideLying'];
const ARM_VIGOR: AttributeName[] = ['armMotion', 'armTempo', 'armSharpness', 'wristRotation'];
const SHAKING: AttributeName[] = ['impact', 'bounce', 'trunkMotion', 'vibration'];

/**
 * Which attributes bear on which aspect of a signal. The first five are the aspects that motion
 * features measure. The others are sets that tend to act together, depending on where the sensor is.
 * Going up is not the opposite of going down to an accelerometer, so `verticalTravel` bears only on
 * the asymmetry of the waves.
 */
const ASPECTS: Record<string, AttributeName[]> = {
  posture: [...HAND_POSITION, ...BODY_POSITION],
  vigor: ['intensity', 'cadence', ...SHAKING, 'legMotion', 'pace', ...ARM_VIGOR],
  regularity: ['periodicity', 'bursts', 'stepping', 'impact', 'armSharpness'],
  tempo: ['cadence', 'armTempo', 'periodicity', 'armSharpness', 'impact', 'fingerMotion'],
  asymmetry: ['impact', 'armSharpness', 'bounce', 'intensity', 'verticalTravel'],
  handPosition: HAND_POSITION,
  bodyPosition: BODY_POSITION,
  bodyVigor: ['intensity', 'impact', 'bounce', 'pace'],
  armVigor: ARM_VIGOR,
  repetition: ['periodicity', 'bursts'],
  gait: ['cadence', 'legMotion', 'stepping', 'armSwing', 'pace'],
};

/** The `aspects` of every meaning in the lexicon's space. `''` is for features of any other aspect. */
export function aspectColumns(): Record<string, number[]> {
  const names = attributeNames();
  const all = { '': names.filter((name) => name !== 'verticalTravel'), ...ASPECTS };
  const columnsOf = (listed: AttributeName[]): number[] => listed.map((it) => names.indexOf(it));
  return Object.fromEntries(Object.entries(all).map(([aspect, it]) => [aspect, columnsOf(it)]));
}
