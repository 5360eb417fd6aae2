import { execFile } from 'node:child_process';
import { cpSync, mkdirSync, readdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { promisify } from 'node:util';
import ts from 'typescript';
import { beforeAll, describe, expect, test } from 'vitest';
import { useBuiltPackage } from '../support/built-package.js';
import { folderOf } from '../support/folder.js';
import { falseClaims, withMarkedClaims } from './claims.js';
import { blocksOf, pages, root, textOf } from './pages.js';

const { folder } = useBuiltPackage();

/** Runs a script that imports the built package, in an empty folder. Rejects if it fails. */
const run = (script, ...args) =>
  promisify(execFile)(process.execPath, [script, ...args], { cwd: folderOf({}) });

/** One program for all the blocks, since it reads the library's types only once. */
function programOf(sources) {
  const { config } = ts.readConfigFile(join(root, 'tsconfig.json'), ts.sys.readFile);
  const parsed = ts.parseJsonConfigFileContent(config, ts.sys, root);
  const options = { ...parsed.options, moduleDetection: ts.ModuleDetectionKind.Force };
  const host = ts.createCompilerHost(options);
  host.readFile = (path) => sources.get(path) ?? ts.sys.readFile(path);
  return ts.createProgram([...sources.keys()], options, host);
}

describe('the TypeScript block', () => {
  const blocks = pages.flatMap(blocksOf).map((block, i) => ({ ...block, path: `/block-${i}.ts` }));
  let program;
  beforeAll(() => {
    const sources = new Map(blocks.map(({ path, code }) => [inProject(path), code]));
    program = programOf(sources);
  });
  const inProject = (path) => join(root, path).replaceAll('\\', '/');

  for (const { page, line, code, path } of blocks) {
    test(`at ${page}:${line} type-checks, runs by itself and prints what it claims`, async () => {
      const file = program.getSourceFile(inProject(path));
      const faults = [
        ...program.getSyntacticDiagnostics(file),
        ...program.getSemanticDiagnostics(file),
      ].map(({ messageText, start }) => {
        const at = line + 1 + file.getLineAndCharacterOfPosition(start).line;
        return `${page}:${at}: ${ts.flattenDiagnosticMessageText(messageText, ' ')}`;
      });
      expect(faults).toEqual([]);

      const script = join(folder, path.replace('.ts', '.mjs'));
      const marked = withMarkedClaims(code);
      writeFileSync(script, ts.transpile(marked, { target: 'es2022', module: 'esnext' }));
      const { stdout } = await run(script);
      expect(falseClaims(code, stdout)).toEqual([]);
    });
  }
});

describe('the script', () => {
  const installed = join(folder, 'node_modules', 'zeroshot-har');
  const scripts = readdirSync(join(root, 'examples')).filter((name) => name.endsWith('.js'));
  beforeAll(() => {
    cpSync(join(root, 'protocols'), join(installed, 'protocols'), { recursive: true });
    mkdirSync(join(installed, 'examples'));
  });

  test.each(scripts)(
    'examples/%s runs with no download and prints what it claims',
    async (name) => {
      const [code, script] = [textOf(`examples/${name}`), join(installed, 'examples', name)];
      writeFileSync(script, withMarkedClaims(code));
      const { stdout } = await run(script);
      expect(falseClaims(code, stdout)).toEqual([]);
      expect(stdout).toMatch(/\w/);
      expect(stdout).not.toMatch(/\b(NaN|undefined)\b/);
    },
  );
});
