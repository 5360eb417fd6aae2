#!/usr/bin/env node
import { run } from './program.js';
import { reportFailure } from './terminal.js';

// A reader such as `head` that has seen enough is no failure.
for (const stream of [process.stdout, process.stderr]) {
  stream.on('error', (error: NodeJS.ErrnoException) => {
    if (stream === process.stderr) return;
    if (error.code !== 'EPIPE') reportFailure(error);
    process.exit();
  });
}

await run(process.argv.slice(2)).catch(reportFailure);
