import { build, type Plugin } from 'esbuild';
import { spawnSync } from 'node:child_process';
import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { fileURLToPath, pathToFileURL } from 'node:url';
import type { Measurement, Side } from './benchmark.js';

/** A side's measurement, or what it lacks in order to run, or how it failed. */
export type Outcome = Measurement | { missing: string } | { failed: string };

const here = fileURLToPath(new URL('.', import.meta.url));
const root = join(here, '../..');
/** Inside the project, so that a bundle finds the installed packages. */
const buildFolder = join(root, 'node_modules/.cache/bench');
const NOT_INSTALLED = /(?:No module named|Cannot find (?:module|package)) '([^'./][^']*)'/;

/** Threads load their entry by URL, from beside the file that starts them. */
const THREAD_ENTRY = { worker: 'src/node/threads/worker.ts' };

/** Loads data assets from where they lie, as the built package does. */
const assetsInPlace: Plugin = {
  name: 'assets-in-place',
  setup(bundler) {
    bundler.onResolve({ filter: /\/assets\/[\w-]+\.js$/ }, ({ path, resolveDir }) => ({
      path: pathToFileURL(resolve(resolveDir, path)).href,
      external: true,
    }));
  },
};

/** Runs one side as a process of its own. Its script lies in `home`. */
export async function runSide(side: Side, home: string, args: string[]): Promise<Outcome> {
  mkdirSync(buildFolder, { recursive: true });
  const folder = mkdtempSync(join(buildFolder, 'side-'));
  try {
    const script = resolve(home, side.script);
    const [program, entry] = script.endsWith('.py')
      ? [process.env.HAR_PYTHON ?? 'python3', script]
      : [process.execPath, await bundle(script, folder, side)];
    const report = join(folder, 'report.json');
    const { error, status, signal, stderr } = spawnSync(
      program,
      [entry, ...args, ...(side.args ?? [])],
      {
        env: environment(report, side),
        stdio: ['ignore', 'ignore', 'pipe'],
        encoding: 'utf8',
        maxBuffer: Infinity,
      },
    );
    if (error) return { missing: program };
    if (status === 0) return JSON.parse(readFileSync(report, 'utf8')) as Measurement;
    const missing = NOT_INSTALLED.exec(stderr)?.[1];
    return missing
      ? { missing }
      : { failed: stderr.slice(-2000) || `ended by ${signal ?? status}` };
  } catch (error) {
    return { failed: String(error) };
  } finally {
    rmSync(folder, { recursive: true, force: true });
  }
}

/** Compiles ahead of the run, so that no TypeScript loader is timed. */
async function bundle(
  script: string,
  outdir: string,
  { threaded, workers }: Side,
): Promise<string> {
  writeFileSync(join(outdir, 'package.json'), '{ "type": "module" }');
  await build({
    entryPoints: { side: script, ...(threaded && THREAD_ENTRY), ...workers },
    absWorkingDir: root,
    outdir,
    bundle: true,
    splitting: true,
    format: 'esm',
    platform: 'node',
    target: 'es2022',
    packages: 'external',
    plugins: [assetsInPlace],
    logLevel: 'silent',
  });
  return join(outdir, 'side.js');
}

function environment(report: string, { wholeProcess, threaded }: Side): NodeJS.ProcessEnv {
  const threads = threaded ? '2' : '1';
  return {
    ...process.env,
    HAR_BENCH_REPORT: report,
    HAR_BENCH_CLI: join(root, 'dist/cli.js'),
    HAR_BENCH_WHOLE: wholeProcess ? '1' : '0',
    HAR_BENCH_WALL: threaded ? '1' : '0',
    HAR_BENCH_STARTED: String(performance.timeOrigin + performance.now()),
    PYTHONPATH: here,
    OMP_NUM_THREADS: threads,
    OPENBLAS_NUM_THREADS: threads,
    MKL_NUM_THREADS: threads,
    VECLIB_MAXIMUM_THREADS: threads,
    POLARS_MAX_THREADS: threads,
    // Left to itself, OpenBLAS picks the fastest kernels that the processor has.
    OPENBLAS_CORETYPE: undefined,
    OPENBLAS_L2_SIZE: undefined,
  };
}
