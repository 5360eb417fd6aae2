import type { Rows } from '../numeric/rows.js';
import type { Candidate } from '../projections/projection.js';
import { encodeModelFile } from '../model-file/container.js';
import { savePart } from '../model-file/parts.js';
import type { RecognizerState } from './state.js';

/** Writes a recognizer as a model file. */
export function saveRecognizer(state: RecognizerState): Uint8Array<ArrayBuffer> {
  const { input, window, scaler, features, upright } = state.pipeline;
  return encodeModelFile('recognizer', {
    input,
    window,
    scaler,
    upright,
    features: savePart(features),
    model: savePart(state.model),
    addsBy: state.addsBy,
    shownOverlap: state.shownOverlap,
    refusal: state.refusal,
    spaceId: state.spaceId,
    trained: state.trained.map(saveCandidate),
    candidates: state.candidates.map(saveCandidate),
    ignored: state.ignored.length > 0 ? state.ignored : undefined,
  });
}

function saveCandidate({ name, meaning, shown, set }: Candidate): Candidate {
  const plain = ({ rows, columns, data }: Rows): Rows => ({ rows, columns, data });
  return {
    name,
    meaning: meaning && {
      vectors: plain(meaning.vectors),
      terms: meaning.terms,
      attributeColumns: meaning.attributeColumns,
      kinds: meaning.kinds,
    },
    shown: shown && { ...plain(shown), frames: shown.frames },
    set,
  };
}
