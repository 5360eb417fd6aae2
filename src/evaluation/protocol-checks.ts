import * as v from 'valibot';
import { quoteAll } from '../base/checks.js';
import { countSchema, positiveSchema } from '../base/part.js';
import type { Protocol } from './protocol.js';

/** The fields of each task. */
export function protocolSchema(): v.GenericSchema<unknown, Protocol> {
  const name = v.pipe(v.string(), v.nonEmpty('a name is empty'));
  // valibot's record() drops keys such as "constructor", which are valid ids here.
  const names = v.custom<Record<string, string>>(
    (value) =>
      typeof value === 'object' &&
      value !== null &&
      !Array.isArray(value) &&
      Object.keys(value).length > 0 &&
      Object.values(value).every((entry) => v.is(name, entry)),
    'expected ids with their names, like { "stUp": "stair up" }, or { "walk": "walk" } to keep a label as it is',
  );
  const person = v.pipe(v.union([v.string(), countSchema()]), v.transform(String));
  const people = v.pipe(
    v.array(person),
    v.nonEmpty('expected at least one person; to hold nobody out, name another "split"'),
  );
  const dataset = v.optional(v.string());
  const windowed = {
    dataset,
    rateHz: v.optional(positiveSchema()),
    window: v.optional(v.object({ seconds: positiveSchema(), stepSeconds: positiveSchema() })),
    activities: names,
  };
  const sides = {
    testSubjects: v.optional(people),
    allowLeaks: v.optional(v.array(v.picklist(['classes', 'samples']))),
    maxWindowsPerActivity: v.optional(countSchema(1)),
  };
  return v.variant('task', [
    v.object({
      task: v.literal('zero-shot'),
      ...windowed,
      folds: v.pipe(v.array(v.array(name)), v.nonEmpty('expected at least one fold')),
      ...sides,
      split: v.optional(v.picklist(['by-person', 'same-people'])),
    }),
    v.object({
      task: v.literal('supervised'),
      ...windowed,
      ...sides,
      split: v.optional(v.picklist(['by-person', 'leaky-random-windows'])),
    }),
    v.object({
      task: v.literal('few-shot'),
      ...windowed,
      testSubjects: people,
      shots: countSchema(1),
      reservedWindows: countSchema(1),
    }),
    v.object({
      task: v.literal('pretrained'),
      ...windowed,
      placement: v.picklist(['wrist', 'body']),
    }),
    v.object({
      task: v.literal('open-world'),
      ...windowed,
      declared: v.picklist(['taught', 'named', 'trained']),
      placement: v.optional(v.picklist(['wrist', 'body'])),
      episodes: v.optional(countSchema(1)),
      testSubjects: sides.testSubjects,
      maxWindowsPerActivity: sides.maxWindowsPerActivity,
    }),
    v.object({
      task: v.literal('events'),
      dataset,
      frameRateHz: positiveSchema(),
      events: names,
      testSubjects: people,
      toleranceSeconds: positiveSchema(),
      exclusionSeconds: positiveSchema(),
    }),
  ]);
}

/** Other fields are free for notes, but a misspelt optional one would silently change the test. */
export function misspeltField(given: object, known: Protocol): string | undefined {
  const loosely = (field: string): string => field.toLowerCase().replace(/[^a-z]|s$/g, '');
  for (const field of Object.keys(given).filter((key) => !Object.hasOwn(known, key))) {
    const meant = ['dataset', 'rateHz', 'window', 'testSubjects', 'split'].find(
      (optional) => optional !== field && loosely(optional) === loosely(field),
    );
    if (meant) return `there is no field "${field}". Did you mean "${meant}"?`;
  }
  return undefined;
}

/** What is wrong between fields that are each well formed, if anything. */
export function contradiction(protocol: Protocol): string | undefined {
  if (protocol.task === 'few-shot' && protocol.shots > protocol.reservedWindows) {
    return `shots (${protocol.shots}) is above reservedWindows (${protocol.reservedWindows}), so shown windows would also be queried.`;
  }
  if ('split' in protocol && (protocol.split ?? 'by-person') !== 'by-person') {
    if (protocol.testSubjects) {
      return `the split "${protocol.split}" holds no people out; remove it or testSubjects.`;
    }
  }
  if (protocol.task === 'open-world') {
    const { declared, episodes, testSubjects, maxWindowsPerActivity } = protocol;
    const foreign = declared === 'trained' ? { episodes } : { testSubjects, maxWindowsPerActivity };
    const field = Object.entries(foreign).find(([, value]) => value !== undefined)?.[0];
    if (field) return `${field} does not apply where activities are "${declared}".`;
  }
  if (protocol.task !== 'zero-shot') return undefined;
  const names = [...new Set(Object.values(protocol.activities))];
  for (const [index, fold] of protocol.folds.entries()) {
    const problem = foldProblem(fold, names);
    if (problem) return `fold ${index + 1} ${problem}`;
  }
  return undefined;
}

function foldProblem(fold: string[], names: string[]): string | undefined {
  const strangers = fold.filter((name) => !names.includes(name));
  if (strangers.length > 0) {
    return `holds ${quoteAll(strangers)}, but the activities are named ${quoteAll(names)}.`;
  }
  if (new Set(fold).size < fold.length) return `names an activity twice: ${quoteAll(fold)}.`;
  if (fold.length < 2)
    return 'needs at least 2 activities, since a lone candidate is always right.';
  if (fold.length === names.length) return 'holds every activity, which leaves none to train on.';
  return undefined;
}
