import { copyFileSync, cpSync, mkdirSync, mkdtempSync, rmSync, symlinkSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { afterAll, beforeAll, inject } from 'vitest';

const root = fileURLToPath(new URL('../..', import.meta.url));

/** Gives a file's tests a temporary folder with the package installed, and its command's path. */
export function useBuiltPackage() {
  const folder = mkdtempSync(join(tmpdir(), 'zeroshot-har-'));
  const installed = join(folder, 'node_modules', 'zeroshot-har');
  beforeAll(() => {
    mkdirSync(installed, { recursive: true });
    copyFileSync(join(root, 'package.json'), join(installed, 'package.json'));
    for (const name of ['assets', 'node_modules']) {
      symlinkSync(join(root, name), join(installed, name), 'junction');
    }
    cpSync(inject('dist'), join(installed, 'dist'), { recursive: true });
  });
  afterAll(() => rmSync(folder, { recursive: true }));
  return { folder, cli: join(installed, 'dist', 'cli.js') };
}
