import { HarError } from '../../base/error.js';

const decoder = /* @__PURE__ */ new TextDecoder();
const strictDecoder = /* @__PURE__ */ new TextDecoder('utf-8', { fatal: true });

/** The first bytes of some chunks, with their own copy in memory. */
export function firstBytes(chunks: Iterable<Uint8Array>, count: number): Uint8Array {
  const kept: Uint8Array[] = [];
  let length = 0;
  for (const chunk of chunks) {
    kept.push(new Uint8Array(chunk.subarray(0, count - length)));
    length += chunk.length;
    if (length >= count) break;
  }
  const bytes = new Uint8Array(Math.min(length, count));
  kept.reduce((at, chunk) => (bytes.set(chunk, at), at + chunk.length), 0);
  return bytes;
}

/** UTF-8 bytes as text, without a byte order mark. */
export function decodeText(bytes: Uint8Array): string {
  return decoder.decode(bytes);
}

/** The same for text that may hold labels, where a replaced character could make two into one. */
export function decodeLabelledText(bytes: Uint8Array, place: string): string {
  try {
    return strictDecoder.decode(bytes);
  } catch {
    throw new HarError('input', `${place}: this is not UTF-8 text. Save the file as UTF-8.`);
  }
}

/** Text from a file, shortened and escaped for a message. */
export function quote(text: string): string {
  const short = text.length > 60 ? `${text.slice(0, 60)}…` : text;
  return JSON.stringify(short).replace(/[\p{Cc}\uFFFD]/gu, '?');
}

/** The place of a fault, such as `'wrist.csv, line 4182'`. */
export function lineOf(source: string, line: number): string {
  return `${source}, line ${line}`;
}
