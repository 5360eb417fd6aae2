import { Gunzip } from 'minizlib';
import type { Inflater } from '../formats/bytes/gzip.js';
import { CHUNK_BYTES } from '../formats/bytes/limits.js';

/** Unpacks with Node's own zlib, which minizlib drives piece by piece without waiting. */
export const zlibInflater: Inflater = (take) => {
  const options = { chunkSize: CHUNK_BYTES, async: false };
  const gunzip = new Gunzip(options);
  gunzip.on('data', take).on('error', (error) => {
    throw error;
  });
  return (bytes) => {
    if (bytes) gunzip.write(Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length));
    else gunzip.end();
  };
};
