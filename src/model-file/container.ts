import * as v from 'valibot';
import { crc32 } from '../formats/bytes/checksum.js';
import { HarError } from '../base/error.js';
import { parseState } from '../base/part.js';
import { megabytes } from '../formats/bytes/limits.js';
import { decodeText } from '../formats/bytes/text.js';
import { packState, unpackState } from './packing.js';

/** The size of the largest model file that is written or read. */
export const MAX_MODEL_BYTES = 2 ** 28;

/** What a model file holds. */
export type ModelType = 'recognizer' | 'detector';

// The layout is described in docs/model-format.md.
const MAGIC = [0x89, 0x48, 0x41, 0x52, 0x0d, 0x0a, 0x1a, 0x0a];
/** Version 2 only adds fields and kinds of part, so one reader serves both. */
const VERSION = 2;
const [VERSION_AT, SIZE_AT, JSON_SIZE_AT, JSON_AT] = [8, 12, 16, 20];
const CHECKSUM_BYTES = 4;

/** Writes a state of JSON values, non-finite numbers and typed arrays as a model file. */
export function encodeModelFile(type: ModelType, state: unknown): Uint8Array<ArrayBuffer> {
  const { json, blobs } = packState(state);
  const text = new TextEncoder().encode(JSON.stringify({ type, state: json }));
  const parts = [text, ...blobs];
  const size = parts.reduce((sum, part) => sum + part.length, JSON_AT + CHECKSUM_BYTES);
  checkSize(size);
  const bytes = new Uint8Array(size);
  const view = new DataView(bytes.buffer);
  bytes.set(MAGIC);
  view.setUint32(VERSION_AT, VERSION, true);
  view.setUint32(SIZE_AT, size, true);
  view.setUint32(JSON_SIZE_AT, text.length, true);
  let end = JSON_AT;
  for (const part of parts) {
    bytes.set(part, end);
    end += part.length;
  }
  view.setUint32(end, crc32(bytes.subarray(0, end)), true);
  return bytes;
}

/** The state in a model file of the given type. The caller still checks its shape. */
export function decodeModelFile(input: Uint8Array | ArrayBuffer, type: ModelType): unknown {
  if (typeof input?.byteLength !== 'number') {
    throw new HarError('input', `Expected the bytes of a model file, but got a ${typeof input}.`);
  }
  const bytes = ArrayBuffer.isView(input) ? input : new Uint8Array(input);
  const view = new DataView(bytes.buffer, bytes.byteOffset, bytes.byteLength);
  checkFrame(bytes, view);
  const body = bytes.subarray(JSON_AT, -CHECKSUM_BYTES);
  const jsonSize = view.getUint32(JSON_SIZE_AT, true);
  let json: unknown;
  try {
    json = JSON.parse(decodeText(body.subarray(0, jsonSize)));
  } catch {
    throw refusal('The saved model is damaged: its description is not JSON.');
  }
  const schema = v.object({ type: v.picklist(['recognizer', 'detector']), state: v.unknown() });
  const file = parseState('its description', schema, json);
  if (file.type !== type) {
    const use = file.type === 'detector' ? 'finds events' : 'classifies activities';
    throw refusal(`The saved model is a ${file.type}, which ${use}, but a ${type} is needed here.`);
  }
  return unpackState(file.state, body.subarray(jsonSize));
}

function checkFrame(bytes: Uint8Array, view: DataView): void {
  checkSize(bytes.length);
  if (bytes.length === 0) throw refusal('The model file is empty.');
  if (bytes.subarray(0, MAGIC.length).some((byte, i) => byte !== MAGIC[i])) {
    throw refusal('This is not a zeroshot-har model file, or it was changed as if it were text.');
  }
  if (bytes.length < JSON_AT + CHECKSUM_BYTES) {
    throw refusal(`The model file is cut short: it has only ${bytes.length} bytes.`);
  }
  const version = view.getUint32(VERSION_AT, true);
  if (version > VERSION) {
    throw refusal(
      `The model file is of version ${version}, newer than the ${VERSION} that this release reads. Update zeroshot-har.`,
    );
  }
  const size = view.getUint32(SIZE_AT, true);
  if (bytes.length < size) {
    throw refusal(`The model file is cut short: it has ${bytes.length} of its ${size} bytes.`);
  }
  const end = bytes.length - CHECKSUM_BYTES;
  const intact = crc32(bytes.subarray(0, end)) === view.getUint32(end, true);
  if (!intact || bytes.length > size || version < 1) {
    throw refusal('The model file is damaged or was edited: its checksum does not match.');
  }
}

function checkSize(size: number): void {
  if (size <= MAX_MODEL_BYTES) return;
  throw new HarError(
    'limit',
    `A model file may be at most ${megabytes(MAX_MODEL_BYTES)}, but this one is ${megabytes(size)}.`,
  );
}

function refusal(message: string): HarError {
  return new HarError('model-file', message);
}
