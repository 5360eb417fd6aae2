import { existsSync, readFileSync, statSync } from 'node:fs';
import { rm } from 'node:fs/promises';
import { isAbsolute, join, relative, resolve, sep } from 'node:path';
import { version } from '../../package.json';
import { hiddenBeside, sha256, writeFileAtomically, type FileKind } from '../node/atomic-write.js';
import { isFolder, listFiles } from '../node/file-access.js';

const RECEIPT: FileKind = { name: "an output's receipt", start: /^[\da-f]{64}\n$/ };

/** One recording's file in `--out-dir`. A hidden receipt beside it says what it was made from. */
export interface Output {
  path: string;
  /** Whether it was made from the same model, flags and files. */
  isFinished(): boolean;
  write(text: AsyncIterable<string>, kind: FileKind): Promise<void>;
}

/**
 * Where the output for `input` goes: at the input's own relative path below `folder`, or below
 * `folder/_` for one outside the working folder. It depends on no other input, so processes that
 * each get one file never collide.
 */
export function outputPath(folder: string, input: string, ending: string): string {
  const path = relative('', input);
  const parts = path.split(sep);
  if (path === '' || parts[0] === '..' || isAbsolute(path)) {
    return join(folder, '_', resolve(input).replace(/^(\w):/, '$1')) + ending;
  }
  if (/^_+$/.test(parts[0])) parts[0] += '_';
  return join(folder, ...parts) + ending;
}

/** A hash of all that a run's results depend on beside the recordings, this release included. */
export function hashSettings(model: Uint8Array, flags: object): string {
  const sorted = Object.entries(flags).sort(([a], [b]) => (a < b ? -1 : 1));
  return sha256(JSON.stringify([version, sorted]), model);
}

/** Notes how the inputs stand now, so that one that grows while it is read is done again. */
export function planOutput(path: string, inputs: readonly string[], settings: string): Output {
  const receipt = hiddenBeside(path, '.done');
  const files = describeFiles(inputs);
  const proof = `${sha256(JSON.stringify([settings, files]))}\n`;
  return {
    path,
    isFinished: () =>
      existsSync(path) && existsSync(receipt) && readFileSync(receipt, 'utf8') === proof,
    async write(text, kind) {
      // First, so that a crash never leaves a new output with the old receipt.
      if (existsSync(receipt)) await rm(receipt, { force: true });
      await writeFileAtomically(path, text, kind);
      if (files) await writeFileAtomically(receipt, proof, RECEIPT);
    },
  };
}

/** Every file's name, size and time. Nothing for a pipe, or for what reading will fail on. */
function describeFiles(inputs: readonly string[]): unknown[] | undefined {
  try {
    const files = inputs
      .flatMap((path) => (isFolder(path) ? listFiles(path, 1).map((it) => join(path, it)) : path))
      .map((path) => ({ name: relative('', path), status: statSync(path) }));
    if (files.some(({ status }) => !status.isFile())) return undefined;
    return files.map(({ name, status }) => [name, status.size, status.mtimeMs]);
  } catch {
    return undefined;
  }
}
