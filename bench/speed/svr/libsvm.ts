import { createRequire } from 'node:module';
import { join } from 'node:path';
import { rowAt, transpose, type Rows } from '../../../src/numeric/rows.js';
import { bindKernel } from '../../../src/projections/support-vector/kernel.js';
import { readArray } from '../arrays.js';
import { measure } from '../measure.js';

const [folder, C] = process.argv.slice(2);
const [inputs, targets, queries] = ['inputs', 'targets', 'queries'].map((name) =>
  readArray(join(folder, `${name}.npy`)),
);
const nest = (matrix: Rows): number[][] =>
  Array.from({ length: matrix.rows }, (_, row) => [...rowAt(matrix, row)]);
const [samples, columns, unseen] = [inputs, transpose(targets), queries].map(nest);

const Svm = await createRequire(import.meta.url)('libsvm-js/wasm');
const options = {
  type: Svm.SVM_TYPES.EPSILON_SVR,
  kernel: Svm.KERNEL_TYPES.RBF,
  gamma: bindKernel(inputs, {}).gamma,
  cost: Number(C),
  epsilon: 0.1,
  cacheSize: 256,
  quiet: true,
};

await measure(
  () =>
    columns.map((column): number[] => {
      const model = new Svm(options);
      model.train(samples, column);
      const predictions = model.predict(unseen);
      model.free();
      return predictions;
    }),
  (outputs) => unseen.flatMap((_, row) => outputs.map((output) => output[row])),
);
