import { readdirSync, readFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { defineConfig } from 'vitest/config';

const root = fileURLToPath(new URL('.', import.meta.url));

/** The test files that run the built package. It is built only if one of them is selected. */
const built = readdirSync(`${root}test`, { recursive: true, encoding: 'utf8' })
  .map((name) => `test/${name.replaceAll('\\', '/')}`)
  .filter((path) => path.endsWith('.test.ts'))
  .filter((path) => /\b(useBuiltPackage|useShell)\(/.test(readFileSync(root + path, 'utf8')));

export default defineConfig({
  resolve: {
    alias: [
      { find: /^zeroshot-har$/, replacement: `${root}src/index.ts` },
      { find: /^zeroshot-har\/(\w+)$/, replacement: `${root}src/$1/index.ts` },
    ],
  },
  test: {
    testTimeout: 600_000,
    hookTimeout: 600_000,
    server: { deps: { external: [/\/assets\//] } },
    projects: [
      { extends: true, test: { name: 'source', include: ['test/**/*.test.ts'], exclude: built } },
      {
        extends: true,
        test: { name: 'built', include: built, globalSetup: 'test/support/build-once.ts' },
      },
    ],
  },
});
