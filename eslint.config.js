import js from '@eslint/js';
import globals from 'globals';
import { builtinModules } from 'node:module';
import ts from 'typescript-eslint';

// From the bottom up. A folder imports only from folders in earlier rows.
const layers = [
  ['base'],
  ['numeric'],
  ['signal'],
  ['simulation'],
  ['formats', 'metrics'],
  ['features', 'spaces', 'hmm'],
  ['projections'],
  ['pipeline', 'model-file'],
  ['timeline'],
  ['recognizer', 'events'],
  ['evaluation'],
  ['english', 'reports'],
  ['papers'],
  ['node', 'browser', 'pretrained'],
  ['cli'],
];
const nodeFolders = ['node', 'cli'];
const nodeOnly = ['node:.*', 'fast-csv', 'tinypool', ...builtinModules];

function layerRules(folder, level) {
  const forbidden = layers.slice(level).flat();
  const patterns = [
    {
      regex: `^zeroshot-har|^(\\.\\./)+(${[...forbidden.filter((other) => other !== folder), 'index.js'].join('|')})(/|$)`,
      message: 'Imports point only downward: see docs/architecture.md.',
    },
  ];
  if (!nodeFolders.includes(folder)) {
    patterns.push({ regex: `^(${nodeOnly.join('|')})$`, message: 'This layer runs in browsers.' });
  }
  return {
    files: [`src/${folder}/**`],
    rules: { 'no-restricted-imports': ['error', { patterns }] },
  };
}

export default ts.config(
  { ignores: ['**/dist', 'api', 'assets', 'src/numeric/generated'] },
  js.configs.recommended,
  ts.configs.strict,
  {
    languageOptions: { globals: { ...globals.node, ...globals.browser } },
    rules: { eqeqeq: 'error' },
  },
  {
    files: ['src/**'],
    rules: {
      'no-console': 'error',
      'no-restricted-properties': [
        'error',
        { property: 'toSorted', message: "React Native's Hermes lacks it." },
      ],
      '@typescript-eslint/explicit-function-return-type': ['error', { allowExpressions: true }],
    },
  },
  { files: ['**/*.cjs'], rules: { '@typescript-eslint/no-require-imports': 'off' } },
  layers.flatMap((folders, level) => folders.map((folder) => layerRules(folder, level))),
);
