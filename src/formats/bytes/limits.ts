/** The longest line of a recording, in bytes. */
export const MAX_LINE_BYTES = 2 ** 20;

/** The most columns of a recording or a table. */
export const MAX_COLUMNS = 4096;

/** The largest attribute table or label file, in bytes. */
export const MAX_TABLE_BYTES = 2 ** 26;

/** The most that the text files of a zip may unpack to. */
export const MAX_ZIP_BYTES = 2 ** 30;

/** The most that the arrays of one recording may take when it is read whole. */
export const MAX_HELD_BYTES = 2 ** 31;

/** The largest JSON recording, which has to be parsed whole. */
export const MAX_JSON_BYTES = 2 ** 28;

/** Bytes are read and scanned in pieces of this size, which stay in the processor's cache. */
export const CHUNK_BYTES = 2 ** 16;

/** Rows are handed on after this many bytes, so that later steps see many windows at a time. */
export const BATCH_BYTES = 2 ** 19;

/** A size for a message, such as `'64 MB'`. */
export function megabytes(bytes: number): string {
  return `${Math.round(bytes / 2 ** 20)} MB`;
}

/** The most lines that one quoted cell may span. */
export const LINES_IN_A_CELL = 20;
