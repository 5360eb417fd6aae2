import { spawnSync } from 'node:child_process';
import { once } from 'node:events';
import {
  appendFileSync,
  existsSync,
  readdirSync,
  readFileSync,
  rmSync,
  statSync,
  utimesSync,
} from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import { beforeAll, beforeEach, describe, expect, test } from 'vitest';
import { readRecognizer, readRecording } from 'zeroshot-har/node';
import { outputPath } from '../../src/cli/out-dir.js';
import { ACTIVITIES, csv, useShell } from './shell.js';

const shell = useShell();
const { succeed, json, fail, write, read, run, path } = shell;
const day = { walking: 30, sitting: 30 };

beforeAll(() => {
  shell.writeData();
  succeed('train data --out model.har');
  write('day.csv', csv(day, { subject: 'ann', seed: 1 }));
  write('bad.csv', `${csv({ walking: 6 })}6.0,0.1,oops,1\n${csv({ walking: 1 }).split('\n')[1]}\n`);
});

describe('windows', () => {
  test("--json gives one line per window, equal to the library's", async () => {
    const lines = json('classify day.csv --model model.har');
    const recognizer = await readRecognizer(path('model.har'));
    const expected = recognizer.classify(await readRecording(path('day.csv')));
    expect(lines).toEqual(
      expected.map(({ start, end, label, confidence, scores }) => ({
        file: 'day.csv',
        start,
        end,
        label,
        confidence,
        scores,
      })),
    );
    expect([lines.length, lines[1].label, lines[10].label]).toEqual([12, 'walking', 'sitting']);
  });

  test('the table names the file only when there are several', () => {
    expect(succeed('classify day.csv --model model.har')).toMatch(
      /^ +start +end +label +confidence\n +0\.00 +5\.00 +walking +\d\.\d\d\n/,
    );
    const lines = succeed('classify day.csv data/jogging/bo.csv --model model.har').split('\n');
    expect(lines.filter((line) => line.startsWith('file '))).toHaveLength(1);
    expect(lines[14]).toMatch(/^data\/jogging\/bo.csv +5\.00 +10\.00 +jogging/);
  });

  test('--csv has a column for each score', () => {
    const [header, first] = succeed('classify day.csv --model model.har --csv').split(/\r?\n/);
    expect(header).toBe(`file,start,end,label,confidence,${ACTIVITIES.map((it) => `score ${it}`)}`);
    expect(first).toMatch(/^day\.csv,0,5,walking(,[\d.e-]+){5}$/);
  });

  test('--step makes windows overlap, and --timeline joins them into segments', () => {
    expect(json('classify day.csv --model model.har --step 1')).toHaveLength(56);
    const segments = json('classify day.csv --model model.har --timeline --no-refusal');
    expect(segments).toMatchObject([
      { label: 'walking', start: 0, durationSeconds: segments[0].end },
      { label: 'sitting', start: segments[0].end, end: 60 },
    ]);
    expect(Math.abs(segments[0].end - 30)).toBeLessThanOrEqual(5);
  });

  test('label is null when nothing fits, unless --no-refusal', () => {
    const line = 'classify data/jumping/bo.csv --model model.har --activities sitting';
    expect(json(line)[2].label).toBeNull();
    expect(json(`${line} --no-refusal`)[2].label).toBe('sitting');
  });

  test('--refusal moves the limit either way', () => {
    const labels = (line) => json(`classify ${line} --model model.har`).map(({ label }) => label);
    expect(labels('data/jumping/bo.csv --activities sitting --refusal 1e9')).not.toContain(null);
    expect(new Set(labels('day.csv --refusal -1e9'))).toEqual(new Set([null]));
  });

  test('--activities may name ones that the model never saw', () => {
    write('run.csv', csv({ running: 10 }));
    const line = ['classify', 'run.csv', '--model', 'model.har', '--no-refusal', '--activities'];
    const [{ label, scores }] = json([...line, ' Sitting, sprinting ,,reading']);
    expect(Object.keys(scores)).toEqual(['Sitting', 'sprinting', 'reading']);
    expect(label).toBe('sprinting');
    expect(fail([...line, 'sprnting'])).toContain('sprinting');
  });

  test('names that mean the same are warned of', () => {
    const { status, stderr } = run('classify day.csv --placement wrist --activities walk,walking');
    expect([status, stderr]).toEqual([0, expect.stringMatching(/^warning: .*"walk"/)]);
  });

  test('--placement needs no model', () => {
    const lines = json(
      'classify day.csv --placement wrist --activities walking,sitting,jogging --no-refusal',
    );
    expect([lines[1].label, lines.at(-1).label]).toEqual(['walking', 'sitting']);
  });

  test('a unit that the file does not tell is asked for, and --units settles it', () => {
    write('untold.csv', csv(day, { subject: 'ann', seed: 1 }, 'time,acc_x,acc_y,acc_z'));
    expect(fail('classify untold.csv --model model.har')).toContain('--units');
    expect(succeed('classify untold.csv --model model.har --units g')).toBe(
      succeed('classify day.csv --model model.har'),
    );
  });

  test.each([
    ['day.csv', '--model MODEL, or --placement'],
    ['day.csv --model model.har --placement wrist', 'cannot be used with'],
    ['day.csv --model model.har --json --csv', 'cannot be used with'],
    ['day.csv --model model.har --skip-finished', 'needs --out-dir'],
    ['day.csv --model model.har --activities ,', 'Expected names'],
    ['day.csv --model model.har --refusal high', 'Expected a number'],
    ['brief.csv --model model.har', 'brief.csv: nothing to classify'],
  ])('classify %s is refused', (line, message) => {
    write('brief.csv', csv({ walking: 2 }));
    expect(fail(`classify ${line}`)).toContain(message);
  });
});

describe("users' text stays text", () => {
  const label = '=SUM(A1)\u001b[2J\u009b\u202e\n';
  const line = ['classify', 'wave.csv', '--model', 'odd.har'];
  beforeAll(() => {
    write('wave.csv', csv({ waving: 20 }));
    expect(succeed(['enroll', 'model.har', label, 'wave.csv', '--out', 'odd.har'])).not.toContain(
      '\u001b',
    );
  });

  test('in a table, in JSON and in a message', () => {
    expect(succeed(line)).toContain('=SUM(A1)\\u001b[2J\\u009b\\u202e\\u000a');
    expect(succeed([...line, '--json'])).toMatch(/^[ -~\n]+$/);
    expect(json(line)[0].label).toBe(label);
    expect(fail(['inspect', 'no\u001b[2Jfile'])).toContain('no\\u001b[2Jfile');
  });

  test('in CSV, piped or in a file, for a spreadsheet and a terminal', () => {
    const piped = succeed([...line, '--csv']);
    expect(piped).toContain(`,'=SUM(A1)\\u001b[2J`);
    expect(piped).toMatch(/^[ -~\n]+$/);
    succeed([...line, '--out-dir', 'odd']);
    expect(read('odd/wave.csv.windows.csv')).toBe(piped);
  });

  test('in the complaint about a flag or a command', () => {
    expect(run(['classify', 'a', '--step', '\u001b[2J']).stderr).toContain('\\u001b[2J');
    expect(run(['\u001b[2J']).stderr).not.toContain('\u001b');
  });
});

describe("an accelerometer's and a gyroscope's files", () => {
  const GYRO = 'time,gyro_x (rad/s),gyro_y (rad/s),gyro_z (rad/s)';
  const writePair = (acc, gyro, plan, subject) => {
    write(acc, csv(plan, { subject }));
    write(gyro, csv(plan, { subject, seed: 7 }, GYRO));
  };
  const windows = (files) => json(`classify ${files} --model six.har`);
  beforeAll(() => {
    for (const activity of ['sitting', 'walking']) {
      for (const who of ['ann', 'bo', 'cy']) {
        const stem = `six/${activity}/${who}`;
        writePair(`${stem}_acc.csv`, `${stem}_gyro.csv`, { [activity]: 30 }, who);
      }
    }
    succeed('train six --out six.har');
  });

  test.each([
    ['acc_1_12.csv', 'gyro_1_12.csv', 'acc_11_2.csv', 'gyro_11_2.csv'],
    ['accel/1_accel.txt', 'gyro/1_gyro.txt', 'accel/2_accel.txt', 'gyro/2_gyro.txt'],
    ['a_Accelerometer_12.5Hz.csv', 'a_Gyroscope_25.0Hz.csv', 'b/acc.csv', 'b/gyro.csv'],
  ])('are paired by names like %s, in any order', async (acc1, gyro1, acc2, gyro2) => {
    writePair(acc1, gyro1, { walking: 10 }, 'ann');
    writePair(acc2, gyro2, { sitting: 10 }, 'bo');
    const recognizer = await readRecognizer(path('six.har'));
    expect(recognizer.channels).toHaveLength(6);
    const expected = async (file, other) =>
      recognizer
        .classify(await readRecording([path(file), path(other)]))
        .map(({ scores }) => ({ file, scores }));
    expect(windows(`${gyro1} ${acc2} ${acc1} ${gyro2}`)).toMatchObject([
      ...(await expected(acc1, gyro1)),
      ...(await expected(acc2, gyro2)),
    ]);
  });

  test('are paired by their columns when they are the only two, also by enroll', () => {
    writePair('one.csv', 'two.csv', { waving: 20 }, 'ann');
    const { stderr } = run('enroll six.har waving two.csv one.csv --out seven.har');
    expect(stderr).toContain('one recording');
    expect(json('classify one.csv two.csv --model seven.har')).toMatchObject(
      Array(4).fill({ file: 'one.csv', label: 'waving' }),
    );
  });
});

describe('time that is not classified', () => {
  // Zeros from 20 to 30 s, no rows from 50 to 60 s, and 2 s left over at the end.
  const [header, ...rows] = csv({ walking: 82 }).trim().split('\n');
  const holed = rows
    .map((row, i) => (i >= 500 && i < 750 ? `${row.split(',')[0]},0,0,0` : row))
    .filter((_, i) => i < 1250 || i >= 1500);
  const line = 'classify holed.csv --model model.har';
  const warning = /^warning: holed.csv: left out (10.0 s (of zeros|in gaps)[^,]*,? ?){2}\n$/;
  beforeEach(() => write('holed.csv', [header, ...holed, ''].join('\n')));

  test.each(['', ' --json', ' --csv', ' --timeline'])('is told with its cause%s', (flags) => {
    expect(run(line + flags)).toMatchObject({ status: 0, stderr: expect.stringMatching(warning) });
  });

  test('is told by enroll too, but the part of a window at the end is not', () => {
    expect(run('enroll model.har stroll holed.csv --out stroll.har').stderr).toMatch(warning);
    write('whole.csv', csv({ walking: 12 }));
    expect(run('classify whole.csv --model model.har').stderr).toBe('');
  });

  test('has its rows in a timeline, which then has no holes', () => {
    const segments = json(`${line} --timeline --no-refusal`);
    expect(segments.map((it) => [Math.round(it.start), it.label, it.unclassified])).toEqual([
      [0, 'walking', undefined],
      [20, null, 'zeros'],
      [30, 'walking', undefined],
      [50, null, 'gap'],
      [60, 'walking', undefined],
    ]);
    segments.slice(1).forEach(({ start }, i) => expect(start).toBeCloseTo(segments[i].end, 6));
    expect(succeed(`${line} --timeline --csv`)).toMatch(/,zeros\n[^]*,gap\n/);
  });

  test('is listed beside an output, until the file is mended', () => {
    succeed(`${line} --out-dir holes`);
    const list = 'holes/holed.csv.windows.unclassified.csv';
    expect(read(list)).toMatch(/^file,start,end,cause\nholed.csv,.*,zeros\nholed.csv,.*,gap\n$/);
    write('holed.csv', csv({ walking: 82 }));
    succeed(`${line} --out-dir holes`);
    expect(existsSync(path(list))).toBe(false);
  });
});

describe('pipes', () => {
  // About 5 MB of JSON: far more than a pipe holds.
  const line = 'classify long.csv bad.csv --model model.har --step 0.04 --json';
  beforeAll(() => write('long.csv', csv({ walking: 900 })));

  test('a reader that stops early ends the command quietly', async () => {
    const child = shell.start(line);
    let errors = '';
    child.stderr.on('data', (text) => (errors += text));
    child.stdout.once('data', () => child.stdout.destroy());
    expect([(await once(child, 'close'))[0], errors]).toEqual([0, '']);
  });

  test('a slow reader holds the work back, and loses nothing', async () => {
    const started = performance.now();
    const { stdout } = run(line);
    const usualMs = performance.now() - started;
    const child = shell.start(line);
    let [errors, text] = ['', ''];
    child.stderr.on('data', (piece) => (errors += piece));
    await sleep(1.5 * usualMs);
    expect(errors, 'the second file was reached').toBe('');
    child.stdout.on('data', (piece) => (text += piece));
    await once(child, 'close');
    expect(text === stdout).toBe(true);
    expect(errors).toContain('bad.csv');
  });
});

describe('a cohort', () => {
  const files = ['data/walking/ann.csv', 'data/sitting/ann.csv'];
  const outputs = (folder) => files.map((file) => `${folder}/${file}.windows.csv`);
  const classify = (folder, ...more) => [
    'classify',
    ...more,
    '--model',
    'model.har',
    '--out-dir',
    folder,
  ];

  test('inputs of one name get outputs of their own, and a bad one loses no other', () => {
    const { status, stdout, stderr } = run(
      classify('out', files[0], 'bad.csv', 'gone.csv', files[1]),
    );
    expect([status, stdout]).toEqual([1, '']);
    expect(stderr).toMatch(/^error: bad\.csv, line 152.*\nerror: .*gone\.csv.*\n$/);
    expect(outputs('out').map(read)).toEqual(
      files.map((file) => succeed(['classify', file, '--model', 'model.har', '--csv'])),
    );
    expect(readdirSync(path('out'))).toEqual(['data']);
  });

  test('no two paths share an output, and none leaves the folder', () => {
    const inputs = ['a/x.csv', '/a/x.csv', '_/a/x.csv', '__/a/x.csv', '../a/x.csv', 'a/x.csv.gz'];
    const paths = inputs.map((input) => outputPath('out', input, '.windows.csv'));
    expect(new Set(paths).size).toBe(inputs.length);
    for (const output of paths) expect(output).toMatch(/^out[\\/](?!.*\.\.)/);
    expect(outputPath('out', './b/../a/x.csv', '.windows.csv')).toBe(paths[0]);
  });

  describe('--skip-finished', () => {
    const output = 'again/export.windows.csv';
    const resume = (...flags) =>
      succeed(['classify', 'export', '--out-dir', 'again', '--skip-finished', ...flags]);
    const isRedone = (...flags) => {
      const before = statSync(path(output)).ino;
      resume(...flags);
      return statSync(path(output)).ino !== before;
    };
    const usual = ['--model', 'model.har', '--step', '5'];
    beforeEach(() => {
      write('export/Accelerometer.csv', csv(day));
      resume(...usual);
    });

    test('passes over what the same model and flags made, however they are given', () => {
      write('copy.har', readFileSync(path('model.har')));
      expect(isRedone('--csv', '--step', '5.0', '--model', 'copy.har')).toBe(false);
    });

    test.each(['--step 1', '--no-refusal', '--activities sitting', '--units g'])(
      'redoes it under %s',
      (flags) => expect(isRedone(...usual, ...flags.split(' '))).toBe(true),
    );

    test('redoes it with another model, however old', () => {
      succeed('enroll model.har strolling data/walking/bo.csv --out other.har');
      utimesSync(path('other.har'), 1, 1);
      expect(isRedone('--model', 'other.har', '--step', '5')).toBe(true);
    });

    test("redoes it when a file in an export's folder has grown, or the output is gone", () => {
      appendFileSync(path('export/Accelerometer.csv'), '60.00,0,0,1\n');
      expect([isRedone(...usual), isRedone(...usual)]).toEqual([true, false]);
      rmSync(path(output));
      resume(...usual);
      expect(read(output)).toContain('sitting');
    });
  });

  test('an output that is also an input is refused', () => {
    write('day.csv.windows.csv', 'mine');
    expect(fail(classify('.', 'day.csv', 'day.csv.windows.csv'))).toContain('it is an input');
    expect(statSync(path('day.csv.windows.csv')).size).toBe(4);
  });

  const hasParallel = /GNU parallel/.test(spawnSync('parallel', ['--version']).stdout ?? '');
  test.runIf(hasParallel)('GNU parallel gives the outputs of one process', () => {
    const command = [process.execPath, shell.cli, ...classify('spread', '{}', '--skip-finished')];
    expect(
      spawnSync('parallel', ['-q', ...command, ':::', ...files], { cwd: path('') }).status,
    ).toBe(0);
    succeed(classify('single', ...files));
    expect(outputs('spread').map(read)).toEqual(outputs('single').map(read));
  });
});
