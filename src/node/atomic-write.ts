import { constants, type Stats } from 'node:fs';
import * as fs from 'node:fs/promises';
import { basename, dirname, join, resolve } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { HarError } from '../base/error.js';
import { fileError } from './file-access.js';

/** What a writer makes, and so the only thing that it may replace. */
export interface FileKind {
  /** For messages, like `'a model file'`. */
  name: string;
  /** Matches the first kilobyte, read as Latin-1, of every file of the kind. */
  start: RegExp;
}

type Data = string | Uint8Array | AsyncIterable<string | Uint8Array>;

const HEAD_BYTES = 1024;
const UPDATE_TRIES = 100;
const PAUSE_MS = 20;

/**
 * Refuses a path that holds a folder, a write-protected file or a file of another kind. An empty
 * file, as `mktemp` leaves, has nothing to lose. Gives the status of what is there.
 */
export async function checkReplaceable(path: string, kind: FileKind): Promise<Stats | undefined> {
  try {
    const status = await fs.stat(path).catch(unless('ENOENT'));
    if (!status || status.isFIFO() || status.isCharacterDevice()) return status;
    const file = await fs.open(path, constants.O_RDWR);
    const { buffer, bytesRead } = await file
      .read(Buffer.alloc(HEAD_BYTES))
      .finally(() => file.close());
    if (bytesRead === 0 || kind.start.test(buffer.toString('latin1', 0, bytesRead))) return status;
  } catch (error) {
    throw fileError(error, path, 'write');
  }
  throw new HarError(
    'input',
    `Cannot write ${path}: it is not ${kind.name}, and would be lost. Check whether it is an input, and choose another name.`,
  );
}

/**
 * Writes a file so that it is either whole or as it was, whenever the process dies. `data` may come
 * piece by piece; if that throws, nothing is written. Missing folders are made.
 */
export async function writeFileAtomically(path: string, data: Data, kind: FileKind): Promise<void> {
  await withDraft(path, data, kind, '.tmp', fs.rename);
}

/**
 * Like {@link writeFileAtomically}, for contents that `make` derives from the file itself. If
 * another process updates the file meanwhile, `make` is called again, so no update is lost.
 *
 * There is no lock for a crash to leave behind. A writer deletes every rival's draft, checks that
 * the file is still what it started from, and renames its own draft. Of two writers, the later to
 * look either deletes the other's draft, whose rename then fails, or sees the changed file.
 */
export async function updateFile(
  path: string,
  make: () => Uint8Array | Promise<Uint8Array>,
  kind: FileKind,
): Promise<void> {
  const contents = async (): Promise<string | undefined> =>
    (await checkReplaceable(path, kind))?.isFile() ? fs.readFile(path, 'latin1') : undefined;
  for (let tries = 1; tries <= UPDATE_TRIES; tries++) {
    const before = await contents();
    let lost = false;
    await withDraft(path, await make(), kind, '.new.tmp', async (draft, target) => {
      await removeRivals(draft, target);
      lost = (await contents()) !== before;
      if (!lost) lost = !(await fs.rename(draft, target).then(() => true, unless('ENOENT')));
    });
    if (!lost) return;
    await sleep(Math.random() * tries * PAUSE_MS);
  }
  throw new HarError('input', `Cannot write ${path}: other processes keep changing it. Try again.`);
}

/** A hidden name beside `path` that no other file's shares, and that is never too long. */
export function hiddenBeside(path: string, ending: string): string {
  const name = basename(path);
  const hash = sha256(name).slice(0, 8);
  return join(dirname(path), `.${[...name].slice(0, 40).join('')}.${hash}${ending}`);
}

/** Writes `data` beside the file behind `path`, with its mode and owner, for `commit` to rename. */
async function withDraft(
  path: string,
  data: Data,
  kind: FileKind,
  ending: string,
  commit: (draft: string, target: string) => Promise<void>,
): Promise<void> {
  const old = await checkReplaceable(path, kind);
  try {
    // A pipe or a device such as /dev/stdout must be written to, not replaced.
    if (old && !old.isFile()) return await fs.writeFile(path, data);
    const target = await (old ? fs.realpath(path) : followLinks(path));
    await fs.mkdir(dirname(target), { recursive: true });
    const draft = hiddenBeside(target, `.${crypto.randomUUID().slice(-12)}${ending}`);
    const file = await fs.open(draft, 'wx', old?.mode);
    try {
      await fill(file, data, old).finally(() => file.close());
      await commit(draft, target);
    } finally {
      await fs.rm(draft, { force: true });
    }
  } catch (error) {
    throw fileError(error, path, 'write');
  }
}

async function fill(file: fs.FileHandle, data: Data, old: Stats | undefined): Promise<void> {
  if (old) {
    // Only root may give a file away, and some disks have neither owners nor modes.
    const notAllowed = unless('EPERM', 'EINVAL', 'ENOTSUP', 'ENOSYS');
    await file.chown(-1, old.gid).catch(notAllowed);
    await file.chown(old.uid, -1).catch(notAllowed);
    await file.chmod(old.mode).catch(notAllowed);
  }
  await fs.writeFile(file, data);
  await file.sync();
}

/** Where a file that is yet to be made goes, since a link may already point to it. */
async function followLinks(path: string): Promise<string> {
  const link = await fs.readlink(path).catch(unless('EINVAL', 'ENOENT'));
  return link ? followLinks(resolve(await fs.realpath(dirname(path)), link)) : path;
}

async function removeRivals(draft: string, target: string): Promise<void> {
  const [folder, prefix] = [dirname(target), basename(hiddenBeside(target, '.'))];
  for (const name of await fs.readdir(folder)) {
    if (name.startsWith(prefix) && name.endsWith('.new.tmp') && name !== basename(draft)) {
      await fs.unlink(join(folder, name)).catch(unless('ENOENT'));
    }
  }
}

/** A handler that passes on every error but those with these codes. */
function unless(...codes: string[]): (error: NodeJS.ErrnoException) => undefined {
  return (error) => {
    if (!codes.includes(error.code ?? '')) throw error;
  };
}

/** The hash of some parts in turn. Most commands need none, so Node's crypto is loaded only here. */
export function sha256(...parts: (string | Uint8Array)[]): string {
  const hash = process.getBuiltinModule('node:crypto').createHash('sha256');
  for (const part of parts) hash.update(part);
  return hash.digest('hex');
}
