import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import { rowAt } from 'zeroshot-har';
import { loadEnglishVectors } from 'zeroshot-har/english';
import type { Benchmark } from '../benchmark.js';

/** The shipped vectors as the word2vec tool writes them. */
async function encode(isBinary: boolean): Promise<Buffer> {
  const { words, vectors } = await loadEnglishVectors();
  const records = words.flatMap((word, index) => {
    const row = rowAt(vectors, index).slice();
    const values = isBinary
      ? Buffer.from(row.buffer)
      : Buffer.from(Array.from(row, (value) => `${value.toFixed(6)} `).join(''));
    return [Buffer.from(`${word} `), values, Buffer.from('\n')];
  });
  return Buffer.concat([Buffer.from(`${vectors.rows} ${vectors.columns}\n`), ...records]);
}

function comparison(name: string, file: string): Benchmark['cases'][0] {
  return {
    name,
    args: [file],
    async prepare(folder) {
      const bytes = await encode(file.endsWith('.bin'));
      writeFileSync(join(folder, file), file.endsWith('.gz') ? gzipSync(bytes) : bytes);
    },
    ours: { name: 'zeroshot-har', script: 'ours.ts' },
    peers: [{ name: 'gensim', script: 'peer.py', tolerance: 0 }],
  };
}

export default {
  title: 'Loading a word2vec file of 41,000 words in 128 dimensions',
  cases: [
    comparison('text', 'vectors.txt'),
    comparison('gzipped text', 'vectors.txt.gz'),
    comparison('binary', 'vectors.bin'),
  ],
} satisfies Benchmark;
