import { Matrix } from 'ml-matrix';
import { expect, test } from 'vitest';
import {
  loadRecognizer,
  simulateRecording,
  statisticalFeatures,
  toMatrix,
  train,
} from '../../src/index.js';

const plan = ['walking', 'sitting'].map((activity) => ({ activity, seconds: 40 }));
const [mine, ...others] = ['a', 'b', 'c'].map((subject) => simulateRecording(plan, { subject }));

test.each([
  ['nested arrays', (rows) => rows],
  ['a Matrix', (rows) => new Matrix(rows)],
])(
  'an extractor that gives %s trains, saves and classifies as one that gives rows',
  async (_, wrap) => {
    const builtIn = statisticalFeatures();
    const features = {
      kind: 'acme/statistics@1',
      save: () => null,
      extract: (windows) => wrap(toMatrix(builtIn.extract(windows)).to2DArray()),
    };
    const saved = (await train(others, { features })).save();
    const loaded = loadRecognizer(saved, { loaders: { [features.kind]: () => features } });
    const expected = await train(others, { features: builtIn });
    expect(loaded.classify(mine)).toEqual(expected.classify(mine));
  },
);
