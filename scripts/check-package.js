// Checks the built package as its users get it: packed, and from a git URL, outside the checkout.
// `npm run check:package` does both; `npm run check:package -- tarball` or `-- git` does one.
import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import { cpSync, mkdtempSync, readdirSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath, pathToFileURL } from 'node:url';
import { gzipSync } from 'node:zlib';

const MOST_TARBALL_BYTES = 10e6;
const MOST_SMALL_APP_BYTES = 40e3;
const MOST_PRETRAINED_BYTES = 500e3;

const root = fileURLToPath(new URL('..', import.meta.url));
const scratch = mkdtempSync(join(tmpdir(), 'zeroshot-har-package-'));
const bin = (name) => join(root, 'node_modules', '.bin', name);
const run = (...command) => execute(...command).stdout;
const tool = (cwd, name, ...args) => execute(cwd, bin(name), ...args);
const passed = (what) => console.log(`ok  ${what}`);
const kilobytes = (bytes) => `${(bytes / 1000).toFixed(1)} KB`;

try {
  const [only] = process.argv.slice(2);
  if (only !== 'git') checkTarball();
  if (only !== 'tarball') checkUse(install('git', snapshotUrl()), 'a git URL');
} catch (error) {
  console.error(error.message);
  process.exitCode = 1;
} finally {
  rmSync(scratch, { recursive: true });
}

function execute(cwd, command, ...args) {
  const { status, error, stdout, stderr } = spawnSync(command, args, { cwd, encoding: 'utf8' });
  assert(status === 0, `${[command, ...args].join(' ')} failed:\n${error ?? stdout + stderr}`);
  return { stdout, stderr };
}

function checkTarball() {
  const packing = ['pack', '--json', '--ignore-scripts', '--pack-destination', scratch];
  const [{ filename, size, files }] = JSON.parse(run(root, 'npm', ...packing));
  assert(size < MOST_TARBALL_BYTES, `The tarball takes ${kilobytes(size)}.`);
  checkContents(files);
  passed(`the tarball takes ${kilobytes(size)}, with its notices and each asset once`);

  const tarball = join(scratch, filename);
  tool(root, 'publint', 'run', tarball, '--strict');
  tool(root, 'attw', tarball);
  passed('publint and arethetypeswrong');

  const app = install('tarball', tarball);
  checkUse(app, 'the tarball');
  tool(app, 'tsc', '--project', '.');
  passed('types pass between the entry points, in ESM and CommonJS');
  checkVite(app);
}

function checkContents(files) {
  const paths = files.map(({ path }) => path);
  for (const path of ['LICENSE', 'NOTICE.md', 'README.md', 'CHANGELOG.md', 'dist/index.js']) {
    assert(paths.includes(path), `The tarball lacks ${path}.`);
  }
  const read = (path) => readFileSync(join(root, path), 'utf8');
  const texts = paths.map(read);
  for (const { path, size } of files.filter((it) => /^assets\/.*\.js$/.test(it.path))) {
    const excerpt = read(path).slice(-5000, -4000);
    assert.equal(texts.filter((text) => text.includes(excerpt)).length, 1, `${path} is repeated.`);
    assert(!path.includes('pretrained') || size <= MOST_PRETRAINED_BYTES, `${path} is too large.`);
  }
}

/** A repository of the work tree as it is now, so that uncommitted changes are checked too. */
function snapshotUrl() {
  const repository = join(scratch, 'zeroshot-har.git');
  run(scratch, 'git', 'init', '--bare', repository);
  const settings = ['user.name=check', 'user.email=check@localhost', 'commit.gpgsign=false'];
  const git = [`--git-dir=${repository}`, '--work-tree=.', ...settings.flatMap((it) => ['-c', it])];
  run(root, 'git', ...git, 'add', '--all');
  run(root, 'git', ...git, 'commit', '--message', 'Snapshot');
  return `git+${pathToFileURL(repository)}`;
}

function install(name, source) {
  const app = join(scratch, name);
  cpSync(join(root, 'test', 'fixtures', 'consumer'), app, { recursive: true });
  run(app, 'npm', 'install', '--no-audit', '--no-fund', '--prefer-offline', source);
  return app;
}

function checkUse(app, source) {
  const byImport = JSON.parse(run(app, process.execPath, 'by-import.mjs'));
  assert.deepEqual(byImport.timeline, ['walking', 'jogging', 'resting']);
  assert.deepEqual(byImport.taught, ['swing']);
  assert.equal(byImport.neighbors.length, 3);
  assert.equal(byImport.withWorkers, byImport.alone);
  assert(byImport.alone > 0.5, `Macro-F1 on simulated people is ${byImport.alone}.`);
  // Without the flag, Node would hide a `require` of an ES module, which other loaders refuse.
  const byRequire = run(
    app,
    process.execPath,
    '--no-experimental-require-module',
    'by-require.cjs',
  );
  assert.deepEqual(JSON.parse(byRequire), byImport);

  const npx = (...args) => run(app, 'npx', '--no', '--', 'zeroshot-har', ...args, '--json');
  const names = ['--activities', 'walking,jogging,resting'];
  const lines = npx('classify', 'data/jogging/a.csv', '--placement', 'wrist', ...names);
  const labels = new Set(
    lines
      .trim()
      .split('\n')
      .map((line) => JSON.parse(line).label),
  );
  assert.deepEqual([...labels], ['jogging']);
  const evaluated = npx('evaluate', 'protocol.json', '--data', 'data', '--workers', '2');
  assert(JSON.parse(evaluated).macroF1 > 0.5, evaluated);
  passed(`from ${source}, it runs by import, by require and by npx, with workers too`);
}

function checkVite(app) {
  const build = (name) => {
    const { stdout, stderr } = tool(app, 'vite', 'build', name);
    // Vite only warns of a Node module, and the page fails later.
    assert.doesNotMatch(stdout + stderr, /externalized for browser/);
    const folder = join(app, name, 'dist', 'assets');
    const scripts = readdirSync(folder).filter((file) => file.endsWith('.js'));
    return scripts.map((file) => ({ file, code: readFileSync(join(folder, file)) }));
  };
  const gzipped = (chunks) => chunks.reduce((sum, { code }) => sum + gzipSync(code).length, 0);

  build('whole-app');
  const small = gzipped(build('small-app'));
  assert(small < MOST_SMALL_APP_BYTES, `The small app takes ${kilobytes(small)} gzipped.`);
  passed(`Vite needs no configuration; buildExpandedSpace alone takes ${kilobytes(small)} gzipped`);

  cpSync(join(root, 'examples', 'demo'), join(app, 'demo'), {
    recursive: true,
    filter: (path) => !/[\\/](dist|node_modules|vite\.config\.js)$/.test(path),
  });
  const usual = build('demo').filter(({ file }) => !/english-vectors|pretrained-wrist/.test(file));
  passed(`the demo with one pretrained model takes ${kilobytes(gzipped(usual))} gzipped`);
}
