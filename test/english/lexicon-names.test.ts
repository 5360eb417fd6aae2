import fc from 'fast-check';
import { expect, test } from 'vitest';
import { loadActivitySpace } from 'zeroshot-har/english';
import { HarError } from '../../src/base/error.js';

const space = await loadActivitySpace();
const rate = (name) => space.explain(name).attributes;
const distance = (a, b) => {
  const [first, second] = [rate(a), rate(b)];
  return Math.hypot(...Object.keys(first).map((key) => first[key] - second[key]));
};

test.each([
  ['walking', 'walk; Walks; WALKED;  walking ; going for a walk; walk_mod; walk at a normal pace'],
  ['walking', 'walking without a cane; afternoon walk; walking outside'],
  [
    'walking upstairs',
    'Stair_Up; stairsUp; stairup; up stairs; WALKING_UPSTAIRS; ascend the stairs',
  ],
  ['walking downstairs', 'stair down; descended stairs; downstairs walking; climbingdown'],
  ['climbing stairs', 'stairs; climb stairs; stair climbing'],
  ['staying still', 'stay; still; idle; not moving'],
  ['skipping', 'skip; skips; skipped'],
  ['rope jumping', 'skipped rope; jump rope; rope-skipping'],
  ['lying', 'LAYING; lie; lies down'],
  ['standing', 'stood; stand; standing up straight'],
  ['standing up', 'stand up; SIT_TO_STAND; sit2stand; stand from sitting; standup chair'],
  ['sitting down', 'sat down; STAND_TO_SIT; sit from stand'],
  ['sit ups', 'sit-up; situps'],
  ['lie to sit', 'sitting up'],
  ['riding train', 'train'],
  ['exercising', 'training'],
  ['pouring', 'running water'],
  ['cycling', 'rode a bike; bike ride; on_bicycle'],
  ['brushing teeth', 'brushes her teeth; teeth brushing'],
  ['opening door', 'Open Door 1; opens the door'],
  ['stepper', 'exercising on a stepper'],
  ['staying still', 'keeping still; remaining motionless; holding still'],
  ['talking on phone', 'making a phone call; taking a phone call'],
  ['backstroke', 'swimming backstroke; backstroke swimming'],
  ['front crawl', 'swimming freestyle; freestyle'],
  ['forehand', 'tennis forehand; squash forehand'],
  ['bicep curls', 'rope biceps curl; straight bar biceps curl; alternating curls; EZ-bar curl'],
  ['bent over rows', 'one-arm row; wide grip rows'],
  ['rowing', 'row; rowing on a machine'],
  ['deadlifts', 'kettlebell deadlift; a set of deadlifts'],
  ['texting', 'typing on a smartphone'],
  ['putting on jacket', 'putting on a sweater'],
  ['resting', 'resting at the pool; having a rest on the living room floor'],
  ['standing', 'standing with no support'],
  ['standing on bus', 'standing in a bus or metro'],
  ['using touchpad', 'using the touchpad; trackpad'],
  ['off wrist', 'not worn; non-wear; Off_Wrist'],
  ['digging', 'shoveling; shovelling'],
])('%s is also written %s', (entry, names) => {
  for (const name of names.split('; ')) {
    expect(space.explain(name), name).toMatchObject({
      source: 'lexicon',
      entries: [entry],
      attributes: rate(entry),
    });
  }
});

test('inflection, case and word order do not change the meaning at all', () => {
  expect(space.embed('Slowly_Walked')).toEqual(space.embed('walking slowly'));
});

test('modifiers add up, and are reported as written', () => {
  const { entries, modifiers, attributes } = space.explain('jog very slowly uphill on a treadmill');
  expect([entries, modifiers]).toEqual([['jogging'], ['very slowly', 'uphill', 'on treadmill']]);
  expect(attributes).toMatchObject({ verticalTravel: 7.5, intensity: 6.5 });
});

test('a modifier creates no motion that the activity lacks', () => {
  expect(rate('typing fast')).toMatchObject({ impact: 0, pace: 0, cadence: 0 });
  expect(rate('typing fast').armMotion).toBeGreaterThan(rate('typing').armMotion);
});

test.each([
  ['walking at slow speed', 'walking'],
  ['walking on a treadmill with a speed of 4 km/h', 'walking'],
  ['sitting down quietly', 'sitting down'],
  ['standing up from the sofa', 'standing up'],
  ['walking to the car', 'walking'],
  ['walking to the stairs', 'walking'],
  ['running while carrying a box', 'running'],
])('"%s" is a kind of %s', (name, entry) => {
  expect(space.explain(name).entries).toEqual([entry]);
});

test('walking and texting has the legs of one and the hands of the other', () => {
  const both = rate('walking and texting');
  expect(both).toMatchObject({ cadence: 5.5, stepping: 10, fingerMotion: 8, armSwing: 0 });
  expect(rate('texting while walking')).toEqual(both);
});

test('a posture changes only the posture', () => {
  expect(rate('typing while standing')).toEqual({ ...rate('typing'), thighRaise: 0 });
  expect(rate('seated bicep curls')).toEqual({ ...rate('bicep curls'), thighRaise: 9 });
  expect(rate('lying on side reading')).toMatchObject({
    recline: 10,
    sideLying: 10,
    handHeight: 5,
  });
});

test.each([
  ['sitting and standing', 'thighRaise', 4.5],
  ['walking or running', 'intensity', 7],
  ['stand to walk', 'stepping', 5],
])('the activities of "%s" take turns and are averaged', (name, attribute, expected) => {
  expect(rate(name)[attribute]).toBe(expected);
});

test.each([
  ['getting in and out of a car', ['getting into car', 'getting out of car']],
  ['opening and closing a drawer', ['opening drawer', 'closing drawer']],
  ['sitting still and standing', ['sitting', 'standing']],
])('the clauses of "%s" share the words that one leaves out', (name, entries) => {
  expect(space.explain(name)).toMatchObject({ source: 'lexicon', entries });
});

test('stops interrupt an activity, and a bus stop denies none', () => {
  expect(rate('walking with stops')).toEqual(rate('walking intermittently'));
  expect(rate('non-stop walking')).toEqual(rate('walking steadily'));
  expect(space.explain('walking to the bus stop').entries).toEqual(['walking']);
});

test('a device that is off the wrist does not move', () => {
  expect(rate('off wrist')).toMatchObject({ intensity: 0, armMotion: 0, wristRotation: 0 });
});

test('a compound with no vector is guessed from its halves', () => {
  expect(space.explain('jetski').similar.join()).toMatch(/ski/);
});

test('every entry has a text vector', () => {
  const hasText = (name) => space.embed(name).vectors.data.subarray(25).some(Boolean);
  expect(space.activities.filter((name) => !hasText(name))).toEqual([]);
});

test('a meaning says when it was guessed, and from what', () => {
  expect(space.embed('walking briskly').guess).toBeUndefined();
  expect(space.embed('playing harp').guess).toMatch(/"playing harp" is not in .* "playing flute"/);
  expect(space.embed('setting').guess).toMatch(/Did you mean "sitting"/);
  expect(space.describe('playing harp', { thighRaise: 9 }).guess).toBeUndefined();
});

test('a name that looks misspelled can still be described', () => {
  expect(space.withMeaning('siting', { like: 'inspecting' }).explain('siting').source).toBe('user');
});

test('an entry with other words is partly predicted, and says so', () => {
  expect(space.explain('eating noodles')).toMatchObject({
    source: 'predicted',
    entries: ['eating'],
    otherWords: ['noodles'],
  });
  expect(distance('eating noodles', 'eating pasta')).toBeLessThan(2);
  expect(distance('walking in the forest', 'walking')).toBeLessThan(2);
  expect(distance('running a shop', 'running')).toBeGreaterThan(6);
  expect(space.explain('oiling a bicycle').entries).toEqual([]);
});

test('a name outside the lexicon is predicted from similar names', () => {
  const { source, entries, similar, attributes } = space.explain('playing harp');
  expect([source, entries]).toEqual(['predicted', []]);
  expect(similar.join()).toMatch(/violin|flute|piano/);
  expect(attributes.fingerMotion).toBeGreaterThan(5);
  expect(attributes.stepping).toBeLessThan(2);
});

test.each(['not walking', 'non-walking', 'no_fall', 'stop running', "isn't eating"])(
  '"%s" is refused instead of being read as its opposite',
  (name) => expect(() => space.embed(name)).toThrow(/what is not being done/),
);

test.each([
  [
    'joging uphill',
    'No word vector for "joging" in activity "joging uphill". Did you mean "jogging"?',
  ],
  ['walking slowy', /"slowy".*Did you mean "slowly"/],
  ['siting', /looks misspelled. Did you mean "sitting"/],
  ['Siting_Down', /Did you mean "sitting down"/],
  ['hoping', /Did you mean "hopping"/],
  ['qqzzxxkk', /describe the activity by attributes/],
  ['10', /no word that names an activity/],
  ['', /must be text/],
  [undefined, /must be text/],
  ['walk '.repeat(21), /too long/],
])('%j is a clear error', (name, message) => {
  expect(() => space.embed(name)).toThrow(message);
});

test('any string of familiar words gives ratings on the scale or a HarError', () => {
  const word = fc.constantFrom(
    ...'walking sit eating and while or to on in the very slowly uphill not without 0 km/h'.split(
      ' ',
    ),
    ...'playing carrying speed constructor __proto__ toString 🙂'.split(' '),
  );
  fc.assert(
    fc.property(fc.array(word, { minLength: 1, maxLength: 7 }), (words) => {
      try {
        return Object.values(rate(words.join(' '))).every((value) => value >= 0 && value <= 10);
      } catch (error) {
        return error instanceof HarError;
      }
    }),
    { numRuns: 400, seed: 1 },
  );
}, 30_000);
