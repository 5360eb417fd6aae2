import ts from 'typescript';

// An example claims what a `console.log` prints by a comment at the end of its line, or on the
// next line. Spacing is free, and `...` stands for any text.

const PRELUDE = `import { formatWithOptions } from 'node:util';
const logClaimed = (index) => (...values) =>
  console.log('\\0' + JSON.stringify([index, formatWithOptions({ depth: 9 }, ...values)]));
`;

const unspaced = (text) => text.replace(/\s/g, '');

function claimsOf(code) {
  const claims = [];
  const visit = (node) => {
    const call = ts.isExpressionStatement(node) && node.expression;
    if (call && ts.isCallExpression(call) && call.expression.getText() === 'console.log') {
      const [, text] = /^ *\n? *\/\/(.*)/.exec(code.slice(node.end)) ?? [];
      if (text)
        claims.push({ text: text.trim(), start: call.getStart(), end: call.expression.end });
    }
    ts.forEachChild(node, visit);
  };
  visit(ts.createSourceFile('example.ts', code, ts.ScriptTarget.Latest, true));
  return claims;
}

/** The same program, with the output of each call that has a claim marked for `falseClaims`. */
export const withMarkedClaims = (code) =>
  PRELUDE +
  claimsOf(code).reduceRight(
    (rest, { start, end }, index) =>
      `${rest.slice(0, start)}logClaimed(${index})${rest.slice(end)}`,
    code,
  );

/** The claims of `code` that the output of its marked program contradicts, or never reaches. */
export function falseClaims(code, stdout) {
  const marked = [...stdout.matchAll(/\0(.*)/g)].map(([, json]) => JSON.parse(json));
  return claimsOf(code).flatMap(({ text }, index) => {
    const parts = unspaced(text)
      .split('...')
      .map((part) => part.replace(/[^\w\s]/g, '\\$&'));
    const pattern = new RegExp(`^${parts.join('.*')}$`);
    const printed = marked.filter(([at]) => at === index).map(([, output]) => output);
    const holds = printed.length > 0 && printed.every((output) => pattern.test(unspaced(output)));
    return holds ? [] : [{ claimed: text, printed }];
  });
}
