import { spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, mkdirSync, readdirSync, readFileSync, symlinkSync, watch } from 'node:fs';
import { pathToFileURL } from 'node:url';
import { beforeAll, describe, expect, test } from 'vitest';
import { loadRecognizer, preset } from 'zeroshot-har';
import { ACTIVITIES, csv, useShell } from './shell.js';

const shell = useShell();
const { succeed, json, fail, write, read } = shell;
const load = (name) => loadRecognizer(readFileSync(shell.path(name)));

beforeAll(() => {
  shell.writeData();
  shell.writeEvents();
  write('wave.csv', csv({ waving: 20 }, { subject: 'ed' }));
  write(
    'table.csv',
    'activity,pace,air\nsitting,0,0\nwalking,0.4,0\njogging,0.8,0.5\njumping,0.6,1\nrunning,1,0.6\n',
  );
  succeed('train data --out model.har');
});

describe('the program', () => {
  test('--help lists every command and preset, and --version is that of the package', () => {
    const help = succeed('--help');
    for (const name of 'inspect train classify enroll detect evaluate neighbors'.split(' ')) {
      expect(help).toMatch(new RegExp(`^  ${name} `, 'm'));
    }
    const presets = (text) => text.match(/"(matsuki|wijekoon|clarkson)[\w-]*"/g);
    expect(() => preset('none')).toThrow(presets(succeed('train --help')).join(', '));
    expect(succeed('--version').trim()).toBe(JSON.parse(readFileSync('package.json')).version);
  });

  test('--help loads none of the library', () => {
    const imports = readFileSync(shell.cli, 'utf8').matchAll(/^import[^;(]*"(\.[^"]+)";/gm);
    const sizes = [...imports].map(
      ([, name]) => readFileSync(new URL(name, pathToFileURL(shell.cli))).length,
    );
    expect(sizes.reduce((sum, size) => sum + size, 0)).toBeLessThan(5000);
  });

  test.each([
    ['inspect nothing.csv', 'nothing.csv: there is no such file'],
    ['train data', '--out'],
    ['train data --out m.har --window 2,5', 'a number above 0'],
    ['train data --out m.har --preset best', 'matsuki'],
    ['train data --out m.har --space words', 'lexicon, word, expanded or an attribute table'],
    ['train data --out m.har --space word -k 5', '-k applies to --space expanded'],
    ['train data --out m.har --preset wijekoon --space word', '--space does not apply'],
    ['train events --out m.har --preset matsuki', 'clarkson'],
    ['train data --out data', 'it is a folder'],
    ['neighbors joging', 'Did you mean "jogging"'],
    ['neighbors run -k 0', 'at least 1'],
    ['detect wave.csv --model model.har', /recognizer/],
    ['enroll model.har wave.csv wave.csv --out m.har', 'is a file, not an activity'],
    ['enroll waving wave.csv wave.csv --placement wrist --out m.har', 'MODEL is the file to make'],
    ['enroll wave.csv waving wave.csv --out m.har', /wave\.csv: .*model/],
  ])('%s fails with one message and writes nothing', (line, message) => {
    expect(fail(line)).toMatch(message);
    expect(existsSync(shell.path('m.har'))).toBe(false);
  });

  test("advice about a library option names the command's flag", () => {
    write('untimed.csv', 'x,y,z\n0,0,1\n0,0,1\n');
    const message = fail('classify untimed.csv --model model.har');
    expect(message).toMatch(/with --rate\b/);
    expect(message).not.toMatch(/rateHz|option/);
  });

  const canMakeTerminal = /util-linux/.test(spawnSync('script', ['--version']).stdout ?? '');
  test.runIf(canMakeTerminal)('a progress bar is drawn on a terminal, and only there', () => {
    const command = 'node node_modules/zeroshot-har/dist/cli.js train data --out bar.har > bar.txt';
    const { stdout } = spawnSync('script', ['-qec', command, '/dev/null'], { cwd: shell.path('') });
    expect(String(stdout)).toMatch(/░+ \d+%/);
    expect(read('bar.txt')).toMatch(/^Wrote bar.har[^\n]*\n$/);
    expect(shell.run('train data --out bar.har').stderr).toBe('');
  });
});

describe('inspect', () => {
  beforeAll(() => write('small.csv', 'time,z,y,x\n0,1,0,0.5\n0.5,1,,0.5\n1,1,0,2\n'));

  test('gives rows, rate, duration and channels, x first, with null for an untold unit', () => {
    expect(json('inspect small.csv')).toMatchObject([
      {
        rows: 3,
        rateHz: 2,
        durationSeconds: 1,
        channels: [
          { unit: null, mean: 1, missing: 0 },
          { unit: null, mean: 0, missing: 1 },
          { unit: null, mean: 1, missing: 0 },
        ],
      },
    ]);
  });

  test('takes the reading flags, and prints a table for people', () => {
    write('bare.csv', '0.1 0.2 1\n0.1 0.2 1\n0.1 0.2 1\n');
    const text = succeed('inspect bare.csv --rate 50 --units g --columns acc_x,acc_y,acc_z');
    expect(text).toContain('3 rows at 50 Hz');
    expect(text).toMatch(/^acc_y +g +0\.200 +0$/m);
  });
});

describe('train', () => {
  test('learns a folder of <activity>/<subject>.csv in the lexicon space', () => {
    expect(load('model.har').activities).toEqual(ACTIVITIES);
    expect(load('model.har').spaceId).toMatch(/^lexicon/);
  });

  test('says how many people it found, and --subject tells them where names do not', () => {
    for (const name of ['ana1', 'ana2', 'bo1', 'bo2']) {
      for (const activity of ['sitting', 'walking']) {
        write(`takes/${activity}/${name}.csv`, csv({ [activity]: 15 }, { subject: name }));
      }
    }
    const { stdout, stderr } = shell.run('train takes --out takes.har');
    expect(stdout).toContain('8 recordings of unknown people');
    expect(stderr).toContain('--subject');
    expect(json('train takes --out takes.har --subject ^[a-z]+')).toMatchObject([{ people: 2 }]);
  });

  test('--channels chooses what the model asks of a file', () => {
    succeed('train data --out two.har --channels acc_x,acc_z');
    expect(load('two.har').channels.map(({ name }) => name)).toEqual(['acc_x', 'acc_z']);
  });

  test.each([
    ['--window 2 --step 1', { seconds: 2, stepSeconds: 1 }],
    ['--preset matsuki', { seconds: 2, stepSeconds: 0.5 }],
    ['--preset matsuki --window 4 --step 2', { seconds: 4, stepSeconds: 2 }],
    ['--preset wijekoon --window 3', { seconds: 3, stepSeconds: 3 }],
  ])('%s sets the window', (flags, { seconds, stepSeconds }) => {
    succeed(`train data --out window.har ${flags}`);
    expect(load('window.har').window.seconds).toBe(seconds);
    expect(load('window.har').window.stepSeconds).toBe(stepSeconds);
  });

  test.each([
    ['--space word', 1, 128],
    ['-k 3', 4, 128],
    ['--preset matsuki', 1, 4],
    ['--preset matsuki --space expanded', 11, 4],
    ['--space table.csv', 1, 2],
  ])('%s gives each activity %i vectors of %i numbers', (flags, rows, columns) => {
    succeed(`train data --out space.har ${flags}`);
    expect(load('space.har').meaningOf('walking').vectors).toMatchObject({ rows, columns });
    const table = flags.endsWith('.csv') ? ` ${flags}` : '';
    const more = `classify wave.csv --model space.har --activities running,sitting${table}`;
    expect(Object.keys(json(more)[0].scores)).toEqual(['running', 'sitting']);
  });

  test('a new name in a model of an attribute table asks for that table', () => {
    succeed('train data --out table.har --space table.csv');
    expect(fail('classify wave.csv --model table.har --activities running')).toContain('--space');
    expect(
      fail('classify wave.csv --model model.har --activities running --space table.csv'),
    ).toMatch(/model\.har: .*space/);
  });

  test.each([
    'train data --out data/walking/ann.csv',
    'train events/ann.csv --out events/ann.events.csv',
    'train data --space table.csv --out table.csv',
    'enroll model.har waving wave.csv --out ./wave.csv',
    'train data/sitting/bo.csv data/walking/bo.csv --out data/jogging/ann.csv',
    'enroll model.har waving wave.csv --out events/bo.csv',
  ])('%s is refused: it would replace what is no model', (line) => {
    const target = line.split(' ').at(-1);
    const before = read(target);
    expect(fail(line)).toContain('it is an input');
    expect(read(target)).toBe(before);
  });

  test.skipIf(process.platform === 'win32')('an input is known under another name too', () => {
    symlinkSync(shell.path('wave.csv'), shell.path('link.har'));
    expect(fail('enroll model.har waving wave.csv --out link.har')).toContain('it is an input');
  });
});

describe('train and detect', () => {
  test('files of time,label give a detector, which finds each event once', () => {
    expect(json('train events/ann.csv events/bo.csv events/cy.csv --out events.har')).toMatchObject(
      [{ type: 'detector', labels: expect.arrayContaining(['sit down', 'rise']) }],
    );
    const found = json('detect events/di.csv --model events.har');
    expect(Object.keys(found[0])).toEqual(['file', 'time', 'label', 'score']);
    expect(found.map(({ time, label }) => [Math.round(time / 4) * 4, label])).toEqual(
      Array.from({ length: 12 }, (_, i) => [12 * (i + 1), i % 2 ? 'rise' : 'sit down']),
    );
    expect(fail('classify wave.csv --model events.har')).toMatch(/detector/);
    write('holed.csv', read('events/di.csv').replace(/^3\d\..*\n/gm, ''));
    expect(shell.run('detect holed.csv --model events.har').stderr).toMatch(
      /left out 10\.\d s in gaps/,
    );
    write('blink.csv', csv({ sitting: 0.6 }));
    expect(fail('detect blink.csv --model events.har')).toMatch(/blink.csv: too short/);
  });
});

describe('enroll', () => {
  const labels = (model) => json(`classify again.csv --model ${model}`).map(({ label }) => label);
  beforeAll(() => write('again.csv', csv({ waving: 10 }, { subject: 'ed', seed: 1 })));

  test('with --out it leaves the model alone; without, it replaces it', () => {
    const before = read('model.har');
    succeed('enroll model.har 10 wave.csv --out wider.har');
    expect(read('model.har')).toBe(before);
    expect(labels('wider.har')).toEqual(['10', '10']);
    write('box.csv', csv({ boxing: 20 }));
    succeed('enroll wider.har __proto__ box.csv');
    expect(load('wider.har').activities).toEqual([...ACTIVITIES, '10', '__proto__']);
    const [{ scores }] = json(
      'classify box.csv --model wider.har --activities __proto__,10,rowing',
    );
    expect(Object.keys(scores).sort()).toEqual(['10', '__proto__', 'rowing']);
  });

  test('a recording shorter than a window leaves the model as it was', () => {
    write('short.csv', csv({ waving: 1 }));
    const before = read('model.har');
    expect(fail('enroll model.har waving wave.csv short.csv')).toMatch(/short\.csv.*window/);
    expect(read('model.har')).toBe(before);
  });

  test.each([
    ['', ['resting', 'walking', 'jogging', 'hello']],
    [' --activities sitting,rowing', ['sitting', 'rowing', 'hello']],
    [' --no-activities', ['hello']],
  ])('--placement%s makes a model, and never starts it again', (flags, activities) => {
    const model = `ready-${activities.length}.har`;
    const line = `enroll ${model} hello wave.csv --placement wrist${flags}`;
    expect(json(line)).toEqual([{ model, type: 'recognizer', labels: activities }]);
    expect(labels(model)).toEqual(['hello', 'hello']);
    expect(fail(line)).toContain('Leave out --placement');
    const [{ scores }] = json(`classify again.csv --model ${model} --activities hello,typing`);
    expect(Object.keys(scores)).toEqual(['hello', 'typing']);
  });

  test('--ignore takes the label from what is like its recordings, and from nothing else', () => {
    succeed('enroll model.har waving wave.csv --out picky.har');
    const walk = () => json('classify data/walking/bo.csv --model picky.har')[2].label;
    expect(walk()).toBe('walking');
    succeed('enroll picky.har --ignore data/walking/bo.csv');
    expect([walk(), ...labels('picky.har')]).toEqual([null, 'waving', 'waving']);
    expect(fail('enroll picky.har waving --ignore wave.csv')).toContain('nothing to show');
  });

  test('eight at once, some through a link, all add their activity', async () => {
    write('shared/model.har', readFileSync(shell.path('model.har')));
    symlinkSync(shell.path('shared/model.har'), shell.path('shared.har'));
    const names = [...'abcdefgh'];
    const exits = names.map((name, i) =>
      once(shell.start(`enroll shared${i % 2 ? '' : '/model'}.har ${name} wave.csv`), 'exit'),
    );
    expect((await Promise.all(exits)).map(([code]) => code)).toEqual(names.map(() => 0));
    expect([...load('shared.har').activities].sort()).toEqual([...ACTIVITIES, ...names].sort());
  });

  test('killed as it starts to write, it leaves the old model or the new one', async () => {
    mkdirSync(shell.path('killed'));
    for (let attempt = 0; attempt < 3; attempt++) {
      write('killed/model.har', readFileSync(shell.path('model.har')));
      const child = shell.start('enroll killed/model.har waving wave.csv');
      const watcher = watch(shell.path('killed'), () => child.kill('SIGKILL'));
      await once(child, 'exit');
      watcher.close();
      expect([ACTIVITIES, [...ACTIVITIES, 'waving']]).toContainEqual(
        load('killed/model.har').activities,
      );
    }
    succeed('enroll killed/model.har waving wave.csv');
    expect(readdirSync(shell.path('killed'))).toEqual(['model.har']);
  });
});

describe('neighbors', () => {
  test('lists k other words, nearest first', () => {
    const [nearest] = json('neighbors Jog -k 5');
    const words = nearest.map(({ word }) => word);
    expect(words).toHaveLength(5);
    expect(words).toContain('jogging');
    expect(words).not.toContain('jog');
    expect(nearest).toEqual([...nearest].sort((a, b) => b.similarity - a.similarity));
    expect(succeed('neighbors pour')).not.toMatch(/^(sur|de|pas) /m);
    expect(succeed(['neighbors', 'stair up']).trim().split('\n')).toHaveLength(11);
  });
});

describe('evaluate', () => {
  const common = {
    dataset: 'our pilot',
    window: { seconds: 2, stepSeconds: 2 },
    activities: Object.fromEntries(ACTIVITIES.map((name) => [name, name])),
    testSubjects: ['di'],
  };
  const folds = [ACTIVITIES.slice(0, 2), ACTIVITIES.slice(2), ACTIVITIES.slice(1, 3)];
  const protocols = {
    'zero-shot': { ...common, folds },
    supervised: common,
    'few-shot': { ...common, shots: 2, reservedWindows: 5 },
    pretrained: { activities: common.activities, placement: 'wrist' },
    events: {
      frameRateHz: 5,
      events: { rise: 'rising', 'sit down': 'sitting down' },
      testSubjects: ['di'],
      toleranceSeconds: 2,
      exclusionSeconds: 5,
    },
  };
  beforeAll(() => {
    for (const [task, rest] of Object.entries(protocols)) {
      write(`${task}.json`, JSON.stringify({ task, ...rest }));
    }
  });

  test.each([
    ['zero-shot', 'data', ['macroF1', 'adaptedF1', 'harmonicMean', 'unknownAuc']],
    ['supervised', 'data', ['macroF1']],
    ['few-shot', 'data', ['newActivityF1', 'macroF1', 'onlyNewF1']],
    ['pretrained', 'data', ['macroF1']],
    ['events', 'events', ['eventF1', 'accuracyAtEer']],
  ])('a %s protocol gives its figures as JSON, a table and a report', (task, data, figures) => {
    const [result] = json(`evaluate ${task}.json --data ${data}`);
    for (const figure of figures) expect(result[figure], figure).toBeTypeOf('number');
    expect(result[figures[0]]).toBeGreaterThan(0.4);
    const table = succeed(`evaluate ${task}.json --data ${data} --report out/${task}.html`);
    for (const figure of figures) expect(table).toContain(result[figure].toFixed(3));
    expect(table).toContain('Guessing gives');
    expect(read(`out/${task}.html`)).toContain('<svg');
  });

  test("--report replaces a report, but not someone's own page or a model", () => {
    const line = 'evaluate supervised.json --data data --report';
    for (let run = 0; run < 2; run++) succeed(`${line} twice.html`);
    write('index.html', '<!doctype html>\n<title>Mine</title>');
    for (const file of ['index.html', 'model.har']) {
      expect(fail(`${line} ${file}`)).toContain('it is not a report');
    }
  });

  test.each(['', ' --preset matsuki -k 5'])('--workers changes no figure%s', (flags) => {
    const [one] = json(`evaluate zero-shot.json --data data${flags}`);
    expect(one.folds.map(({ activities }) => activities)).toEqual(folds);
    expect(json(`evaluate zero-shot.json --data data --workers 2${flags}`)).toEqual([one]);
  });

  test.each([
    ['wave.csv --data data', 'wave.csv: expected JSON'],
    ['zero-shot.json --data events', 'which the data lacks'],
    ['zero-shot.json --data data --preset wijekoon', 'cannot add an activity by name'],
    ['zero-shot.json --data data --report zero-shot.json', 'it is an input'],
    ['pretrained.json --data data --preset matsuki', '--preset does not apply'],
  ])('%s is refused', (line, message) => expect(fail(`evaluate ${line}`)).toContain(message));
});
