export { type DatasetOptions, readDataset } from './datasets/read-dataset.js';
export { readAttributeSpace } from './attribute-files.js';
export { readWordVectors } from './word-vector-files.js';
export { readDetector, readRecognizer, saveModel } from './model-files.js';
export { type LabelledDataOptions, readLabelledData } from './labelled-data.js';
export {
  type FileOptions,
  inspectFile,
  readRecording,
  streamRecording,
} from './recording-files.js';
export { withWorkers, type ThreadOptions } from './threads/with-workers.js';
export { readPredictions, writeFeatures, writeFolds } from './fold-files.js';
