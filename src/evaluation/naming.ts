import { quoteAll } from '../base/checks.js';
import { HarError } from '../base/error.js';
import type { Candidate } from '../projections/projection.js';
import { checkRecordings } from '../pipeline/input.js';
import { labelsOf, relabelled } from '../signal/labels.js';
import type { Recording } from '../signal/recording.js';
import type { SemanticSpace } from '../spaces/space.js';
import { protocolNames, type EventsProtocol, type WindowProtocol } from './protocol.js';

/**
 * Gives stretches and events the protocol's names, whether they come with those or with the data's
 * own ids, and drops the ones that it does not list.
 */
export function applyNames(
  recordings: readonly Recording[],
  protocol: WindowProtocol | EventsProtocol,
): Recording[] {
  checkRecordings(recordings);
  const [kind, ids] =
    'events' in protocol
      ? (['events', protocol.events] as const)
      : (['stretches', protocol.activities] as const);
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

/** Activities with their meanings. */
export async function nameCandidates(names: string[], space?: SemanticSpace): Promise<Candidate[]> {
  await space?.prepare?.(names);
  return names.map((name) => (space ? { name, meaning: space.embed(name) } : { name }));
}
