import { spawnSync } from 'node:child_process';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import type { ExportedFold } from 'zeroshot-har';
import { writeArray } from '../speed/arrays.js';

/** The predictions of the script of this name, or nothing where Python or its package is missing. */
export function predictInPython(name: string, { train, test }: ExportedFold): string[] | undefined {
  const folder = mkdtempSync(join(tmpdir(), `${name}-`));
  try {
    writeArray(join(folder, 'train.npy'), train);
    writeArray(join(folder, 'test.npy'), test);
    writeFileSync(join(folder, 'labels.json'), JSON.stringify(train.labels));
    const script = fileURLToPath(new URL(`${name}.py`, import.meta.url));
    const python = process.env.HAR_PYTHON ?? 'python3';
    const { error, status, stdout, stderr } = spawnSync(python, [script, folder], {
      encoding: 'utf8',
    });
    if (error || stderr.includes('ModuleNotFoundError')) return undefined;
    if (status !== 0) throw new Error(stderr);
    return JSON.parse(stdout);
  } finally {
    rmSync(folder, { recursive: true });
  }
}
