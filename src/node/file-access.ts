import { readdirSync, readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { HarError } from '../base/error.js';
import { megabytes } from '../formats/bytes/limits.js';

const REASONS: Record<string, string> = {
  ENOENT: 'there is no such file or folder',
  EACCES: 'permission is denied',
  EPERM: 'permission is denied',
  EISDIR: 'it is a folder',
  ENOTDIR: 'part of the path is a file, not a folder',
  ENOSPC: 'the disk is full',
  EROFS: 'the disk is read-only',
};

/** Words a failure of the file system for people. Other errors pass through. */
export function fileError(error: unknown, path: string, verb: 'read' | 'write' = 'read'): unknown {
  if (!(error instanceof Error && 'syscall' in error && 'code' in error)) return error;
  const reason = REASONS[String(error.code)] ?? error.message;
  return new HarError('input', `Cannot ${verb} ${path}: ${reason}.`, { cause: error });
}

/** Does something that reads `path`, and words its failure. */
export function tryReading<Result>(path: string, action: () => Result): Result {
  try {
    return action();
  } catch (error) {
    throw fileError(error, path);
  }
}

/** A whole file. One larger than `maxBytes` is refused before it is read. */
export function readBytes(path: string, maxBytes = 2 ** 31 - 1): Uint8Array {
  return tryReading(path, () => {
    if (statSync(path).size <= maxBytes) return readFileSync(path);
    throw new HarError('limit', `${path}: the file is larger than ${megabytes(maxBytes)}.`);
  });
}

/** Whether there is a folder at `path`. */
export function isFolder(path: string): boolean {
  try {
    return statSync(path).isDirectory();
  } catch {
    return false;
  }
}

/**
 * The files at most `depth` folders below `folder`, hidden ones aside, as sorted relative paths
 * with `/` between names.
 */
export function listFiles(folder: string, depth: number): string[] {
  return tryReading(folder, () => readdirSync(folder, { withFileTypes: true }))
    .filter(({ name }) => !name.startsWith('.') && name !== '__MACOSX')
    .flatMap((entry) => {
      const path = join(folder, entry.name);
      if (!(entry.isSymbolicLink() ? isFolder(path) : entry.isDirectory())) return [entry.name];
      return depth > 0 ? listFiles(path, depth - 1).map((file) => `${entry.name}/${file}`) : [];
    })
    .sort();
}
