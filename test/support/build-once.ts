import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { build } from 'tsup';
import configs from '../../tsup.config.js';

/** Builds the package, without its types, for all the tests of a run that use it. */
export default async function setup(project) {
  const outDir = mkdtempSync(join(tmpdir(), 'zeroshot-har-dist-'));
  async function buildAll() {
    for (const config of configs) {
      await build({ ...config, outDir, config: false, dts: false, clean: false, silent: true });
    }
  }
  await buildAll();
  project.provide('dist', outDir);
  project.onTestsRerun(buildAll);
  return () => rmSync(outDir, { recursive: true });
}
