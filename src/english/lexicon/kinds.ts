import type { Attributes } from './attributes.js';
import { applyModifier, isInLexicon } from './interpret.js';
import { FAST, hasEffect, MODERATE } from './modifiers.js';
import type { ParsedName } from './parse.js';

/**
 * The lexicon's general names, each with the entries that are kinds of it or that people use it
 * for. A kind's own kinds count too. Model-labelled, like the ratings.
 */
export const KINDS: Readonly<Record<string, string>> = {
  standing: 'standing in elevator, leaning, waiting',
  sitting: 'reclining, slouching, sitting on floor, idle hands',
  lying: 'lying on back, lying on side, lying on stomach, sleeping',
  sleeping: 'lying',
  'staying still': 'standing, sitting, lying, kneeling, resting',
  resting: 'staying still, reading, scrolling, watching tv',
  walking: 'treadmill, strolling, power walking, hiking, uphill, downhill',
  'climbing stairs': 'walking upstairs, walking downstairs',
  jogging: 'running, running in place',
  running: 'jogging, sprinting, trail running',
  jumping: 'hopping, rope jumping, trampolining, tuck jumps, squat jumps, box jumps, jumping jacks',
  'changing posture':
    'standing up, sitting down, sit to lie, lie to sit, stand to lie, lie to stand',
  cycling: 'cycling upright, cycling recumbent, mountain biking',
  exercising:
    'weightlifting, push ups, sit ups, crunches, burpees, jumping, high knees, rowing, elliptical',
  weightlifting:
    'squats, lunges, deadlifts, bench press, shoulder press, bicep curls, tricep extensions, lateral raises, front raises, chest fly, lat pulldowns, seated rows, bent over rows, upright rows, kettlebell swings, clean and jerk, thrusters',
  'playing basketball': 'dribbling basketball, shooting basketball, chest pass, layup',
  'playing soccer': 'kicking ball, dribbling soccer ball',
  'playing volleyball': 'volleyball spike, volleyball serve, volleyball pass, volleyball set',
  'playing tennis': 'forehand, backhand, tennis serve, volley, smash',
  'playing golf': 'golf swing, golf putt, golf chip',
  'playing baseball': 'batting, throwing, playing catch',
  boxing: 'jab, hook punch, uppercut',
  swimming: 'breaststroke, backstroke, butterfly stroke, sidestroke, dog paddle',
  'computer work': 'typing, using mouse, using touchpad',
  'desk work': 'computer work, writing, reading',
  eating: 'eating soup, eating pasta, eating with knife and fork, eating chips, eating sandwich',
  cooking: 'chopping, slicing, peeling, stirring, whisking, kneading, frying, pouring',
  housework:
    'vacuuming, sweeping, mopping, scrubbing, wiping, cleaning windows, dusting, washing dishes, ironing, folding clothes',
  gardening: 'weeding, digging, raking, pruning',
  grooming: 'brushing teeth, washing face, combing hair, shaving',
  dressing:
    'putting on jacket, taking off jacket, putting on trousers, putting on shoes, taking off shoes',
};

/**
 * The ratings of all that a name covers beside its own meaning: doing it slowly or fast, the kinds of
 * a general name, and both sides of "walk or run". One that says how it is done covers nothing more.
 *
 * @param rate Gives the ratings of an entry's main name.
 */
export function kindsOf(parsed: ParsedName, rate: (name: string) => Attributes): Attributes[] {
  const { matches, modifiers, kmPerHour, alternating } = parsed;
  const isNarrowed = modifiers.some(({ modifier }) => hasEffect(modifier) || modifier === MODERATE);
  if (!isInLexicon(parsed) || isNarrowed || kmPerHour !== undefined) return [];
  if (matches.length > 1 && !alternating) return [];
  if (matches.some(({ entry }) => entry.texts))
    return matches.flatMap((it) => it.entry.kinds ?? []);
  const names = new Set(matches.map(({ entry }) => entry.names[0]));
  for (const name of names) KINDS[name]?.split(', ').forEach((kind) => names.add(kind));
  const speeds = matches.flatMap(({ entry }) =>
    [-1, 1].map((degree) => applyModifier(entry.attributes, FAST, degree)),
  );
  return [...speeds, ...[...names].map(rate)];
}
