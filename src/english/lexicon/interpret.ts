import { HarError } from '../../base/error.js';
import { blend, rateEach, TOP_RATING, type AttributeName, type Attributes } from './attributes.js';
import { FAST, hasEffect, type Modifier } from './modifiers.js';
import type { ParsedName } from './parse.js';
import type { Predicted } from './predict.js';

/** What a name was taken to mean. */
export interface Explanation {
  /**
   * Where the ratings come from: the lexicon alone, your own description, or, for a name with words
   * that the lexicon lacks, at least partly a prediction from its text vector.
   */
  source: 'lexicon' | 'predicted' | 'user';
  /** The main names of the entries that were matched: none, one, or one for each activity named. */
  entries: string[];
  /** The words that were read as modifiers. */
  modifiers: string[];
  /** The words that are neither. */
  otherWords: string[];
  /** For a prediction, the three entries with the most similar names. */
  similar: string[];
  /** The ratings, from 0 to 10. */
  attributes: Attributes;
}

/** An explanation, and the phrases that stand for the name in the text encoder. */
export type Interpretation = Explanation & { texts: string[] };

// An entry's share against the prediction. An object may change everything, as in "running a shop";
// a setting seldom does. Chosen by leaving entries out.
const SHARE_WITH_OBJECT = 0.25;
const SHARE_WITH_SETTING = 0.75;

const POSTURE: AttributeName[] = ['recline', 'forwardLean', 'thighRaise', 'sideLying'];
// prettier-ignore
const HANDS: AttributeName[] = [
  'armSharpness', 'wristRotation', 'fingerMotion', 'armSwing', 'handHeight', 'forearmTilt', 'handToFace',
];

/** Whether the lexicon accounts for every word of a name. */
export function isInLexicon({ matches, objects, setting }: ParsedName): boolean {
  return matches.length > 0 && objects.length + setting.length === 0;
}

/** Rates a parsed name. `predict` is called only for one that is outside the lexicon. */
export function interpret(
  name: string,
  parsed: ParsedName,
  predict: () => Predicted,
): Interpretation {
  checkMeaningful(name, parsed);
  const { matches, modifiers, objects, setting, kmPerHour } = parsed;
  const predicted = isInLexicon(parsed) ? undefined : predict();
  const isUsers = matches.some(({ entry }) => entry.texts);
  const texts = [
    ...matches.flatMap(({ entry, spelling }) => entry.texts ?? [entry.names[0], spelling]),
    ...(predicted ? [parsed.core] : []),
    ...modifiers
      .filter(({ modifier }) => hasEffect(modifier))
      .map(({ modifier }) => modifier.names.split(', ')[0]),
  ];
  return {
    source: predicted ? 'predicted' : isUsers ? 'user' : 'lexicon',
    entries: [...new Set(matches.map(({ entry }) => entry.names[0]))],
    modifiers: [
      ...modifiers.map(({ words }) => words.join(' ')),
      ...(kmPerHour === undefined ? [] : [`${Number(kmPerHour.toFixed(1))} km/h`]),
    ],
    otherWords: [...objects, ...setting],
    similar: predicted?.neighbors.slice(0, 3).map(({ names }) => names[0]) ?? [],
    attributes: modify(rate(parsed, predicted, isUsers), parsed),
    texts: [...new Set(texts)],
  };
}

/** The ratings of a name's activities, before its modifiers. */
function rate(parsed: ParsedName, predicted: Predicted | undefined, isUsers: boolean): Attributes {
  const all = parsed.matches.map(({ entry }) => entry.attributes);
  if (predicted && all.length === 0) return predicted.attributes;
  const joined = parsed.alternating ? blend(all) : all.reduce(together);
  // The prediction knows nothing of a user's description, and would undo it.
  if (!predicted || isUsers) return joined;
  const share = parsed.objects.length > 0 ? SHARE_WITH_OBJECT : SHARE_WITH_SETTING;
  return blend([joined, predicted.attributes], [share, 1 - share]);
}

function checkMeaningful(name: string, { matches, core, negated }: ParsedName): void {
  const activity = `The activity ${JSON.stringify(name)}`;
  if (negated) {
    throw new HarError(
      'unknown-name',
      `${activity} says what is not being done, which has no motion of its own. Name what is done instead, like "standing"; windows that fit no activity get the label null.`,
    );
  }
  if (core === '' && matches.length === 0) {
    throw new HarError(
      'unknown-name',
      `${activity} has no word that names an activity. Name it in words, like "open door", or describe it by attributes.`,
    );
  }
}

/** Applies a name's modifiers and its stated speed. */
function modify(attributes: Attributes, { modifiers, kmPerHour }: ParsedName): Attributes {
  let result = attributes;
  if (kmPerHour !== undefined && attributes.stepping >= 8) {
    // The curve through the anchors of the pace scale.
    const pace = 3.5 * Math.log(Math.min(Math.max(kmPerHour, 1.5), 25)) - 1.4;
    result = {
      ...applyModifier(result, FAST, (pace - result.pace) / (FAST.vary?.pace ?? 1)),
      pace,
    };
  }
  return modifiers.reduce(
    (sum, { modifier, degree }) => applyModifier(sum, modifier, degree),
    result,
  );
}

/** Ratings as a modifier changes them, `degree` times over. */
export function applyModifier(
  attributes: Attributes,
  { vary, shift, set }: Modifier,
  degree: number,
): Attributes {
  return rateEach((name) => {
    const value = attributes[name];
    const change = degree * (vary?.[name] ?? 0);
    // A change fades toward the ends of the scale: nothing comes of nothing, and a sprint has no room.
    const room = Math.min(1, value / 4, change > 0 ? (TOP_RATING - value) / 2.5 : 1);
    return set?.[name] ?? value + change * room + degree * (shift?.[name] ?? 0);
  });
}

/** Two activities at once. Those that use the same limbs can only take turns, and are averaged. */
function together(a: Attributes, b: Attributes): Attributes {
  return doneWhile(a, b) ?? doneWhile(b, a) ?? blend([a, b]);
}

/** A task done in a posture or on the move, if `body` is either. */
function doneWhile(body: Attributes, task: Attributes): Attributes | undefined {
  if (isPosture(task)) return undefined;
  if (isPosture(body) && task.stepping < 5) {
    // Someone upright still leans toward their work.
    const kept = body.recline > 2 || task.recline > 2 ? POSTURE : ['thighRaise', 'sideLying'];
    return rateEach((name) => (kept.includes(name) ? body[name] : task[name]));
  }
  const carries = body.legMotion >= 4 || (body.vibration >= 3 && task.vibration === 0);
  if (!carries || task.legMotion > 2) return undefined;
  // The hands do the task, and the wrist still feels the body under it.
  return {
    ...rateEach((name) => (HANDS.includes(name) ? task[name] : body[name])),
    armMotion: Math.max(task.armMotion, Math.min(body.armMotion, body.intensity) - 1),
    armTempo: (task.armTempo + body.armTempo) / 2,
  };
}

function isPosture({ intensity, armMotion, fingerMotion }: Attributes): boolean {
  return intensity <= 1 && armMotion <= 1 && fingerMotion === 0;
}
