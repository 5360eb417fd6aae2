import { readFileSync } from 'node:fs';
import { basename } from 'node:path';
import { defineConfig, type Options } from 'tsup';

type Plugin = NonNullable<Options['esbuildPlugins']>[number];

/** Leaves data assets out of the bundles, so that ESM and CJS share the one copy in assets/. */
const sharedAssets: Plugin = {
  name: 'shared-assets',
  setup(build) {
    build.onResolve({ filter: /^(\.\.\/)+assets\/[\w-]+\.js$/ }, ({ path }) => ({
      path: `../assets/${basename(path)}`,
      external: true,
    }));
  },
};

/** Fails a build that holds a package which NOTICE.md does not credit. */
const creditedPackages: Plugin = {
  name: 'credited-packages',
  setup(build) {
    build.onEnd(({ metafile }) => {
      const notice = readFileSync(new URL('NOTICE.md', import.meta.url), 'utf8');
      const names = Object.values(metafile?.outputs ?? {})
        .flatMap(({ inputs }) => Object.entries(inputs).filter(([, it]) => it.bytesInOutput > 0))
        .flatMap(([path]) => /.*node_modules\/([\w.-]+)/.exec(path)?.[1] ?? []);
      // tsup's stand-in for import.meta.url is one line.
      const lacking = [...new Set(names)].filter(
        (it) => it !== 'tsup' && !notice.includes(`| ${it} `),
      );
      return { errors: lacking.map((name) => ({ text: `NOTICE.md lacks ${name}.` })) };
    });
  },
};

const common: Options = {
  target: 'es2022',
  esbuildPlugins: [sharedAssets, creditedPackages],
  // Node would load its sixty modules one by one.
  noExternal: ['d3-array', 'internmap'],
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

// Node takes longer to find and load a hundred modules than to classify a minute, so the command is
// a few files that hold its packages, except those that it loads only when it needs them.
const command: Options = {
  ...common,
  format: 'esm',
  platform: 'node',
  minify: true,
  noExternal: [/^(?!\.|node:|(?:fast-csv|tinypool|cli-progress|ml-svm|crc-32)$)/],
  banner: {
    js: `import { createRequire as requireFrom } from 'node:module'; const require = requireFrom(import.meta.url);`,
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
      // Threads load these two by URL, from beside the file that starts them, in CJS too.
      worker: 'src/node/threads/worker.ts',
      'worker-preset': 'src/cli/worker-preset.ts',
    },
    platform: 'node',
  },
  { ...common, ...cjs, entry: nodeEntry, platform: 'node', shims: true },
  { ...command, entry: { cli: 'src/cli/main.ts' } },
  // Alone, so that the code which it shares does not split the command into more files.
  { ...command, entry: { 'worker-predict': 'src/cli/worker-predict.ts' } },
]);
