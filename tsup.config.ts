import { basename } from 'node:path';
import { defineConfig, type Options } from 'tsup';

/** Leaves data assets out of the bundles, so that ESM and CJS share the one copy in assets/. */
const sharedAssets: NonNullable<Options['esbuildPlugins']>[number] = {
  name: 'shared-assets',
  setup(build) {
    build.onResolve({ filter: /^(\.\.\/)+assets\/[\w-]+\.js$/ }, ({ path }) => ({
      path: `../assets/${basename(path)}`,
      external: true,
    }));
  },
};

const common: Options = {
  target: 'es2022',
  esbuildPlugins: [sharedAssets],
};

// These are ESM only, and not every loader of CJS can require that.
const cjs: Options = { format: 'cjs', noExternal: ['ml-distance', 'd3-array', 'internmap'] };

const neutralEntries = {
  index: 'src/index.ts',
  english: 'src/english/index.ts',
  pretrained: 'src/pretrained/index.ts',
  browser: 'src/browser/index.ts',
};
const nodeEntry = { node: 'src/node/index.ts' };

const neutral: Options = {
  ...common,
  entry: neutralEntries,
  platform: 'neutral',
  // `npm run typecheck` checks the types; doing so here too would double the time of a build.
  dts: { entry: { ...neutralEntries, ...nodeEntry }, compilerOptions: { noCheck: true } },
  esbuildOptions(options) {
    options.mainFields = ['module', 'main'];
  },
};

export default defineConfig([
  { ...neutral, format: 'esm' },
  { ...neutral, ...cjs },
  {
    ...common,
    format: 'esm',
    entry: {
      ...nodeEntry,
      cli: 'src/cli/main.ts',
      // Threads load these by URL, from beside the file that starts them, in CJS too.
      worker: 'src/node/threads/worker.ts',
      'worker-predict': 'src/cli/worker-predict.ts',
      'worker-preset': 'src/cli/worker-preset.ts',
    },
    platform: 'node',
  },
  { ...common, ...cjs, entry: nodeEntry, platform: 'node', shims: true },
]);
