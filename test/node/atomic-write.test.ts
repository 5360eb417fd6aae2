import * as fs from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { saveModel } from 'zeroshot-har/node';
import { hiddenBeside, updateFile, writeFileAtomically } from '../../src/node/atomic-write.js';
import { csvText, writeTable } from '../../src/node/csv-tables.js';
import { folderOf } from '../support/folder.js';

const NOTE = { name: 'a note', start: /^note/ };
const isPosix = process.platform !== 'win32';
const read = (path) => fs.readFileSync(path, 'utf8');
const fileOf = (text) => join(folderOf({ file: text }), 'file');

describe('an atomic write', () => {
  test('leaves the old file, and nothing else, when its data fails midway', async () => {
    const path = fileOf('note 1');
    async function* failing() {
      yield 'note 2';
      throw new Error('Bad row');
    }
    await expect(writeFileAtomically(path, failing(), NOTE)).rejects.toThrow('Bad row');
    expect([fs.readdirSync(join(path, '..')), read(path)]).toEqual([['file'], 'note 1']);
  });

  test('makes missing folders, takes the longest name, and replaces an empty file', async () => {
    for (const path of [join(folderOf({}), 'a/b', '語'.repeat(85)), fileOf('')]) {
      await writeFileAtomically(path, 'note', NOTE);
      expect(read(path)).toBe('note');
    }
  });

  test('replaces neither a folder nor a file of another kind', async () => {
    await expect(writeFileAtomically(folderOf({}), 'x', NOTE)).rejects.toThrow('it is a folder');
    const path = fileOf('time,x,y,z\n');
    await expect(writeFileAtomically(path, 'note', NOTE)).rejects.toThrow('it is not a note');
    const model = { save: () => Uint8Array.of(1) };
    await expect(saveModel(path, model)).rejects.toThrow('it is not a model file');
    expect(read(path)).toBe('time,x,y,z\n');
  });

  test.runIf(isPosix).each([0o600, 0o666, 0o755])('keeps a link, and mode %i', async (mode) => {
    const path = fileOf('note 1');
    fs.chmodSync(path, mode);
    fs.symlinkSync('file', `${path}.link`);
    await writeFileAtomically(`${path}.link`, 'note 2', NOTE);
    expect([read(path), fs.statSync(path).mode & 0o777]).toEqual(['note 2', mode]);
  });

  test.runIf(isPosix)('writes through a link to a file that is yet to be made', async () => {
    const folder = folderOf({});
    fs.symlinkSync('v2/file', join(folder, 'latest'));
    await writeFileAtomically(join(folder, 'latest'), 'note', NOTE);
    expect(read(join(folder, 'v2/file'))).toBe('note');
  });

  test.runIf(process.getuid?.() === 0)("by root keeps a file's owner", async () => {
    const path = fileOf('note 1');
    fs.chownSync(path, 1234, 5678);
    await writeFileAtomically(path, 'note 2', NOTE);
    expect(fs.statSync(path)).toMatchObject({ uid: 1234, gid: 5678 });
  });

  test.runIf(process.getuid?.())('leaves a write-protected file alone', async () => {
    const path = fileOf('note 1');
    fs.chmodSync(path, 0o444);
    await expect(writeFileAtomically(path, 'note 2', NOTE)).rejects.toThrow('permission');
  });
});

describe('an update', () => {
  const append = (path, word) => updateFile(path, () => Buffer.from(`${read(path)} ${word}`), NOTE);

  test('is never lost among many at once', async () => {
    const path = fileOf('note');
    const words = Array.from({ length: 30 }, (_, i) => `w${i}`);
    await Promise.all(words.map((word) => append(path, word)));
    expect(read(path).split(' ').sort()).toEqual(['note', ...words].sort());
    expect(fs.readdirSync(join(path, '..'))).toEqual(['file']);
  });

  test("is not held up by a crashed writer's draft, and clears it away", async () => {
    const path = fileOf('note');
    fs.writeFileSync(hiddenBeside(path, '.0123456789ab.new.tmp'), 'note half');
    await append(path, 'whole');
    expect([read(path), fs.readdirSync(join(path, '..'))]).toEqual(['note whole', ['file']]);
  });
});

describe('a CSV table', () => {
  test('keeps formulas and control characters as text, and numbers as numbers', async () => {
    const row = ['=SUM(A1)', '+1', '-x', '@a', ' =1', -1.5, null, NaN, 'a,"b"', 'c;=d', '\t\x1b['];
    expect(await csvText([row])).toBe(
      `'=SUM(A1),'+1,'-x,'@a,"' =1",-1.5,,,"a,""b""","c;=d",\\u0009\\u001b[\n`,
    );
  });

  test('holds every row, and replaces only a table with its leading columns', async () => {
    const rows = Array.from({ length: 1999 }, (_, i) => [i, 'a']);
    const table = { name: 'a table of folds', header: ['fold', 'new'], rows, keyColumns: 1 };
    const path = fileOf('fold,old\n');
    await writeTable(path, table);
    expect(read(path)).toBe(`fold,new\n${rows.join('\n')}\n`);
    await expect(writeTable(fileOf('folder,x\n'), table)).rejects.toThrow('not a table of folds');
  });
});
