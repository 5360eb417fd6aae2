export type { WordSelection } from './word-vectors/sink.js';
export type { DateOrder } from './table/dates.js';
export type { InspectedChannel, Inspection } from './sensor/inspection.js';
export {
  inspectRecording,
  type NamedBytes,
  type ParseOptions,
  parseRecording,
  parseRecordings,
  parseRecordingStream,
  type RecordingInput,
} from './sensor/parse-recording.js';
export type { ReadOptions, TimeUnit } from './sensor/read-options.js';
