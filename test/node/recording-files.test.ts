import { execFileSync, spawn } from 'node:child_process';
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import { describe, expect, test } from 'vitest';
import { parseRecording } from '../../src/formats/index.js';
import { readLabelledData } from '../../src/node/labelled-data.js';
import { inspectFile, readRecording, streamRecording } from '../../src/node/recording-files.js';
import { csv, namesOf, PLAIN_HEADER, triad } from '../support/csv.js';
import { folderOf } from '../support/folder.js';
import { countsOf, cwa, geneactiv, gt3x, twelves } from '../support/native-files.js';

const plain = csv(PLAIN_HEADER);
const gyro = csv('time,x (rad/s),y (rad/s),z (rad/s)');
const long = csv(PLAIN_HEADER, undefined, 120_000);
const isPosix = process.platform !== 'win32';

describe('a recording on disk', () => {
  const packed = gzipSync(long);

  test('may be several gzip members, joined', async () => {
    const joined = Buffer.concat([gzipSync(long.slice(0, 5001)), gzipSync(long.slice(5001))]);
    const { values } = await readRecording(join(folderOf({ 'a.gz': joined }), 'a.gz'));
    expect(values).toEqual(parseRecording(packed).values);
  });

  test.each([
    ['is cut in the middle', packed.subarray(0, packed.length >> 1)],
    ['lacks its last byte', packed.subarray(0, -1)],
    ['has a wrong checksum', packed.map((byte, i) => (i === packed.length - 6 ? ~byte : byte))],
  ])('is refused when its gzip %s', async (_, bytes) => {
    await expect(readRecording(join(folderOf({ 'a.gz': bytes }), 'a.gz'))).rejects.toThrow(
      /a\.gz: the gzip file is damaged or cut short/,
    );
  });

  test.each(['a.csv', 'a.csv.gz'])(
    '%s streams the same samples as it reads whole',
    async (name) => {
      const path = join(folderOf({ [name]: name.endsWith('gz') ? gzipSync(long) : long }), name);
      const pieces = [];
      for await (const { values } of (await streamRecording(path)).chunks)
        pieces.push(values.slice());
      const { values } = parseRecording(long);
      const bytes = (...arrays) => Buffer.concat(arrays.map(({ buffer }) => Buffer.from(buffer)));
      expect(pieces.length).toBeGreaterThan(1);
      expect(bytes(...pieces).equals(bytes(values))).toBe(true);
      expect(bytes((await readRecording(path)).values).equals(bytes(values))).toBe(true);
    },
  );

  test('is streamed through the same few buffers', async () => {
    const { chunks } = await streamRecording(join(folderOf({ 'a.csv': long }), 'a.csv'));
    const buffers = [];
    for await (const { values } of chunks) buffers.push(values.buffer);
    expect([buffers.length > 5, new Set(buffers).size]).toEqual([true, 1]);
  });

  test.runIf(isPosix)('may be a pipe', async () => {
    const folder = folderOf({ 'a.csv': long });
    execFileSync('mkfifo', [join(folder, 'pipe')]);
    spawn('sh', ['-c', 'cat a.csv > pipe'], { cwd: folder });
    expect((await inspectFile(join(folder, 'pipe'))).rows).toBe(120_000);
  });

  test('may be the folder of an export, and takes the label file beside it', async () => {
    const folder = folderOf({
      'x/Accelerometer.csv': plain,
      'x/Gyroscope.csv': gyro,
      'x/README.txt': 'Hi',
      'x.events.csv': 'time,label\n0.3,fall',
    });
    const recording = await readRecording(join(folder, 'x'));
    expect([namesOf(recording), recording.events]).toEqual([
      [...triad('acc'), ...triad('gyro')],
      [{ time: 0.3, label: 'fall' }],
    ]);
  });

  test('that is not there is an error that names it', async () => {
    await expect(readRecording('no/such.csv')).rejects.toThrow(
      'Cannot read no/such.csv: there is no such file',
    );
  });

  test('stops being read on abort', async () => {
    const controller = new AbortController();
    const options = {
      signal: controller.signal,
      onProgress: () => controller.abort(new Error('Stop')),
    };
    await expect(inspectFile(join(folderOf({ 'a.csv': long }), 'a.csv'), options)).rejects.toThrow(
      'Stop',
    );
  });
});

describe('labelled data', () => {
  const summary = (recordings) =>
    recordings.map(({ subject, stretches, events, channels }) =>
      [
        subject,
        [...stretches, ...events].map(({ label }) => label).join('+'),
        channels.length,
      ].join(' '),
    );
  const read = async (files) => summary(await readLabelledData(folderOf(files)));

  test('takes the activity from the folder and the subject from the file name', async () => {
    const files = {
      'walking/ana.csv': plain,
      'walking/ana_2.csv.gz': gzipSync(plain),
      'walking/subject_01_left.CSV': plain,
      'walking/.DS_Store': '\0\x01',
      'stair up/Ana.csv': plain,
      'README.txt': 'Hello',
    };
    expect(await read({ ...files, 'z/ana.csv': plain })).toEqual([
      'ana stair up 3',
      'ana walking 3',
      'ana walking 3',
      'subject_01 walking 3',
      'ana z 3',
    ]);
  });

  test('leaves out a table beside the folders, and says so', async () => {
    const folder = folderOf({
      'sit/ana.csv': plain,
      'attributes.csv': 'activity,still\nsit,1\nrun,0\n',
    });
    const warnings = [];
    expect(
      await readLabelledData(folder, { onWarning: (text) => warnings.push(text) }),
    ).toHaveLength(1);
    expect(warnings).toEqual([expect.stringContaining('attributes.csv')]);
  });

  test("takes devices' own files, and leaves out another .bin", async () => {
    const rows = countsOf(300);
    const files = {
      'run/ana.cwa': cwa(rows),
      'run/vectors.bin': '\0\x01\x02\x03',
      'sit/bo.bin': geneactiv(rows),
      'sit/cy.gt3x': gt3x({ 'activity.bin': twelves(rows) }),
      'sit/cy.labels.csv': '0,5,lie',
    };
    expect(await read(files)).toEqual(['ana run 3', 'bo sit 3', 'cy lie 3']);
  });

  test('takes the labels of an Edge Impulse export, not its folders', async () => {
    const info = JSON.stringify({ files: [{ path: 'a.csv', label: { label: 'wave' } }] });
    const named = {
      'testing/idle.1.ingestion-0.csv': plain,
      'training/run.2.ingestion-0.csv': plain,
    };
    expect(await read(named)).toEqual([' idle 3', ' run 3']);
    expect(await read({ 'training/a.csv': plain, 'training/info.labels': info })).toEqual([
      ' wave 3',
    ]);
  });

  test('joins the sensor files of one recording', async () => {
    const files = {
      'run/ana_acc.csv': plain,
      'run/ana_gyro.csv': gyro,
      'sit/bo_1/Accelerometer.csv': plain,
      'sit/bo_1/Gyroscope.csv': gyro,
      'sit/bo_1/meta/time.csv': 'event,time\nSTART,0',
    };
    expect(await read(files)).toEqual(['ana run 6', 'bo sit 6']);
  });

  test('prefers label and subject columns to the path', async () => {
    const text = csv(
      `subject,label,${PLAIN_HEADER}`,
      (i, axes) => `${i < 15 ? 'ana' : 'bo'},${i % 15 < 8 ? 'sit' : 'run'},${i / 50},${axes}`,
    );
    expect(await read({ 'raw/with_labels.csv': text })).toEqual(['ana sit+run 3', 'bo sit+run 3']);
  });

  test.each([
    'ana.labels.csv',
    'ana_events.csv',
    'ana-annotations.txt',
    'ana.label',
    'labels.csv',
    'labels/ana.csv',
    'events_ana.csv',
  ])('pairs ana.csv with %s', async (name) => {
    expect(await read({ 'ana.csv': plain, [name]: 'time,label\n0.3,fall\n' })).toEqual([
      'ana fall 3',
    ]);
  });

  test('finds the label file beside a file that is given, and folders in a list of files', async () => {
    const folder = folderOf({
      'ana.csv': plain,
      'ana.labels.csv': '0,0.3,sit',
      'bo.labels.csv': '0,0.3,run',
      'sit/a.csv': plain,
      'run/b.csv': plain,
    });
    expect(summary(await readLabelledData(join(folder, 'ana.csv')))).toEqual(['ana sit 3']);
    expect(
      summary(await readLabelledData(['sit/a.csv', 'run/b.csv'].map((name) => join(folder, name)))),
    ).toEqual(['a sit 3', 'b run 3']);
    expect(
      summary(await readLabelledData(['sit', 'run'].map((name) => join(folder, name)))),
    ).toEqual(['a sit 3', 'b run 3']);
  });

  test.each([
    [{ 'ana.csv': plain }, 'ana.csv has no labels'],
    [{ 'notes.md': 'x' }, 'found no recordings'],
    [
      { 'a.csv': plain, 'b.csv': plain, 'labels.csv': '0,0.3,sit' },
      'could belong to several recordings',
    ],
    [{ 'sit/a.csv': plain, 'sit/b.labels.csv': '0,0.3,sit' }, 'belongs to no recording'],
    [{ 'sit/a.csv': plain, 'sit/b.csv': `${plain}oops\n` }, 'b.csv, line 32'],
  ])('leaves nothing out in silence (%#)', async (files, message) => {
    await expect(read(files)).rejects.toThrow(message);
  });
});
