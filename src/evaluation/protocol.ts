import * as v from 'valibot';
import { checkKnownOptions, quoteAll } from '../base/checks.js';
import { createContext, type FitContext, type JobOptions } from '../base/context.js';
import { HarError } from '../base/error.js';
import { countSchema, positiveSchema } from '../base/part.js';
import { labelsOf, relabelled } from '../signal/labels.js';
import type { Recording } from '../signal/recording.js';
import { checkRecordings } from '../pipeline/input.js';

/** What the protocols that classify windows have in common. */
export interface WindowProtocol {
  /** The reader for the data, such as `'hasc'`; any other name is only a title. */
  dataset?: string;
  /** The rate that recordings are resampled to. */
  rateHz?: number;
  /** The length of a window and the step to the next. It overrides a preset's. */
  window?: {
    /** The length. */
    seconds: number;
    /** The time from the start of one window to the start of the next. */
    stepSeconds: number;
  };
  /** The data's own ids, each with the name that the model is given. Others are left out. */
  activities: Record<string, string>;
}

/** The splits that test on people who were not trained on: once, or on everybody in turn. */
export type PersonSplit = 'by-person' | 'leave-one-person-out' | 'grouped-k-fold';

const PERSON_SPLITS = ['by-person', 'leave-one-person-out', 'grouped-k-fold'] as const;

/** What the protocols that train on one side of a split have in common. */
export interface SplitProtocol extends WindowProtocol {
  /** The people to test on. Default: 30% of them, drawn by the seed. */
  testSubjects?: string[];
  /** What the two sides may share, though it flatters the result. By default either is refused. */
  allowLeaks?: ('classes' | 'samples')[];
  /** How many groups `'grouped-k-fold'` deals the people into. Default 5. */
  groups?: number;
  /** The most windows of one activity on each side, drawn by the seed. Default: all. */
  maxWindowsPerActivity?: number;
}

/** Train without some activities, then recognize those by name. */
export interface ZeroShotProtocol extends SplitProtocol {
  /** The kind of protocol. */
  task: 'zero-shot';
  /** The unseen activities of each fold, by name. */
  folds: string[][];
  /** `'same-people'` holds out activities only, as Matsuki et al. do. Default `'by-person'`. */
  split?: PersonSplit | 'same-people';
}

/** Train on every activity, as an ordinary classifier. */
export interface SupervisedProtocol extends SplitProtocol {
  /** The kind of protocol. */
  task: 'supervised';
  /** `'leaky-random-windows'` is the split of Matsuki et al., Table 6. Default `'by-person'`. */
  split?: PersonSplit | 'leaky-random-windows';
}

/** Leave each activity out of training, then let the test people show it. */
export interface FewShotProtocol extends WindowProtocol {
  /** The kind of protocol. */
  task: 'few-shot';
  /** The people to test on. */
  testSubjects: string[];
  /** How many windows of an activity a person shows. */
  shots: number;
  /** How many of the first windows of each activity are never queried. */
  reservedWindows: number;
}

/** Give a ready recognizer nothing but the activities' names. */
export interface PretrainedProtocol extends WindowProtocol {
  /** The kind of protocol. */
  task: 'pretrained';
  /** Where the sensor was worn. */
  placement: 'wrist' | 'body';
}

/** Declare some activities, and classify windows of all of them. */
export interface OpenWorldProtocol extends Omit<SplitProtocol, 'allowLeaks' | 'groups'> {
  /** The kind of protocol. */
  task: 'open-world';
  /**
   * Whether a ready recognizer is shown three activities by one person or given three names, or a
   * model is trained without every third activity. Only the last has a split, with its fields.
   */
  declared: 'taught' | 'named' | 'trained';
  /** Where the sensor was worn, which chooses the command line's pretrained recognizer. */
  placement?: 'wrist' | 'body';
  /** How many times the activities are drawn. Default: 40 taught, 20 named. */
  episodes?: number;
}

/** Detect events in continuous recordings. */
export interface EventsProtocol {
  /** The kind of protocol. */
  task: 'events';
  /** The reader for the data, such as `'hapt'`; any other name is only a title. */
  dataset?: string;
  /** Frames per second. */
  frameRateHz: number;
  /** The data's own ids, each with the name of that kind of event. */
  events: Record<string, string>;
  /** The people to test on. */
  testSubjects: string[];
  /** A detection is right within this time of an event of its kind. */
  toleranceSeconds: number;
  /** A window is a negative when it is further than this from every event of the kind. */
  exclusionSeconds: number;
}

/** An experiment, written down so that it can be repeated. */
export type Protocol =
  | ZeroShotProtocol
  | SupervisedProtocol
  | FewShotProtocol
  | PretrainedProtocol
  | OpenWorldProtocol
  | EventsProtocol;

/**
 * Checks a protocol, given as JSON text or as an object.
 *
 * @example
 * const protocol = parseProtocol(await readFile('zero-shot-hasc.json', 'utf8'));
 */
export function parseProtocol(input: string | object, options: { source?: string } = {}): Protocol {
  checkKnownOptions('parseProtocol', options, { source: true });
  const { source = 'The protocol' } = options;
  const refusal = (problem: string): HarError => new HarError('input', `${source}: ${problem}`);
  let value: unknown = input;
  try {
    if (typeof input === 'string') value = JSON.parse(input.trim());
  } catch (error) {
    throw refusal(`expected JSON. ${(error as Error).message}`);
  }
  const result = v.safeParse(protocolSchema(), value, { abortEarly: true });
  if (!result.success) {
    const [issue] = result.issues;
    const place = v.getDotPath(issue) ?? 'the top level';
    throw refusal(
      issue.input === undefined ? `${place} is missing.` : `${place}: ${issue.message}`,
    );
  }
  const problem = misspeltField(value as object, result.output) ?? contradiction(result.output);
  if (problem) throw refusal(problem);
  return result.output;
}

/** What an evaluator was called with, checked. */
export interface Experiment<Given, Options> {
  recordings: readonly Recording[];
  protocol: Given;
  options: Options;
  context: FitContext;
}

/** Checks a protocol that a caller built, and that it is for one of `tasks`. */
export function openExperiment<Task extends Protocol['task'], Options extends JobOptions>(
  recordings: readonly Recording[],
  given: object,
  options: Options,
  ...tasks: Task[]
): Experiment<Extract<Protocol, { task: Task }>, Options> {
  const protocol = parseProtocol(given) as Extract<Protocol, { task: Task }>;
  if (tasks.includes(protocol.task)) {
    return { recordings, protocol, options, context: createContext(options) };
  }
  const problem = `Expected a "${tasks.join('" or "')}" protocol, but its task is "${protocol.task}".`;
  throw new HarError('input', problem);
}

/** Whether a split keeps the people that it tests out of training. */
export function holdsPeopleOut(split: string = 'by-person'): boolean {
  return PERSON_SPLITS.includes(split as PersonSplit);
}

/** The distinct names of a protocol's activities or events. Several ids may share one. */
export function protocolNames(protocol: WindowProtocol | EventsProtocol): string[] {
  return [...new Set(Object.values('events' in protocol ? protocol.events : protocol.activities))];
}

/**
 * Gives stretches and events the protocol's names, whether they come with those or with the data's
 * own ids, and drops the ones that it does not list.
 */
export function applyNames(
  recordings: readonly Recording[],
  protocol: WindowProtocol | EventsProtocol,
): Recording[] {
  checkRecordings(recordings);
  const kind = 'events' in protocol ? 'events' : 'stretches';
  const ids = 'events' in protocol ? protocol.events : protocol.activities;
  const names = protocolNames(protocol);
  const found = labelsOf(recordings, kind);
  const renamed = new Map(names.map((name) => [name, name]));
  // An id may equal another activity's name, so ids count only where the names do not all occur.
  if (!names.every((name) => found.includes(name))) {
    for (const [id, name] of Object.entries(ids)) renamed.set(id, name);
  }
  const absent = names.filter((name) => !found.some((label) => renamed.get(label) === name));
  if (absent.length > 0) {
    throw new HarError(
      'input',
      `The protocol lists ${quoteAll(absent)}, which the data lacks. Its labels are: ${quoteAll(found) || 'none'}.`,
    );
  }
  return recordings.map((recording) => ({
    ...recording,
    [kind]: relabelled<{ label: string }>(recording[kind], renamed),
  }));
}

/** The fields of each task. */
function protocolSchema(): v.GenericSchema<unknown, Protocol> {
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
  const placement = v.picklist(['wrist', 'body']);
  const heldOut = {
    ...windowed,
    testSubjects: v.optional(people),
    maxWindowsPerActivity: v.optional(countSchema(1)),
  };
  const sided = {
    ...heldOut,
    allowLeaks: v.optional(v.array(v.picklist(['classes', 'samples']))),
    groups: v.optional(countSchema(2)),
  };
  return v.variant('task', [
    v.object({
      task: v.literal('zero-shot'),
      ...sided,
      folds: v.pipe(v.array(v.array(name)), v.nonEmpty('expected at least one fold')),
      split: v.optional(v.picklist([...PERSON_SPLITS, 'same-people'])),
    }),
    v.object({
      task: v.literal('supervised'),
      ...sided,
      split: v.optional(v.picklist([...PERSON_SPLITS, 'leaky-random-windows'])),
    }),
    v.object({
      task: v.literal('few-shot'),
      ...windowed,
      testSubjects: people,
      shots: countSchema(1),
      reservedWindows: countSchema(1),
    }),
    v.object({ task: v.literal('pretrained'), ...windowed, placement }),
    v.object({
      task: v.literal('open-world'),
      ...heldOut,
      declared: v.picklist(['taught', 'named', 'trained']),
      placement: v.optional(placement),
      episodes: v.optional(countSchema(1)),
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

const OPTIONAL_FIELDS =
  'dataset rateHz window testSubjects split groups maxWindowsPerActivity episodes'.split(' ');

/** Other fields are free for notes, but a misspelt optional one would silently change the test. */
function misspeltField(given: object, known: Protocol): string | undefined {
  const loosely = (field: string): string => field.toLowerCase().replace(/[^a-z]|s$/g, '');
  for (const field of Object.keys(given).filter((key) => !Object.hasOwn(known, key))) {
    const meant = OPTIONAL_FIELDS.find((it) => it !== field && loosely(it) === loosely(field));
    if (meant) return `there is no field "${field}". Did you mean "${meant}"?`;
  }
  return undefined;
}

/** What is wrong between fields that are each well formed, if anything. */
function contradiction(protocol: Protocol): string | undefined {
  if (protocol.task === 'few-shot' && protocol.shots > protocol.reservedWindows) {
    return `shots (${protocol.shots}) is above reservedWindows (${protocol.reservedWindows}), so shown windows would also be queried.`;
  }
  if (protocol.task === 'zero-shot' || protocol.task === 'supervised') {
    const { split = 'by-person', testSubjects, groups } = protocol;
    if (split !== 'by-person' && testSubjects) {
      const does = holdsPeopleOut(split) ? 'tests everybody in turn' : 'holds no people out';
      return `the split "${split}" ${does}; remove it or testSubjects.`;
    }
    if (groups && split !== 'grouped-k-fold') return 'groups needs "split": "grouped-k-fold".';
  }
  if (protocol.task === 'open-world') {
    const { declared, episodes, testSubjects, maxWindowsPerActivity } = protocol;
    const foreign = declared === 'trained' ? { episodes } : { testSubjects, maxWindowsPerActivity };
    const field = Object.entries(foreign).find(([, value]) => value !== undefined)?.[0];
    if (field) return `${field} does not apply where activities are "${declared}".`;
  }
  if (protocol.task !== 'zero-shot') return undefined;
  for (const [index, fold] of protocol.folds.entries()) {
    const problem = foldProblem(fold, protocolNames(protocol));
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
