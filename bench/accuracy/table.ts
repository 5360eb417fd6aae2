import { existsSync, mkdirSync, readFileSync, renameSync, writeFileSync } from 'node:fs';
import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { deserialize, serialize } from 'node:v8';
import { parseProtocol, type Protocol, type Recording } from 'zeroshot-har';
import { readDataset } from 'zeroshot-har/node';

/** A table of figures. Numbers are printed to three decimals, and `undefined` as an empty cell. */
export interface Table {
  title: string;
  columns: string[];
  rows: (string | number | undefined)[][];
  notes?: string[];
}

export interface Benchmark<Task extends Protocol['task']> {
  protocol: Extract<Protocol, { task: Task }>;
  recordings: Recording[];
}

/** Reads protocols/<task>-<dataset>.json and its recordings from HAR_DATA. */
export async function loadBenchmark<Task extends Protocol['task']>(
  task: Task,
  dataset: Parameters<typeof readDataset>[0],
): Promise<Benchmark<Task>> {
  const file = new URL(`../../protocols/${task}-${dataset}.json`, import.meta.url);
  const protocol = parseProtocol(await readFile(file, 'utf8'));
  const folder = join(process.env.HAR_DATA ?? '', dataset.replace(/-(watch|phone)$/, ''));
  const activities = protocol.task === 'events' ? protocol.events : protocol.activities;
  const recordings = await cached(`${task}-${dataset}`, () =>
    readDataset(dataset, folder, { activities }),
  );
  return { protocol, recordings } as Benchmark<Task>;
}

/** Keeps parsed recordings in the folder HAR_CACHE, if it is set. Empty it when a reader changes. */
export async function cached(name: string, read: () => Promise<Recording[]>): Promise<Recording[]> {
  const folder = process.env.HAR_CACHE;
  if (!folder) return read();
  const file = join(folder, name);
  if (existsSync(file)) return deserialize(readFileSync(file));
  const recordings = await read();
  mkdirSync(folder, { recursive: true });
  writeFileSync(`${file}.${process.pid}`, serialize(recordings));
  renameSync(`${file}.${process.pid}`, file);
  return recordings;
}
