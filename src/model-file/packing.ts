import { HarError } from '../base/error.js';

const ARRAYS = {
  Float32Array,
  Float64Array,
  Int8Array,
  Int16Array,
  Int32Array,
  Uint8Array,
  Uint16Array,
  Uint32Array,
};
const NUMBERS = ['NaN', 'Infinity', '-Infinity', '-0'];
const MAX_DEPTH = 64;

/** Replaces what JSON would lose by tags, with arrays' bytes in `blobs`. Refuses what it cannot keep. */
export function packState(state: unknown): { json: unknown; blobs: Uint8Array[] } {
  const blobs: Uint8Array[] = [];
  let offset = 0;
  function pack(value: unknown, path: string[]): unknown {
    if (path.length > MAX_DEPTH)
      throw unsavable(path.slice(0, 6), 'nested too deeply, or circular');
    if (value === null || value === undefined) return null;
    if (typeof value === 'string' || typeof value === 'boolean') return value;
    if (typeof value === 'number') {
      if (Object.is(value, -0)) return { $number: '-0' };
      return Number.isFinite(value) ? value : { $number: String(value) };
    }
    if (Array.isArray(value)) return Array.from(value, (item, i) => pack(item, [...path, `${i}`]));
    const type = Object.prototype.toString.call(value).slice('[object '.length, -1);
    if (ArrayBuffer.isView(value) && Object.hasOwn(ARRAYS, type)) {
      const tag = { $array: type, offset, bytes: value.byteLength };
      blobs.push(new Uint8Array(value.buffer, value.byteOffset, value.byteLength));
      offset += value.byteLength;
      return tag;
    }
    if (type !== 'Object') throw unsavable(path, `a ${type}`);
    const entries = Object.entries(value).filter(([, item]) => item !== undefined);
    return Object.fromEntries(
      entries.map(([key, item]) => [key.replace(/^\$/, '$$$$'), pack(item, [...path, key])]),
    );
  }
  return { json: pack(state, []), blobs };
}

/** Undoes {@link packState}; `data` is the blobs one after another. Neither is trusted. */
export function unpackState(json: unknown, data: Uint8Array): unknown {
  let unclaimed = data.length;
  function unpackArray({ $array: type, offset, bytes }: Record<string, unknown>): unknown {
    if (typeof type !== 'string' || !Object.hasOwn(ARRAYS, type)) throw damaged('an unknown array');
    const TypedArray = ARRAYS[type as keyof typeof ARRAYS];
    if (!isCount(offset) || !isCount(bytes) || bytes % TypedArray.BYTES_PER_ELEMENT !== 0) {
      throw damaged('a misshapen array');
    }
    unclaimed -= bytes;
    if (offset + bytes > data.length || unclaimed < 0) throw damaged('an array past its data');
    return new TypedArray(new Uint8Array(data.subarray(offset, offset + bytes)).buffer);
  }
  function unpack(value: unknown, depth: number): unknown {
    if (depth > MAX_DEPTH) throw damaged('values nested too deeply');
    if (typeof value !== 'object' || value === null) return value;
    if (Array.isArray(value)) return value.map((item) => unpack(item, depth + 1));
    if ('$array' in value) return unpackArray(value);
    if ('$number' in value) {
      if (NUMBERS.includes(value.$number as string)) return Number(value.$number);
      throw damaged('an unknown number');
    }
    return Object.fromEntries(
      Object.entries(value).map(([key, item]) => [key.replace(/^\$/, ''), unpack(item, depth + 1)]),
    );
  }
  return unpack(json, 0);
}

function isCount(value: unknown): value is number {
  return Number.isInteger(value) && (value as number) >= 0;
}

function damaged(what: string): HarError {
  return new HarError('model-file', `The saved model is damaged: it holds ${what}.`);
}

function unsavable(path: string[], what: string): HarError {
  return new HarError(
    'input',
    `The model cannot be saved: ${path.join('.')} is ${what}. A part's state may hold JSON values, non-finite numbers and typed arrays.`,
  );
}
