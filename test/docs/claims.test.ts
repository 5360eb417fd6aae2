import { execFileSync } from 'node:child_process';
import { expect, test } from 'vitest';
import { falseClaims, withMarkedClaims } from './claims.js';

test('a claim fails when the output differs or its line is never reached', () => {
  const code = `
    console.log({ label: 'walking', end: 5 }); // { label: 'walking', ... }
    console.log('unclaimed');

    // This comment claims nothing.
    console.log(10.5); // 10
    console.log([1, 2]);
    // [ 1, 3 ]
    if (false) console.log('a'); // a`;
  const input = withMarkedClaims(code);
  const stdout = execFileSync(process.execPath, ['--input-type=module'], { input }).toString();
  expect(falseClaims(code, stdout)).toEqual([
    { claimed: '10', printed: ['10.5'] },
    { claimed: '[ 1, 3 ]', printed: ['[ 1, 2 ]'] },
    { claimed: 'a', printed: [] },
  ]);
});
