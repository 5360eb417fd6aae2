import * as v from 'valibot';
import { HarError } from '../base/error.js';
import { contradiction, misspeltField, protocolSchema } from './protocol-checks.js';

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

/** What the protocols that train on one side of a split have in common. */
export interface SplitProtocol extends WindowProtocol {
  /** The people to test on. Default: 30% of them, drawn by the seed. */
  testSubjects?: string[];
  /** What the two sides may share, though it flatters the result. By default either is refused. */
  allowLeaks?: ('classes' | 'samples')[];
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
  split?: 'by-person' | 'same-people';
}

/** Train on every activity, as an ordinary classifier. */
export interface SupervisedProtocol extends SplitProtocol {
  /** The kind of protocol. */
  task: 'supervised';
  /** `'leaky-random-windows'` is the split of Matsuki et al., Table 6. Default `'by-person'`. */
  split?: 'by-person' | 'leaky-random-windows';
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
export interface OpenWorldProtocol extends Omit<SplitProtocol, 'allowLeaks'> {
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
export function parseProtocol(
  input: string | object,
  { source = 'The protocol' }: { source?: string } = {},
): Protocol {
  const refuse = (problem: string): never => {
    throw new HarError('input', `${source}: ${problem}`);
  };
  const value = typeof input === 'string' ? parseJson(input, refuse) : input;
  const result = v.safeParse(protocolSchema(), value, { abortEarly: true });
  if (!result.success) {
    const [issue] = result.issues;
    const place = v.getDotPath(issue) ?? 'the top level';
    return refuse(
      issue.input === undefined ? `${place} is missing.` : `${place}: ${issue.message}`,
    );
  }
  const problem = misspeltField(value as object, result.output) ?? contradiction(result.output);
  return problem ? refuse(problem) : result.output;
}

/** Checks a protocol that a caller built, and that it is for `task`. */
export function checkProtocol<Task extends Protocol['task']>(
  input: object,
  task: Task,
): Extract<Protocol, { task: Task }> {
  const protocol = parseProtocol(input);
  if (protocol.task === task) return protocol as Extract<Protocol, { task: Task }>;
  throw new HarError('input', `Expected a "${task}" protocol, but its task is "${protocol.task}".`);
}

/** Checks a protocol that must be one of the two that train on a split of windows. */
export function checkSplitProtocol(
  input: ZeroShotProtocol | SupervisedProtocol,
): ZeroShotProtocol | SupervisedProtocol {
  return checkProtocol(input, input.task === 'supervised' ? 'supervised' : 'zero-shot');
}

/** The distinct names of a protocol's activities or events. Several ids may share one. */
export function protocolNames(protocol: WindowProtocol | EventsProtocol): string[] {
  return [...new Set(Object.values('events' in protocol ? protocol.events : protocol.activities))];
}

function parseJson(text: string, refuse: (problem: string) => never): unknown {
  try {
    return JSON.parse(text.trim());
  } catch (error) {
    return refuse(`expected JSON. ${(error as Error).message}`);
  }
}
