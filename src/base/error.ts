const BRAND = 'zeroshot-har/error';

/**
 * What went wrong, for code that must react to it.
 *
 * - `input`: an argument, option or file is malformed.
 * - `ambiguous`: a file can be read in more than one way, and an option must settle it.
 * - `limit`: the input is past a stated limit.
 * - `unknown-name`: a word or an activity is not known.
 * - `mismatch`: a recording or a space does not fit the model.
 * - `unsupported`: this model or platform cannot do what was asked.
 * - `model-file`: a saved model is damaged or too new.
 */
export type ErrorCode =
  'input' | 'ambiguous' | 'limit' | 'unknown-name' | 'mismatch' | 'unsupported' | 'model-file';

/** What an error may carry beside its code and its problem. */
export interface HarErrorOptions extends ErrorOptions {
  /** The option that would settle it, such as `'units'`. */
  option?: string;
  /** What to do about it, in the library's terms: `'State it with the units option.'` */
  advice?: string;
}

/**
 * Every error that the library raises on purpose. Its message is written for people.
 *
 * @example
 * if (error instanceof HarError && error.code === 'unknown-name') askForAnotherName();
 */
export class HarError extends Error {
  /** The kind of fault. */
  readonly code: ErrorCode;
  /** The option that would settle it, so that an app can ask its user for that fact. */
  readonly option?: string;
  /** The message without its advice about options, for an app that words its own. */
  readonly problem: string;

  /** Makes an error of the given kind, for use in your own parts. */
  constructor(code: ErrorCode, problem: string, options: HarErrorOptions = {}) {
    super(options.advice ? `${problem} ${options.advice}` : problem, options);
    this.name = 'HarError';
    this.code = code;
    this.option = options.option;
    this.problem = problem;
    Object.defineProperty(this, Symbol.for(BRAND), { value: true });
  }

  /** Each entry point bundles its own copy of this class; `instanceof` holds across them. */
  static override [Symbol.hasInstance](value: unknown): boolean {
    if (this !== HarError) return super[Symbol.hasInstance](value);
    return typeof value === 'object' && value !== null && Symbol.for(BRAND) in value;
  }
}
