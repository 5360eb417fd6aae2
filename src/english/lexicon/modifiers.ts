import type { Attributes } from './attributes.js';

/** Words that change how an activity is done. Model-labelled, like the activities. */
export interface Modifier {
  /** Its spellings, separated by commas. The first is the one that is reported. */
  names: string;
  /** Changes to motion that is already there: "fast" gives typing no footsteps. */
  vary?: Partial<Attributes>;
  /** Changes that apply to any activity. */
  shift?: Partial<Attributes>;
  /** Ratings that replace the activity's own. */
  set?: Partial<Attributes>;
}

/** Whether a modifier changes any rating. */
export function hasEffect({ vary, shift, set }: Modifier): boolean {
  return Boolean(vary ?? shift ?? set);
}

/** Words that multiply the changes of the modifier after them. */
export const DEGREES: Record<string, number> = {
  very: 1.5,
  really: 1.5,
  extremely: 2,
  fairly: 0.75,
  quite: 0.75,
  slightly: 0.5,
};

/** The modifier that a stated speed, such as "6 km/h", applies in proportion. */
// prettier-ignore
export const FAST: Modifier = {
  names: 'fast, quickly, quick, rapidly, rapid, faster, hurriedly, swiftly, high speed, in a hurry',
  vary: { intensity: 1, cadence: 0.8, periodicity: 0.3, impact: 1.2, bounce: 1.2, trunkMotion: 0.8, legMotion: 1, pace: 1.2, armMotion: 1.1, armTempo: 0.6, armSharpness: 0.8, wristRotation: 0.6, armSwing: 1 },
};

/** It changes no rating, but a name with it no longer covers the slow and the fast kinds. */
export const MODERATE: Modifier = {
  names:
    'moderately, moderate, mod, medium, normally, normal, regular, usual, comfortable, average',
};

/** The gear and grips of a gym. After them "row" and "fly" are lifts, and no way to travel. */
export const EQUIPMENT: Modifier = {
  names:
    'cable, rope, bar, ez, smith, machine, leverage, lever, band, banded, resistance band, kettlebell, trx, bodyweight, assisted, with cable, with rope, with bar, with band, with resistance band, with kettlebell, on machine, wide grip, close grip, narrow grip, reverse grip, neutral grip, underhand, overhand, angled, alternating, alternate, one arm, single arm, two arm, one leg, single leg',
};

/** What any of {@link PLACES} comes to, after a preposition of place. */
export const SOMEWHERE: Modifier = { names: 'somewhere' };

/** Rooms, buildings and furniture, which leave an activity as it is. */
export const PLACES =
  `room bedroom bathroom living classroom house apartment building lab laboratory hall school campus
  town city garden yard park store shop mall station court field pitch pool poolside sidewalk
  pavement path wall window sink counter desk table bed chair sofa couch bench stool seat armchair
  mat carpet floor`.split(/\s+/);

/** Every modifier. Postures need none: "while sitting" joins the activity "sitting". */
// prettier-ignore
export const MODIFIERS: readonly Modifier[] = [
  // Speed and effort
  FAST,
  { names: 'briskly, brisk',
    vary: { intensity: 0.8, cadence: 0.6, periodicity: 0.3, impact: 1, bounce: 1, trunkMotion: 0.6, legMotion: 0.8, pace: 1, armMotion: 0.9, armTempo: 0.5, armSharpness: 0.6, wristRotation: 0.5, armSwing: 1 } },
  { names: 'slowly, slow, slower, leisurely, low speed',
    vary: { intensity: -1, cadence: -0.9, periodicity: -0.6, impact: -1.1, bounce: -1.1, trunkMotion: -0.6, legMotion: -1, pace: -1.2, armMotion: -1.1, armTempo: -0.6, armSharpness: -0.8, wristRotation: -0.6, armSwing: -1.2 } },
  { names: 'vigorously, vigorous, hard, intensely, intense, energetically, strenuous, high intensity, high resistance',
    vary: { intensity: 1, cadence: 0.5, impact: 1, bounce: 1, trunkMotion: 1.2, legMotion: 1, pace: 0.8, armMotion: 1.2, armTempo: 0.5, armSharpness: 1.5, wristRotation: 0.6 } },
  { names: 'gently, gentle, lightly, light, easy, softly, carefully, quietly, calmly, casually, casual, relaxed, low intensity, low resistance',
    vary: { intensity: -0.7, cadence: -0.4, impact: -1.2, bounce: -0.8, trunkMotion: -0.6, legMotion: -0.6, pace: -0.6, armMotion: -0.8, armTempo: -0.4, armSharpness: -1.5 } },
  MODERATE,
  { names: 'steadily, steady, continuously, repeatedly, rhythmically, nonstop, non stop, uninterrupted',
    vary: { periodicity: 1.5, bursts: -2 } },
  { names: 'intermittently, irregularly, stop and go, in traffic, in crowd, intermittent, interrupted, with stops, with pauses, with breaks, with rests, with interruptions, with frequent stops, with short stops, with occasional stops, stop and start, start and stop, on and off',
    vary: { periodicity: -2 }, shift: { bursts: 3 } },
  { names: 'once, one time, twice',
    vary: { periodicity: -8 }, shift: { bursts: 7 } },

  // Direction and ground
  { names: 'uphill, up hill, incline, inclined, upslope, up slope, up ramp, up mountain, upward',
    vary: { cadence: -0.2, impact: -0.6, bounce: 0.2, trunkMotion: 0.5, pace: -0.4 }, shift: { verticalTravel: 2.5, forwardLean: 1, thighRaise: 1 } },
  { names: 'downhill, down hill, decline, downslope, down slope, down ramp, down mountain, downward',
    vary: { intensity: 0.3, cadence: 0.3, impact: 1.3, bounce: 0.8, armSharpness: 0.5 }, shift: { verticalTravel: -2.5, forwardLean: -0.5 } },
  { names: 'upstairs, up stairs',
    vary: { cadence: -0.5, periodicity: -1, impact: -1, bounce: 0.5, pace: -2, armSwing: -2 }, shift: { verticalTravel: 5, forwardLean: 1, thighRaise: 2 } },
  { names: 'downstairs, down stairs',
    vary: { intensity: 0.5, cadence: 0.5, periodicity: -1.5, impact: 2, bounce: 1.5, pace: -1.5, armSwing: -3 }, shift: { verticalTravel: -5, thighRaise: 1 } },
  { names: 'backwards, in reverse',
    vary: { intensity: -0.5, periodicity: -1, impact: -1, legMotion: -0.5, pace: -1.5, armMotion: -0.8, armSwing: -3 }, shift: { forwardLean: -0.5 } },
  { names: 'sideways, laterally',
    vary: { periodicity: -1, pace: -1.5, armSwing: -5 } },
  { names: 'in circles, in a circle, zigzag, around, clockwise, counterclockwise',
    vary: { periodicity: -1, trunkMotion: 0.8, pace: -0.5 }, shift: { bursts: 1 } },
  { names: 'in place, on the spot, stationary',
    vary: { impact: -0.5, armSwing: -1.5 }, set: { pace: 0, vibration: 0 } },
  { names: 'on treadmill, treadmill',
    vary: { periodicity: 2, bursts: -4, impact: -0.3, trunkMotion: -0.3 }, shift: { vibration: 0.5 } },
  { names: 'on uneven ground, on rough ground, off road, on trail, on gravel, on cobblestones',
    vary: { periodicity: -1.5, trunkMotion: 1, pace: -0.5, vibration: 3 }, shift: { bursts: 1 } },
  { names: 'on sand, on snow, in snow, in mud, on beach, on grass',
    vary: { cadence: -0.3, periodicity: -0.8, impact: -1.2, trunkMotion: 0.5, pace: -0.7 } },
  { names: 'in water, in pool, underwater',
    vary: { intensity: -1.5, cadence: -2.5, impact: -4, bounce: -2.5, pace: -2.5, armTempo: -1.5, armSharpness: -2 } },

  // Vehicles
  { names: 'in car, in vehicle, on bus, in bus, on train, in train, on subway, on tram, on plane',
    shift: { intensity: 1, bounce: 1, bursts: 1, armMotion: 0.5 }, set: { vibration: 5 } },
  { names: 'in elevator, in lift, on escalator',
    vary: { pace: -2, stepping: -1.5, intensity: -0.5, legMotion: -0.5, impact: -1, armSwing: -1.5 }, shift: { bounce: 0.3, bursts: 0.5 }, set: { vibration: 1.5 } },

  // Loads and hands
  { names: 'carrying, carrying box, carrying load, holding box, with load, with box',
    vary: { pace: -0.5, bounce: -0.4, armMotion: -1, wristRotation: -2 }, set: { armSwing: 0, handHeight: 4, forearmTilt: 4.5 } },
  { names: 'carrying bag, carrying groceries, with bag, with groceries, with suitcase, holding bag',
    vary: { armMotion: -1, wristRotation: -2, armSwing: -5 }, set: { handHeight: 2, forearmTilt: 0.5 } },
  { names: 'with backpack, carrying backpack, wearing backpack',
    vary: { impact: 0.4, trunkMotion: -0.5, pace: -0.3 }, shift: { forwardLean: 1 } },
  { names: 'with weights, weighted, heavy, with dumbbells, dumbbell, with barbell, barbell',
    vary: { cadence: -0.4, armTempo: -0.4, impact: 0.3, armSwing: -2 } },
  { names: 'with hands in pockets, hands in pockets',
    vary: { armMotion: -0.5, wristRotation: -1.5 }, set: { armSwing: 0, handHeight: 2.5, forearmTilt: 2 } },
  { names: 'holding handrail, with handrail, holding rail',
    vary: { armMotion: -1.5, impact: -0.5 }, set: { armSwing: 1, handHeight: 4, forearmTilt: 4 } },
  { names: 'with phone, holding phone, holding cup',
    vary: { armMotion: -1, wristRotation: -2 }, set: { armSwing: 0.5, handHeight: 5, forearmTilt: 6 } },
  { names: 'overhead, above head',
    set: { handHeight: 9.5, forearmTilt: 9 } },
  { names: 'upright',
    vary: { recline: -3, forwardLean: -2 } },
  { names: 'leaning forward, bent over, hunched',
    vary: { recline: -3 }, shift: { forwardLean: 3 } },
  { names: 'leaning back, reclined, recumbent',
    vary: { forwardLean: -4 }, shift: { recline: 3 } },
  { names: 'on back, face up',
    set: { recline: 10, forwardLean: 0, sideLying: 0 } },
  { names: 'on side, on left side, on right side',
    set: { recline: 10, sideLying: 10 } },
  { names: 'on stomach, on belly, face down',
    set: { recline: 10, forwardLean: 10, sideLying: 0 } },
  { names: 'in bed',
    set: { recline: 8, forwardLean: 0, thighRaise: 10 } },

  // Words that change nothing a sensor feels
  { names: 'forward, straight, level, flat, on flat ground, on level ground, on ground, on floor, on road, on street, on track' },
  { names: 'outdoors, outside, indoors, inside, in park, at home, at work, to work, in office, at desk, at table, in kitchen, at gym, in gym, in hallway, in corridor, in parking lot' },
  { names: 'doing, do, playing, play, played, practicing, practice, exercising, exercise, training, workout, session, class, activity, activities, game, match, performing, going, go, went, using, use, person, someone' },
  { names: 'having, taking, keeping, remaining, staying, being, movement, motion, rep, repetition, set of' },
  { names: 'left, right, left hand, right hand, left arm, right arm, left leg, right leg, both hands, both arms, one hand, two hands, one handed, two handed, with right hand, with left hand, with both hands, with one hand, no hands, hands free, barefoot, manually, alone, morning, afternoon, evening, daily' },
  { names: 'still, idle, motionless' },
  EQUIPMENT,
];
