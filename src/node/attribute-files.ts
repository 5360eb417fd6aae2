import { MAX_TABLE_BYTES } from '../formats/bytes/limits.js';
import type { AttributeSpace } from '../spaces/attribute-space.js';
import { parseAttributeSpace } from '../spaces/attribute-table.js';
import { readBytes } from './file-access.js';

/**
 * Reads an attribute table from a CSV file: a header of attribute names, then one row for each
 * activity.
 *
 * @example
 * const space = await readAttributeSpace('attributes.csv');
 */
export async function readAttributeSpace(path: string): Promise<AttributeSpace> {
  return parseAttributeSpace(readBytes(path, MAX_TABLE_BYTES), { source: path });
}
