import { Option, type Command } from 'commander';
import { quoteAll } from '../base/checks.js';
import { HarError } from '../base/error.js';
import { loadActivitySpace } from '../english/activity-space.js';
import { loadEnglishVectors } from '../english/vectors.js';
import { readAttributeSpace } from '../node/attribute-files.js';
import { readRecognizer } from '../node/model-files.js';
import { UPRIGHTS, type Upright } from '../pipeline/upright.js';
import { loadPretrained, type Placement } from '../pretrained/load-pretrained.js';
import { findKnown } from '../recognizer/candidates.js';
import type { Recognizer } from '../recognizer/recognizer.js';
import { rebuildWordSpace } from '../spaces/word-space.js';
import type { SemanticSpace } from '../spaces/space.js';
import { finite, nameList } from './flag-values.js';
import { warn } from './terminal.js';

/** The flags that choose a recognizer and its candidates, in `classify` and `enroll`. */
export interface RecognizerFlags {
  /** A pretrained recognizer, in place of a file. */
  placement?: Placement;
  /** The candidates, or `false` for none. */
  activities?: string[] | false;
  /** The attribute table that the model was trained with. */
  space?: string;
  /** The novelty above which a window gets no label, or `false` for never. */
  refusal?: number | false;
  /** Which way is up on the device. */
  upright?: Upright;
}

/** The `--upright` flag. */
export function uprightFlag(): Option {
  const description =
    'the axis that reads +1 g on a standing wearer; by default learned from walking';
  return new Option('--upright <axis>', description).choices(UPRIGHTS);
}

/** Declares the flags of {@link RecognizerFlags}. */
export function addRecognizerFlags(command: Command): Command {
  return command
    .addOption(
      new Option('--placement <where>', 'start from the pretrained model for this place')
        .choices(['wrist', 'body'])
        .conflicts(['model', 'space']),
    )
    .option('--activities <names>', 'the candidates, seen or not, like "walking,rowing"', nameList)
    .option('--space <table>', 'the attribute table that the model was trained with')
    .addOption(uprightFlag())
    .option('--refusal <limit>', 'give no label above this novelty; lower refuses more', finite)
    .option('--no-refusal', 'give every window its best label, even where none fits');
}

/** The pretrained recognizer that the flags choose, or else the one in the file `model`. */
export async function openRecognizer(
  model: string | undefined,
  { placement, activities, space, refusal, upright }: RecognizerFlags,
): Promise<Recognizer> {
  const names = activities === false ? [] : activities;
  const opened = placement
    ? await loadPretrained(placement, names)
    : await readWithActivities(model, names, space);
  const recognizer = upright === undefined ? opened : opened.withUpright(upright);
  recognizer.warnings.forEach((message) => warn(message));
  return refusal === undefined ? recognizer : recognizer.withRefusal(refusal);
}

async function readWithActivities(
  model: string | undefined,
  names: string[] | undefined,
  table: string | undefined,
): Promise<Recognizer> {
  if (model === undefined) {
    throw new HarError(
      'input',
      'Give --model MODEL, or --placement wrist or body for a ready one.',
    );
  }
  let recognizer = await readRecognizer(model);
  if (!names) return recognizer;
  const known = recognizer.activities.map((name) => ({ name }));
  const unseen = names.filter((name) => !findKnown(known, name));
  if (unseen.length > 0) {
    recognizer = await readRecognizer(model, { space: await findSpace(recognizer, unseen, table) });
    await recognizer.prepare(unseen);
  }
  return recognizer.withActivities(names);
}

async function findSpace(
  { spaceId, activities }: Recognizer,
  unseen: string[],
  table: string | undefined,
): Promise<SemanticSpace> {
  const problem = `The model does not know ${quoteAll(unseen)}; it has ${quoteAll(activities)}.`;
  if (spaceId === undefined) {
    throw new HarError('unsupported', `${problem} It learns by examples only: use enroll.`);
  }
  if (table !== undefined) return readAttributeSpace(table);
  if (spaceId.startsWith('lexicon@')) {
    return loadActivitySpace(spaceId.includes('+') ? {} : { text: false });
  }
  const space = rebuildWordSpace(spaceId, await loadEnglishVectors(), activities);
  if (space) return space;
  throw new HarError(
    'unknown-name',
    `${problem} Give the attribute table that it was trained with, as --space TABLE.csv.`,
  );
}
